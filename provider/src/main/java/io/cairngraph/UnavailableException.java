package io.cairngraph;

import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.jspecify.annotations.Nullable;

/**
 * A cluster cannot serve a call just now: it has lost its quorum, or no longer has the transaction's snapshot. The
 * transaction changed nothing, and running it again is safe.
 */
public final class UnavailableException extends StorageException implements TemporaryException {
    private static final long serialVersionUID = 1L;

    public UnavailableException(String message) {
        super(message);
    }

    public UnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
