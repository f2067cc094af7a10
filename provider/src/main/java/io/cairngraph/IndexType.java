package io.cairngraph;

import java.util.Locale;

/** What an index answers. All but {@link #ORDERED} are search indexes, which need the module {@code cairn-search}. */
public enum IndexType {
    /** Equality, ranges and order. */
    ORDERED,
    TEXT,
    GEO,
    VECTOR;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
