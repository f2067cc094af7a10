package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The results of a loop for one start, in the loop's own order: by length, and then by the places of their edges in their
 * lists. Each is the best deviation from an earlier one, as in Yen's algorithm, so the next costs a few searches and never
 * a listing. Only the paths that the last round ends are listed, depth first.
 */
final class Paths {
    static final IntPredicate NEVER = length -> false;

    /**
     * A hop of a path, and through {@code previous} the whole path.
     *
     * @param key tells it from the other hops of its vertex
     * @param place where it first stands among those
     * @param ways how many parallel edges make this same path
     */
    record Hop(@Nullable Hop previous, int vertex, @Nullable Slot edge, long key, int place, int length, long ways) {
        List<Hop> hops() {
            Hop[] hops = new Hop[length];
            for (Hop hop = this; hop.previous != null; hop = hop.previous) {
                hops[hop.length - 1] = hop;
            }
            return Arrays.asList(hops);
        }
    }

    /** The first of the paths that go on from {@code fork} by none of some hops. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
    private record Candidate(Hop end, Hop fork, LongHashSet excluded, int[] places) {}

    private static final Comparator<Candidate> IN_ORDER = Comparator.<Candidate>comparingInt(each -> each.end.length)
            .thenComparing(Candidate::places, Arrays::compare);

    /** What is the same for every start. */
    record Rules(
            PathFinder finder,
            Neighbours hops,
            boolean hasEdges,
            PathFinder.Goal result,
            PathFinder.Goal wanted,
            IntPredicate allows,
            IntPredicate endsAt,
            boolean simple) {}

    private final Rules rules;
    private final Hop start;
    private final IntHashSet earlierVertices;
    private final PriorityQueue<Candidate> candidates = new PriorityQueue<>(1, IN_ORDER);
    private final Run.Holding holding;

    private @Nullable Candidate last;
    private boolean started;
    private @Nullable Deque<Iterator<Hop>> listing;
    private IntUnaryOperator leastHops = vertex -> 0;
    private int lastLength;

    /** @param earlierVertices those of the path so far, which a simple path may not meet again */
    Paths(Rules rules, int start, IntHashSet earlierVertices, Run.Holding holding) {
        this.rules = rules;
        this.start = new Hop(null, start, null, 0, 0, 0, 1);
        this.earlierVertices = earlierVertices;
        this.holding = holding;
    }

    Hop start() {
        return start;
    }

    /** The next path of at least one hop, or null. */
    @Nullable
    Hop next() {
        if (!started) {
            started = true;
            search(start, new LongHashSet());
        } else if (last != null && rules.simple) {
            deviateFrom(last);
        }
        last = candidates.poll();
        holding.reach(400L * candidates.size());
        return last != null ? last.end : rules.simple ? nextOfLastRound() : null;
    }

    private void deviateFrom(Candidate found) {
        for (Hop hop : found.end.hops().subList(found.fork.length, found.end.length)) {
            LongHashSet excluded = hop.length == found.fork.length + 1 ? found.excluded.clone() : new LongHashSet();
            excluded.add(hop.key);
            search(Objects.requireNonNull(hop.previous), excluded);
        }
        if (!rules.finder.stopsAt(found.end.vertex)) {
            search(found.end, new LongHashSet());
        }
    }

    private void search(Hop fork, LongHashSet excluded) {
        Hop end =
                first(fork, excluded, rules.result, length -> rules.allows.test(length) && !rules.endsAt.test(length));
        if (end != null) {
            candidates.add(new Candidate(
                    end,
                    fork,
                    excluded,
                    end.hops().stream().mapToInt(Hop::place).toArray()));
        }
    }

