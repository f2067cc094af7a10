package io.cairngraph.process.exec;

import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Transfer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** {@code tail()} and {@code sample()}, which read all rows and hold only those that they may give. */
public final class Subset extends Stage {
    private final Transfer transfer;
    private final long count;
    private final boolean atRandom;
    private final Run.Holding holding;
    private Iterator<Transfer.Row> kept = Collections.emptyIterator();

    private Subset(Layout layout, Transfer transfer, long count, boolean atRandom) {
        super(layout);
        this.transfer = transfer;
        this.count = count;
        this.atRandom = atRandom;
        this.holding = run.new Holding();
    }

    public static void append(Layout layout, long count, boolean atRandom) {
        Transfer transfer = new Transfer(layout);
        transfer.cross(layout, new Subset(layout, transfer, count, atRandom));
    }

    @Override
    public boolean next() {
        if (!kept.hasNext()) {
            kept = (atRandom ? sample() : tail()).iterator();
            if (!kept.hasNext()) {
                return false;
            }
        }
        transfer.restore(kept.next());
        return true;
    }

    private Collection<Transfer.Row> tail() {
        ArrayDeque<Transfer.Row> rows = new ArrayDeque<>();
        long total = 0;
        while (input.next()) {
            rows.add(keep(rows.size()));
            total = Bulk.add(total, transfer.fromBulk.value);
            while (total - rows.getFirst().bulk >= count) {
                total -= rows.removeFirst().bulk;
            }
        }
        if (total > count) {
            rows.getFirst().bulk -= total - count;
        }
        return rows;
    }

    /** Reservoir sampling that leaps to the next traverser which is taken, so that a bulk costs only its logarithm. */
    private Collection<Transfer.Row> sample() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        List<Transfer.Row> rows = new ArrayList<>();
        double share = 1;
        double leap = 0;
        while (input.next()) {
            double left = transfer.fromBulk.value;
            for (;
                    left > leap;
                    leap = rows.size() < count
                            ? 0
                            : Math.floor(Math.log(1 - random.nextDouble()) / Math.log1p(-share))) {
                left -= leap + 1;
                Transfer.Row row = keep(rows.size());
                row.bulk = 1;
                if (rows.size() < count) {
                    rows.add(row);
                } else {
                    rows.set(random.nextInt(rows.size()), row);
                }
                share *= rows.size() < count ? 1 : Math.pow(1 - random.nextDouble(), 1.0 / count);
            }
            leap -= left;
        }
        return rows;
    }

    private Transfer.Row keep(int others) {
        run.tick();
        Transfer.Row row = new Transfer.Row(transfer);
        holding.reach(others * row.bytes());
        return row;
    }

    @Override
    protected void forget() {
        kept = Collections.emptyIterator();
    }
}
