package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Lists of neighbours whose lengths are not known ahead, collected by all workers in pieces. */
public final class Rows {
    /** Gives the rows of some vertices, in order. */
    public interface Source {
        void write(int worker, int from, int to, Writer rows);
    }

    /** One worker's buffer. */
    public static final class Writer {
        private final int[] ends = new int[Workers.GRAIN];
        private int[] targets = new int[16];
        private double[] weights = Neighbours.NO_WEIGHTS;
        private int size;
        private int rows;

        public void add(int target) {
            if (size == targets.length) {
                targets = Arrays.copyOf(targets, size + (size >> 1));
            }
            targets[size++] = target;
        }

        public void add(int target, double weight) {
            add(target);
            if (size > weights.length) {
                weights = Arrays.copyOf(weights, targets.length);
            }
            weights[size - 1] = weight;
        }

        public void endRow() {
            ends[rows++] = size;
        }
    }

    /** The rows of {@link Workers#GRAIN} vertices. */
    static final class Piece {
        final int[] starts;
        final int[] targets;
        final double[] weights;

        Piece(Writer writer, boolean weighted) {
            starts = new int[writer.rows + 1];
            System.arraycopy(writer.ends, 0, starts, 1, writer.rows);
            targets = Arrays.copyOf(writer.targets, writer.size);
            weights = weighted ? Arrays.copyOf(writer.weights, writer.size) : Neighbours.NO_WEIGHTS;
        }

        void copy(int from, int length, int[] allTargets, double[] allWeights, int to) {
            System.arraycopy(targets, from, allTargets, to, length);
            if (weights.length > 0) {
                System.arraycopy(weights, from, allWeights, to, length);
            }
        }
    }

    final int size;
    final boolean weighted;
    final Piece[] pieces;

    private Rows(int size, boolean weighted) {
        this.size = size;
        this.weighted = weighted;
        this.pieces = new Piece[Workers.tasks(size, Workers.GRAIN)];
    }

    public static Rows collect(Workers workers, int size, boolean weighted, Source source) {
        Rows rows = new Rows(size, weighted);
        IntFunction<Writer> writers = workers.each(Writer::new);
        workers.runReporting(size, Workers.GRAIN, (worker, from, to) -> {
            Writer writer = writers.apply(worker);
            writer.size = 0;
            writer.rows = 0;
            source.write(worker, from, to, writer);
            rows.pieces[from / Workers.GRAIN] = new Piece(writer, weighted);
        });
        return rows;
    }

    /** Where each piece begins when they lie end to end, and then their whole length. */
    int[] pieceStarts() {
        int[] starts = new int[pieces.length + 1];
        for (int piece = 0; piece < pieces.length; piece++) {
            starts[piece + 1] = Math.addExact(starts[piece], pieces[piece].targets.length);
        }
        return starts;
    }

    Neighbours join(Workers workers) {
        int[] pieceStarts = pieceStarts();
        int edges = pieceStarts[pieces.length];
        int[] starts = new int[size + 1];
        int[] targets = new int[edges];
        double[] weights = new double[weighted ? edges : 0];
        workers.run(size, Workers.GRAIN, (worker, from, to) -> {
            Piece piece = pieces[from / Workers.GRAIN];
            int base = pieceStarts[from / Workers.GRAIN];
            piece.copy(0, piece.targets.length, targets, weights, base);
            for (int vertex = from; vertex < to; vertex++) {
                starts[vertex] = base + piece.starts[vertex - from];
            }
        });
        starts[size] = edges;
        return new Neighbours(size, edges, starts, starts, 1, targets, weights);
    }
}
