package io.cairngraph.catalog;

import io.cairngraph.ConflictException;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands out vertex ordinals. They come in extents that each belong to one label, so a vertex's label is known from its
 * ordinal, a label's vertices are a few key ranges, and a cached block holds rows of one shape. An extent
 * whose vertices are all gone is freed, and in time leased again under new ids.
 */
public final class Ordinals {
    public static final int EXTENT_BITS = 7;
    public static final int EXTENT_SIZE = 1 << EXTENT_BITS;

    private static final int MAX_EXTENTS = Integer.MAX_VALUE >> EXTENT_BITS;
    private static final int LARGEST_LEASE = 512;

    /** Extents are reused once so many are free, so about a million vertices are made between two uses of an ordinal. */
    private static final int RESTING_EXTENTS = 1 << 13;

    /** No vertex ever has this ordinal. */
    public static final int NONE = Integer.MAX_VALUE;

    /** The ordinals from one, inclusive, up to another, exclusive. */
    public record Range(int from, int to) {}

    private final Store store;
    private final Journal journal;
    private final Extents extents;
    private final Runnable newIdBlock;
    /** The ends of leases that were given back at a clean close, by label id. */
    private final Map<Integer, Range> givenBack = new ConcurrentHashMap<>();
    /** What this process may still hand out, by label id. */
    private final Map<Integer, Range> held = new ConcurrentHashMap<>();

    /** By label id, up to where no process may go on using its lease. */
    private final Map<Integer, CatalogRow> revoked = new ConcurrentHashMap<>();

    /** By the first extent of a lease that this process has used up, the last snapshot that may add a vertex to it. */
    private final Map<Integer, Long> usedUpAt = new ConcurrentHashMap<>();

    /** On a cluster, the extents that this process has leased. It cannot know when another has done with its own. */
    private final BitSet own = new BitSet();

    private volatile int maxExtents = MAX_EXTENTS;
    private volatile BooleanSupplier whenScarce = () -> true;

    Ordinals(Store store, Journal journal, Extents extents, Runnable newIdBlock) {
        this.store = store;
        this.journal = journal;
        this.extents = extents;
        this.newIdBlock = newIdBlock;
    }

    /** For tests of churn, which would otherwise take days: so many ordinals, and blocks of four times as many ids. */
    public void lowerLimit(int ordinals) {
        maxExtents = ordinals >> EXTENT_BITS;
    }

    /** Says what frees extents when few are left. It runs on the thread that wants an ordinal, and gives false if another is at it. */
    public void whenScarce(BooleanSupplier reclaim) {
        whenScarce = reclaim;
    }

    /** How many ordinals there can be. */
    public int capacity() {
        return maxExtents << EXTENT_BITS;
    }

    /** The lease under which an ordinal was last used, if ever. It is the same object until the ordinal is leased again. */
    public @Nullable Lease leaseOf(int ordinal) {
        return extents.ownerOf(ordinal);
    }

    /** Null if the ordinal is not known to have been leased. */
    public @Nullable Label labelOf(int ordinal) {
        Lease lease = leaseOf(ordinal);
        return lease == null ? null : lease.label();
    }

    /** For work that keeps ordinals from one transaction to the next, to ask {@link #isNewerThan} with. */
    public long mark() {
        return extents.serial();
    }

    /** Whether an ordinal may have passed to another vertex since a {@link #mark}. */
    public boolean isNewerThan(long mark, int ordinal) {
        Lease lease = leaseOf(ordinal);
        return lease != null && lease.serial() > mark;
    }

    /** Throws if another process has reused ordinals that this snapshot may hold. */
    public void checkReadable(long snapshot) {
        if (snapshot < extents.oldestReadable()) {
            throw new ConflictException(
                    "The transaction is too old: new vertices have taken the place of some that it could read. Roll it back and run it again.");
        }
    }

    /** Above every ordinal handed out so far. */
    public int limit() {
        return extents.count() << EXTENT_BITS;
    }

