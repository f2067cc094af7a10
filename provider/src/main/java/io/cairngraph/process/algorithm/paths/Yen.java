package io.cairngraph.process.algorithm.paths;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The k shortest paths that visit no vertex twice, by Yen's method as Lawler put it: each path that is taken splits the
 * remaining ones by the arc at which they leave it, and an A* search finds the best of each part.
 */
public final class Yen {
    /** The best of the paths that share so many first arcs with this one, and go on by none of the barred. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Candidate(int[] path, double length, int shared, IntHashSet barred) {}

    private record Step(int arc, @Nullable Step before, int hops, double length, double atLeast) {}

    private static final int BYTES_PER_CANDIDATE = 160;

    /** The deepest first among equals, or a search would try all of the many equally short ways. */
    private static final Comparator<Step> MOST_PROMISING = Comparator.comparingDouble(Step::atLeast)
            .thenComparing(Comparator.comparingInt(Step::hops).reversed());

    private final Guide guide;
    private final Arcs arcs;
    private final Runnable check;
    private final LongConsumer reserve;
    private final PriorityQueue<Candidate> candidates =
            new PriorityQueue<>(Comparator.comparingDouble(Candidate::length));

    private Yen(Guide guide, Runnable check, LongConsumer reserve) {
        this.guide = guide;
        this.arcs = guide.arcs;
        this.check = check;
        this.reserve = reserve;
    }

    /**
     * The arcs of each, shortest first.
     *
     * @param reserve hears of the bytes that it holds, and may refuse them
     */
    public static List<int[]> shortest(Guide guide, int k, Runnable check, LongConsumer reserve) {
        Yen search = new Yen(guide, check, reserve);
        search.offer(new int[0], 0, new IntHashSet(), IntHashSet.from(guide.source));
        List<int[]> found = new ArrayList<>();
        while (found.size() < k && !search.candidates.isEmpty()) {
            Candidate best = search.candidates.remove();
            found.add(best.path());
            if (found.size() < k) {
                search.split(best);
            }
        }
        return found;
    }

    private void split(Candidate taken) {
        int[] path = taken.path();
        IntHashSet visited = new IntHashSet();
        for (int at = 0; at < path.length; at++) {
            int tail = arcs.tails()[path[at]];
            visited.add(tail);
            if (at >= taken.shared() && guide.firstLeaving[tail + 1] - guide.firstLeaving[tail] > 1) {
                IntHashSet barred = at == taken.shared() ? taken.barred() : new IntHashSet();
                barred.add(path[at]);
                offer(path, at, barred, visited);
            }
        }
    }

    private void offer(int[] start, int shared, IntHashSet barred, IntHashSet visited) {
        PriorityQueue<Step> queue = new PriorityQueue<>(MOST_PROMISING);
        IntObjectHashMap<List<Step>> arrivals = new IntObjectHashMap<>();
        int from = shared == 0 ? guide.source : arcs.heads()[start[shared - 1]];
        expand(queue, null, from, shared == 0 ? 0 : arcs.readyAfter(start[shared - 1]), visited);
        while (!queue.isEmpty()) {
            check.run();
            Step step = queue.remove();
            int head = arcs.heads()[step.arc()];
            if (barred.contains(step.arc())) {
                continue;
            }
            if (head == guide.target) {
                int[] path = Arrays.copyOf(start, shared + step.hops());
                for (Step back = step; back != null; back = back.before()) {
                    path[shared + back.hops() - 1] = back.arc();
                }
                reserve.accept(BYTES_PER_CANDIDATE + 4L * path.length);
                candidates.add(new Candidate(path, arcs.length(path), shared, barred));
                return;
            }
            if (isUseful(step, head, arrivals)) {
                expand(queue, step, head, arcs.readyAfter(step.arc()), visited);
            }
        }
    }

    /** Whether no other step has come to its vertex both as cheaply and as early. So no path holds a cycle. */
    private boolean isUseful(Step step, int vertex, IntObjectHashMap<List<Step>> arrivals) {
        List<Step> earlier = arrivals.get(vertex);
        if (earlier == null) {
            earlier = new ArrayList<>(1);
            arrivals.put(vertex, earlier);
        }
        for (Step other : earlier) {
            if (other.length() <= step.length() && arcs.times()[other.arc()] <= arcs.times()[step.arc()]) {
                return false;
            }
        }
        return earlier.add(step);
    }

    private void expand(PriorityQueue<Step> queue, @Nullable Step step, int vertex, int ready, IntHashSet visited) {
        double length = step == null ? 0 : step.length();
        int hops = step == null ? 1 : step.hops() + 1;
        for (int at = guide.firstLeaving[vertex]; at < guide.firstLeaving[vertex + 1]; at++) {
            int arc = guide.leaving[at];
            if (arcs.times()[arc] >= ready && !visited.contains(arcs.heads()[arc])) {
                queue.add(new Step(arc, step, hops, length + arcs.weights()[arc], length + guide.rest[arc]));
            }
        }
    }
}
