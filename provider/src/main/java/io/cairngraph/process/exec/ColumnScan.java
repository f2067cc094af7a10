package io.cairngraph.process.exec;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Call;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.service.Columns;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a service, and gives those of its rows that are wanted. */
public final class ColumnScan extends Stage {
    private final Call node;
    private final Slot output;
    private final Bulk bulk = new Bulk();
    private final Slot tested = new Slot(Slot.Kind.VALUE);
    private final @Nullable BooleanSupplier test;

    /** Unless all rows are given, each one's number and then its bulk. */
    private final IntArrayList chosen = new IntArrayList();

    private @Nullable Columns columns;
    private int position;
    private int end;

    private ColumnScan(Layout layout, Call node) {
        super(layout);
        this.node = node;
        this.output = new Slot(node.output() == Call.Output.VERTEX ? Slot.Kind.VERTEX : Slot.Kind.VALUE);
        this.test =
                node.valueTest().equals(Criterion.ALWAYS) ? null : Criteria.of(node.valueTest(), layout.fresh(tested));
    }

    public static void append(Layout layout, Call node) {
        ColumnScan scan = new ColumnScan(layout, node);
        layout.moveTo(scan, scan.output);
        layout.bulk = scan.bulk;
    }

    @Override
    public boolean next() {
        Columns result = columns;
        if (result == null) {
            if (!input.next()) {
                return false;
            }
            result = open();
        }
        while (position < end) {
            run.tick();
            int row = position++;
            if (!chosen.isEmpty()) {
                bulk.value = chosen.get(2 * row + 1);
                row = chosen.get(2 * row);
            }
            if (passes(result, row)) {
                switch (node.output()) {
                    case MAP -> output.value = result.row(row);
                    case VERTEX -> output.vertex = result.vertex(row);
                    case VALUE -> output.value = result.value(row);
                    case NOTHING -> {}
                }
                return true;
            }
        }
        return false;
    }

    private boolean passes(Columns result, int row) {
        if (test == null) {
            return true;
        }
        tested.value = result.value(row);
        return test.getAsBoolean();
    }

    private Columns open() {
        Columns result =
                run.parameter(node.parameter(), Call.Invocation.class).run().get();
        run.resume();
        if (node.rows() instanceof Call.First first) {
            result.firstByValue(first.descending(), first.count(), first.withTies(), chosen::add);
        } else if (node.rows() instanceof Call.OfEachValue) {
            result.distinctValues(chosen::add);
        } else if (node.rows() instanceof Call.One && result.size() > 0) {
            chosen.add(0, result.size());
        }
        end = node.rows() instanceof Call.All ? result.size() : chosen.size() / 2;
        columns = result;
        return result;
    }

    @Override
    protected void forget() {
        columns = null;
        chosen.clear();
        position = 0;
    }
}
