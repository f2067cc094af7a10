package io.cairngraph.engine;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.job.JobRegistry;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** One open space: its store, its catalog and its cache, kept in step with each other. */
public final class Engine implements AutoCloseable {
    private record Counts(long number, Map<Long, Long> values) {}

    private final Store store;
    private final Memory memory;
    private final Catalog catalog;
    private final GraphCache cache;
    private final JobRegistry jobs;
    private final IndexBuilder indexBuilder = new IndexBuilder(this);
    private final Object catchUpLock = new Object();
    private final AtomicBoolean closed = new AtomicBoolean();
    /** The last commit that the catalog and the cache have seen. Held open, so that the store keeps what follows it. */
    private volatile Snapshot applied;

    private volatile Counts counts = new Counts(-1, Map.of());

    /** Takes over the store, and closes it with itself. */
    public Engine(Store store, SpaceHeader header, Memory memory) {
        this.store = store;
        this.memory = memory;
        this.applied = store.snapshot();
        this.catalog = new Catalog(store, header, this::catchUp);
        this.cache = new GraphCache(store, catalog, memory);
        catalog.load(applied);
        cache.reset(applied.number());
        this.jobs = new JobRegistry(store);
        jobs.open();
    }

    public Store store() {
        return store;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Memory memory() {
        return memory;
    }

    public JobRegistry jobs() {
        return jobs;
    }

    public IndexBuilder indexBuilder() {
        return indexBuilder;
    }

    GraphCache cache() {
        return cache;
    }

    public Transaction begin(Access access) {
        return new Transaction(this, snapshot(), access);
    }

    /** The newest state, which the catalog and the cache are sure to have reached. The caller closes it. */
    public Snapshot snapshot() {
        Snapshot snapshot = store.snapshot();
        if (snapshot.number() > applied.number()) {
            try {
                catchUp();
            } catch (RuntimeException | Error e) {
                snapshot.close();
                throw e;
            }
        }
        return snapshot;
    }

    public void commit(Commit commit) throws GuardViolation {
        if (store.commit(commit) > applied.number()) {
            catchUp();
        }
    }

    /** Replays the store's newest commits, whoever made them, and returns the number of the last. */
    public long catchUp() {
        synchronized (catchUpLock) {
            Snapshot newest = store.snapshot();
            Snapshot obsolete = newest;
            try {
                replay(newest);
                obsolete = applied;
                applied = newest;
                return newest.number();
            } finally {
                obsolete.close();
            }
        }
    }

    private void replay(Snapshot newest) {
        List<Store.Change> changes = store.changes(applied.number(), newest.number());
        boolean patched = false;
        try {
            if (changes == null) {
                catalog.load(newest);
            } else {
                for (Store.Change change : changes) {
                    catalog.apply(change);
                    cache.apply(change);
                }
                patched = true;
            }
        } finally {
            // Also after a failure, such as a full heap, that may have left a commit half applied.
            if (!patched) {
                cache.reset(newest.number());
            }
        }
    }

    /** One of {@link Counters}, as of a snapshot. */
    public long count(Snapshot snapshot, long counter) {
        Counts known = counts;
        if (known.number() != snapshot.number()) {
            boolean newer = known.number() < snapshot.number();
            known = new Counts(snapshot.number(), new ConcurrentHashMap<>());
            if (newer) {
                counts = known;
            }
        }
        Long count = known.values().get(counter);
        if (count == null) {
            count = Counters.decode(snapshot.get(Keys.counter(counter)));
            known.values().put(counter, count);
        }
        return count;
    }

    /** No vertex or edge has changed after this commit, among those that transactions can have seen. */
    public long lastDataChange() {
        return cache.lastChange();
    }

    public boolean isClosed() {
        return closed.get();
    }

    /** Open transactions are lost, and their next read or commit fails. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try (store) {
                jobs.close();
                catalog.ordinals().giveBackUnused();
            } finally {
                cache.reset(Long.MAX_VALUE);
            }
        }
    }
}
