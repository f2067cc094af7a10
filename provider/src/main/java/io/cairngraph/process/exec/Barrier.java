package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.RowBuffer;
import io.cairngraph.process.row.Sizes;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/** {@code barrier()}, {@code aggregate()}, {@code groupCount(name)} and {@code group(name)}: holds rows back, and merges equal ones. */
public final class Barrier extends Stage {
    private final Node.Barrier node;
    private final Value value;
    private final Bulk inputBulk;
    private final Transfer transfer;
    private final RowBuffer rows;

    /** Whether it is an {@code aggregate()} of the rows' own vertices or edges. */
    private final boolean keepsElements;

    private final Replay replay = new Replay();
    private final Accumulators.Budget budget;
    private final @Nullable Supplier<Accumulator> newGroups;

    private Barrier(Layout layout, Transfer transfer, Node.Barrier node) {
        super(layout);
        this.node = node;
        this.value = Expressions.of(node.value(), layout);
        this.inputBulk = layout.bulk;
        this.transfer = transfer;
        this.keepsElements = node.sideEffect() != null
                && node.groups() == null
                && !node.counts()
                && node.value() instanceof Expr.Current
                && layout.current.kind != Slot.Kind.VALUE;
        this.rows = new RowBuffer(run, transfer);
        this.budget = new Accumulators.Budget(run);
        this.newGroups = node.groups() == null ? null : Groups.of(node.groups(), layout, budget);
    }

    public static void append(Layout layout, Node.Barrier node) {
        Transfer transfer = new Transfer(layout);
        transfer.cross(layout, new Barrier(layout, transfer, node));
    }

    @Override
    public boolean next() {
        if (replay.next()) {
            return true;
        }
        rows.clear();

        BulkSet<@Nullable Object> values =
                node.sideEffect() == null || newGroups != null || keepsElements ? null : new BulkSet<>();
        Accumulator groups = newGroups == null ? null : newGroups.get();
        budget.clear();

        while (rows.size() < node.size() && input.next()) {
            run.tick();
            rows.add();
            if (groups != null) {
                groups.add();
            }
            Object found = values == null ? Value.NONE : value.get();
            if (values != null && found != Value.NONE) {
                budget.add(values.add(found, inputBulk.value) ? 64 + Sizes.of(found) : 0);
                Bulk.add(values.get(found), 0);
            } else if (node.counts()) {
                throw new IllegalArgumentException(
                        "The provided traverser does not map to a value for groupCount('" + node.sideEffect() + "')");
            }
        }
        if (keepsElements && rows.size() > 0) {
            addElements(run.sideEffects.get());
        } else if (values != null && rows.size() > 0 && node.counts()) {
            addCounts(values.asBulk());
        } else if (node.sideEffect() != null && rows.size() > 0) {
            run.sideEffects.get().add(node.sideEffect(), groups == null ? values : groups.result());
        }
        replay.open(rows);
        return replay.next();
    }

    /** Straight into the side effect if that is a set, which spares building a second one. */
    private void addElements(TraversalSideEffects sideEffects) {
        Object present = sideEffects.get(node.sideEffect());
        @SuppressWarnings("unchecked")
        BulkSet<@Nullable Object> set =
                present instanceof BulkSet ? (BulkSet<@Nullable Object>) present : new BulkSet<>();
        for (int i = 0; i < rows.size(); i++) {
            run.tick();
            rows.restore(i);
            Object element = transfer.to[0].object(run);
            if (set.add(element, transfer.toBulk.value)) {
                budget.add(64 + Sizes.of(element));
            } else {
                Bulk.add(set.get(element), 0);
            }
        }
        if (!(present instanceof BulkSet)) {
            sideEffects.add(node.sideEffect(), set);
        }
    }

    private void addCounts(Map<@Nullable Object, Long> more) {
        TraversalSideEffects sideEffects = run.sideEffects.get();
        sideEffects.add(node.sideEffect(), new LinkedHashMap<>(more));
        // TinkerPop's reducer lets a count wrap round.
        Map<?, Long> totals = sideEffects.get(node.sideEffect());
        more.keySet().forEach(key -> Bulk.add(totals.getOrDefault(key, 0L), 0));
    }

    @Override
    protected void forget() {
        replay.reset();
    }
}
