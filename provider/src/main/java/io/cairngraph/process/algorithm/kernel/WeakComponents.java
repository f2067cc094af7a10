package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Connected components, whatever the edges' direction: a search finds the largest, and union-find the others. */
public final class WeakComponents {
    private static final VarHandle PARENTS = MethodHandles.arrayElementVarHandle(int[].class);

    private WeakComponents() {}

    /** For each vertex, the first one of its component. */
    public static int[] of(Workers workers, Topology topology) {
        if (topology.size() == 0) {
            return new int[0];
        }
        int hub = topology.along(Direction.BOTH).hub();
        int[] parents = BreadthFirst.levels(workers, topology, Direction.BOTH, Integer.MAX_VALUE, hub);
        int largest = firstReached(parents);
        double others = workers.sum(parents.length, 8 * Workers.GRAIN, (worker, from, to) -> {
            int count = 0;
            for (int vertex = from; vertex < to; vertex++) {
                count += parents[vertex] >>> 31;
                parents[vertex] = parents[vertex] == BreadthFirst.UNREACHED ? vertex : largest;
            }
            return count;
        });
        if (others > 0) {
            joinOthers(workers, topology.along(Direction.OUT), parents, largest);
        }
        return parents;
    }

    private static int firstReached(int[] levels) {
        int vertex = 0;
        while (levels[vertex] == BreadthFirst.UNREACHED) {
            vertex++;
        }
        return vertex;
    }

    private static void joinOthers(Workers workers, Neighbours out, int[] parents, int largest) {
        workers.run(parents.length, Workers.GRAIN, (worker, from, to) -> {
            for (int vertex = from; vertex < to; vertex++) {
                if (parents[vertex] != largest) {
                    for (int at = out.from(vertex), end = out.to(vertex); at < end; at++) {
                        join(parents, vertex, out.targets[at]);
                    }
                }
            }
        });
        // A parent comes before its child, so it already points at the root.
        for (int vertex = 0; vertex < parents.length; vertex++) {
            parents[vertex] = parents[parents[vertex]];
        }
    }

    private static void join(int[] parents, int one, int other) {
        int low = one;
        int high = other;
        do {
            int first = root(parents, low);
            int second = root(parents, high);
            low = Math.min(first, second);
            high = Math.max(first, second);
        } while (low != high && !PARENTS.compareAndSet(parents, high, high, low));
    }

    /** Halves the path as it goes. A stale parent is still an ancestor, so that needs no lock. */
    private static int root(int[] parents, int start) {
        int vertex = start;
        for (int parent; (parent = (int) PARENTS.getVolatile(parents, vertex)) != vertex; ) {
            int grandparent = parents[parent];
            parents[vertex] = grandparent;
            vertex = grandparent;
        }
        return vertex;
    }
}
