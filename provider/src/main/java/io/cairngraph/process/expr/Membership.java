package io.cairngraph.process.expr;

import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Value;
import io.cairngraph.process.row.VertexSet;
import java.util.Collection;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/** {@code where(within(name))}. A collection that is met twice unchanged is hashed, so that many tests of it are not quadratic. */
final class Membership implements BooleanSupplier {
    private static final int FEW = 16;

    private final Run run;
    private final @Nullable Slot vertex;
    private final Value item;
    private final Value collection;
    private final boolean wanted;

    private @Nullable Collection<?> known;
    private int knownSize;
    private @Nullable BooleanSupplier hashed;
    private @Nullable Object sought;

    Membership(Layout layout, Expr item, Value collection, boolean wanted) {
        Slot slot = Expressions.slotOf(item, layout);
        this.run = layout.run;
        this.vertex = slot != null && slot.kind == Slot.Kind.VERTEX ? slot : null;
        this.item = Expressions.of(item, layout);
        this.collection = collection;
        this.wanted = wanted;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean getAsBoolean() {
        sought = vertex == null ? item.get() : null;
        Object found = collection.get();
        if (sought == Value.NONE || found == Value.NONE) {
            return false;
        }
        Collection<?> all =
                (Collection<?>) Objects.requireNonNull(found, "within() needs a collection, and was given null");
        int size = all instanceof BulkSet<?> set ? set.uniqueSize() : all.size();
        if (all != known || size != knownSize) {
            known = all;
            knownSize = size;
            hashed = null;
            // The first test of a long collection may be the only one.
            if (vertex == null || size > FEW) {
                return wanted == Contains.within.test(vertex == null ? sought : item.get(), all);
            }
        }
        if (hashed == null) {
            hashed = hash(all instanceof BulkSet<?> set ? set.asBulk().keySet() : all);
        }
        return wanted == hashed.getAsBoolean();
    }

    /** Null unless all are vertices of this graph. */
    private @Nullable VertexSet ordinalsOf(Collection<?> all) {
        VertexSet members = new VertexSet(run);
        for (Object each : all) {
            int ordinal = run.ordinalOf(each);
            if (ordinal < 0) {
                return null;
            }
            members.add(ordinal);
        }
        return members;
    }

    private BooleanSupplier hash(Collection<?> all) {
        Slot slot = vertex;
        VertexSet members = slot == null ? null : ordinalsOf(all);
        if (slot != null && members != null) {
            return () -> members.contains(slot.vertex);
        }
        java.util.function.Predicate<@Nullable Object> within = new HashedWithin(all);
        return () -> within.test(slot == null ? sought : item.get());
    }
}
