package io.cairngraph.process.pattern;

/** Something by which the weights of partial matches are multiplied: a test, which gives 0 or 1, or a count. */
interface Factor {
    /** Writes one number for each row. */
    void weigh(Batch rows, long[] factors);
}
