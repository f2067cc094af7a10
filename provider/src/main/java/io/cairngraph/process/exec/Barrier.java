package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.RowBuffer;
import io.cairngraph.process.row.Sizes;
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
    private final RowBuffer rows;
    private final Replay replay = new Replay();
    private final Accumulators.Budget budget;
    private final @Nullable Supplier<Accumulator> newGroups;

    private Barrier(Layout layout, Transfer transfer, Node.Barrier node) {
        super(layout);
        this.node = node;
        this.value = Expressions.of(node.value(), layout);
        this.inputBulk = layout.bulk;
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
        BulkSet<@Nullable Object> values = node.sideEffect() == null || newGroups != null ? null : new BulkSet<>();
        Accumulator groups = newGroups == null ? null : newGroups.get();
        budget.clear();
        // No value's count can overflow before this has.
        long total = 0;
        while (rows.size() < node.size() && input.next()) {
            run.tick();
            rows.add();
            if (groups != null) {
                groups.add();
            }
            Object found = values == null ? Value.NONE : value.get();
            if (values != null && found != Value.NONE) {
                budget.add(values.add(found, inputBulk.value) ? 64 + Sizes.of(found) : 0);
                total += total < 0 ? 0 : inputBulk.value;
                if (total < 0) {
                    Bulk.add(values.get(found), 0);
                }
            } else if (node.counts()) {
                throw new IllegalArgumentException(
                        "The provided traverser does not map to a value for groupCount('" + node.sideEffect() + "')");
            }
        }
        if (values != null && rows.size() > 0 && node.counts()) {
            addCounts(values.asBulk());
        } else if (node.sideEffect() != null && rows.size() > 0) {
            run.sideEffects.get().add(node.sideEffect(), groups == null ? values : groups.result());
        }
        replay.open(rows);
        return replay.next();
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
