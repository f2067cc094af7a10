package io.cairngraph.engine.cache;

import org.jspecify.annotations.Nullable;

/** What the cache knows of one vertex from one commit on, until a newer version. A null value means "ask the store". */
final class Version<V> {
    final long from;
    final @Nullable V value;
    /** Cut once no snapshot needs it. A reader that finds it gone reads the store. */
    @Nullable
    Version<V> previous;

    Version(long from, @Nullable V value, @Nullable Version<V> previous) {
        this.from = from;
        this.value = value;
        this.previous = previous;
    }

    @Nullable
    V at(long snapshot) {
        Version<V> version = this;
        while (version != null && version.from > snapshot) {
            version = version.previous;
        }
        return version == null ? null : version.value;
    }
}
