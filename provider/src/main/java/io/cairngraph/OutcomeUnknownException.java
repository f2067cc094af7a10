package io.cairngraph;

/** Storage failed during a commit. After the graph is reopened the commit is either there whole or not at all. */
public final class OutcomeUnknownException extends StorageException {
    private static final long serialVersionUID = 1L;

    public OutcomeUnknownException(String message, Throwable cause) {
        super(message, cause);
    }
}
