package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.record.Expiry;
import org.jspecify.annotations.Nullable;

/**
 * Which of the stored elements and keys exist for one transaction. Every read of a filtered transaction asks here.
 * Expiry is judged by what is stored, so a transaction sees what it wrote itself until it ends.
 */
final class Visibility {
    private final Transaction transaction;
    private final Catalog catalog;
    private final Access access;
    private final boolean restricted;
    private final Expiry expiry;

    private Visibility(Transaction transaction) {
        this.transaction = transaction;
        this.catalog = transaction.catalog();
        this.access = transaction.access();
        this.restricted = access.hidesAnything();
        this.expiry = transaction.expiry;
    }

    /** Null if everything is visible, so that the usual transaction pays nothing. */
    static @Nullable Visibility of(Transaction transaction) {
        return transaction.access().hidesAnything() || !transaction.expiry.isEmpty()
                ? new Visibility(transaction)
                : null;
    }

    /** False if every stored element of the label is shown, with all of its keys. */
    boolean filters(int labelId) {
        return restricted || expiry.concerns(labelId);
    }

    /** Whether only its row tells if an edge of this label is shown. */
    boolean needsRows(int labelId) {
        return expiry.lifetime(labelId).isActive();
    }

    boolean shows(int vertex) {
        Label label = catalog.ordinals().labelOf(vertex);
        return label != null
                && (!restricted || access.sees(label))
                && !(expiry.concerns(label) && transaction.hasExpired(vertex));
    }

    /** Whether both a vertex and one of its keys are shown. */
    boolean shows(int vertex, int keyId) {
        return shows(vertex) && (!restricted || shows(transaction.labelOf(vertex), keyId));
    }

    /** Whether the edge's label and ends are shown. */
    boolean admits(EdgeKey edge) {
        Label label = catalog.labelOrNull(edge.type());
        return label != null && (!restricted || access.sees(label)) && shows(edge.source()) && shows(edge.target());
    }

    boolean shows(Label label, int keyId) {
        return !restricted || keyId < Reserved.FIRST_USER_KEY || access.sees(label, catalog.keyName(keyId));
    }
}
