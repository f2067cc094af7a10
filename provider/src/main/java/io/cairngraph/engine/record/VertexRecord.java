package io.cairngraph.engine.record;

import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.ValueType;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.record.Occurrences.Entry;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One version of a vertex. Immutable. A key's values are either all in the row or all among the occurrences, which are
 * read from the record's snapshot only when one of their keys is asked for. So it must not outlive its transaction.
 */
public final class VertexRecord {
    private final int ordinal;
    private final Label label;
    private final byte[] row;
    final OutOfRow outOfRow;

    public VertexRecord(int ordinal, Label label, byte[] row, Occurrences occurrences) {
        this(ordinal, label, row, occurrences.isEmpty() ? OutOfRow.NONE : new OutOfRow(occurrences));
    }

    VertexRecord(int ordinal, Label label, byte[] row, OutOfRow outOfRow) {
        this.ordinal = ordinal;
        this.label = label;
        this.row = row;
        this.outOfRow = outOfRow;
    }

    /** A stored row, for the cache. If it {@link #hasOccurrences}, a reader must {@link #bind} it to its snapshot. */
    public static VertexRecord ofRow(int ordinal, Label label, byte[] row) {
        return new VertexRecord(
                ordinal,
                label,
                row,
                label.rows().read(row, Reserved.OCCURRENCES) == null ? OutOfRow.NONE : OutOfRow.UNBOUND);
    }

    /** The vertex with this row, whose occurrences are read past the cache. */
    public static VertexRecord read(Snapshot snapshot, Keys keys, int ordinal, Label label, byte[] row) {
        VertexRecord record = ofRow(ordinal, label, row);
        return record.hasOccurrences()
                ? record.bind(snapshot, keys, () -> Occurrences.read(snapshot, keys, ordinal))
                : record;
    }

    public VertexRecord bind(Snapshot snapshot, Keys keys, Supplier<Occurrences> reader) {
        return new VertexRecord(ordinal, label, row, OutOfRow.in(snapshot, keys, ordinal, reader));
    }

    public int ordinal() {
        return ordinal;
    }

    public Label label() {
        return label;
    }

    public byte[] row() {
        return row;
    }

    public boolean hasOccurrences() {
        return !outOfRow.isEmpty();
    }

    /** False if the key is sure to have no values outside the row. Asking reads nothing. */
    public boolean mayHaveOccurrences(int keyId) {
        return hasOccurrences() && label.mayRepeat(keyId) && !isDropped(keyId);
    }

    /** The occurrences of a dropped key stay in the store until the vertex is next written. */
    private boolean isDropped(int keyId) {
        return label.rows().isDropped(row, keyId);
    }

    /** All values outside the row, as {@link #properties(int)}. */
    public List<Occurrence> occurrences() {
        if (!hasOccurrences()) {
            return List.of();
        }
        List<Entry> entries = outOfRow.get().all();
        entries.removeIf(entry -> isDropped(entry.keyId()));
        return outOfRow.valuesOf(entries);
    }

    public @Nullable Object suppliedId() {
        return label.rows().read(row, Reserved.ID);
    }

    public Object id(Ids ids) {
        Object supplied = suppliedId();
        return supplied != null ? supplied : (Object) ids.ofVertex(ordinal);
    }

    public @Nullable Object inRow(int keyId) {
        return label.rows().read(row, keyId);
    }

    public boolean has(int keyId) {
        return inRow(keyId) != null
                || (mayHaveOccurrences(keyId) && outOfRow.get().hasKey(keyId));
    }

    /** Whether a key has a value of a type outside the row. */
    public boolean hasOccurrence(int keyId, ValueType type) {
        return hasOccurrences() && !isDropped(keyId) && outOfRow.get().hasType(keyId, type);
    }

    /** Null, the one value, or {@link MultiValue}. The caller may keep and change what it gets. */
    public @Nullable Object value(int keyId) {
        Object inRow = inRow(keyId);
        if (inRow != null || !mayHaveOccurrences(keyId)) {
            return inRow;
        }
        List<Object> values = new ArrayList<>();
        outOfRow.valuesOf(outOfRow.get().ofKey(keyId)).forEach(each -> values.add(Values.copy(each.value())));
        return values.size() > 1 ? new MultiValue(values) : values.isEmpty() ? null : values.get(0);
    }

    /** The values of a key, oldest first. They may be shared: copy one before handing it to a user. */
    public List<Occurrence> properties(int keyId) {
        Object inRow = inRow(keyId);
        if (inRow != null) {
            return List.of(Occurrence.inRow(keyId, inRow));
        }
        return mayHaveOccurrences(keyId) ? outOfRow.valuesOf(outOfRow.get().ofKey(keyId)) : List.of();
    }

