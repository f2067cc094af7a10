package io.cairngraph.process.pattern;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one key of vertices. Where most of them will be asked for, it reads whole extents, which the threads share. For one thread. */
final class VertexValues {
    /** @param missing null if every vertex has a value */
    record Extent(ValueVector values, @Nullable BitSet missing) {}

    private final JoinPlan plan;
    private final Slot slot = new Slot(Slot.Kind.VERTEX);
    private final Supplier<@Nullable Object> held;
    private final @Nullable Extent[] extents;

    /** @param reads how many are expected */
    VertexValues(Run run, JoinPlan plan, Pattern.Operand operand, double reads) {

        this.plan = plan;
        this.held = Reads.held(run, slot, operand.key());
        this.extents = run.tuning.isLarge((long) (reads / plan.estimates.population(operand.variable())), 2)
                ? plan.shared(
                        List.of("values", operand.key()),
                        () -> new Extent[run.catalog.ordinals().limit() / Page.SLOTS + 1])
                : new Extent[0];
    }

    /** Sets a position of a vector; false if the vertex has no value. */
    boolean read(int vertex, ValueVector into, int at) {
        int number = vertex >>> Ordinals.EXTENT_BITS;
        Extent extent = number >= extents.length ? null : extents[number] != null ? extents[number] : load(number);
        if (extent != null) {
            boolean has = extent.missing == null || !extent.missing.get(Page.slot(vertex));
            if (has) {
                into.set(at, extent.values, Page.slot(vertex));
            }
            return has;
        }
        slot.vertex = vertex;
        Object value = held.get();
        if (value != null) {
            into.set(at, value);
        }
        return value != null;
    }

    private @Nullable Extent load(int number) {
        if (!plan.reserve(36L * Page.SLOTS)) {
            return null;
        }
        @Nullable Object[] read = new Object[Page.SLOTS];
        Object any = 0;
        long text = 0;
        for (int i = 0; i < read.length; i++) {
            slot.vertex = number * Page.SLOTS + i;
            Object value = held.get();
            read[i] = value;
            any = value != null ? value : any;
            text += value instanceof String own ? own.length() : 0;
        }
        ValueVector values = new ValueVector(Page.SLOTS);
        BitSet missing = new BitSet(0);
        for (int i = 0; i < read.length; i++) {
            missing.set(i, read[i] == null);
            values.set(i, Objects.requireNonNullElse(read[i], any));
        }
        plan.reserve(text);
        extents[number] = new Extent(values, missing.isEmpty() ? null : missing);
        return extents[number];
    }
}
