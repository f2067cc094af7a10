package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Sizes;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Value;
import io.cairngraph.process.row.VertexSet;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The first row for each value of some keys. */
public final class Distinct extends Stage {
    private final BooleanSupplier isNew;
    private final VertexSet vertices;
    private final Run.Holding holding;
    private Set<@Nullable Object> values = new HashSet<>();
    private long held;

    private Distinct(Layout layout, List<Expr> keys) {
        super(layout);
        this.vertices = new VertexSet(run);
        this.holding = run.new Holding();
        Slot only = keys.size() == 1 ? Expressions.slotOf(keys.get(0), layout) : null;
        if (only != null && only.kind == Slot.Kind.VERTEX) {
            this.isNew = () -> vertices.add(only.vertex);
        } else {
            Value[] parts = keys.stream().map(key -> identityOf(key, layout)).toArray(Value[]::new);
            this.isNew = parts.length == 1 ? () -> add(parts[0].get()) : () -> add(all(parts));
        }
    }

    public static void append(Layout layout, Node.Distinct node) {
        layout.operator = new Distinct(layout, node.keys());
        layout.bulk = new Bulk();
    }

    /** Of a slot that always holds an element, a number does as well. */
    private static Value identityOf(Expr key, Layout layout) {
        Slot slot = Expressions.slotOf(key, layout);
        if (slot == null || slot.kind == Slot.Kind.VALUE) {
            return Expressions.of(key, layout);
        }
        // Spread, since the hash of a list of small numbers collides.
        return () -> (slot.kind == Slot.Kind.VERTEX ? slot.vertex : slot.rank) * 0x9e3779b97f4a7c15L;
    }

    private static Object all(Value[] parts) {
        @Nullable Object[] key = new Object[parts.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = parts[i].get();
            if (key[i] == Value.NONE) {
                return Value.NONE;
            }
        }
        return Arrays.asList(key);
    }

    private boolean add(@Nullable Object value) {
        if (value == Value.NONE || !values.add(value)) {
            return false;
        }
        held += 48 + Sizes.of(value);
        holding.reach(held);
        return true;
    }

    @Override
    public boolean next() {
        while (input.next()) {
            if (isNew.getAsBoolean()) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected void forget() {
        vertices.clear();
        if (!values.isEmpty()) {
            values = new HashSet<>();
            held = 0;
        }
    }
}
