package io.cairngraph;

import org.apache.tinkerpop.gremlin.structure.util.TransactionException;

/** A write would break a rule of the graph, such as a unique index. Running it again fails again. */
public final class ConstraintException extends TransactionException {
    private static final long serialVersionUID = 1L;

    public ConstraintException(String message) {
        super(message);
    }
}
