package io.cairngraph.catalog;

import java.util.Locale;

/** Vertex labels and edge labels are separate namespaces. */
public enum ElementKind {
    VERTEX,
    EDGE;

    public static ElementKind of(boolean isEdge) {
        return isEdge ? EDGE : VERTEX;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
