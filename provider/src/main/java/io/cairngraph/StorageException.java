package io.cairngraph;

import org.jspecify.annotations.Nullable;

/** The graph's files cannot be opened, read or written. */
public class StorageException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    public StorageException(String message) {
        super(message);
    }

    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