    public int next(Label label) {
        return reserve(label, 1).from();
    }

    /** At least one ordinal and at most {@code wanted}, consecutive. */
    public synchronized Range reserve(Label label, int wanted) {
        Range free = held.get(label.id());
        if (free == null || free.from() == free.to() || isRevoked(label, free)) {
            if (free != null) {
                noteUsedUp(free);
            }
            free = lease(label, wanted);
        }
        int end = (int) Math.min(free.to(), (long) free.from() + wanted);
        held.put(label.id(), new Range(end, free.to()));
        return new Range(free.from(), end);
    }

    private Lease leaseOf(Range unused) {
        return Objects.requireNonNull(leaseOf(unused.to() - 1));
    }

    private void noteUsedUp(Range unused) {
        try (Snapshot newest = store.lastSeen()) {
            usedUpAt.put(leaseOf(unused).first(), newest.number());
        }
    }

    private boolean isRevoked(Label label, Range unused) {
        CatalogRow row = revoked.get(label.id());
        if (row == null) {
            return false;
        }
        long serial = leaseOf(unused).serial();
        return serial == 0
                ? unused.from() < row.get("below", Integer.class)
                : serial <= (Long) row.fields().getOrDefault("serial", 0L);
    }

    /** Ends every process's lease, so that vertices added from now on lie outside the ranges that it returns. */
    public List<Range> revokeLeases(Label label) {
        List<Range> ranges = new ArrayList<>();
        journal.append(() -> {
            ranges.clear();
            ranges.addAll(ranges(label));
            return List.of(new CatalogRow(
                    CatalogRow.REVOKED_ORDINALS, label.id(), 0, Map.of("below", limit(), "serial", mark())));
        });
        return ranges;
    }

    private Range lease(Label label, int wanted) {
        boolean reclaiming = room() < capacity() / 4 && !whenScarce.getAsBoolean();
        @Nullable Range[] result = new Range[1];
        while (true) {
            journal.append(() -> {
                Range unused = givenBack.get(label.id());
                if (unused != null && !isRevoked(label, unused)) {
                    result[0] = unused;
                    return List.of(new CatalogRow(CatalogRow.UNUSED_ORDINALS, label.id(), 0, Map.of()));
                }
                Lease lease = choose(label, wanted, reclaiming);
                result[0] = hasIdsFor(lease) ? lease.ordinals() : null;
                return result[0] == null ? List.of() : extents.rowsToLease(lease);
            });
            Range leased = result[0];
            if (leased != null) {
                own.set(leased.from() >> EXTENT_BITS, leased.to() >> EXTENT_BITS);
                return leased;
            }
            newIdBlock.run();
        }
    }

    private Lease choose(Label label, int wanted, boolean reclaiming) {
        // Growing by an eighth keeps leases few, and what a crash wastes small.
        long owned = size(extents.ranges(label)) >> EXTENT_BITS;
        int count = (int) Math.max(Math.min(LARGEST_LEASE, owned / 8), (wanted + (EXTENT_SIZE - 1L)) >> EXTENT_BITS);
        int unused = maxExtents - extents.count();
        int reusable = extents.countReusable();
        // On a cluster as late as can be, since no process knows what the others' snapshots still read.
        if (reusable > 0 && (unused <= 0 || (reusable >= RESTING_EXTENTS && !store.isShared()))) {
            return extents.reuse(label, count);
        }
        if (unused > 0) {
            return extents.lease(label, extents.count(), extents.count() + Math.min(count, unused));
        }
        if (reclaiming || extents.awaitsReaders()) {
            throw new ConflictException(
                    "This space has no room for a new vertex until the transactions that may read dropped ones have ended. Roll back and run it again.");
        }
        throw new IllegalStateException("This space is full: it has room for " + capacity() + " vertices, in groups of "
                + EXTENT_SIZE + " that are reused once all of a group are gone.");
    }

