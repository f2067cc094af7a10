package io.cairngraph.process.algorithm.kernel;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.concurrent.Workers;
import java.util.Arrays;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * Hops from some sources. A narrow frontier is a queue on one thread. A wide one is expanded by all, and once it has a
 * good part of the remaining edges, each vertex not yet reached looks for a neighbour that is (Beamer's bottom-up step).
 */
public final class BreadthFirst {
    public static final int UNREACHED = -1;

    private static final int WORDS_TO_A_TASK = 64;
    private static final int BOTTOM_UP_SHARE = 6;

    private final Workers workers;
    private final Neighbours forward;
    private final Neighbours backward;
    private final int[] levels;
    private final long[] reached;
    private final long[] fresh;
    private IntArrayList frontier = new IntArrayList();
    private IntArrayList spare = new IntArrayList();
    private int level;

    private BreadthFirst(Workers workers, Topology topology, Direction direction) {
        this.workers = workers;
        this.forward = topology.along(direction);
        this.backward = topology.against(direction);
        this.levels = new int[topology.size()];
        this.reached = Bits.forSize(levels.length);
        this.fresh = Bits.forSize(levels.length);
        Arrays.fill(levels, UNREACHED);
    }

    /** For each vertex, the hops from the nearest source, or {@link #UNREACHED} if there are more than the limit. */
    public static int[] levels(Workers workers, Topology topology, Direction direction, int limit, int... sources) {
        return new BreadthFirst(workers, topology, direction).search(sources, limit);
    }

    private int[] search(int[] sources, int limit) {
        long edges = 0;
        for (int source : sources) {
            edges += reach(source, frontier);
        }
        long remaining = forward.edges();
        boolean queued = true;
        while (edges > 0 && level < limit) {
            workers.check();
            workers.progress(forward.edges() - remaining, forward.edges());
            level++;
            remaining -= edges;
            boolean wide = edges > levels.length / 16;
            boolean bottomUp = wide && edges > remaining / BOTTOM_UP_SHARE;
            if (!queued && !bottomUp) {
                queueFresh();
            }
            edges = wide ? expandWide(bottomUp) : expandQueue();
            queued = !wide;
        }
        return levels;
    }

    /** Returns how many edges this adds to the frontier. */
    private int reach(int vertex, IntArrayList queue) {
        if (Bits.get(reached, vertex)) {
            return 0;
        }
        Bits.set(reached, vertex);
        levels[vertex] = level;
        queue.add(vertex);
        return forward.degree(vertex);
    }

    private long expandQueue() {
        IntArrayList next = spare;
        next.elementsCount = 0;
        long edges = 0;
        for (int i = 0; i < frontier.size(); i++) {
            int vertex = frontier.get(i);
            for (int at = forward.from(vertex), end = forward.to(vertex); at < end; at++) {
                edges += reach(forward.targets[at], next);
            }
        }
        spare = frontier;
        frontier = next;
        return edges;
    }

    private void queueFresh() {
        frontier.elementsCount = 0;
        for (int word = 0; word < fresh.length; word++) {
            for (long bits = fresh[word]; bits != 0; bits &= bits - 1) {
                frontier.add(word << 6 | Long.numberOfTrailingZeros(bits));
            }
        }
    }

    private long expandWide(boolean bottomUp) {
        if (!bottomUp) {
            workers.run(frontier.size(), Workers.GRAIN / 2, (worker, from, to) -> push(from, to));
        }
        double edges = workers.sum(reached.length, WORDS_TO_A_TASK, (worker, from, to) -> collect(from, to, bottomUp));
        for (int word = 0; word < reached.length; word++) {
            reached[word] |= fresh[word];
        }
        return (long) edges;
    }

    /** Threads that race here all write the same level. */
    private void push(int from, int to) {
        int[] targets = forward.targets;
        for (int i = from; i < to; i++) {
            int vertex = frontier.buffer[i];
            for (int at = forward.from(vertex), end = forward.to(vertex); at < end; at++) {
                if (!Bits.get(reached, targets[at])) {
                    levels[targets[at]] = level;
                }
            }
        }
    }

    private long collect(int fromWord, int toWord, boolean bottomUp) {
        long edges = 0;
        for (int word = fromWord; word < toWord; word++) {
            int first = word << 6;
            long open = ~reached[word] & -1L >>> Math.max(0, first + Long.SIZE - levels.length);
            long found = bottomUp ? pull(first, open) : pushed(first, open);
            fresh[word] = found;
            for (; found != 0; found &= found - 1) {
                int vertex = first | Long.numberOfTrailingZeros(found);
                levels[vertex] = level;
                edges += forward.degree(vertex);
            }
        }
        return edges;
    }

    private long pushed(int first, long open) {
        long found = 0;
        for (long bits = open; bits != 0; bits &= bits - 1) {
            int bit = Long.numberOfTrailingZeros(bits);
            found |= (long) (~levels[first | bit] >>> 31) << bit;
        }
        return found;
    }

    /** A reached neighbour of a vertex that is not can only be in the frontier. */
    private long pull(int first, long open) {
        int[] sources = backward.targets;
        long found = 0;
        for (long bits = open; bits != 0; bits &= bits - 1) {
            int vertex = first | Long.numberOfTrailingZeros(bits);
            for (int at = backward.from(vertex), end = backward.to(vertex); at < end; at++) {
                if (Bits.get(reached, sources[at])) {
                    found |= 1L << vertex;
                    break;
                }
            }
        }
        return found;
    }
}
