package io.cairngraph.engine;

import io.cairngraph.engine.tx.Transaction;

/** Drops a small vertex the way that a supernode is dropped: its edges stay in the store until a sweep. */
public final class Condemnation {
    private Condemnation() {}

    public static void drop(Engine engine, Object id) {
        try (Transaction transaction = engine.beginUnfiltered()) {
            transaction.edit(editor -> editor.dropVertex(transaction.findVertex(id)));
            transaction.ensureBuffer().condemns = true;
            transaction.commit();
        }
    }
}
