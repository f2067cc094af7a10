package io.cairngraph.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Hands out vertex ordinals. They come in extents that each belong to one label, so a vertex's label is known from its
 * ordinal, a label's vertices are a few key ranges, and a cached block holds rows of one shape.
 */
public final class Ordinals {
    public static final int EXTENT_BITS = 7;
    public static final int EXTENT_SIZE = 1 << EXTENT_BITS;

    private static final int MAX_EXTENTS = Integer.MAX_VALUE >> EXTENT_BITS;
    private static final int LARGEST_LEASE = 512;

    /** The ordinals from one, inclusive, up to another, exclusive. */
    public record Range(int from, int to) {}

    private final Journal journal;
    private final Map<Integer, List<Range>> leased = new ConcurrentHashMap<>();
    /** The ends of leases that were given back at a clean close, by label id. */
    private final Map<Integer, Range> givenBack = new ConcurrentHashMap<>();
    /** What this process may still hand out, by label id. */
    private final Map<Integer, Range> held = new ConcurrentHashMap<>();

    /** By label id, the ordinal below which no process may go on using its lease. */
    private final Map<Integer, Integer> revokedBelow = new ConcurrentHashMap<>();

    private volatile @Nullable Label[] owners = new Label[64];
    private volatile int extentCount;

    Ordinals(Journal journal) {
        this.journal = journal;
    }

    /** Null if the ordinal was never leased. */
    public @Nullable Label labelOf(int ordinal) {
        @Nullable Label[] labels = owners;
        int extent = ordinal >>> EXTENT_BITS;
        return extent < labels.length ? labels[extent] : null;
    }

    /** Above every ordinal handed out so far. */
    public int limit() {
        return extentCount << EXTENT_BITS;
    }

    public int next(Label label) {
        return reserve(label, 1).from();
    }

    /** At least one ordinal and at most {@code wanted}, consecutive. */
    public synchronized Range reserve(Label label, int wanted) {
        Range free = held.get(label.id());
        if (free == null || free.from() == free.to() || isRevoked(label, free)) {
            free = lease(label, wanted);
        }
        int end = (int) Math.min(free.to(), (long) free.from() + wanted);
        held.put(label.id(), new Range(end, free.to()));
        return new Range(free.from(), end);
    }

    private boolean isRevoked(Label label, Range lease) {
        return lease.from() < revokedBelow.getOrDefault(label.id(), 0);
    }

    /** Ends every process's lease, so that vertices added from now on lie outside the ranges that it returns. */
    public List<Range> revokeLeases(Label label) {
        int limit = journal.append(() ->
                        List.of(new CatalogRow(CatalogRow.REVOKED_ORDINALS, label.id(), 0, Map.of("below", limit()))))
                .get(0)
                .get("below", Integer.class);
        return ranges(label).stream()
                .filter(range -> range.from() < limit)
                .map(range -> new Range(range.from(), Math.min(range.to(), limit)))
                .toList();
    }

    private Range lease(Label label, int wanted) {
        Range[] result = new Range[1];
        journal.append(() -> {
            Range unused = givenBack.get(label.id());
            if (unused != null && !isRevoked(label, unused)) {
                result[0] = unused;
                return List.of(new CatalogRow(CatalogRow.UNUSED_ORDINALS, label.id(), 0, Map.of()));
            }
            // Growing by an eighth keeps leases few, and what a crash wastes small.
            long owned = ranges(label).stream()
                            .mapToLong(range -> range.to() - range.from())
                            .sum()
                    >> EXTENT_BITS;
            int count =
                    (int) Math.max(Math.min(LARGEST_LEASE, owned / 8), (wanted + (EXTENT_SIZE - 1L)) >> EXTENT_BITS);
            int first = extentCount;
            if (count > MAX_EXTENTS - first) {
                throw new IllegalStateException(
                        "This space has used up its 2^31 vertex ordinals, which are never reused."
                                + " Export it and load it into a new one.");
            }
            result[0] = new Range(first << EXTENT_BITS, (first + count) << EXTENT_BITS);
            return List.of(new CatalogRow(CatalogRow.EXTENTS, first, 0, Map.of("label", label.id(), "count", count)));
        });
        return result[0];
    }

    /** Ascending ranges that hold every ordinal of the label handed out so far, and none that this process has yet to. */
    public List<Range> ranges(Label label) {
        Range unused = held.getOrDefault(label.id(), givenBack.get(label.id()));
        List<Range> ranges = new ArrayList<>();
        for (Range range : leased.getOrDefault(label.id(), List.of())) {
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

    void applyExtents(CatalogRow row, Label label) {
        int first = row.id();
        int end = first + row.get("count", Integer.class);
        if (first < extentCount) {
            return;
        }
        @Nullable
        Label[] labels = end > owners.length ? Arrays.copyOf(owners, Math.max(end, owners.length * 2)) : owners;
        Arrays.fill(labels, first, end, label);
        owners = labels;
        extentCount = end;
        List<Range> ranges = new ArrayList<>(leased.getOrDefault(label.id(), List.of()));
        int from = first << EXTENT_BITS;
        if (!ranges.isEmpty() && ranges.get(ranges.size() - 1).to() == from) {
            from = ranges.remove(ranges.size() - 1).from();
        }
        ranges.add(new Range(from, end << EXTENT_BITS));
        leased.put(label.id(), List.copyOf(ranges));
    }

    void applyRevoked(CatalogRow row) {
        revokedBelow.merge(row.id(), row.get("below", Integer.class), Math::max);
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
