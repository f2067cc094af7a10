package io.cairngraph.loader.input;

import org.jspecify.annotations.Nullable;

/** The input cannot be loaded. The graph is as it was. */
public final class LoadException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LoadException(String message) {
        super(message);
    }

    public LoadException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
