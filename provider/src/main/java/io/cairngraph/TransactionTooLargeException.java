package io.cairngraph;

import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.apache.tinkerpop.gremlin.structure.util.TransactionException;

/** A transaction's changes would not fit the heap. The change that was refused has changed nothing. */
public sealed class TransactionTooLargeException extends TransactionException {
    private static final long serialVersionUID = 1L;

    public TransactionTooLargeException(String message) {
        super(message);
    }

    /** The changes would fit, but other transactions hold the memory. Roll back and run it again once they have ended. */
    public static final class ForNow extends TransactionTooLargeException implements TemporaryException {
        private static final long serialVersionUID = 1L;

        public ForNow(String message) {
            super(message);
        }
    }
}
