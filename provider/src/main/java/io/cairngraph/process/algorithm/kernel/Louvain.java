package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * Communities of high modularity in the undirected graph, by the Louvain method: vertices move to the neighbouring
 * community that gains most, then each community becomes a vertex, and so on until nothing moves.
 *
 * <p>All workers propose moves for a batch of vertices, and one thread makes those that still gain. So modularity never
 * falls, and the result is the same on any number of cores.
 */
public final class Louvain {
    private static final int BATCH = 4096;
    private static final int GRAIN = 256;
    private static final int MOST_PASSES = 32;

    /** A move must gain this part of the vertex's weight, so that rounding cannot send it to and fro. */
    private static final double LEAST_GAIN = 1e-12;

    private final Workers workers;
    private final Neighbours graph;
    private final IntFunction<Tally> tallies;
    private final int[] communities;
    private final double[] vertexWeights;
    private final double[] communityWeights;

    /** The resolution over twice the weight of all edges. */
    private final double scale;

    /** Set where a neighbour has moved since the vertex last weighed its choices. */
    private final boolean[] unsettled;

    private final int[] batch = new int[BATCH];
    private final int[] proposals = new int[BATCH];

    /** How much more weight joins a vertex to its proposal than to its present community. */
    private final double[] advantages = new double[BATCH];

    private Louvain(Workers workers, Neighbours graph, IntFunction<Tally> tallies, double resolution) {
        this.workers = workers;
        this.graph = graph;
        this.tallies = tallies;
        this.communities = IntStream.range(0, graph.size).toArray();
        this.vertexWeights = new double[graph.size];
        Arrays.setAll(vertexWeights, graph::totalWeight);
        this.communityWeights = vertexWeights.clone();
        this.scale = resolution / Workers.total(vertexWeights);
        this.unsettled = new boolean[graph.size];
        Arrays.fill(unsettled, true);
    }

    /** For each vertex, the number of its community, from 0. */
    public static int[] communities(Workers workers, Topology topology, double resolution, int levels) {
        Neighbours graph = topology.along(Direction.BOTH);
        IntFunction<Tally> tallies = workers.each(() -> new Tally(topology.size()));
        int[] result = IntStream.range(0, graph.size).toArray();
        for (int done = 0; done < levels; done++) {
            Louvain level = new Louvain(workers, graph, tallies, resolution);
            level.moveVertices();
            int count = level.renumber();
            Arrays.setAll(result, vertex -> level.communities[result[vertex]]);
            if (count == graph.size) {
                break;
            }
            graph = level.merge(count);
        }
        return result;
    }

    private void moveVertices() {
        boolean moved = true;
        for (int pass = 0; moved && pass < MOST_PASSES; pass++) {
            workers.progress(pass, MOST_PASSES);
            moved = false;
            int size = 0;
            for (int vertex = 0; vertex < graph.size; vertex++) {
                if (unsettled[vertex]) {
                    unsettled[vertex] = false;
                    batch[size++] = vertex;
                }
                if (size == BATCH || vertex == graph.size - 1) {
                    moved |= moveBatch(size);
                    size = 0;
                }
            }
        }
    }

    private boolean moveBatch(int size) {
        workers.run(size, GRAIN, (worker, from, to) -> {
            for (int slot = from; slot < to; slot++) {
                propose(slot, tallies.apply(worker));
            }
        });
        boolean moved = false;
        for (int slot = 0; slot < size; slot++) {
            int vertex = batch[slot];
            if (unsettled[vertex] || (proposals[slot] != communities[vertex] && !gains(slot))) {
                unsettled[vertex] = false;
                propose(slot, tallies.apply(0));
            }
            if (proposals[slot] != communities[vertex]) {
                move(vertex, proposals[slot]);
                moved = true;
            }
        }
        return moved;
    }

    private void propose(int slot, Tally links) {
        int vertex = batch[slot];
        int own = communities[vertex];
        links.clear();
        for (int at = graph.from(vertex), end = graph.to(vertex); at < end; at++) {
            if (graph.targets[at] != vertex) {
                links.add(communities[graph.targets[at]], graph.weight(at));
            }
        }
        int best = own;
        double bestGain = LEAST_GAIN * vertexWeights[vertex];
        for (int i = 0; i < links.size(); i++) {
            int other = links.key(i);
            double gain = gain(vertex, other, links.of(other) - links.of(own));
            if (other != own && gain > bestGain) {
                best = other;
                bestGain = gain;
            }
        }
        proposals[slot] = best;
        advantages[slot] = links.of(best) - links.of(own);
    }

    private boolean gains(int slot) {
        return gain(batch[slot], proposals[slot], advantages[slot]) > LEAST_GAIN * vertexWeights[batch[slot]];
    }

    private double gain(int vertex, int community, double advantage) {
        double left = communityWeights[communities[vertex]] - vertexWeights[vertex];
        return advantage - scale * vertexWeights[vertex] * (communityWeights[community] - left);
    }

    private void move(int vertex, int community) {
        communityWeights[communities[vertex]] -= vertexWeights[vertex];
        communityWeights[community] += vertexWeights[vertex];
        communities[vertex] = community;
        for (int at = graph.from(vertex), end = graph.to(vertex); at < end; at++) {
            unsettled[graph.targets[at]] = true;
        }
    }

    private int renumber() {
        int[] numbers = new int[graph.size];
        int count = 0;
        for (int vertex = 0; vertex < graph.size; vertex++) {
            if (numbers[communities[vertex]] == 0) {
                numbers[communities[vertex]] = ++count;
            }
            communities[vertex] = numbers[communities[vertex]] - 1;
        }
        return count;
    }

    /** The graph of the communities. The edges inside one become a loop that has the weight of both their ends. */
    private Neighbours merge(int count) {
        int[] firstMembers = new int[count];
        int[] nextMembers = new int[graph.size];
        Arrays.fill(firstMembers, -1);
        for (int vertex = graph.size - 1; vertex >= 0; vertex--) {
            nextMembers[vertex] = firstMembers[communities[vertex]];
            firstMembers[communities[vertex]] = vertex;
        }
        return Rows.collect(workers, count, true, (worker, from, to, rows) -> {
                    Tally links = tallies.apply(worker);
                    for (int community = from; community < to; community++) {
                        workers.check();
                        links.clear();
                        for (int member = firstMembers[community]; member >= 0; member = nextMembers[member]) {
                            for (int at = graph.from(member), end = graph.to(member); at < end; at++) {
                                links.add(communities[graph.targets[at]], graph.weight(at));
                            }
                        }
                        for (int i = 0; i < links.size(); i++) {
                            rows.add(links.key(i), links.of(links.key(i)));
                        }
                        rows.endRow();
                    }
                })
                .join(workers);
    }
}