    /** The values of all of the user's keys, as {@link #properties(int)}. */
    public List<Occurrence> properties() {
        List<Occurrence> all = rowProperties();
        all.addAll(occurrences());
        return all;
    }

    private List<Occurrence> rowProperties() {
        List<Occurrence> all = new ArrayList<>(label.rows().size());
        label.rows().forEachValue(row, (keyId, value) -> addUnlessReserved(all, keyId, value));
        return all;
    }

    /** The present state of a value that was read earlier; null if it has been removed or replaced. */
    public @Nullable Occurrence current(Occurrence earlier) {
        int keyId = earlier.keyId();
        Object inRow = earlier.sequence() == 0 ? inRow(keyId) : null;
        Entry entry =
                inRow == null && mayHaveOccurrences(keyId) ? outOfRow.get().find(keyId, earlier.sequence()) : null;
        Occurrence found =
                inRow != null ? Occurrence.inRow(keyId, inRow) : entry == null ? null : outOfRow.valueOf(entry);
        // Sequence 0 passes to whichever value replaces this one, so only the value tells them apart.
        boolean same = found != null
                && (earlier.sequence() != 0
                        || Arrays.equals(Values.encode(found.value()), Values.encode(earlier.value())));
        return same ? found : null;
    }

    /** Reports each occurrence that was added, removed or replaced from one version to the next. It costs only those. */
    @SuppressWarnings("ReferenceEquality")
    public static void forEachChange(
            @Nullable VertexRecord before,
            @Nullable VertexRecord after,
            BiConsumer<@Nullable Entry, @Nullable Entry> action) {
        OutOfRow old = before == null ? OutOfRow.NONE : before.outOfRow;
        OutOfRow now = after == null ? OutOfRow.NONE : after.outOfRow;
        if (old != now) {
            old.get().forEachDifference(now.get(), action);
        }
    }

    public Occurrence valueOf(Entry entry) {
        return outOfRow.valueOf(entry);
    }

    /** Whether a key has the very values that it had in an earlier version. */
    public boolean keeps(int keyId, VertexRecord before) {
        boolean[] same = {Objects.deepEquals(inRow(keyId), before.inRow(keyId))};
        forEachChange(
                before,
                this,
                (old, now) -> same[0] &=
                        Objects.requireNonNull(now != null ? now : old).keyId() != keyId);
        return same[0];
    }

    /** The values outside the row that a key has gained or lost since an earlier version. */
    List<Object> changedValues(int keyId, VertexRecord before) {
        List<Object> values = new ArrayList<>();
        forEachChange(before, this, (old, now) -> {
            if (old != null && old.keyId() == keyId) {
                values.add(before.valueOf(old).value());
            }
            if (now != null && now.keyId() == keyId) {
                values.add(valueOf(now).value());
            }
        });
        return values;
    }

    /** At least those of a key's values outside the row that an index takes to be equal to one of some. */
    List<Occurrence> occurrencesLike(int keyId, List<Object> values) {
        return mayHaveOccurrences(keyId) ? outOfRow.valuesOf(outOfRow.get().like(keyId, values)) : List.of();
    }

    /**
     * Enough of the values to tell whether this version breaks a rule that an earlier one kept: the row, and of a key with
     * new occurrences those, their equals and the first two.
     */
    public List<Occurrence> propertiesToCheck(VertexRecord before) {
        Map<Integer, List<Object>> added = new HashMap<>();
        forEachChange(before, this, (old, now) -> {
            if (now != null) {
                added.computeIfAbsent(now.keyId(), keyId -> new ArrayList<>())
                        .add(valueOf(now).value());
            }
        });
        List<Occurrence> all = rowProperties();
        added.forEach((keyId, values) -> {
            Map<Long, Entry> entries = new TreeMap<>();
            outOfRow.get().first(2, keyId, entry -> true).forEach(entry -> entries.put(entry.sequence(), entry));
            outOfRow.get().like(keyId, values).forEach(entry -> entries.put(entry.sequence(), entry));
            all.addAll(outOfRow.valuesOf(List.copyOf(entries.values())));
        });
        return all;
    }

    /** A rough size in the heap, with the occurrences only if they have been read. */
    public long weight() {
        return 48L + row.length + outOfRow.weight();
    }

    static void addUnlessReserved(List<Occurrence> properties, int keyId, Object value) {
        if (keyId >= Reserved.FIRST_USER_KEY) {
            properties.add(Occurrence.inRow(keyId, value));
        }
    }

    public static long weigh(Object value) {
        if (value instanceof String text) {
            return 48L + text.length();
        }
        if (value instanceof byte[] bytes) {
            return 16L + bytes.length;
        }
        return ValueType.of(value).isImmutable() ? 32 : 4L * Values.encode(value).length;
    }
}
