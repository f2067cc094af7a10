package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntFunction;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * Triangles and clustering coefficients. Loops and repeated edges do not count. Each pair of neighbours is kept at its
 * end of lower degree only, so that a triangle is found once and no list is long.
 */
public final class Triangles {
    private final Topology topology;
    private final boolean directed;

    /** How many different neighbours each vertex has. */
    private final int[] degrees;

    /** The edges among the neighbours of each vertex. */
    private final AtomicLongArray links;

    private Triangles(Workers workers, Topology topology, boolean directed) {
        this.topology = topology;
        this.directed = directed;
        this.degrees = new int[topology.size()];
        this.links = new AtomicLongArray(topology.size());
        byte[] classes = degreeClasses();
        IntFunction<byte[]> marks = workers.each(() -> new byte[degrees.length]);
        Neighbours higher = Rows.collect(workers, degrees.length, false, (worker, from, to, rows) -> {
                    for (int vertex = from; vertex < to; vertex++) {
                        orient(vertex, classes, marks.apply(worker), rows);
                    }
                })
                .join(workers);
        workers.runReporting(degrees.length, Workers.GRAIN / 4, (worker, from, to) -> {
            byte[] marked = marks.apply(worker);
            for (int vertex = from; vertex < to; vertex++) {
                close(vertex, higher, marked);
            }
        });
    }

    /** How many triangles each vertex is part of. */
    public static long[] count(Workers workers, Topology topology) {
        long[] counts = new long[topology.size()];
        Arrays.setAll(counts, new Triangles(workers, topology, false).links::get);
        return counts;
    }

    /**
     * The part of the possible edges among each vertex's neighbours that exist.
     *
     * @param directed whether two neighbours have room for an edge each way
     */
    public static double[] coefficients(Workers workers, Topology topology, boolean directed) {
        Triangles triangles = new Triangles(workers, topology, directed);
        double[] coefficients = new double[topology.size()];
        Arrays.setAll(coefficients, vertex -> {
            double degree = triangles.degrees[vertex];
            return degree < 2 ? 0 : (directed ? 1 : 2) * triangles.links.get(vertex) / (degree * (degree - 1));
        });
        return coefficients;
    }

    /** Degrees on a logarithmic scale. Any order gives the right count, and this one is small enough to stay in cache. */
    private byte[] degreeClasses() {
        Neighbours both = topology.along(Direction.BOTH);
        byte[] classes = new byte[both.size];
        for (int vertex = 0; vertex < both.size; vertex++) {
            // The exponent of the degree, and two bits of its fraction.
            classes[vertex] =
                    (byte) ((Float.floatToRawIntBits(both.degree(vertex) + 1f) - Float.floatToRawIntBits(1f)) >> 21);
        }
        return classes;
    }

    /** Writes each higher neighbour times two, plus one if edges go both ways and that counts. */
    private void orient(int vertex, byte[] classes, byte[] marks, Rows.Writer rows) {
        Neighbours both = topology.along(Direction.BOTH);
        int[] targets = both.targets;
        int from = both.from(vertex);
        int middle = directed ? topology.along(Direction.IN).to(vertex) : from;
        int end = both.to(vertex);
        for (int at = from; at < middle; at++) {
            marks[targets[at]] = 1;
        }
        for (int at = middle; at < end; at++) {
            marks[targets[at]] |= 2;
        }
        marks[vertex] = 0;
        long order = (long) classes[vertex] << 32 | vertex;
        int degree = 0;
        for (int at = from; at < end; at++) {
            int other = targets[at];
            int ways = marks[other];
            if (ways != 0) {
                marks[other] = 0;
                degree++;
                if (((long) classes[other] << 32 | other) > order) {
                    rows.add(other << 1 | (ways == 3 ? 1 : 0));
                }
            }
        }
        degrees[vertex] = degree;
        rows.endRow();
    }

    /** Counts the triangles whose lowest corner is the vertex. Each corner gets the edges of the side opposite. */
    private void close(int vertex, Neighbours higher, byte[] marks) {
        int[] entries = higher.targets;
        int from = higher.from(vertex);
        int end = higher.to(vertex);
        for (int at = from; at < end; at++) {
            marks[entries[at] >>> 1] = (byte) edges(entries[at]);
        }
        long own = 0;
        for (int at = from; at < end; at++) {
            int second = entries[at] >>> 1;
            long ofSecond = 0;
            for (int next = higher.from(second), last = higher.to(second); next < last; next++) {
                int third = entries[next] >>> 1;
                if (marks[third] != 0) {
                    own += edges(entries[next]);
                    ofSecond += marks[third];
                    links.addAndGet(third, edges(entries[at]));
                }
            }
            if (ofSecond > 0) {
                links.addAndGet(second, ofSecond);
            }
        }
        for (int at = from; at < end; at++) {
            marks[entries[at] >>> 1] = 0;
        }
        if (own > 0) {
            links.addAndGet(vertex, own);
        }
    }

    private static int edges(int entry) {
        return 1 + (entry & 1);
    }
}
