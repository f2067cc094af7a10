package io.cairngraph.process.query;

import org.jspecify.annotations.Nullable;

/** Computes something from the present row. */
interface Value {
    /** Null where Gremlin would call the traversal unproductive. A null value is never compiled. */
    @Nullable
    Object get();
}
