package io.cairngraph;

import io.cairngraph.store.Commit;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Store.Change;
import io.cairngraph.store.Upkeep;
import java.util.List;
import java.util.function.Function;

/** A real store, for a test to override some calls of. */
public class ForwardingStore implements Store {
    private final Store store;

    public ForwardingStore(Store store) {
        this.store = store;
    }

    @Override
    public long commit(Commit commit) throws GuardViolation {
        return store.commit(commit);
    }

    @Override
    public long commitLazily(Commit commit) throws GuardViolation {
        return store.commitLazily(commit);
    }

    @Override
    public long ingest(List<SortedFile> files, Function<Snapshot, Commit> prepare) {
        return store.ingest(files, prepare);
    }

    @Override
    public Snapshot snapshot() {
        return store.snapshot();
    }

    @Override
    public List<Change> changes(long after, long upTo) {
        return store.changes(after, upTo);
    }

    @Override
    public long oldestSnapshot() {
        return store.oldestSnapshot();
    }

    @Override
    public SortedFile newSortedFile() {
        return store.newSortedFile();
    }

    @Override
    public Upkeep upkeep() {
        return store.upkeep();
    }

    @Override
    public CommitSource commits() {
        return store.commits();
    }

    @Override
    public void close() {
        store.close();
    }
}
