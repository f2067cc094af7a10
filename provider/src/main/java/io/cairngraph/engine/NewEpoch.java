package io.cairngraph.engine;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Epochs;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.util.List;

/** Parts a copy of a space from its original, which may have gone on: by its epoch, and by the ids that it generates. */
public final class NewEpoch {
    private final Store store;
    private final Catalog catalog;

    private NewEpoch(Store store) {
        this.store = store;
        this.catalog = new Catalog(store, SpaceHeader.read(store, "the copy"), this::reload);
    }

    /** For a store that no engine has open. */
    public static void begin(Store store, boolean promoted) {
        store.ingest(List.of(), newest -> {
            Commit commit = new Commit();
            Epochs.begin(commit, newest.number() + 1, promoted);
            return commit;
        });
        NewEpoch epoch = new NewEpoch(store);
        epoch.reload();
        epoch.catalog.startNewIds();
    }

    private long reload() {
        try (Snapshot snapshot = store.snapshot()) {
            catalog.load(snapshot);
            return snapshot.number();
        }
    }
}
