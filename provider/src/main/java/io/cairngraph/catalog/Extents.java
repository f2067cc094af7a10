package io.cairngraph.catalog;

import io.cairngraph.catalog.Ordinals.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which label owns each extent, and which ids its ordinals stand for. The catalog's rows cover the extents without gaps,
 * and of two that overlap the higher serial counts, so rows may be applied twice. Ids are drawn in ascending order from a
 * block, whichever extent a lease takes, so an ordinal that is used again has a new id.
 *
 * <p>An extent that is freed stays in its label's ranges, and is not leased again, until this process has closed every
 * snapshot from before. Lookups take no lock.
 */
final class Extents {
    private static final Comparator<Lease> OLDEST_FIRST =
            Comparator.comparingLong(Lease::serial).thenComparingInt(Lease::first);

    private record Freed(Lease lease, long number) {}

    private final long firstIdBase;
    private final LongSupplier oldestSnapshot;

    /** As the rows are stored, by first extent. */
    private final NavigableMap<Integer, Lease> rows = new TreeMap<>();

    private final Map<Label, NavigableSet<Lease>> byLabel = new HashMap<>();
    private final Map<Label, List<Range>> rangesByLabel = new ConcurrentHashMap<>();
    private final NavigableMap<Long, Long> offsetsByFirstId = new ConcurrentSkipListMap<>();
    private final ArrayDeque<Freed> stillRead = new ArrayDeque<>();
    private final BitSet reusable = new BitSet();

    /** By extent, the lease under which it was last used. */
    private volatile @Nullable Lease[] owners = new Lease[64];

    private volatile int count;
    private volatile long serial;
    private volatile long oldestReadable;
    private long nextId;
    private int nextToReuse;

    Extents(long firstIdBase, LongSupplier oldestSnapshot) {
        this.firstIdBase = firstIdBase;
        this.nextId = firstIdBase;
        this.oldestSnapshot = oldestSnapshot;
    }

    @Nullable
    Lease ownerOf(int ordinal) {
        @Nullable Lease[] all = owners;
        int extent = ordinal >>> Ordinals.EXTENT_BITS;
        return extent < all.length ? all[extent] : null;
    }

    long idOf(int ordinal) {
        Lease lease = ownerOf(ordinal);
        return (lease == null ? firstIdBase : lease.idOffset()) + ordinal;
    }

    /** -1 if no ordinal stands for the id. */
    int ordinalOf(long id) {
        long offset = firstIdBase;
        if (serial > 0) {
            Map.Entry<Long, Long> lease = offsetsByFirstId.floorEntry(id);
            offset = lease == null ? offset : lease.getValue();
        }
        return id >= offset && id - offset <= Integer.MAX_VALUE && idOf((int) (id - offset)) == id
                ? (int) (id - offset)
                : -1;
    }

    int count() {
        return count;
    }

    long serial() {
        return serial;
    }

    /** A snapshot from before this may hold vertices whose extents another process has since leased again. */
    long oldestReadable() {
        return oldestReadable;
    }

    synchronized long nextId() {
        return nextId;
    }

    /** Oldest first. */
    List<Range> ranges(Label label) {
        List<Range> known = rangesByLabel.get(label);
        return known != null ? known : listRanges(label);
    }

    private synchronized List<Range> listRanges(Label label) {
        List<Range> ranges = new ArrayList<>();
        for (Lease lease : leasesOf(label)) {
            Range range = lease.ordinals();
            boolean adjoins = !ranges.isEmpty() && ranges.get(ranges.size() - 1).to() == range.from();
            ranges.add(adjoins ? new Range(ranges.remove(ranges.size() - 1).from(), range.to()) : range);
        }
        rangesByLabel.put(label, ranges);
        return ranges;
    }

    private NavigableSet<Lease> leasesOf(Label label) {
        return byLabel.computeIfAbsent(label, any -> new TreeSet<>(OLDEST_FIRST));
    }

    /** Those that labels own, in the order of their extents. */
    synchronized List<Lease> leases() {
        return rows.values().stream().filter(lease -> lease.label() != null).toList();
    }

    /** Takes in the freed extents that no snapshot reads any more, and counts all that may be leased again. */
    synchronized int countReusable() {
        while (!stillRead.isEmpty() && stillRead.getFirst().number() <= oldestSnapshot.getAsLong()) {
            Lease freed = stillRead.removeFirst().lease();
            unlist(freed);
            for (int extent = freed.first(); extent < freed.end(); extent++) {
                if (Objects.requireNonNull(owners[extent]).serial() == freed.serial()) {
                    reusable.set(extent);
                }
            }
        }
        return reusable.cardinality();
    }

    synchronized boolean awaitsReaders() {
        return !stillRead.isEmpty();
    }

    /** The lease of up to so many extents that were freed: round and round, so that each rests as long as it can. */
    synchronized Lease reuse(Label label, int wanted) {
        int first = reusable.nextSetBit(nextToReuse < reusable.length() ? nextToReuse : 0);
        nextToReuse = Math.min(first + wanted, reusable.nextClearBit(first));
        return lease(label, first, nextToReuse);
    }

    synchronized Lease lease(Label label, int first, int end) {
        return new Lease(
                first, end, label, nextId - ((long) first << Ordinals.EXTENT_BITS), serial == 0 ? 0 : serial + 1);
    }

    synchronized List<CatalogRow> rowsToLease(Lease lease) {
        NavigableMap<Integer, Lease> after = around(lease.first(), lease.end());
        Map<Integer, Lease> before = new HashMap<>(after);
        overlay(after, lease);
        return difference(
                before, after, lease.firstId() + ((long) (lease.end() - lease.first()) << Ordinals.EXTENT_BITS));
    }

