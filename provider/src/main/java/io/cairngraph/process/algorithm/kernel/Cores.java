package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Core numbers, by peeling off the vertex with the fewest neighbours (Batagelj and Zaversnik). */
public final class Cores {
    private Cores() {}

    /** For each vertex, the largest k such that it lies in a subgraph where all have k other neighbours that way. */
    public static int[] of(Workers workers, Topology topology, Direction direction) {
        Neighbours dependants = topology.against(direction).distinct(workers);
        int[] degrees = new int[topology.size()];
        for (int vertex : dependants.targets) {
            degrees[vertex]++;
        }
        // The vertices in the order of their degrees, and where each degree starts.
        int[] order = new int[degrees.length];
        int[] places = new int[degrees.length];
        int[] starts = new int[degrees.length];
        for (int degree : degrees) {
            starts[degree]++;
        }
        for (int degree = 1; degree < starts.length; degree++) {
            starts[degree] += starts[degree - 1];
        }
        for (int vertex = 0; vertex < degrees.length; vertex++) {
            places[vertex] = --starts[degrees[vertex]];
            order[places[vertex]] = vertex;
        }
        for (int peeled = 0; peeled < order.length; peeled++) {
            if ((peeled & Workers.CHECK_MASK) == 0) {
                workers.check();
                workers.progress(peeled, order.length);
            }
            int vertex = order[peeled];
            for (int at = dependants.from(vertex), end = dependants.to(vertex); at < end; at++) {
                int other = dependants.targets[at];
                if (degrees[other] > degrees[vertex]) {
                    int front = starts[degrees[other]--]++;
                    int displaced = order[front];
                    order[places[other]] = displaced;
                    places[displaced] = places[other];
                    order[front] = other;
                    places[other] = front;
                }
            }
        }
        return degrees;
    }
}
