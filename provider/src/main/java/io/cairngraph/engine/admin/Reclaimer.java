package io.cairngraph.engine.admin;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Frees the extents whose vertices are all gone, so that scans, the cache and the catalog follow the live data and a
 * space never runs out of ordinals. A pass takes a seek for each extent, so it waits until the counters show that a good
 * share of the ordinals has died since the last.
 */
public final class Reclaimer {
    private static final Logger LOG = LoggerFactory.getLogger(Reclaimer.class);
    private static final ScheduledThreadPoolExecutor THREAD = Daemons.scheduler("cairn-reclaimer", 1);
    private static final int FEWEST_DEAD = 8192;

    private final EngineCore engine;
    private final Catalog catalog;
    private final Ordinals ordinals;
    private final ReentrantLock running = new ReentrantLock();
    private volatile @Nullable ScheduledFuture<?> ticking;

    /** The dead ordinals that the last pass had to leave, since their extents have live ones too. */
    private long stranded;

    private long lastSeen = -1;

    public Reclaimer(EngineCore engine) {
        this.engine = engine;
        this.catalog = engine.catalog();
        this.ordinals = catalog.ordinals();
    }

    public void start() {
        ordinals.whenScarce(this::reclaimIfDue);
        ticking = THREAD.scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS);
    }

    public void stop() {
        ScheduledFuture<?> task = ticking;
        if (task != null) {
            task.cancel(false);
        }
    }

    private void tick() {
        try {
            reclaimIfDue();
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.debug("Could not free extents, which is tried again in a second", e);
        }
    }

    /** False, at once, if another thread is at it: that one may be waiting for a lock that the caller holds. */
    public boolean reclaimIfDue() {
        if (!running.tryLock()) {
            return false;
        }
        try {
            boolean urgent = ordinals.room() == 0;
            // An idle space reads nothing, and asks nothing of a cluster.
            long seen = engine.store().oldestSnapshot();
            if (urgent || seen != lastSeen) {
                lastSeen = seen;
                reclaim(urgent);
            }
            return true;
        } finally {
            running.unlock();
        }
    }

    private void reclaim(boolean urgent) {
        // Before the snapshot, which then has every vertex that these extents will ever have.
        BitSet dead = ordinals.closedExtents();
        long closed = (long) dead.cardinality() << Ordinals.EXTENT_BITS;
        int fewest = Math.min(FEWEST_DEAD, ordinals.capacity() / 16);
        if (closed < fewest && !urgent) {
            return;
        }
        try (Snapshot snapshot = engine.snapshot()) {
            long live = 0;
            for (Label label : catalog.labels(ElementKind.VERTEX)) {
                live += engine.count(snapshot, Counters.elements(label.id()));
            }
            stranded = Math.max(0, Math.min(stranded, closed - live));
            if (!urgent
                    && closed - live - stranded < Math.max(fewest, Math.min(closed / 8, ordinals.capacity() / 16))) {
                return;
            }
            keepEmpty(snapshot, dead);
            stranded = Math.max(0, closed - live - ((long) dead.cardinality() << Ordinals.EXTENT_BITS));
            dropEdgeSources(snapshot, dead);
        }
        if (!dead.isEmpty()) {
            ordinals.free(dead);
            engine.cache().evict(dead);
        }
    }

    private void keepEmpty(Snapshot snapshot, BitSet extents) {
        for (int partition = 1; partition <= catalog.keys().partitions(); partition++) {
            int in = partition;
            snapshot.scan(new KeyRange(rows(in, 0), rows(in, extents.length())), entry -> {
                int extent = Keys.vertex(entry.key()) >>> Ordinals.EXTENT_BITS;
                extents.clear(extent);
                int next = extents.nextSetBit(extent);
                entry.skipTo(rows(in, Math.max(next, extent + 1)));
                return next >= 0;
            });
        }
    }

    private static byte[] rows(int partition, int extent) {
        return Keys.vertexPrefix(partition, Keys.TAG, (long) extent << Ordinals.EXTENT_BITS);
    }

    /** The keys that say that a vertex may have edges of a label can outlive it. */
    private void dropEdgeSources(Snapshot snapshot, BitSet dead) {
        Commit[] commit = {new Commit()};
        snapshot.scan(KeyRange.withPrefix(Keys.typePrefix(Keys.EDGE_SOURCE)), entry -> {
            int extent = Keys.vertexOfEdgeSource(entry.key()) >>> Ordinals.EXTENT_BITS;
            if (dead.get(extent)) {
                commit[0].writes().delete(entry.copyKey());
            } else {
                long next = dead.nextSetBit(extent);
                byte[] label = Arrays.copyOf(entry.key(), entry.keyLength() - Keys.VID_LENGTH);
                entry.skipTo(
                        next < 0
                                ? Bytes.after(label)
                                : new Bytes(entry.keyLength())
                                        .put(label)
                                        .putLongBig(next << Ordinals.EXTENT_BITS)
                                        .finish());
            }
            if (commit[0].writes().size() == LabelScan.BATCH) {
                commit(commit[0]);
                commit[0] = new Commit();
            }
            return true;
        });
        if (commit[0].writes().size() > 0) {
            commit(commit[0]);
        }
    }

    private void commit(Commit commit) {
        try {
            engine.commit(commit);
        } catch (GuardViolation e) {
            throw new IllegalStateException("A commit without guards was refused", e);
        }
    }
}
