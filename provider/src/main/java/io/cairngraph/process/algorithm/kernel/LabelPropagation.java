package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * In each round, all vertices at once take the label with the most votes among their neighbours, and the smallest of
 * those on a tie. Once few labels change, only the vertices next to a change vote again.
 */
public final class LabelPropagation {
    /** The labels, and how many rounds were run, a last one that changed nothing included. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Labels(int[] values, int rounds) {}

    private final Neighbours voters;
    private final Neighbours listeners;
    private final int[] initial;
    private final double @Nullable [] strengths;
    private final boolean votesForItself;
    private int[] labels;
    private int[] next;

    /** Null while every vertex must vote. */
    private long @Nullable [] stirred;

    private LabelPropagation(
            Topology topology,
            Direction direction,
            int[] initial,
            double @Nullable [] strengths,
            boolean votesForItself) {
        this.voters = topology.against(direction);
        this.listeners = topology.along(direction);
        this.initial = initial;
        this.strengths = strengths;
        this.votesForItself = votesForItself;
        this.labels = initial.clone();
        this.next = new int[initial.length];
    }

    /**
     * Each edge is a vote, of its weight. A vertex that gets none keeps its label.
     *
     * @param initial labels below the number of vertices
     */
    public static Labels byEdges(Workers workers, Topology topology, Direction direction, int[] initial, int rounds) {
        return new LabelPropagation(topology, direction, initial, null, false).run(workers, rounds);
    }

    /**
     * TinkerPop's peer pressure: a vertex also votes for its own label.
     *
     * @param strengths what the votes of each vertex weigh; null for 1
     */
    public static Labels byPeerPressure(
            Workers workers,
            Topology topology,
            Direction direction,
            int[] initial,
            double @Nullable [] strengths,
            int rounds) {
        return new LabelPropagation(topology, direction, initial, strengths, true).run(workers, rounds);
    }

    private Labels run(Workers workers, int rounds) {
        boolean weighted = voters.isWeighted() || strengths != null;
        IntFunction<IntUnaryOperator> polls = workers.each(() -> weighted ? new WeightedPoll() : new Poll());
        int done = 0;
        for (boolean changed = true; changed && done < rounds; done++) {
            workers.progress(done, rounds);
            // Each change counts its edges and one more, so that the sum is 0 only if nothing changed.
            double stir = workers.sum(
                    labels.length, Workers.GRAIN, (worker, from, to) -> vote(polls.apply(worker), from, to));
            changed = stir > 0;
            stirred = changed && stir < voters.edges() / 8.0 ? aroundChanges() : null;
            int[] previous = labels;
            labels = next;
            next = previous;
        }
        return new Labels(labels, done);
    }

    private long vote(IntUnaryOperator poll, int from, int to) {
        long[] only = stirred;
        long stir = 0;
        for (int vertex = from; vertex < to; vertex++) {
            int label = only == null || Bits.get(only, vertex) ? poll.applyAsInt(vertex) : labels[vertex];
            next[vertex] = label;
            stir += label == labels[vertex] ? 0 : 1 + listeners.degree(vertex);
        }
        return stir;
    }

    private long[] aroundChanges() {
        long[] around = Bits.forSize(labels.length);
        for (int vertex = 0; vertex < labels.length; vertex++) {
            if (next[vertex] != labels[vertex]) {
                Bits.set(around, vertex);
                for (int at = listeners.from(vertex), end = listeners.to(vertex); at < end; at++) {
                    Bits.set(around, listeners.targets[at]);
                }
            }
        }
        return around;
    }

    /** Counts votes of weight 1. */
    private final class Poll implements IntUnaryOperator {
        private final int[] counts = new int[labels.length];
        private int[] ballots = new int[64];

        /** The last winner. Where it has a majority again, as it soon has in most places, nothing else is counted. */
        private int favourite;

        @Override
        public int applyAsInt(int vertex) {
            int from = voters.from(vertex);
            int size = voters.to(vertex) - from;
            if (size >= ballots.length) {
                ballots = new int[size + 1];
            }
            int[] cast = ballots;
            int[] sources = voters.targets;
            int[] current = labels;
            int guess = favourite;
            int against = 0;
            for (int i = 0; i < size; i++) {
                int label = current[sources[from + i]];
                cast[i] = label;
                against += -(label ^ guess) >>> 31;
            }
            if (votesForItself || size == 0) {
                cast[size++] = current[vertex];
                against += current[vertex] == guess ? 0 : 1;
            }
            if (against >= size - against) {
                favourite = count(cast, size);
            }
            return favourite;
        }

        private int count(int[] cast, int size) {
            long best = 0;
            for (int i = 0; i < size; i++) {
                best = Math.max(best, (long) ++counts[cast[i]] << 32 | (Integer.MAX_VALUE - cast[i]));
            }
            for (int i = 0; i < size; i++) {
                counts[cast[i]] = 0;
            }
            return Integer.MAX_VALUE - (int) best;
        }
    }

    private final class WeightedPoll implements IntUnaryOperator {
        private final Tally tally = new Tally(labels.length);

        @Override
        public int applyAsInt(int vertex) {
            tally.clear();
            if (votesForItself) {
                tally.add(labels[vertex], strength(vertex));
            }
            for (int at = voters.from(vertex), end = voters.to(vertex); at < end; at++) {
                tally.add(labels[voters.targets[at]], voters.weight(at) * strength(voters.targets[at]));
            }
            int winner = initial[vertex];
            double most = 0;
            for (int i = 0; i < tally.size(); i++) {
                int label = tally.key(i);
                if (tally.of(label) > most || (tally.of(label) == most && label < winner)) {
                    winner = label;
                    most = tally.of(label);
                }
            }
            return winner;
        }

        private double strength(int vertex) {
            return strengths == null ? 1 : strengths[vertex];
        }
    }
}
