package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.RowBuffer;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Sizes;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.Value;
import java.util.LinkedHashMap;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/** {@code barrier()}, {@code aggregate()} and {@code groupCount(name)}: holds rows back, and merges equal ones. */
public final class Barrier extends Stage {
    private final Node.Barrier node;
    private final Value value;
    private final Bulk inputBulk;
    private final RowBuffer rows;
    private final Replay replay = new Replay();
    private final Run.Holding holding;

    private Barrier(Layout layout, Transfer transfer, Node.Barrier node) {
        super(layout);
        this.node = node;
        this.value = Expressions.of(node.value(), layout);
        this.inputBulk = layout.bulk;
        this.rows = new RowBuffer(run, transfer);
        this.holding = run.new Holding();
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
        BulkSet<@Nullable Object> values = node.sideEffect() == null ? null : new BulkSet<>();
        long held = 0;
        while (rows.size() < node.size() && input.next()) {
            run.tick();
            rows.add();
            Object found = values == null ? Value.NONE : value.get();
            if (values != null && found != Value.NONE) {
                held += values.add(found, inputBulk.value) ? 64 + Sizes.of(found) : 0;
                Bulk.add(values.get(found), 0);
                holding.reach(held);
            } else if (node.counts()) {
                throw new IllegalArgumentException(
                        "The provided traverser does not map to a value for groupCount('" + node.sideEffect() + "')");
            }
        }
        if (values != null && rows.size() > 0) {
            run.sideEffects.get().add(node.sideEffect(), node.counts() ? new LinkedHashMap<>(values.asBulk()) : values);
        }
        replay.open(rows);
        return replay.next();
    }

    @Override
    protected void forget() {
        replay.reset();
    }
}
