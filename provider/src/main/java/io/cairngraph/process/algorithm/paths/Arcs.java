package io.cairngraph.process.algorithm.paths;

/**
 * Edges as they can be walked, between vertices that are numbered from 0. A path may go on from an arc by one whose time
 * is at least that arc's time plus the pause.
 *
 * @param times all 0 if they do not matter
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Arcs(int vertices, int[] tails, int[] heads, double[] weights, int[] times, int pause) {
    int size() {
        return tails.length;
    }

    /** The earliest time of an arc that may follow this one. */
    int readyAfter(int arc) {
        return times[arc] + pause;
    }

    public double length(int[] path) {
        double length = 0;
        for (int arc : path) {
            length += weights[arc];
        }
        return length;
    }
}
