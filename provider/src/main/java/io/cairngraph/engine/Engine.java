package io.cairngraph.engine;

import io.cairngraph.UnavailableException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.job.JobLock;
import io.cairngraph.engine.job.JobRegistry;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** One open space: its store, its catalog and its cache, kept in step with each other. */
public final class Engine implements AutoCloseable {
    private record Counts(long number, Map<Long, Long> values) {}

    private final Store store;
    private final Memory memory;
    private final Catalog catalog;
    private final GraphCache cache;
    private final JobRegistry jobs;
    private final IndexBuilder indexBuilder;
    private final Declarations declarations;
    private final Removals removals;
    private final SearchIndexes searchIndexes;
    private final Feed feed = new Feed(this);
    private final Sweeper sweeper;
    private final EngineClock clock = new EngineClock();
    private final Map<Label, JobLock> labelLocks = new ConcurrentHashMap<>();
    private final Object catchUpLock = new Object();
    private final AtomicBoolean closed = new AtomicBoolean();
    /** The last commit that the catalog and the cache have seen. Held open, so that the store keeps what follows it. */
    private volatile Snapshot applied;

    private volatile Expiry expiry;
    private volatile Counts counts = new Counts(-1, Map.of());

    /** Takes over the store, and closes it with itself. */
    public Engine(Store store, SpaceHeader header, Memory memory) {
        this.store = store;
        this.memory = memory;
        this.applied = store.snapshot();
        this.catalog = new Catalog(store, header, this::catchUp);
        this.cache = new GraphCache(store, catalog, memory, new Warmer(this));
        catalog.load(applied);
        cache.reset(applied.number());
        clock.startAfter(catalog.rules().lastTtlChange());
        this.expiry = new Expiry(catalog, applied);
        this.jobs = new JobRegistry(store, this::snapshot, catalog.sequence()::next);
        this.sweeper = new Sweeper(this);
        this.indexBuilder = new IndexBuilder(this);
        this.declarations = new Declarations(this);
        this.removals = new Removals(this);
        this.searchIndexes = new SearchIndexes(this);
        synchronized (catchUpLock) {
            searchIndexes.open(applied.number());
        }
        sweeper.clockMark.recover();
        jobs.open();
        sweeper.start();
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

    public Declarations declarations() {
        return declarations;
    }

    public Removals removals() {
        return removals;
    }

    public SearchIndexes searchIndexes() {
        return searchIndexes;
    }

    public Feed feed() {
        return feed;
    }

    public Sweeper sweeper() {
        return sweeper;
    }

    public EngineClock clock() {
        return clock;
    }

    GraphCache cache() {
        return cache;
    }

    Expiry expiry() {
        return expiry;
    }

    /** Held by a job that builds on a label's definitions or changes them. */
    JobLock lockOf(Label label) {
        return labelLocks.computeIfAbsent(label, any -> new JobLock(store, "label " + label.id(), this::catchUp));
    }

    /** Throws {@link IllegalArgumentException} if there is none. */
    public Label existingLabel(ElementKind kind, String name) {
        catchUp();
        Label label = catalog.label(kind, name);
        if (label == null) {
            ElementKind other = ElementKind.of(kind == ElementKind.VERTEX);
            throw new IllegalArgumentException("This graph has no " + kind + " label " + name
                    + (catalog.label(other, name) == null ? "." : ", only the " + other + " label of that name."));
        }
        return label;
    }

    /** The time to store in a row that is written now. It is after every change of a TTL that the row is subject to. */
    public long writeTime() {
        return Math.max(clock.now(), catalog.rules().lastTtlChange() + 1);
    }

    public Transaction begin(Access access) {
        return begin(access, true);
    }

    /** A transaction that sees everything that is stored, also what has expired. */
    public Transaction beginUnfiltered() {
        return begin(Access.UNRESTRICTED, false);
    }

    @SuppressWarnings("ReferenceEquality")
    private Transaction begin(Access access, boolean filters) {
        while (true) {
            Snapshot snapshot = snapshot();
            Expiry known = expiry;
            long now = known.isEmpty() ? 0 : clock.now();
            // An old TTL must not meet a time from after its change, nor a snapshot the rules of a later one.
            if (known.since <= snapshot.number() && known == expiry) {
                if (filters && now > 0) {
                    sweeper.clockMark.noteUse();
                }
                return new Transaction(this, snapshot, access, known, now, filters);
            }
            snapshot.close();
        }
    }

    /** The newest state, which the catalog and the cache are sure to have reached. The caller closes it. */
    public Snapshot snapshot() {
        Snapshot snapshot = store.snapshot();
        if (snapshot.number() > applied.number()) {
            try {
                replaySeen();
            } catch (RuntimeException | Error e) {
                snapshot.close();
                throw e;
            }
        }
        return snapshot;
    }

    /** As {@link Store#commit}. */
    public void commit(Commit commit) throws GuardViolation {
        follow(store.commit(commit));
    }

    /** As {@link Store#ingest}. */
    public void ingest(List<Store.SortedFile> files, Function<Snapshot, Commit> prepare) {
        follow(store.ingest(files, prepare));
    }

    /** Never fails: the commit is durable, and a caller who saw an error would repeat it. */
    private void follow(long committed) {
        try {
            if (committed > applied.number()) {
                replaySeen();
            }
        } catch (TraversalInterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | OutOfMemoryError leftForTheNextReader) {
            // Whoever takes the next snapshot replays again, and reports what is still wrong.
        }
    }

    /** For work outside a transaction: brings the catalog up to what other processes have committed. */
    public void refresh() {
        if (store.isShared()) {
            catchUp();
        }
    }

    /** Replays the store's newest commits, whoever made them, and returns the number of the last. */
    public long catchUp() {
        if (store.isShared()) {
            // Outside the lock, so that threads share the round trip.
            store.snapshot().close();
        }
        return replaySeen();
    }

    private long replaySeen() {
        synchronized (catchUpLock) {
            Snapshot newest = store.lastSeen();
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
        boolean outdated = changes == null;
        try {
            if (changes == null) {
                catalog.load(newest);
            } else {
                for (Store.Change change : changes) {
                    catalog.apply(change);
                    cache.apply(change);
                    searchIndexes.apply(change);
                    outdated = outdated || expiry.isOutdatedBy(change.writes());
                }
            }
            if (outdated) {
                expiry = new Expiry(catalog, newest);
            }
            patched = changes != null;
        } finally {
            // Also after any failure, since the same commits will be replayed again.
            if (!patched) {
                cache.reset(newest.number());
                searchIndexes.skipTo(newest.number());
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
                boolean wasSweeping = sweeper.stop();
                jobs.close();
                searchIndexes.close();
                if (wasSweeping) {
                    sweeper.clockMark.store();
                }
                catalog.ordinals().giveBackUnused();
            } catch (UnavailableException clusterIsAway) {
                // The ordinals stay unused, as after a crash.
            } finally {
                cache.reset(Long.MAX_VALUE);
            }
        }
    }
}
