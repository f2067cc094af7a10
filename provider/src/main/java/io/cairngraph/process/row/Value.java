package io.cairngraph.process.row;

import org.jspecify.annotations.Nullable;

/** Computes something from the present row. */
public interface Value {
    /** What an unproductive traversal gives. Null is an object like any other. */
    Object NONE = new Object();

    @Nullable
    Object get();

    /** For a read that gives null where there is nothing. */
    static Object orNone(@Nullable Object read) {
        return read == null ? NONE : read;
    }
}
