package io.cairngraph;

import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.apache.tinkerpop.gremlin.structure.util.TransactionException;

/** A transaction lost a race with another and was rolled back. Running it again is safe, and usually succeeds. */
public final class ConflictException extends TransactionException implements TemporaryException {
    private static final long serialVersionUID = 1L;

    public ConflictException(String message) {
        super(message);
    }

    /** Names the element or value that both transactions wanted. */
    public static ConflictException over(String what) {
        return new ConflictException(
                "The transaction was rolled back: a concurrent one committed first, and both needed " + what
                        + ". Run it again.");
    }
}
