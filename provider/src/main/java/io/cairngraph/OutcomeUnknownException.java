package io.cairngraph;

/** Storage failed during a commit. Once the graph is reopened, or its cluster is back, it is there whole or not at all. */
public final class OutcomeUnknownException extends StorageException {
    private static final long serialVersionUID = 1L;

    public OutcomeUnknownException(String message, Throwable cause) {
        super(message, cause);
    }
}
