package io.cairngraph.process.algorithm.paths;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import io.cairngraph.process.algorithm.kernel.DistanceHeap;
import java.util.Arrays;

/**
 * For each arc, the length of the shortest way to the target that starts with it and keeps the order of time. It is exact
 * but for vertices that a search has used already, so searches that follow it seldom go astray.
 */
public final class Guide {
    /** Lengths that differ by less than this share are equal, since sums in another order round otherwise. */
    private static final double ROUNDING = 1e-12;

    final Arcs arcs;
    final int source;
    final int target;

    /** Infinite for an arc that leads nowhere. */
    final double[] rest;

    /** The arcs that lead somewhere, by their tails, and for each tail the most promising first. */
    final int[] leaving;

    final int[] firstLeaving;

    /** @param check throws if the work is to stop */
    public Guide(Arcs arcs, int source, int target, Runnable check) {
        this.arcs = arcs;
        this.source = source;
        this.target = target;
        this.rest = new double[arcs.size()];
        this.firstLeaving = new int[arcs.vertices() + 1];
        this.leaving = grouped(settle(check), arcs.tails(), firstLeaving);
    }

    /**
     * Dijkstra's search, backwards and over arcs. The first arc to be settled at a vertex is the best way on for all that
     * arrive there in time for it, so each arc is looked at once.
     *
     * @return the arcs that lead somewhere, nearest first
     */
    private int[] settle(Runnable check) {
        int[] times = arcs.times();
        int[] firstArriving = new int[arcs.vertices() + 1];
        int[] arriving = grouped(
                IndirectSort.mergesort(0, arcs.size(), (one, other) -> Integer.compare(times[one], times[other])),
                arcs.heads(),
                firstArriving);
        int[] next = firstArriving.clone();
        Arrays.fill(rest, Double.POSITIVE_INFINITY);
        DistanceHeap queue = new DistanceHeap();
        for (; next[target] < firstArriving[target + 1]; next[target]++) {
            queue.add(arriving[next[target]], arcs.weights()[arriving[next[target]]]);
        }
        IntArrayList settled = new IntArrayList();
        while (queue.size() > 0) {
            check.run();
            double length = queue.nearest();
            int arc = queue.take();
            rest[arc] = length;
            settled.add(arc);
            int tail = arcs.tails()[arc];
            while (tail != source
                    && next[tail] < firstArriving[tail + 1]
                    && arcs.readyAfter(arriving[next[tail]]) <= times[arc]) {
                int before = arriving[next[tail]++];
                queue.add(before, arcs.weights()[before] + length);
            }
        }
        return settled.toArray();
    }

    /** A stable counting sort by vertex, which also fills in where each vertex's arcs start. */
    private static int[] grouped(int[] arcs, int[] vertexOf, int[] starts) {
        for (int arc : arcs) {
            starts[vertexOf[arc] + 1]++;
        }
        for (int vertex = 1; vertex < starts.length; vertex++) {
            starts[vertex] += starts[vertex - 1];
        }
        int[] next = starts.clone();
        int[] grouped = new int[arcs.length];
        for (int arc : arcs) {
            grouped[next[vertexOf[arc]]++] = arc;
        }
        return grouped;
    }

    public Arcs arcs() {
        return arcs;
    }

    /** The length of the shortest path that has an arc; infinite if there is none. */
    public double shortest() {
        return firstLeaving[source] < firstLeaving[source + 1]
                ? rest[leaving[firstLeaving[source]]]
                : Double.POSITIVE_INFINITY;
    }

    /** The greatest length that counts as equal to this one. */
    public static double roundedUp(double length) {
        return length + length * ROUNDING;
    }
}
