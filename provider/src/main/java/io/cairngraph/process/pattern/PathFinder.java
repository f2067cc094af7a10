package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.PathSearch;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.row.Prefetch;
import io.cairngraph.process.row.Run;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the path that a breadth-first search would find first, with a set of vertices and their parents in place of paths.
 * Where an index knows the goals, it searches from both ends. For one thread.
 */
final class PathFinder {
    static final IntPredicate NONE_BANNED = vertex -> false;

    private static final int MAX_GOALS = 4096;
    private static final int BYTES_PER_VISIT = 32;

    /** After testing so many vertices, it is quicker to find by an index all that end a path. */
    private static final int WORTH_LOOKING_UP = 256;

    /** So many vertices are reached backward before a search for paths of one length settles for a bound. */
    private static final int FEW = 1 << 17;

    /** What a path must end at. */
    static final class Goal {
        final IntPredicate test;
        private final List<Criterion> criteria;
        private boolean sought;
        private @Nullable Domain domain;

        /** The search from the goals' end, where all starts can share one. */
        private @Nullable Backward shared;

        Goal(Run run, List<Criterion> criteria) {
            this.criteria = criteria;
            this.test = VertexTest.of(run, Criterion.allOf(criteria));
        }

        void forget() {
            sought = false;
            shared = null;
        }
    }

    private final Run run;
    private final Neighbours forward;
    private final Neighbours backward;
    private final IntPredicate enters;
    private final IntPredicate leaves;
    private final Goal stops;
    private final boolean mayGoBackward;
    private final Run.Holding holding;
    private @Nullable Transaction stopsTestedIn;
    private long stopsTested;

    PathFinder(Run run, PathSearch node) {
        PathSearch.Move move = node.move();
        this.run = run;
        this.forward = new Neighbours(
                run, new ListReader(run, move.hop(), true, List.of(move.edge()), null, List.of(), false));
        this.backward = new Neighbours(
                run, new ListReader(run, move.hop(), false, List.of(move.edge()), null, List.of(), false));
        this.enters = VertexTest.of(run, move.to());
        this.leaves = VertexTest.of(run, move.from());
        this.stops = new Goal(run, List.of(node.stop()));
        // From the other end, tests meet vertices that the loop as written never would.
        this.mayGoBackward = !node.traits().has(Trait.MAY_FAIL);
        this.holding = run.new Holding();
    }

    boolean mayLeave(int vertex) {
        return leaves.test(vertex);
    }

    boolean stopsAt(int vertex) {
        if (!run.isUnchangedSince(stopsTestedIn)) {
            stopsTestedIn = run.transaction;
            stopsTested = 0;
            stops.forget();
        }
        Domain known = run.tuning.isLarge(++stopsTested, WORTH_LOOKING_UP) ? goals(stops) : null;
        return known != null ? known.contains(vertex) : stops.test.test(vertex);
    }

    private @Nullable Domain goals(Goal goal) {
        if (!goal.sought) {
            goal.sought = true;
            goal.domain = mayGoBackward && !goal.criteria.isEmpty()
                    ? Domain.byIndex(run, goal.criteria, List.of(), MAX_GOALS)
                    : null;
        }
        return goal.domain;
    }

    /**
     * The vertices of the first path that starts at one of some, in their order; null if there is none.
     *
     * @param firsts they have passed the tests of being reached
     * @param allows whether a path may have so many vertices
     */
    int @Nullable [] first(IntArrayList firsts, IntPredicate isBanned, Goal goal, IntPredicate allows) {
        IntIntHashMap parents = new IntIntHashMap();
        IntArrayList frontier = new IntArrayList();
        for (int i = 0; i < firsts.size() && allows.test(1); i++) {
            if (goal.test.test(firsts.get(i))) {
                return new int[] {firsts.get(i)};
            }
            if (parents.putIfAbsent(firsts.get(i), -1)) {
                frontier.add(firsts.get(i));
            }
        }
        Domain goals = frontier.isEmpty() ? null : goals(goal);
        Backward back =
                goals == null ? null : goal.shared != null ? goal.shared : new Backward(goals.vertices, isBanned);
        goal.shared = isBanned == NONE_BANNED ? back : null;
        if (back != null) {
            back.credit = back.earned;
        }
        int nearest = back == null ? -1 : back.nearestOf(frontier);
        if (back != null && nearest >= 0) {
            return allows.test(1 + back.distances.get(nearest)) ? pathThrough(nearest, parents, back) : null;
        }
        for (int length = 2 + (back == null ? 0 : back.depth); !frontier.isEmpty() && allows.test(length); length++) {
            holding.reach((long) BYTES_PER_VISIT * (parents.size() + (back == null ? 0 : back.distances.size())));
            int met = -1;
            if (back != null && back.frontier.size() < frontier.size() + back.credit) {
                if (back.frontier.isEmpty()) {
                    return null;
                }
                back.expand();
                met = back.nearestOf(frontier);
            } else {
                IntArrayList next = new IntArrayList();
                met = expand(frontier, next, parents, isBanned, back == null ? goal.test : back.distances::containsKey);
                frontier = next;
                if (back != null && back == goal.shared) {
                    back.earned += frontier.size() + 1;
                }
            }
            if (met >= 0) {
                return pathThrough(met, parents, back);
            }
        }
        return null;
    }

