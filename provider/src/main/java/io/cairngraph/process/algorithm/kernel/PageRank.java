package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * PageRank by power iteration. What a vertex without edges holds goes where a jump would go.
 *
 * @param tolerance it stops once an iteration changes the ranks by less than this in all
 */
public record PageRank(double damping, int iterations, double tolerance) {
    /** The ranks, and how many iterations made them. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Ranks(double[] values, int iterations) {}

    /**
     * Iterates from the given ranks.
     *
     * @param ranks where to start; overwritten
     * @param total their sum, which stays as it is
     * @param jumps the chance that a jump lands on each vertex; null for the same everywhere
     */
    public Ranks run(
            Workers workers,
            Topology topology,
            Direction direction,
            double[] ranks,
            double total,
            double @Nullable [] jumps) {
        Iteration iteration = new Iteration(workers, topology, direction, ranks, jumps);

        workers.run(ranks.length, Workers.GRAIN, (worker, from, to) -> iteration.prepare(from, to));

        int done = 0;
        for (double change = Double.POSITIVE_INFINITY; done < iterations && change >= tolerance; done++) {
            workers.progress(done, iterations);
            // Whatever does not follow an edge jumps, so rounding cannot make the total drift.
            iteration.begin(
                    Math.max(0, total - damping * Workers.total(iteration.passed)),
                    tolerance > 0 || done == iterations - 1);
            change = iteration.advance(workers, damping);
        }
        return new Ranks(ranks, done);
    }

    private static final class Iteration {
        /** By task, the rank of the vertices that have edges to pass it along. */
        final double[] passed;

        private final Neighbours forward;
        private final Neighbours backward;
        private final double[] changes;

        /** Null with weights. */
        private final @Nullable Tiles tiles;

        private final double[] ranks;
        private final double @Nullable [] jumps;

        /** One over the weight of a vertex's edges, or 0. */
        private final double[] fractions;

        /** What each vertex sends along an edge of weight 1. */
        private double[] shares;

        private double[] nextShares;
        private double jumping;

        /** Without a tolerance only the last ranks matter, and the others would push the shares out of the cache. */
        private boolean keepsRanks;

        Iteration(Workers workers, Topology topology, Direction direction, double[] ranks, double @Nullable [] jumps) {
            this.forward = topology.along(direction);
            this.backward = topology.against(direction);
            this.ranks = ranks;
            this.jumps = jumps;
            this.passed = new double[Workers.tasks(ranks.length, Workers.GRAIN)];
            this.changes = new double[passed.length];
            this.tiles = backward.isWeighted() ? null : new Tiles(workers, forward, backward);
            this.fractions = new double[ranks.length];
            this.shares = new double[ranks.length];
            this.nextShares = new double[ranks.length];
        }

        void prepare(int from, int to) {

            double passing = 0;
            for (int vertex = from; vertex < to; vertex++) {
                double weight = forward.totalWeight(vertex);
                fractions[vertex] = weight > 0 ? 1 / weight : 0;
                nextShares[vertex] = ranks[vertex] * fractions[vertex];
                passing += weight > 0 ? ranks[vertex] : 0;
            }
            passed[from / Workers.GRAIN] = passing;
        }

        void begin(double jumpingRank, boolean ranksAreWanted) {
            keepsRanks = ranksAreWanted;
            double[] used = shares;
            shares = nextShares;
            nextShares = used;
            jumping = jumpingRank;
        }

        /** Returns how much the ranks changed in all, if they were wanted. */
        double advance(Workers workers, double damping) {
            Tiles tiled = tiles;
            if (tiled == null) {
                workers.run(ranks.length, Workers.GRAIN, (worker, from, to) -> {
                    gatherWeighted(from, to, nextShares);
                    settle(from, to, damping);
                });
            } else {
                workers.run(tiled.blocks(), 1, (worker, block, end) -> {
                    tiled.sum(block, shares, nextShares);
                    for (int from = tiled.from(block); from < tiled.to(block); from += Workers.GRAIN) {
                        settle(from, Math.min(tiled.to(block), from + Workers.GRAIN), damping);
                    }
                });
            }
            return Workers.total(changes);
        }

        /** Turns the sums that have arrived into ranks, and those into the next shares. */
        private void settle(int from, int to, double damping) {
            double[] next = nextShares;
            double[] chances = jumps;
            double evenJump = jumping / ranks.length;
            double change = 0;
            double passing = 0;
            for (int vertex = from; vertex < to; vertex++) {
                double rank = damping * next[vertex] + (chances == null ? evenJump : jumping * chances[vertex]);
                if (keepsRanks) {
                    change += Math.abs(rank - ranks[vertex]);
                    ranks[vertex] = rank;
                }
                next[vertex] = rank * fractions[vertex];
                if (fractions[vertex] != 0) {
                    passing += rank;
                }
            }
            passed[from / Workers.GRAIN] = passing;
            changes[from / Workers.GRAIN] = change;
        }

        private void gatherWeighted(int from, int to, double[] sums) {
            for (int vertex = from; vertex < to; vertex++) {
                double sum = 0;
                for (int at = backward.from(vertex), end = backward.to(vertex); at < end; at++) {
                    sum += shares[backward.targets[at]] * backward.weights[at];
                }
                sums[vertex] = sum;
            }
        }
    }
}
