package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * A graph in one array, where each vertex has the sources of its in-edges and then the targets of its out-edges. All
 * three directions are runs of that array, for 8 bytes an edge and 8 a vertex. Weights take 16 more for each edge.
 */
public final class Topology {
    /** Each edge takes two places in one array. */
    public static final int MAX_EDGES = (Integer.MAX_VALUE - 8) / 2;

    /** Turning the edges round takes an array of counts for each thread, and memory bandwidth soon limits it. */
    private static final int MOST_STRIPES = 4;

    private final Neighbours in;
    private final Neighbours out;
    private final Neighbours both;

    /** @param outEdges the targets of each vertex, at most {@link #MAX_EDGES} in all */
    public Topology(Workers workers, Rows outEdges) {
        int size = outEdges.size;
        int edges = outEdges.pieceStarts()[outEdges.pieces.length];
        int[] starts = new int[size + 1];
        int[] middles = new int[size];
        int[] targets = new int[2 * edges];
        double[] weights = new double[outEdges.weighted ? targets.length : 0];

        int piecesInStripe = Workers.tasks(outEdges.pieces.length, Math.min(workers.count(), MOST_STRIPES));
        int stripe = Math.max(1, piecesInStripe);
        int[][] places = new int[Workers.tasks(outEdges.pieces.length, stripe)][];
        workers.run(
                outEdges.pieces.length,
                stripe,
                (worker, from, to) -> places[from / stripe] = countTargets(workers, outEdges, from, to));
        layOut(outEdges, places, starts, middles);
        workers.run(outEdges.pieces.length, stripe, (worker, from, to) -> {
            for (int piece = from; piece < to; piece++) {
                workers.check();
                place(outEdges.pieces[piece], piece * Workers.GRAIN, places[from / stripe], middles, targets, weights);
            }
        });
        this.in = new Neighbours(size, edges, starts, middles, 0, targets, weights);
        this.out = new Neighbours(size, edges, middles, starts, 1, targets, weights);
        this.both = new Neighbours(size, 2 * edges, starts, starts, 1, targets, weights);
    }

    private static int[] countTargets(Workers workers, Rows rows, int firstPiece, int lastPiece) {
        int[] counts = new int[rows.size];
        for (int piece = firstPiece; piece < lastPiece; piece++) {
            workers.check();
            for (int target : rows.pieces[piece].targets) {
                counts[target]++;
            }
        }
        return counts;
    }

    /** Turns each stripe's counts into the positions at which it writes. */
    private static void layOut(Rows rows, int[][] places, int[] starts, int[] middles) {
        int position = 0;
        for (int vertex = 0; vertex < rows.size; vertex++) {
            for (int[] stripe : places) {
                int count = stripe[vertex];
                stripe[vertex] = position;
                position += count;
            }
            middles[vertex] = position;
            int[] rowStarts = rows.pieces[vertex / Workers.GRAIN].starts;
            position += rowStarts[vertex % Workers.GRAIN + 1] - rowStarts[vertex % Workers.GRAIN];
            starts[vertex + 1] = position;
        }
    }

    private static void place(
            Rows.Piece piece, int first, int[] places, int[] middles, int[] targets, double[] weights) {
        for (int row = 0; row < piece.starts.length - 1; row++) {
            int end = piece.starts[row + 1];
            piece.copy(piece.starts[row], end - piece.starts[row], targets, weights, middles[first + row]);
            for (int at = piece.starts[row]; at < end; at++) {
                int position = places[piece.targets[at]]++;
                targets[position] = first + row;
                if (weights.length > 0) {
                    weights[position] = piece.weights[at];
                }
            }
        }
    }

    public static long bytes(long vertices, long edges, boolean weighted) {
        return 8 * vertices + (weighted ? 24 : 8) * edges;
    }

    /** What the constructor and its rows need besides, until it returns. */
    public static long bytesToBuild(long vertices, long edges, boolean weighted) {
        return 4L * (1 + Math.min(Workers.CORES, MOST_STRIPES)) * vertices + (weighted ? 12 : 4) * edges;
    }

    public int size() {
        return out.size;
    }

    public int edges() {
        return out.edges();
    }

    /** Where the edges of a vertex lead. In both directions a loop appears twice, as in Gremlin. */
    public Neighbours along(Direction direction) {
        return switch (direction) {
            case OUT -> out;
            case IN -> in;
            case BOTH -> both;
        };
    }

    /** From where a vertex is reached. */
    public Neighbours against(Direction direction) {
        return along(direction.opposite());
    }
}
