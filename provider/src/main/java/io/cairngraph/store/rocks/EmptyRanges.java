package io.cairngraph.store.rocks;

import io.cairngraph.codec.Keys;
import io.cairngraph.store.ChangeLog;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Store;
import io.cairngraph.store.Writes;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers ranges of keys that hold nothing but what was deleted. RocksDB steps over each deleted key until a
 * compaction has dropped it, so without this the head of a queue would cost all that ever passed through. A range is
 * known from a commit on, and shrinks when a later one writes into it. Lookups take no lock.
 */
final class EmptyRanges {
    private static final int MAX_RANGES = 64;

    /** Each range costs every commit a little, and after so many a compaction has probably made it needless. */
    private static final int COMMITS_KEPT = 1 << 16;

    private static final int MAX_VERSIONS = 4;

    /** @param older a part of the range that is known for earlier snapshots */
    private record Empty(
            KeyRange keys, long since, @Nullable Empty older) {
        @Nullable
        Empty within(KeyRange bounds, int versions) {
            KeyRange both = new KeyRange(max(keys.from(), bounds.from()), min(keys.to(), bounds.to()));
            return versions == 0 || both.isEmpty()
                    ? null
                    : new Empty(both, since, older == null ? null : older.within(bounds, versions - 1));
        }
    }

    private final ChangeLog log;

    /** By their starts. They do not overlap. */
    private final NavigableMap<byte[], Empty> ranges = new ConcurrentSkipListMap<>(Arrays::compareUnsigned);

    private long applied;

    EmptyRanges(ChangeLog log, long number) {
        this.log = log;
        this.applied = number;
    }

    /** A range without what is known to be empty, in a snapshot, at the end from which a scan starts. */
    KeyRange trim(KeyRange range, boolean backward, long snapshot) {
        Map.Entry<byte[], Empty> near = backward ? ranges.lowerEntry(range.to()) : ranges.floorEntry(range.from());
        Empty empty = near == null ? null : near.getValue();
        while (empty != null && empty.since() > snapshot) {
            empty = empty.older();
        }
        if (empty == null) {
            return range;
        }
        KeyRange keys = empty.keys();
        if (backward) {
            return isBelow(keys.to(), range.to()) ? range : new KeyRange(range.from(), min(keys.from(), range.to()));
        }
        return isBelow(range.from(), keys.from()) ? range : new KeyRange(max(keys.to(), range.from()), range.to());
    }

    /** Takes what a scan of a snapshot found. */
    synchronized void add(KeyRange found, long snapshot) {
        List<Store.Change> missed = isOfElements(found) && !found.isEmpty() ? log.between(snapshot, applied) : null;
        if (missed == null) {
            return;
        }
        List<Empty> parts = List.of(new Empty(found, snapshot, null));
        for (Store.Change change : missed) {
            parts = parts.stream()
                    .flatMap(part -> Objects.requireNonNullElse(cut(part, change.writes()), List.of(part)).stream())
                    .limit(MAX_VERSIONS)
                    .toList();
        }
        parts.forEach(part -> join(part.keys(), snapshot));
    }

    private void join(KeyRange found, long snapshot) {
        List<Empty> overlapping = overlapping(found);
        if (overlapping.stream().anyMatch(known -> known.since() > snapshot)) {
            return;
        }
        KeyRange whole = found;
        for (Empty known : overlapping) {
            whole = new KeyRange(
                    min(whole.from(), known.keys().from()),
                    max(whole.to(), known.keys().to()));
            ranges.remove(known.keys().from());
        }
        put(new Empty(
                whole,
                snapshot,
                overlapping.isEmpty() ? null : overlapping.get(0).within(whole, MAX_VERSIONS)));
    }

    private List<Empty> overlapping(KeyRange range) {
        byte[] from = Objects.requireNonNullElse(ranges.floorKey(range.from()), range.from());
        return ranges.subMap(from, range.to()).values().stream()
                .filter(known -> isBelow(range.from(), known.keys().to()))
                .toList();
    }

    /** Counters and the feed are written beside a commit's writes, so nothing would tell of them. */
    private static boolean isOfElements(KeyRange range) {
        int type = range.from().length == 0 ? 0 : Keys.type(range.from());
        return type != 0
                && type != Keys.SYSTEM
                && type < Keys.CATALOG
                && !isBelow(Keys.typePrefix(type + 1), range.to());
    }

    /** Before any snapshot has the commit, and after the log has. Null writes are unknown ones. */
    synchronized void apply(long number, @Nullable Writes writes) {
        applied = number;
        if (writes == null) {
            ranges.clear();
        } else if (!ranges.isEmpty()) {
            for (Empty known : List.copyOf(ranges.values())) {
                List<Empty> left = number - known.since() > COMMITS_KEPT ? List.of() : cut(known, writes);
                if (left != null) {
                    ranges.remove(known.keys().from());
                    left.forEach(this::put);
                }
            }
        }
    }

    /** What is left of a range on both sides of the keys that are put into it; null if there are none. */
    private static @Nullable List<Empty> cut(Empty known, Writes writes) {
        KeyRange keys = known.keys();
        int first = writes.find(keys.from());
        int last = writes.find(keys.to()) - 1;
        while (first <= last && writes.kind(first) == Writes.Kind.DELETE) {
            first++;
        }
        if (first > last) {
            return null;
        }
        return Stream.of(new KeyRange(keys.from(), writes.key(first)), keys.after(writes.key(last)))
                .map(side -> known.within(side, MAX_VERSIONS))
                .filter(Objects::nonNull)
                .toList();
    }

    private void put(Empty empty) {
        ranges.put(empty.keys().from(), empty);
        if (ranges.size() > MAX_RANGES) {
            ranges.remove(Collections.min(ranges.values(), Comparator.comparingLong(Empty::since))
                    .keys()
                    .from());
        }
    }

    private static boolean isBelow(byte[] first, byte[] second) {
        return Arrays.compareUnsigned(first, second) < 0;
    }

    private static byte[] min(byte[] first, byte[] second) {
        return isBelow(first, second) ? first : second;
    }

    private static byte[] max(byte[] first, byte[] second) {
        return isBelow(first, second) ? second : first;
    }
}
