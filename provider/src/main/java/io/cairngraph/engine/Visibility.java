package io.cairngraph.engine;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import org.jspecify.annotations.Nullable;

/** Which of the stored elements and keys exist for one transaction. Every read of a filtered transaction asks here. */
final class Visibility {
    private final Catalog catalog;
    private final Access access;

    private Visibility(Catalog catalog, Access access) {
        this.catalog = catalog;
        this.access = access;
    }

    /** Null if everything is visible, so that the usual transaction pays nothing. */
    static @Nullable Visibility of(Catalog catalog, Access access) {
        return access.hidesAnything() ? new Visibility(catalog, access) : null;
    }

    boolean shows(int vertex) {
        Label label = catalog.ordinals().labelOf(vertex);
        return label != null && access.sees(label);
    }

    /** Whatever its ends. */
    boolean showsEdges(Label label) {
        return access.sees(label);
    }

    boolean shows(Label label, int keyId) {
        return keyId < Reserved.FIRST_USER_KEY || access.sees(label, catalog.keyName(keyId));
    }
}
