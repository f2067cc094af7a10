package io.cairngraph.process.query;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first row for each vertex, or for each value of a key. */
final class Distinct extends Stage {
    private final Slot slot;
    private final @Nullable Value key;
    private final boolean remembersRounds;
    private final VertexSet vertices;
    private final Run.Holding holding;
    private Set<Object> values = new HashSet<>();
    private long held;

    /**
     * @param key null for the slot's vertex
     * @param remembersRounds for the body of a {@code repeat()}, which is reset after each round
     */
    Distinct(Shape shape, @Nullable Value key, boolean remembersRounds) {
        super(shape);
        this.slot = shape.current;
        this.key = key;
        this.remembersRounds = remembersRounds;
        this.vertices = new VertexSet(run);
        this.holding = run.new Holding();
    }

    @Override
    boolean next() {
        while (input.next()) {
            if (key == null ? vertices.add(slot.vertex) : isNew(key.get())) {
                return true;
            }
        }
        return false;
    }

    private boolean isNew(@Nullable Object value) {
        if (value == null || !values.add(value)) {
            return false;
        }
        held += 48 + Sizes.of(value);
        holding.reach(held);
        return true;
    }

    @Override
    void forget() {
        if (!remembersRounds) {
            forgetAll();
        }
    }

    void forgetAll() {
        vertices.clear();
        if (!values.isEmpty()) {
            values = new HashSet<>();
            held = 0;
        }
    }
}