    /** The last id of a block stays unused, so that the next id always tells its block. */
    private boolean hasIdsFor(Lease lease) {
        long end = lease.firstId() % Ids.BLOCK_SIZE + ((long) (lease.end() - lease.first()) << EXTENT_BITS);
        return end < Math.min(Ids.BLOCK_SIZE, 4L * capacity());
    }

    public static long size(List<Range> ranges) {
        return ranges.stream().mapToLong(range -> range.to() - range.from()).sum();
    }

    /** The extents to which no transaction or load can add a vertex any more. It includes those of dropped labels. */
    public synchronized BitSet closedExtents() {
        usedUpAt.values().removeIf(number -> number < store.oldestSnapshot());
        BitSet closed = new BitSet();
        for (Lease lease : extents.leases()) {
            Label label = Objects.requireNonNull(lease.label());
            Range unused = label.isRetired() ? null : unusedOf(label);
            boolean open = usedUpAt.containsKey(lease.first())
                    || (unused != null && leaseOf(unused).first() == lease.first())
                    || (store.isShared() && !own.get(lease.first()));
            closed.set(lease.first(), lease.end(), !open);
        }
        return closed;
    }

    /** Frees extents that are closed and have no vertex. Only one thread at a time may find and free them. */
    public void free(BitSet dead) {
        synchronized (this) {
            own.andNot(dead);
        }
        journal.change(commit -> {
            SpaceHeader.raiseFormat(commit);
            return extents.rowsToFree(dead);
        });
    }

    /** How many ordinals can be leased now. Asking takes freed extents that no snapshot reads out of their labels' ranges. */
    public int room() {
        return (Math.max(0, maxExtents - extents.count()) + extents.countReusable()) << EXTENT_BITS;
    }

    private @Nullable Range unusedOf(Label label) {
        return held.getOrDefault(label.id(), givenBack.get(label.id()));
    }

    /** The rows that end every lease that this process holds or that was given back. */
    List<CatalogRow> abandonLeases() {
        held.clear();
        return givenBack.keySet().stream()
                .map(labelId -> new CatalogRow(CatalogRow.UNUSED_ORDINALS, labelId, 0, Map.of()))
                .toList();
    }

    /**
     * Ranges that hold every vertex of the label in any open snapshot, and no ordinal that this process has yet to hand
     * out. The oldest come first, so they do not ascend once extents have been reused.
     */
    public List<Range> ranges(Label label) {
        Range unused = unusedOf(label);
        List<Range> ranges = new ArrayList<>();
        for (Range range : extents.ranges(label)) {
            if (unused == null || unused.from() >= range.to() || unused.to() <= range.from()) {
                ranges.add(range);
            } else {
                ranges.add(new Range(range.from(), unused.from()));
                ranges.add(new Range(unused.to(), range.to()));
            }
        }
        ranges.removeIf(range -> range.from() == range.to());
        return ranges;
    }

    /** At a clean close, so that many short runs leave the ordinals dense. */
    public synchronized void giveBackUnused() {
        List<CatalogRow> rows = new ArrayList<>();
        held.forEach((labelId, range) -> {
            if (range.from() < range.to()) {
                rows.add(new CatalogRow(
                        CatalogRow.UNUSED_ORDINALS, labelId, 0, Map.of("from", range.from(), "to", range.to())));
            }
        });
        held.clear();
        journal.append(() -> rows);
    }

    void applyRevoked(CatalogRow row) {
        revoked.put(row.id(), row);
    }

    /** After the whole catalog was read, which shows no deletions: another process has taken the rest. */
    void keepUnusedOf(Set<Integer> labelIds) {
        givenBack.keySet().retainAll(labelIds);
    }

    void applyUnused(CatalogRow row) {
        if (row.fields().isEmpty()) {
            givenBack.remove(row.id());
        } else if (!held.containsKey(row.id())) {
            // Once this process holds a lease, the row can only be the one it took, read again from an older snapshot.
            givenBack.put(row.id(), new Range(row.get("from", Integer.class), row.get("to", Integer.class)));
        }
    }
}
