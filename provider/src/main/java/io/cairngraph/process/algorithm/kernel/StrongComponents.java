package io.cairngraph.process.algorithm.kernel;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.concurrent.Workers;
import java.util.Arrays;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Strongly connected components: two searches find a hub's, and Tarjan's algorithm, without recursion, the others. */
public final class StrongComponents {
    private static final int NONE = -1;

    private final Workers workers;
    private final Neighbours out;
    private final int[] components;

    /** From 1, in the order of the first visit. */
    private final int[] visits;

    private final int[] lowest;
    private final IntArrayList unassigned = new IntArrayList();

    /** A vertex and the position of its next edge, by turns. */
    private final IntArrayList path = new IntArrayList();

    private int visited;

    private StrongComponents(Workers workers, Topology topology) {
        this.workers = workers;
        this.out = topology.along(Direction.OUT);
        this.components = new int[out.size];
        this.visits = new int[out.size];
        this.lowest = new int[out.size];
    }

    /** For each vertex, some vertex of its component, which is the same for all of them. */
    public static int[] of(Workers workers, Topology topology) {
        StrongComponents search = new StrongComponents(workers, topology);
        if (topology.size() > 0) {
            search.assignAround(topology, topology.along(Direction.BOTH).hub());
        }
        for (int vertex = 0; vertex < topology.size(); vertex++) {
            if (search.components[vertex] == NONE) {
                search.explore(vertex);
            }
        }
        return search.components;
    }

    private void assignAround(Topology topology, int hub) {
        int[] from = BreadthFirst.levels(workers, topology, Direction.OUT, Integer.MAX_VALUE, hub);
        int[] to = BreadthFirst.levels(workers, topology, Direction.IN, Integer.MAX_VALUE, hub);
        Arrays.setAll(components, vertex -> Math.min(from[vertex], to[vertex]) == BreadthFirst.UNREACHED ? NONE : hub);
    }

    private void explore(int root) {
        enter(root);
        while (!path.isEmpty()) {
            int vertex = path.get(path.size() - 2);
            int at = path.buffer[path.size() - 1]++;
            if (at == out.to(vertex)) {
                leave(vertex);
            } else if (components[out.targets[at]] == NONE) {
                if (visits[out.targets[at]] == 0) {
                    enter(out.targets[at]);
                } else {
                    lowest[vertex] = Math.min(lowest[vertex], visits[out.targets[at]]);
                }
            }
        }
    }

    private void enter(int vertex) {
        if ((++visited & Workers.CHECK_MASK) == 0) {
            workers.check();
            workers.progress(visited, out.size);
        }
        visits[vertex] = visited;
        lowest[vertex] = visited;
        unassigned.add(vertex);
        path.add(vertex, out.from(vertex));
    }

    private void leave(int vertex) {
        path.elementsCount -= 2;
        if (lowest[vertex] == visits[vertex]) {
            while (components[vertex] == NONE) {
                components[unassigned.buffer[--unassigned.elementsCount]] = vertex;
            }
        } else {
            int parent = path.get(path.size() - 2);
            lowest[parent] = Math.min(lowest[parent], lowest[vertex]);
        }
    }
}