    /** Returns the first vertex that ends the search, or -1. */
    private int expand(
            IntArrayList frontier, IntArrayList next, IntIntHashMap parents, IntPredicate isBanned, IntPredicate ends) {
        for (int i = 0; i < frontier.size(); i++) {
            prefetch(forward, frontier, i);
            int vertex = frontier.get(i);
            if (stopsAt(vertex) || !leaves.test(vertex)) {
                continue;
            }
            int[] targets = forward.open(vertex).targets();
            for (int at = forward.from; at < forward.to; at++) {
                int reached = targets[at];
                if (parents.putIfAbsent(reached, vertex) && !isBanned.test(reached) && enters.test(reached)) {
                    if (ends.test(reached)) {
                        return reached;
                    }
                    next.add(reached);
                }
            }
            holding.reach((long) BYTES_PER_VISIT * parents.size());
        }
        return -1;
    }

    private static void prefetch(Neighbours lists, IntArrayList frontier, int position) {
        if (position % Prefetch.WINDOW == 0) {
            lists.prefetch(frontier.buffer, position, Math.min(frontier.size(), position + Prefetch.WINDOW));
        }
    }

    private int[] pathThrough(int met, IntIntHashMap parents, @Nullable Backward back) {
        IntArrayList path = new IntArrayList();
        for (int vertex = met; vertex >= 0; vertex = parents.get(vertex)) {
            path.insert(0, vertex);
        }
        for (int vertex = met, left = back == null ? 0 : back.distances.get(met); back != null && left > 0; left--) {
            int[] targets = forward.open(vertex).targets();
            int at = forward.from;
            while (back.distances.getOrDefault(targets[at], -1) != left - 1) {
                at++;
            }
            vertex = targets[at];
            path.add(vertex);
        }
        return path.toArray();
    }

    /** For each vertex, a number of hops that no path from it to a goal is shorter than. */
    IntUnaryOperator leastHops(Goal goal, IntPredicate isBanned, int most) {
        Domain goals = goals(goal);
        if (goals == null) {
            return vertex -> 0;
        }
        Backward back = new Backward(goals.vertices, isBanned);
        while (back.depth < most
                && !back.frontier.isEmpty()
                && (back.distances.size() < FEW || back.depth < most / 2)) {
            back.expand();
            holding.reach((long) BYTES_PER_VISIT * back.distances.size());
        }
        int unknown = back.frontier.isEmpty() ? Integer.MAX_VALUE : back.depth + 1;
        return vertex -> back.distances.getOrDefault(vertex, unknown);
    }

    /** The vertices from which a goal can be reached, level by level. */
    private final class Backward {
        final IntIntHashMap distances = new IntIntHashMap();
        IntArrayList frontier = new IntArrayList();
        int depth;

        /** How many vertices the searches from earlier starts have reached since it last grew, which it could have spared them. */
        long credit;

        long earned;
        private final IntPredicate isBanned;

        Backward(int[] goals, IntPredicate isBanned) {
            this.isBanned = isBanned;
            for (int goal : goals) {
                if (!isBanned.test(goal) && enters.test(goal)) {
                    distances.put(goal, 0);
                    frontier.add(goal);
                }
            }
        }

        /** The first of those that are nearest to a goal, or -1 if it knows none of them. */
        int nearestOf(IntArrayList vertices) {
            int nearest = -1;
            int least = Integer.MAX_VALUE;
            for (int i = 0; i < vertices.size(); i++) {
                int distance = distances.getOrDefault(vertices.get(i), Integer.MAX_VALUE);
                nearest = distance < least ? vertices.get(i) : nearest;
                least = Math.min(least, distance);
            }
            return nearest;
        }

        void expand() {
            IntArrayList next = new IntArrayList();
            depth++;
            credit = 0;
            earned = 0;
            for (int i = 0; i < frontier.size(); i++) {
                prefetch(backward, frontier, i);
                int[] targets = backward.open(frontier.get(i)).targets();
                for (int at = backward.from; at < backward.to; at++) {
                    int vertex = targets[at];
                    if (!distances.containsKey(vertex)
                            && !isBanned.test(vertex)
                            && enters.test(vertex)
                            && !stopsAt(vertex)
                            && leaves.test(vertex)) {
                        distances.put(vertex, depth);
                        next.add(vertex);
                    }
                }
            }
            frontier = next;
        }
    }
}
