package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Run;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A step of a part that is only counted. Since the order of its candidates cannot show, it avoids binding as many as it can. */
final class CountingStep extends JoinStep {
    private static final int[] NO_MARKS = {};
    private static final int PREFETCHED = 16;
    private static final int LONG_LIST = 256;

    /** The list that this step follows, read from its far end. */
    private final @Nullable Neighbours backward;

    /** The count without the inequalities and absent edges, if it is quicker to take those off afterwards. */
    private final @Nullable LongSupplier total;

    private final Codes.Range range = new Codes.Range();

    CountingStep(Run run, JoinPlan plan, JoinOrder order, Match match) {
        super(run, plan, order, match);
        Pattern.Edge along = order.edge() < 0 ? null : plan.pattern.edges().get(order.edge());
        this.backward = along != null && list != null && edge == null && valuesRead.length == 0 && isProbed()
                ? new Neighbours(run, along, !order.forward(), null)
                : null;
        this.total = along == null ? null : total(order.forward() ? along.from() : along.to());
    }

    /** Whether a candidate must be among the marks of the first closing edge. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isProbed() {
        return closings.length > 0 && closings[0].role() != Pattern.Role.ABSENT && closings[0].marked() != vertex;
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable LongSupplier total(int near) {
        Neighbours own = list;
        if (own == null
                || mustReach != null
                || edge != null
                || valuesRead.length + comparisons.length + tests.length > 0
                || different.length + closings.length == 0
                || different.length > 1
                || closings.length > 1
                || (closings.length == 1
                        && (closings[0].role() != Pattern.Role.ABSENT || closings[0].marked() == vertex))
                || order.counted().stream().anyMatch(part -> (part.boundary() & ~(1L << order.vertex())) != 0)) {
            return null;
        }
        if (factors.length == 0) {
            return () -> (long) own.to - own.from;
        }
        LongSupplier sum = () -> {
            long all = 0;
            for (int at = own.from; at < own.to; at++) {
                all = Bulk.add(all, factorsOf(own.targets[at]), Demand.ANY_NUMBER);
            }
            return all;
        };
        return maxWeight == Demand.ANY_NUMBER
                        && run.tuning.isLarge((long) (order.runs() / Math.max(1, plan.estimates.size(near))), 2)
                ? new RememberedCount(run, plan, new JoinOrder.Part(order, 1L << near, near), "total", match, sum)
                : null;
    }

    /** How many matches there are for the variables that are bound now, up to the most that matter. */
    long count() {
        if (takesAll && different.length == 0 && list != null) {
            return list.count(start.vertex);
        }
        open();
        if (backward != null && run.tuning.isLarge((long) end - position, LONG_LIST) && openFromMarks(backward)) {
            return countEach();
        }
        if (position == end) {
            return 0;
        }
        if (total != null) {
            return Math.min(maxWeight, total.getAsLong() - excluded());
        }
        Codes codes = list == null || list.page == null ? null : list.page.codes();
        Object bound = sieve == null ? null : match.values[sieve.right()];
        if (codes != null && sieve != null && bound != null && range.set(codes, sieve.test(), bound)) {
            return countWithin(codes.values());
        }
        return isProbed() && closings[0].marks().isMarked() ? countMarked(closings[0].marks().counts) : countEach();
    }

    private long countEach() {
        int[] vertices = candidates;
        int only = mustReach == null ? -1 : mustReach.vertex;
        long count = 0;
        for (int at = position, to = end; at < to && count < maxWeight; at++) {
            if (ahead != null && (at - position) % PREFETCHED == 0) {
                ahead.prefetch(vertices, at, Math.min(to, at + PREFETCHED));
            }
            if (only < 0 || vertices[at] == only) {
                count = Bulk.add(count, weigh(at), maxWeight);
            }
        }
        return count;
    }

    /** Most candidates of a cycle fail its first probe, which is therefore made here. */
    private long countMarked(int[] marks) {
        int[] vertices = candidates;
        long count = 0;
        for (int at = position, to = end; at < to; at++) {
            if (vertices[at] >= marks.length || marks[vertices[at]] != 0) {
                count = Bulk.add(count, weigh(at), maxWeight);
                if (count >= maxWeight) {
                    break;
                }
            }
        }
        return count;
    }

    private long countWithin(long[] codes) {
        long least = range.least;
        long most = range.most;
        long count = 0;
        if (range.isExact
                && mustReach == null
                && comparisons.length == 1
                && different.length + closings.length + tests.length + factors.length == 0) {
            for (int at = position, to = end; at < to; at++) {
                count += (codes[at] >= least ? 1 : 0) & (codes[at] <= most ? 1 : 0);
            }
            return Math.min(count, maxWeight);
        }
        int[] marks = isProbed() && closings[0].marks().isMarked() ? closings[0].marks().counts : NO_MARKS;
        for (int at = position, to = end; at < to && count < maxWeight; at++) {
            if ((candidates[at] >= marks.length || marks[candidates[at]] != 0)
                    && codes[at] >= least
                    && codes[at] <= most) {
                count = Bulk.add(count, weigh(at), maxWeight);
            }
        }
        return count;
    }

    /** The matches of the candidates that equal the vertex that they must differ from, or have the edge that must be absent. */
    private long excluded() {
        int[] vertices = candidates;
        int other = different.length == 0 ? -1 : different[0].vertex;
        Marks absent = closings.length == 0 ? null : closings[0].marks();
        long count = 0;
        for (int at = position, to = end; at < to; at++) {
            if (vertices[at] == other || (absent != null && absent.edgesTo(vertices[at]) != 0)) {
                count += factorsOf(vertices[at]);
            }
        }
        return count;
    }

    /** At a hub, takes the candidates from the other list of the intersection if that is far shorter. */
    private boolean openFromMarks(Neighbours back) {
        Closing closing = closings[0];
        int[] few = closing.marks()
                .neighboursUpTo(
                        closing.marked().vertex, (end - position) / run.tuning.threshold(Marks.EDGES_TO_A_LIST));
        if (few == null) {
            return false;
        }
        IntPredicate test = farTest;
        IntArrayList found = new IntArrayList();
        for (int candidate : few) {
            for (int edges = test == null || test.test(candidate) ? back.count(candidate, start.vertex) : 0;
                    edges > 0;
                    edges--) {
                found.add(candidate);
            }
        }
        open(found.buffer, 0, found.size());
        return true;
    }

    private long factorsOf(int candidate) {
        vertex.vertex = candidate;
        return timesFactors(1);
    }
}
