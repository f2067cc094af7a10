package io.cairngraph.maintenance;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Snapshot;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One snapshot with the indexes that it had, and ways to read its keys that trust nothing. */
record Subject(Catalog catalog, Indexes indexes, Snapshot snapshot) {
    private static final int TAG_LENGTH = Keys.tag(1, 0, 0).length;
    private static final int EDGE_LENGTH = Keys.edge(1, 0, 0, 0, 0).length;

    Keys keys() {
        return catalog.keys();
    }

    /** Null unless this is exactly the key under which the row of some vertex is looked for. */
    @Nullable
    Label vertexLabel(byte[] key) {
        Label label = key.length == TAG_LENGTH ? catalog.ordinals().labelOf(Keys.vertex(key)) : null;
        return label != null && Arrays.equals(key, keys().tag(Keys.vertex(key), label.id())) ? label : null;
    }

    /** Null unless this is exactly the key of one copy of an edge of a known label. */
    @Nullable
    EdgeKey edge(byte[] key) {
        if (key.length != EDGE_LENGTH || Keys.type(key) != Keys.EDGE) {
            return null;
        }
        EdgeKey edge = Keys.edgeOf(key);
        Label label = catalog.labelOrNull(edge.type());
        boolean proper = label != null
                && label.kind() == ElementKind.EDGE
                && Arrays.equals(key, Keys.labelId(key) > 0 ? keys().outCopy(edge) : keys().inCopy(edge));
        return proper ? edge : null;
    }

    /** The id that users know it by, as far as its row still says. */
    Object idOf(int vertex) {
        Label label = catalog.ordinals().labelOf(vertex);
        byte[] row = label == null ? null : snapshot.get(keys().tag(vertex, label.id()));
        Object supplied;
        try {
            supplied = label == null || row == null ? null : label.rows().read(row, Reserved.ID);
        } catch (RuntimeException unreadable) {
            supplied = null;
        }
        return supplied != null ? supplied : (Object) catalog.ids().ofVertex(vertex);
    }

    String owner(IndexDefinition index, byte[] entry) {
        return index.label().kind() == ElementKind.VERTEX
                ? name(Keys.vertexOfEntry(entry))
                : name(Keys.edgeOfEntry(entry, index.label().id()));
    }

    String name(int vertex) {
        Label label = catalog.ordinals().labelOf(vertex);
        return (label == null ? "" : label + " ") + "vertex " + idOf(vertex);
    }

    String name(EdgeKey edge) {
        return "the " + catalog.labelOrNull(edge.type()) + " edge from " + idOf(edge.source()) + " to "
                + idOf(edge.target());
    }
}
