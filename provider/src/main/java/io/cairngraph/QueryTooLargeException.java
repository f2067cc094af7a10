package io.cairngraph;

/** A query needed more memory than one query may have. It was stopped, and the graph is unharmed. */
public final class QueryTooLargeException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    public QueryTooLargeException(long allowance) {
        super("The query needs more than the " + (allowance >> 20)
                + " MB that one query may hold for sorting, grouping,"
                + " paths and the like. Filter or limit it earlier, or give the JVM a larger heap.");
    }

    /** @param purpose what it would hold, and what to do about it */
    public QueryTooLargeException(long allowance, String purpose) {
        super("The query needs more than the " + (allowance >> 20) + " MB that one query may hold, for " + purpose);
    }
}
