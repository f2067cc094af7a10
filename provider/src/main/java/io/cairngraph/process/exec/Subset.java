package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** {@code tail()} and {@code sample()}, which read all rows and hold only those that they may give. */
public final class Subset extends Stage {
    private final Transfer transfer;
    private final long count;
    private final boolean atRandom;
    private final @Nullable Value weight;
    private final Run.Holding holding;
    private Iterator<Transfer.Row> kept = Collections.emptyIterator();

    private Subset(Layout layout, Transfer transfer, long count, boolean atRandom, @Nullable Expr weight) {
        super(layout);
        this.transfer = transfer;
        this.count = count;
        this.atRandom = atRandom;
        this.weight = weight == null ? null : Expressions.of(weight, layout);
        this.holding = run.new Holding();
    }

    public static void tail(Layout layout, long count) {
        Transfer transfer = new Transfer(layout);
        transfer.cross(layout, new Subset(layout, transfer, count, false, null));
    }

    public static void sample(Layout layout, Node.Sample node) {
        Transfer transfer = new Transfer(layout);
        transfer.cross(layout, new Subset(layout, transfer, node.count(), true, node.weight()));
    }

    @Override
    public boolean next() {
        if (!kept.hasNext()) {
            kept = (weight != null ? sampleBy(weight) : atRandom ? sample() : tail()).iterator();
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

    /**
     * Each traverser arrives after a random time, the sooner the greater its weight, and the first to arrive are taken.
     * Those with no positive weight come last.
     */
    private Collection<Transfer.Row> sampleBy(Value weights) {
        record Arrival(double time, long position, Transfer.Row row) {}
        ThreadLocalRandom random = ThreadLocalRandom.current();
        PriorityQueue<Arrival> taken =
                new PriorityQueue<>(Comparator.comparingDouble(Arrival::time).reversed());
        for (long position = 0; input.next(); position++) {
            run.tick();
            Object found = weights.get();
            if (found == Value.NONE) {
                continue;
            }
            if (!(found instanceof Number number)) {
                throw new IllegalArgumentException("The weights of sample() must be numbers, but by() gave " + found);
            }
            double rate = number.doubleValue();
            double time = 0;
            for (long left = transfer.fromBulk.value; left > 0; left--) {
                time += rate > 0 ? random.nextExponential() / rate / left : Double.POSITIVE_INFINITY;
                if (taken.size() == count) {
                    if (time >= taken.element().time) {
                        break;
                    }
                    taken.remove();
                }
                Transfer.Row row = keep(taken.size());
                row.bulk = 1;
                taken.add(new Arrival(time, position, row));
            }
        }
        return taken.stream()
                .sorted(Comparator.comparingLong(Arrival::position))
                .map(Arrival::row)
                .toList();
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
