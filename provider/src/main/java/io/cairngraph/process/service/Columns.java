package io.cairngraph.process.service;

import java.util.Map;

/**
 * The result of a service whose rows are maps with a vertex and a value, still in its arrays. The iterator that the
 * service returns has this second face, so that a plan that counts, groups or ranks the rows need not make them. Rows are
 * numbered from 0 in the iterator's order.
 */
public interface Columns {
    String VERTEX = "vertex";
    String VALUE = "value";

    /** A service that starts a traversal, and may give such a result. */
    interface Source {
        boolean givesColumns(Map<?, ?> parameters);
    }

    /** Hears of some of the rows. */
    interface Visitor {
        /** Takes a row that stands for so many. */
        void row(int row, int count);
    }

    int size();

    Map<String, Object> row(int row);

    /** The vertex's ordinal. */
    int vertex(int row);

    /** Never null. */
    Object value(int row);

    /** The first row with each value, standing for all that have it, in the order of the rows. */
    void distinctValues(Visitor visitor);

    /**
     * The rows that a stable sort by value puts first, in the order of the rows.
     *
     * @param withTies whether to add all that tie with the last, for a sort that has further keys
     */
    void firstByValue(boolean descending, int count, boolean withTies, Visitor visitor);
}
