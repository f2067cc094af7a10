package io.cairngraph.engine.record;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.engine.record.Occurrences.Entry;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A vertex's occurrences, read when they are first needed, and the snapshot from which its large values are read. */
final class OutOfRow {
    static final OutOfRow NONE = new OutOfRow(Occurrences.NONE);

    /** Those of a cached row, which belongs to no snapshot. */
    static final OutOfRow UNBOUND = new OutOfRow(
            () -> {
                throw new IllegalStateException("The record is bound to no snapshot");
            },
            null);

    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final Supplier<Occurrences> reader;
    private final @Nullable Function<Entry, Occurrence> largeValues;
    private volatile @Nullable Occurrences known;

    OutOfRow(Occurrences occurrences) {
        this(() -> occurrences, null);
        this.known = occurrences;
    }

    private OutOfRow(Supplier<Occurrences> reader, @Nullable Function<Entry, Occurrence> largeValues) {
        this.reader = reader;
        this.largeValues = largeValues;
    }

    static OutOfRow in(Snapshot snapshot, Keys keys, int vertex, Supplier<Occurrences> reader) {
        return new OutOfRow(reader, entry -> {
            byte[] key = keys.occurrence(vertex, entry.sequence(), entry.keyId());
            return Occurrence.decode(key, Objects.requireNonNull(snapshot.get(key)));
        });
    }

    OutOfRow changedTo(Occurrences occurrences) {
        OutOfRow changed = new OutOfRow(() -> occurrences, largeValues);
        changed.known = occurrences;
        return changed;
    }

    /** Asking reads nothing: a row says that it has occurrences only if it has. */
    boolean isEmpty() {
        Occurrences occurrences = known;
        return occurrences != null && occurrences.isEmpty();
    }

    /** What has been read so far. */
    long weight() {
        Occurrences occurrences = known;
        return occurrences == null ? 0 : occurrences.weight();
    }

    /** The same object every time, so that two versions of a vertex share what neither has changed. */
    Occurrences get() {
        Occurrences occurrences = known;
        return occurrences != null ? occurrences : read();
    }

    private synchronized Occurrences read() {
        Occurrences occurrences = known;
        if (occurrences == null) {
            occurrences = reader.get();
            known = occurrences;
        }
        return occurrences;
    }

    Occurrence valueOf(Entry entry) {
        return entry.held() != null
                ? entry.held()
                : Objects.requireNonNull(largeValues).apply(entry);
    }

    List<Occurrence> valuesOf(List<Entry> entries) {
        List<Occurrence> values = new ArrayList<>(entries.size());
        long read = 0;
        for (Entry entry : entries) {
            Occurrence value = valueOf(entry);
            read += entry.held() == null ? Entry.of(value).weight() : 0;
            checkFits(read);
            values.add(value);
        }
        return values;
    }

    static void checkFits(long bytes) {
        if (bytes > MOST_BYTES) {
            throw new QueryTooLargeException(
                    MOST_BYTES, "the values of one vertex. Ask for fewer keys, or give the JVM a larger heap.");
        }
    }
}
