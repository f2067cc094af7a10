package io.cairngraph.process.algorithm.kernel;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import io.cairngraph.concurrent.Workers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.TreeSet;

/**
 * Weighted distances from some sources, by delta-stepping: vertices wait in buckets of about equal distance, and all
 * workers relax the edges of the nearest bucket at once. The distances are exactly those of Dijkstra's algorithm.
 */
public final class Distances {
    private static final VarHandle DISTANCES = MethodHandles.arrayElementVarHandle(double[].class);
    private static final int SAMPLES = 255;
    private static final int GRAIN = 256;

    private final Neighbours forward;
    private final double[] distances;

    /** The distance with which each vertex last relaxed its edges. */
    private final double[] relaxedAt;

    private final double limit;
    private final double bucketsPerUnit;
    private final LongObjectHashMap<IntArrayList> buckets = new LongObjectHashMap<>();
    private final TreeSet<Long> bucketOrder = new TreeSet<>();

    private Distances(Neighbours forward, double limit) {
        this.forward = forward;
        this.limit = limit;
        this.distances = new double[forward.size];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        this.relaxedAt = distances.clone();
        this.bucketsPerUnit = 1 / bucketWidth(forward);
    }

    /** Infinite where there is no path, or none within the limit. No weight may be negative. */
    public static double[] from(Workers workers, Neighbours forward, double limit, int... sources) {
        return new Distances(forward, limit).search(workers, sources);
    }

    /** So narrow that a vertex has about one edge that stays within its bucket. A few huge weights do not widen it. */
    private static double bucketWidth(Neighbours forward) {
        if (!forward.isWeighted()) {
            return 1;
        }
        SplittableRandom random = new SplittableRandom(0);
        double[] sample = random.ints(SAMPLES, 0, forward.weights.length)
                .mapToDouble(forward::weight)
                .filter(weight -> weight > 0)
                .sorted()
                .toArray();
        return sample.length == 0
                ? 1
                : sample[(int) (sample.length * Math.min(0.5, 1.0 * forward.size / forward.edges()))];
    }

    private double[] search(Workers workers, int[] sources) {
        for (int source : sources) {
            distances[source] = 0;
        }
        enqueue(IntArrayList.from(sources));
        IntArrayList[] improved = new IntArrayList[workers.count()];
        Arrays.setAll(improved, worker -> new IntArrayList());
        long relaxed = 0;
        while (!bucketOrder.isEmpty()) {
            IntArrayList bucket = buckets.remove(bucketOrder.pollFirst());
            relaxed += (long) workers.sum(bucket.size(), GRAIN, (worker, from, to) -> {
                // A list of its own, since neighbouring objects that two threads write would share a cache line.
                IntArrayList nearer = new IntArrayList(2 * (to - from));
                int count = relax(bucket.buffer, from, to, nearer);
                improved[worker].add(nearer.buffer, 0, nearer.size());
                return count;
            });
            for (IntArrayList vertices : improved) {
                enqueue(vertices);
                vertices.elementsCount = 0;
            }
            workers.progress(Math.min(relaxed, forward.size), forward.size);
        }
        return distances;
    }

    private void enqueue(IntArrayList vertices) {
        for (int i = 0; i < vertices.size(); i++) {
            int vertex = vertices.get(i);
            long number = (long) (distances[vertex] * bucketsPerUnit);
            IntArrayList bucket = buckets.get(number);
            if (bucket == null) {
                bucket = new IntArrayList();
                buckets.put(number, bucket);
                bucketOrder.add(number);
            }
            bucket.add(vertex);
        }
    }

    private int relax(int[] vertices, int from, int to, IntArrayList nearer) {
        int count = 0;
        for (int i = from; i < to; i++) {
            int vertex = vertices[i];
            double distance = (double) DISTANCES.getOpaque(distances, vertex);
            if (relaxedAt[vertex] != distance) {
                relaxedAt[vertex] = distance;
                count++;
                for (int at = forward.from(vertex), end = forward.to(vertex); at < end; at++) {
                    if (lower(forward.targets[at], distance + forward.weight(at))) {
                        nearer.add(forward.targets[at]);
                    }
                }
            }
        }
        return count;
    }

    private boolean lower(int vertex, double distance) {
        double known = distances[vertex];
        while (distance < known && distance <= limit) {
            if (DISTANCES.weakCompareAndSetPlain(distances, vertex, known, distance)) {
                return true;
            }
            known = (double) DISTANCES.getOpaque(distances, vertex);
        }
        return false;
    }
}
