package io.cairngraph.process.algorithm.kernel;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.concurrent.Workers;
import java.util.Arrays;

/**
 * The edges laid out for sending one value along each, again and again. Read list by list, every edge would fetch its
 * value from anywhere in memory. Here the targets are cut into blocks whose sums fit the processor's cache, and a block's
 * edges are ordered by source, so that the values are read in one sweep. Each sum is added in the order of the sources,
 * wherever the cuts are.
 */
final class Tiles {
    /** An edge is one int: the offsets of its source within a band, and of its target within a block. */
    private static final int OFFSET_BITS = 16;

    private static final int MOST_VERTICES = 1 << OFFSET_BITS;
    private static final int TASKS_TO_A_WORKER = 8;

    /** The first vertex of each block, a multiple of {@link Workers#GRAIN}, and then the number of vertices. */
    private final int[] blockStarts;

    private final int bandSize;

    /** By band, its edges block after block, and where each block's begin. */
    private final int[][] edges;

    private final int[][] edgeStarts;

    Tiles(Workers workers, Neighbours forward, Neighbours backward) {
        int tasks = TASKS_TO_A_WORKER * workers.count();
        this.blockStarts = cut(backward, forward.edges() / tasks);
        this.bandSize = Math.min(MOST_VERTICES, Math.max(Workers.GRAIN, forward.size / tasks));
        this.edges = new int[Workers.tasks(forward.size, bandSize)][];
        this.edgeStarts = new int[edges.length][];
        int[] blockOfGrain = new int[Workers.tasks(forward.size, Workers.GRAIN)];
        for (int block = 0; block < blocks(); block++) {
            Arrays.fill(blockOfGrain, from(block) / Workers.GRAIN, Workers.tasks(to(block), Workers.GRAIN), block);
        }
        workers.run(forward.size, bandSize, (worker, from, to) -> layOut(forward, from, to, blockOfGrain));
    }

    private static int[] cut(Neighbours backward, int edgesInBlock) {
        IntArrayList starts = IntArrayList.from(0);
        long edges = 0;
        for (int vertex = 0, start = 0; vertex < backward.size; vertex++) {
            if (vertex % Workers.GRAIN == 0 && (edges > edgesInBlock || vertex - start == MOST_VERTICES)) {
                start = vertex;
                starts.add(start);
                edges = 0;
            }
            edges += backward.degree(vertex);
        }
        starts.add(backward.size);
        return starts.toArray();
    }

    private void layOut(Neighbours forward, int first, int last, int[] blockOfGrain) {
        int[] targets = forward.targets;
        int[] starts = new int[blocks() + 1];
        for (int vertex = first; vertex < last; vertex++) {
            for (int at = forward.from(vertex), end = forward.to(vertex); at < end; at++) {
                starts[blockOfGrain[targets[at] >>> Workers.GRAIN_BITS] + 1]++;
            }
        }
        for (int block = 0; block < blocks(); block++) {
            starts[block + 1] += starts[block];
        }
        int[] places = starts.clone();
        int[] band = new int[starts[blocks()]];
        for (int vertex = first; vertex < last; vertex++) {
            for (int at = forward.from(vertex), end = forward.to(vertex); at < end; at++) {
                int block = blockOfGrain[targets[at] >>> Workers.GRAIN_BITS];
                band[places[block]++] = (vertex - first) << OFFSET_BITS | (targets[at] - blockStarts[block]);
            }
        }
        edges[first / bandSize] = band;
        edgeStarts[first / bandSize] = starts;
    }

    int blocks() {
        return blockStarts.length - 1;
    }

    int from(int block) {
        return blockStarts[block];
    }

    int to(int block) {
        return blockStarts[block + 1];
    }

    /** Gives each vertex of the block the sum of the values that its edges bring. */
    void sum(int block, double[] values, double[] sums) {
        Arrays.fill(sums, from(block), to(block), 0);
        for (int band = 0; band < edges.length; band++) {
            add(
                    edges[band],
                    edgeStarts[band][block],
                    edgeStarts[band][block + 1],
                    values,
                    band * bandSize,
                    sums,
                    from(block));
        }
    }

    private static void add(
            int[] edges, int from, int to, double[] values, int firstSource, double[] sums, int firstTarget) {
        for (int at = from; at < to; at++) {
            int edge = edges[at];
            sums[firstTarget + (edge & (MOST_VERTICES - 1))] += values[firstSource + (edge >>> OFFSET_BITS)];
        }
    }
}
