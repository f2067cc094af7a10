package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.util.function.IntFunction;

/** For each vertex, a run of positions in an array of other vertices. Parallel edges and loops appear as they are. */
public final class Neighbours {
    static final double[] NO_WEIGHTS = {};

    final int size;
    final int[] targets;

    /** At the same positions as the targets, or empty. */
    final double[] weights;

    private final int[] starts;
    private final int[] ends;
    private final int endShift;
    private final int edges;

    /** The run of a vertex ends at {@code ends[vertex + endShift]}, which lets three directions share their arrays. */
    Neighbours(int size, int edges, int[] starts, int[] ends, int endShift, int[] targets, double[] weights) {
        this.size = size;
        this.edges = edges;
        this.starts = starts;
        this.ends = ends;
        this.endShift = endShift;
        this.targets = targets;
        this.weights = weights;
    }

    public int size() {
        return size;
    }

    /** The length of all runs together. */
    public int edges() {
        return edges;
    }

    public int from(int vertex) {
        return starts[vertex];
    }

    public int to(int vertex) {
        return ends[vertex + endShift];
    }

    public int degree(int vertex) {
        return to(vertex) - from(vertex);
    }

    public int target(int position) {
        return targets[position];
    }

    public boolean isWeighted() {
        return weights.length > 0;
    }

    /** 1 where there are no weights. */
    public double weight(int position) {
        return weights.length > 0 ? weights[position] : 1;
    }

    double totalWeight(int vertex) {
        if (!isWeighted()) {
            return degree(vertex);
        }
        double total = 0;
        for (int at = from(vertex), end = to(vertex); at < end; at++) {
            total += weights[at];
        }
        return total;
    }

    /** A vertex of high degree, which is likely to lie in the largest component. There must be one vertex at least. */
    int hub() {
        int hub = 0;
        for (int vertex = 0; vertex < size; vertex += size / 512 + 1) {
            hub = degree(vertex) > degree(hub) ? vertex : hub;
        }
        return hub;
    }

    /** Each neighbour once, without the vertex itself and without weights. */
    Neighbours distinct(Workers workers) {
        IntFunction<long[]> marks = workers.each(() -> Bits.forSize(size));
        return Rows.collect(workers, size, false, (worker, first, last, rows) -> {
                    long[] seen = marks.apply(worker);
                    for (int vertex = first; vertex < last; vertex++) {
                        Bits.set(seen, vertex);
                        for (int at = from(vertex), end = to(vertex); at < end; at++) {
                            if (!Bits.get(seen, targets[at])) {
                                Bits.set(seen, targets[at]);
                                rows.add(targets[at]);
                            }
                        }
                        seen[vertex >>> 6] = 0;
                        unmark(seen, vertex);
                        rows.endRow();
                    }
                })
                .join(workers);
    }

    /** Empties a set that holds only neighbours of the vertex. */
    void unmark(long[] marks, int vertex) {
        for (int at = from(vertex), end = to(vertex); at < end; at++) {
            marks[targets[at] >>> 6] = 0;
        }
    }
}
