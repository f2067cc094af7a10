package io.cairngraph.process.query;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/** {@code aggregate()}: puts all rows into a side effect before it lets the first one through. */
final class Aggregate extends Stage {
    private final Transfer transfer;
    private final String name;
    private final Value value;
    private final Run.Holding holding;
    private @Nullable Iterator<Transfer.Row> rows;

    Aggregate(Shape shape, Transfer transfer, String name, Value value) {
        super(shape);
        this.transfer = transfer;
        this.name = name;
        this.value = value;
        this.holding = run.new Holding();
    }

    @Override
    boolean next() {
        if (rows == null) {
            List<Transfer.Row> all = new ArrayList<>();
            BulkSet<Object> values = new BulkSet<>();
            long held = 0;
            while (input.next()) {
                Transfer.Row row = new Transfer.Row(transfer);
                all.add(row);
                Object each = value.get();
                held += row.bytes() + 64 + Sizes.of(each);
                holding.reach(held);
                if (each != null) {
                    values.add(each, transfer.fromBulk.value);
                }
            }
            if (!all.isEmpty()) {
                run.sideEffects.get().add(name, values);
            }
            rows = all.iterator();
        }
        if (!rows.hasNext()) {
            return false;
        }
        transfer.restore(rows.next());
        return true;
    }

    @Override
    void forget() {
        rows = null;
    }
}
