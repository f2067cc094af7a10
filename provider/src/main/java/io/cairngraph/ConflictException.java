package io.cairngraph;

import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.apache.tinkerpop.gremlin.structure.util.TransactionException;

/** A transaction lost a race with another and was rolled back. Running it again is safe, and usually succeeds. */
public final class ConflictException extends TransactionException implements TemporaryException {
    private static final long serialVersionUID = 1L;

    public ConflictException(String message) {
        super(message);
    }
}