    synchronized List<CatalogRow> rowsToFree(BitSet dead) {
        NavigableMap<Integer, Lease> after = new TreeMap<>(rows);
        BitSet free = (BitSet) dead.clone();
        rows.values().stream().filter(run -> run.label() == null).forEach(run -> free.set(run.first(), run.end()));
        for (int extent = dead.nextSetBit(0); extent >= 0; extent = dead.nextSetBit(free.nextClearBit(extent))) {
            overlay(
                    after,
                    new Lease(free.previousClearBit(extent) + 1, free.nextClearBit(extent), null, 0, serial + 1));
        }
        return difference(rows, after, nextId);
    }

    /** A copy of the rows that overlap some extents. */
    private NavigableMap<Integer, Lease> around(int first, int end) {
        NavigableMap<Integer, Lease> found =
                new TreeMap<>(rows.subMap(Objects.requireNonNullElse(rows.floorKey(first), first), end));
        found.values().removeIf(run -> run.end() <= first);
        return found;
    }

    private static void overlay(NavigableMap<Integer, Lease> runs, Lease top) {
        int from = Objects.requireNonNullElse(runs.floorKey(top.first()), top.first());
        for (Lease below : List.copyOf(runs.subMap(from, top.end()).values())) {
            if (below.end() > top.first()) {
                runs.remove(below.first());
                remainders(below, top).forEach(part -> runs.put(part.first(), part));
            }
        }
        runs.put(top.first(), top);
    }

    private static List<Lease> remainders(Lease below, Lease top) {
        return Stream.of(below.cut(top.end(), below.end()), below.cut(below.first(), top.first()))
                .filter(part -> part.first() < part.end())
                .toList();
    }

    private static List<CatalogRow> difference(Map<Integer, Lease> before, Map<Integer, Lease> after, long nextId) {
        List<CatalogRow> changes = new ArrayList<>();
        before.keySet().stream()
                .filter(first -> !after.containsKey(first))
                .forEach(first -> changes.add(new CatalogRow(CatalogRow.EXTENTS, first, 0, Map.of())));
        for (Lease run : after.values()) {
            if (!run.equals(before.get(run.first()))) {
                Map<String, Object> fields = new HashMap<>(
                        Map.of("label", run.label() == null ? 0 : run.label().id(), "count", run.end() - run.first()));
                if (run.serial() > 0) {
                    fields.putAll(Map.of("serial", run.serial(), "idOffset", run.idOffset(), "nextId", nextId));
                }
                changes.add(new CatalogRow(CatalogRow.EXTENTS, run.first(), 0, fields));
            }
        }
        return changes;
    }

    /** @param label null for a row of free extents */
    synchronized void apply(CatalogRow row, @Nullable Label label, long number) {
        Lease run = new Lease(
                row.id(),
                row.id() + row.get("count", Integer.class),
                label,
                (Long) row.fields().getOrDefault("idOffset", firstIdBase),
                (Long) row.fields().getOrDefault("serial", 0L));
        NavigableMap<Integer, Lease> below = around(run.first(), run.end());
        if (!below.isEmpty() && below.firstEntry().getValue().serial() >= run.serial()) {
            return;
        }
        below.values().stream().filter(old -> old.label() != null).forEach(old -> takeFrom(old, run, number));
        overlay(rows, run);
        if (label == null) {
            reusable.set(Math.min(Math.max(count, run.first()), run.end()), run.end());
        } else {
            give(run);
        }
        count = Math.max(count, run.end());
        if (run.serial() > 0) {
            advance(row);
        } else if (serial == 0) {
            nextId = firstIdBase + ((long) count << Ordinals.EXTENT_BITS);
        }
    }

    /** Takes the serial and the next id from a row, if it is the newest. */
    synchronized void advance(CatalogRow row) {
        if (row.get("serial", Long.class) > serial) {
            nextId = row.get("nextId", Long.class);
            serial = row.get("serial", Long.class);
        }
    }

    private void takeFrom(Lease old, Lease run, long number) {
        Lease freed = old.cut(Math.max(old.first(), run.first()), Math.min(old.end(), run.end()));
        // One of the parts starts where the whole did, and takes its place.
        remainders(old, run).forEach(this::list);
        list(freed);
        stillRead.add(new Freed(freed, number));
    }

    private void give(Lease lease) {
        for (Freed freed : stillRead) {
            if (freed.lease().first() < lease.end()
                    && lease.first() < freed.lease().end()) {
                oldestReadable = Math.max(oldestReadable, freed.number());
            }
        }
        @Nullable
        Lease[] all =
                lease.end() > owners.length ? Arrays.copyOf(owners, Math.max(lease.end(), owners.length * 2)) : owners;
        Arrays.fill(all, lease.first(), lease.end(), lease);
        owners = all;
        reusable.clear(lease.first(), lease.end());
        list(lease);
    }

    private void list(Lease lease) {
        Label label = Objects.requireNonNull(lease.label());
        leasesOf(label).remove(lease);
        leasesOf(label).add(lease);
        offsetsByFirstId.put(lease.firstId(), lease.idOffset());
        rangesByLabel.remove(label);
    }

    private void unlist(Lease lease) {
        Label label = Objects.requireNonNull(lease.label());
        leasesOf(label).remove(lease);
        offsetsByFirstId.remove(lease.firstId());
        rangesByLabel.remove(label);
    }
}
