package io.cairngraph;

import org.apache.tinkerpop.gremlin.structure.util.TransactionException;

/** A transaction's changes would not fit the heap. The change that was refused has changed nothing. */
public final class TransactionTooLargeException extends TransactionException {
    private static final long serialVersionUID = 1L;

    public TransactionTooLargeException(String message) {
        super(message);
    }
}