    private @Nullable Hop first(Hop fork, LongHashSet excluded, PathFinder.Goal goal, IntPredicate allows) {
        IntPredicate isBanned = bannedAfter(fork);
        IntArrayList firsts = new IntArrayList();
        if (allows.test(fork.length + 1) && rules.finder.mayLeave(fork.vertex)) {
            Neighbours list = rules.hops;
            Page page = list.open(fork.vertex);
            for (int at = list.from; at < list.to; at++) {
                if (!isBanned.test(page.targets()[at]) && !excluded.contains(keyAt(page, at))) {
                    firsts.add(page.targets()[at]);
                }
            }
        }
        int[] vertices = rules.finder.first(firsts, isBanned, goal, length -> allows.test(fork.length + length));
        Hop end = fork;
        for (int i = 0; vertices != null && i < vertices.length; i++) {
            end = hopTo(end, vertices[i], i == 0 ? excluded : new LongHashSet(0));
        }
        return vertices == null ? null : end;
    }

    private IntPredicate bannedAfter(Hop end) {
        if (!rules.simple) {
            return PathFinder.NONE_BANNED;
        }
        IntHashSet banned = end.length == 0 ? earlierVertices : earlierVertices.clone();
        end.hops().forEach(hop -> banned.add(hop.vertex));
        return banned::contains;
    }

    private long keyAt(Page page, int at) {
        return rules.hasEdges ? page.edges()[at].rank : page.targets()[at];
    }

    private Hop hopTo(Hop from, int vertex, LongHashSet excluded) {
        Neighbours list = rules.hops;
        Page page = list.open(from.vertex);
        int first = list.from;
        while (page.targets()[first] != vertex || excluded.contains(keyAt(page, first))) {
            first++;
        }
        int ways = 0;
        for (int at = first; at < list.to; at++) {
            ways += keyAt(page, at) == keyAt(page, first) ? 1 : 0;
        }
        return hopAt(from, page, first, ways);
    }

    private Hop hopAt(Hop from, Page page, int at, int ways) {
        Neighbours list = rules.hops;
        return new Hop(
                from,
                page.targets()[at],
                rules.hasEdges ? page.edges()[at] : null,
                keyAt(page, at),
                at - list.from,
                from.length + 1,
                Bulk.multiply(from.ways, ways));
    }

    private @Nullable Hop nextOfLastRound() {
        if (listing == null) {
            listing = new ArrayDeque<>();
            lastLength = lengthOfLastRound();
            if (lastLength > 0
                    && first(start, new LongHashSet(), rules.wanted, length -> length <= lastLength) != null) {
                leastHops = rules.finder.leastHops(rules.wanted, earlierVertices::contains, lastLength - 1);
                listing.push(hopsFrom(start));
            }
        }
        while (!listing.isEmpty()) {
            if (!listing.getFirst().hasNext()) {
                listing.pop();
                continue;
            }
            Hop hop = listing.getFirst().next();
            if (hop.length < lastLength && !rules.finder.stopsAt(hop.vertex)) {
                listing.push(hopsFrom(hop));
            } else if (hop.length == lastLength && rules.wanted.test.test(hop.vertex)) {
                return hop;
            }
        }
        return null;
    }

    /** 0 if no round ends every path, among those that a simple path can reach. */
    private int lengthOfLastRound() {
        for (int length = 1; rules.endsAt != NEVER && rules.allows.test(length); length++) {
            if (rules.endsAt.test(length)) {
                return length;
            }
        }
        return 0;
    }

    private Iterator<Hop> hopsFrom(Hop from) {
        Map<Long, Hop> hops = new LinkedHashMap<>();
        if (rules.finder.mayLeave(from.vertex)) {
            IntPredicate isBanned = bannedAfter(from);
            Neighbours list = rules.hops;
            Page page = list.open(from.vertex);
            for (int at = list.from; at < list.to; at++) {
                if (!isBanned.test(page.targets()[at])
                        && leastHops.applyAsInt(page.targets()[at]) < lastLength - from.length) {
                    Hop parallel = hops.get(keyAt(page, at));
                    hops.put(
                            keyAt(page, at),
                            hopAt(from, page, at, parallel == null ? 1 : (int) (parallel.ways / from.ways) + 1));
                }
            }
        }
        return hops.values().iterator();
    }
}
