package io.cairngraph.process.row;

/**
 * Touches what will be read of some vertices, so that the processor waits for all of them at once and not for each in turn.
 * It reads nothing from the store, and changes no answer.
 */
public interface Prefetch {
    /** As many vertices as are worth touching at once. */
    int WINDOW = 64;

    /** With fewer it gains nothing. */
    int FEWEST = 4;

    void touch(int[] vertices, int from, int to);
}
