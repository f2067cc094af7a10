package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * How many shortest paths pass through each vertex, by Brandes' algorithm with one source to a worker. Paths over
 * parallel edges are different paths. The order of the additions varies, and with it the last digits.
 */
public final class Betweenness {
    private final Workers workers;
    private final Neighbours forward;
    private final double[] scores;
    private final double[] distances;
    private final double[] paths;
    private final double[] dependencies;

    /** The vertices that the present source reaches, nearest first. */
    private final int[] order;

    private final DistanceHeap heap = new DistanceHeap();

    private Betweenness(Workers workers, Neighbours forward) {
        this.workers = workers;
        this.forward = forward;
        this.scores = new double[forward.size];
        this.distances = new double[forward.size];
        this.paths = new double[forward.size];
        this.dependencies = new double[forward.size];
        this.order = new int[forward.size];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
    }

    /**
     * Scaled to what all sources would give. In both directions, a path and its reverse count as one.
     *
     * @param topology with positive weights, if any
     * @param samples how many sources to draw; with as many as there are vertices, the result is exact
     */
    public static double[] of(Workers workers, Topology topology, Direction direction, int samples, long seed) {
        int size = topology.size();
        int count = Math.min(samples, size);
        int[] sources = IntStream.range(0, size).toArray();
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < count && count < size; i++) {
            int drawn = random.nextInt(i, size);
            int source = sources[drawn];
            sources[drawn] = sources[i];
            sources[i] = source;
        }
        List<double[]> parts = Collections.synchronizedList(new ArrayList<>());
        IntFunction<Betweenness> searches = workers.each(() -> {
            Betweenness search = new Betweenness(workers, topology.along(direction));
            parts.add(search.scores);
            return search;
        });
        workers.runReporting(
                count, 1, (worker, from, to) -> searches.apply(worker).addPathsFrom(sources[from]));
        double scale = (direction == Direction.BOTH ? 0.5 : 1) * size / count;
        double[] total = new double[size];
        parts.forEach(part -> Arrays.setAll(total, vertex -> total[vertex] + scale * part[vertex]));
        return total;
    }

    private void addPathsFrom(int source) {
        distances[source] = 0;
        paths[source] = 1;
        int reached = search(source);
        for (int i = reached - 1; i > 0; i--) {
            int vertex = order[i];
            if (paths[vertex] == Double.POSITIVE_INFINITY) {
                throw new ArithmeticException("Two vertices have more than 1e308 shortest paths between them");
            }
            double share = 0;
            for (int at = forward.from(vertex), end = forward.to(vertex); at < end; at++) {
                if (distances[forward.targets[at]] == distances[vertex] + forward.weight(at)) {
                    share += dependencies[forward.targets[at]];
                }
            }
            scores[vertex] += paths[vertex] * share;
            // Kept as (1 + dependency) / paths, the form in which the vertices before this one need it.
            dependencies[vertex] = 1 / paths[vertex] + share;
        }
        for (int i = 0; i < reached; i++) {
            distances[order[i]] = Double.POSITIVE_INFINITY;
            dependencies[order[i]] = 0;
        }
    }

    /** Fills {@link #order}, which without weights is also the queue, and returns its length. */
    private int search(int source) {
        boolean weighted = forward.isWeighted();
        order[0] = source;
        int reached = 1;
        for (int settled = 0; settled < reached; settled++) {
            if ((settled & Workers.CHECK_MASK) == 0) {
                workers.check();
            }
            int vertex = order[settled];
            for (int at = forward.from(vertex), end = forward.to(vertex); at < end; at++) {
                int other = forward.targets[at];
                double distance = distances[vertex] + forward.weight(at);
                if (distance == distances[other]) {
                    paths[other] += paths[vertex];
                } else if (distance < distances[other]) {
                    distances[other] = distance;
                    paths[other] = paths[vertex];
                    if (weighted) {
                        heap.add(other, distance);
                    } else {
                        order[reached++] = other;
                    }
                }
            }
            while (heap.size() > 0 && reached == settled + 1) {
                double distance = heap.nearest();
                int nearest = heap.take();
                if (distance == distances[nearest]) {
                    order[reached++] = nearest;
                }
            }
        }
        return reached;
    }
}
