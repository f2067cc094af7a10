package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.cache.GraphCache;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.job.JobLock;
import io.cairngraph.engine.job.JobRegistry;
import io.cairngraph.engine.record.Expiry;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/**
 * Keeps one space's store, catalog and cache in step with each other, and begins transactions on them. It is all that
 * the engine's parts know of the engine.
 */
public abstract class EngineCore {
    private static final int MANY_WRITES = 4096;

    private final Store store;
    private final Memory memory;
    private final Catalog catalog;
    private final GraphCache cache;
    private final JobRegistry jobs;
    private final EngineClock clock = new EngineClock();
    private final Map<Label, JobLock> labelLocks = new ConcurrentHashMap<>();
    private final Object catchUpLock = new Object();
    private final AtomicBoolean closed = new AtomicBoolean();

    /** The last commit that the catalog and the cache have seen. Held open, so that the store keeps what follows it. */
    private volatile SharedSnapshot applied;

    /** Whether a commit is being applied that takes long enough to be worth not waiting for. */
    private volatile boolean applyingMuch;

    /** The newest commit that a caller may know of, from its own commit or a conflict. A transaction must see it. */
    private final AtomicLong acknowledged = new AtomicLong();

    private volatile Expiry expiry;

    protected EngineCore(Store store, SpaceHeader header, Memory memory) {
        this.store = store;
        this.memory = memory;
        this.applied = new SharedSnapshot(store.snapshot());
        this.catalog = new Catalog(store, header, this::catchUp);
        this.cache = new GraphCache(store, catalog, memory, this::snapshot);
        catalog.load(applied);
        cache.reset(applied.number());
        this.expiry = new Expiry(catalog, applied);
        this.jobs = new JobRegistry(store, this::snapshot, catalog.sequence()::next);
    }

    /** As {@link Transaction#commit}. */
    protected abstract void commit(Transaction transaction, WriteBuffer writes);

    /** Throws unless a search index can take this value of one of its keys. */
    protected abstract void checkSearchable(IndexDefinition index, int keyId, Object value);

    /** Hears of each commit in order, after the catalog and the cache and before any transaction. It must not block. */
    protected abstract void applied(Store.Change change);

    /** As {@link #applied}, for the commits up to this one, whose writes are unknown. */
    protected abstract void skipped(long number);

    /** Gives the number of the last commit that was applied, and applies no other meanwhile. */
    protected final void betweenCommits(LongConsumer action) {
        synchronized (catchUpLock) {
            action.accept(applied.number());
        }
    }

    /** True for the first caller only. */
    protected final boolean markClosed() {
        return closed.compareAndSet(false, true);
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

    public EngineClock clock() {
        return clock;
    }

    public GraphCache cache() {
        return cache;
    }

    public Expiry expiry() {
        return expiry;
    }

    /** Held by a job that builds on a label's definitions or changes them. */
    public JobLock lockOf(Label label) {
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
        return begin(access, true, false);
    }

    /** A transaction that sees everything that is stored, also what has expired. */
    public Transaction beginUnfiltered() {
        return begin(Access.UNRESTRICTED, false, false);
    }

    /** As {@link #beginUnfiltered}, on a {@linkplain Store#recentSnapshot recent} state, for work whose guards tell the rest. */
    public Transaction beginRecent() {
        return begin(Access.UNRESTRICTED, false, true);
    }

    @SuppressWarnings("ReferenceEquality")
    private Transaction begin(Access access, boolean filters, boolean recent) {
        while (true) {
            Snapshot snapshot =
                    recent ? reach(store.recentSnapshot()) : filters && applyingMuch ? lastAcknowledged() : snapshot();
            Expiry known = expiry;
            long now = known.isEmpty() ? 0 : clock.now();
            // An old TTL must not meet a time from after its change, nor a snapshot the rules of a later one.
            if (known.since <= snapshot.number() && known == expiry) {
                if (filters && now > 0) {
                    clock.noteUse();
                }
                return new Transaction(this, snapshot, access, known, now, filters);
            }
            snapshot.close();
        }
    }

    /** The state before the commit that is being applied, unless someone may have heard of that or a later one. */
    private Snapshot lastAcknowledged() {
        SharedSnapshot last = applied;
        Snapshot shared = last.number() < Math.max(acknowledged.get(), store.lastForeignCommit()) ? null : last.share();
        return shared != null ? shared : snapshot();
    }

    /** The newest state, which the catalog and the cache are sure to have reached. The caller closes it. */
    public Snapshot snapshot() {
        return reach(store.snapshot());
    }

    private Snapshot reach(Snapshot snapshot) {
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
        try {
            follow(store.commit(commit));
        } catch (GuardViolation lost) {
            // The winner is in the next transaction, which would otherwise lose again.
            try (Snapshot newest = store.lastSeen()) {
                acknowledged.accumulateAndGet(newest.number(), Math::max);
            }
            throw lost;
        }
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
            acknowledged.accumulateAndGet(committed, Math::max);
            Thread.currentThread().interrupt();
        } catch (RuntimeException | OutOfMemoryError leftForTheNextReader) {
            // Whoever takes the next snapshot replays again, and reports what is still wrong.
            acknowledged.accumulateAndGet(committed, Math::max);
        }
    }

    /** For work outside a transaction: brings the catalog up to what other processes have committed. */
    public void refresh() {
        if (store.lastForeignCommit() > applied.number()) {
            replaySeen();
        }
    }

    /** Replays the store's newest commits, whoever made them, and returns the number of the last. */
    public long catchUp() {
        // Outside the lock, so that threads share the round trip.
        store.lastForeignCommit();
        return replaySeen();
    }

    private long replaySeen() {
        synchronized (catchUpLock) {
            Snapshot newest = store.lastSeen();
            Snapshot obsolete = newest;
            try {
                replay(newest);
                obsolete = applied;
                applied = new SharedSnapshot(newest);
                return newest.number();
            } finally {
                applyingMuch = false;
                obsolete.close();
            }
        }
    }

    private void replay(Snapshot newest) {
        List<Store.Change> changes = store.changes(applied.number(), newest.number());
        long writes = 0;
        for (int i = 0; changes != null && i < changes.size(); i++) {
            writes += changes.get(i).writes().size();
        }
        applyingMuch = writes > MANY_WRITES;
        boolean patched = false;
        boolean outdated = changes == null;
        try {
            if (changes == null) {
                catalog.load(newest);
            } else {
                for (Store.Change change : changes) {
                    if (catalog.apply(change)) {
                        // It holds the key's values decoded.
                        cache.reset(change.number());
                    }
                    cache.apply(change);
                    applied(change);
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
                skipped(newest.number());
            }
        }
    }

    /** No vertex or edge has changed after this commit, among those that transactions can have seen. */
    public long lastDataChange() {
        return cache.lastChange();
    }

    public boolean isClosed() {
        return closed.get();
    }

    /** One of {@link Counters}, as of a snapshot. */
    public long count(Snapshot snapshot, long counter) {
        return cache.counters.count(snapshot, counter);
    }
}
