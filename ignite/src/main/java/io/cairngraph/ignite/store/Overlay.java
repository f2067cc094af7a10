package io.cairngraph.ignite.store;

import io.cairngraph.ignite.tree.Edit;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** The commits since one tree, with every version of each key. One thread adds to it while any number read. */
final class Overlay {
    private static final int BYTES_PER_VERSION = 96;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Version(
            long number, byte @Nullable [] value, @Nullable Version previous) {}

    private record Deletion(long number, KeyRange range) {}

    /** The writes take effect in their order, after the deletions. */
    private record Applied(long number, List<KeyRange> deleted, List<Writes> writes) {}

    private final NavigableMap<byte[], Version> versions = new ConcurrentSkipListMap<>(Arrays::compareUnsigned);
    private final List<Deletion> deletions = new CopyOnWriteArrayList<>();
    private final List<Applied> applied = new ArrayList<>();
    private volatile long bytes;

    void add(long number, List<KeyRange> deleted, List<Writes> writes) {
        applied.add(new Applied(number, deleted, writes));
        deleted.forEach(range -> deletions.add(new Deletion(number, range)));
        long total = bytes;
        for (Writes each : writes) {
            for (int i = 0; i < each.size(); i++) {
                Edit edit = Edit.of(each, i);
                versions.compute(edit.key(), (key, previous) -> new Version(number, edit.value(), previous));
            }
            total += each.bytes() + (long) BYTES_PER_VERSION * each.size();
        }
        bytes = total;
    }

    /** A new overlay, for a tree that holds the commits up to a number. */
    Overlay after(long number) {
        Overlay rest = new Overlay();
        for (Applied commit : applied) {
            if (commit.number() > number) {
                rest.add(commit.number(), commit.deleted(), commit.writes());
            }
        }
        return rest;
    }

    long bytes() {
        return bytes;
    }

    /** Null if the tree's word counts. */
    @Nullable
    Edit get(byte[] key, long snapshot) {
        Edit edit = visible(key, versions.get(key), snapshot);
        return edit == null && deletes(key, 0, snapshot) ? new Edit(key, null) : edit;
    }

    private @Nullable Edit visible(byte[] key, @Nullable Version newest, long snapshot) {
        Version version = newest;
        while (version != null && version.number() > snapshot) {
            version = version.previous();
        }
        return version == null
                ? null
                : new Edit(key, deletes(key, version.number(), snapshot) ? null : version.value());
    }

    private boolean deletes(byte[] key, long after, long upTo) {
        for (Deletion deletion : deletions) {
            if (deletion.number() > after
                    && deletion.number() <= upTo
                    && deletion.range().contains(key)) {
                return true;
            }
        }
        return false;
    }

    /** What is gone from the tree, before the {@link #edits} apply. */
    List<KeyRange> deleted(long snapshot) {
        return deletions.isEmpty()
                ? List.of()
                : deletions.stream()
                        .filter(deletion -> deletion.number() <= snapshot)
                        .map(Deletion::range)
                        .toList();
    }

    /** The arrays are not to be changed. */
    Iterator<Edit> edits(KeyRange range, boolean ascending, long snapshot) {
        if (range.isEmpty()) {
            return Collections.emptyIterator();
        }
        NavigableMap<byte[], Version> within = versions.subMap(range.from(), true, range.to(), false);
        return IteratorUtils.filter(
                IteratorUtils.map(
                        (ascending ? within : within.descendingMap()).entrySet().iterator(),
                        entry -> visible(entry.getKey(), entry.getValue(), snapshot)),
                Objects::nonNull);
    }
}
