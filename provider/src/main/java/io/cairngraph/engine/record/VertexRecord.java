package io.cairngraph.engine.record;

import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.catalog.RowFormat;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.ValueType;
import io.cairngraph.codec.Values;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a vertex. Immutable. A key's values are either all in the row or all among the occurrences. */
public final class VertexRecord {
    private final int ordinal;
    private final Label label;
    private final byte[] row;
    private final Occurrences occurrences;

    public VertexRecord(int ordinal, Label label, byte[] row, Occurrences occurrences) {
        this.ordinal = ordinal;
        this.label = label;
        this.row = row;
        this.occurrences = occurrences;
    }

    /** The vertex with this row, with its occurrences if the row says that it has any. */
    public static VertexRecord read(Snapshot snapshot, Keys keys, int ordinal, Label label, byte[] row) {
        if (label.rows().read(row, Reserved.OCCURRENCES) == null) {
            return new VertexRecord(ordinal, label, row, Occurrences.NONE);
        }
        List<Occurrence> found = new ArrayList<>();
        snapshot.scan(
                KeyRange.withPrefix(keys.vertexPrefix(Keys.OCCURRENCE, ordinal)),
                entry -> found.add(Occurrence.decode(entry.key(), entry.value())));
        return new VertexRecord(ordinal, label, row, Occurrences.of(found));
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

    public Occurrences occurrences() {
        RowFormat rows = label.rows();
        return occurrences.isEmpty() || !rows.predatesADrop(row)
                ? occurrences
                : occurrences.without(each -> rows.isDropped(row, each.keyId()));
    }

    /** With those of dropped keys, which stay in the store until the vertex is next written. */
    public Occurrences storedOccurrences() {
        return occurrences;
    }

    public @Nullable Object suppliedId() {
        return label.rows().read(row, Reserved.ID);
    }

    public Object id(Ids ids) {
        Object supplied = suppliedId();
        return supplied != null ? supplied : (Object) ids.ofVertex(ordinal);
    }

    /** Null, the one value, or {@link MultiValue}. The caller may keep and change what it gets. */
    public @Nullable Object value(int keyId) {
        Object inRow = label.rows().read(row, keyId);
        if (inRow != null || occurrences.isEmpty()) {
            return inRow;
        }
        List<Object> values = new ArrayList<>();
        for (Occurrence occurrence : occurrences()) {
            if (occurrence.keyId() == keyId) {
                values.add(Values.copy(occurrence.value()));
            }
        }
        return values.size() > 1 ? new MultiValue(values) : values.isEmpty() ? null : values.get(0);
    }

    /** The values of a key, oldest first. They may be shared: copy one before handing it to a user. */
    public List<Occurrence> properties(int keyId) {
        Object inRow = label.rows().read(row, keyId);
        if (inRow != null) {
            return List.of(Occurrence.inRow(keyId, inRow));
        }
        return occurrences.isEmpty()
                ? List.of()
                : occurrences().stream().filter(each -> each.keyId() == keyId).toList();
    }

    /** The values of all of the user's keys, as {@link #properties(int)}. */
    public List<Occurrence> properties() {
        List<Occurrence> all = new ArrayList<>(label.rows().size() + occurrences.size());
        label.rows().forEachValue(row, (keyId, value) -> addUnlessReserved(all, keyId, value));
        all.addAll(occurrences());
        return all;
    }

    static void addUnlessReserved(List<Occurrence> properties, int keyId, Object value) {
        if (keyId >= Reserved.FIRST_USER_KEY) {
            properties.add(Occurrence.inRow(keyId, value));
        }
    }

    /** The present state of a value that was read earlier; null if it has been removed or replaced. */
    public @Nullable Occurrence current(Occurrence earlier) {
        Object inRow = earlier.sequence() == 0 ? label.rows().read(row, earlier.keyId()) : null;
        Occurrence found = inRow != null
                ? Occurrence.inRow(earlier.keyId(), inRow)
                : occurrences().find(earlier);
        // Sequence 0 passes to whichever value replaces this one, so only the value tells them apart.
        boolean same = found != null
                && (earlier.sequence() != 0
                        || Arrays.equals(Values.encode(found.value()), Values.encode(earlier.value())));
        return same ? found : null;
    }

    /** A rough size in the heap. */
    public long weight() {
        long weight = 48L + row.length;
        for (Occurrence occurrence : occurrences) {
            weight += weigh(occurrence);
        }
        return weight;
    }

    /** As {@link #weight()}, in constant time if this version only appends a value to an earlier one. */
    @SuppressWarnings("ReferenceEquality")
    public long weight(VertexRecord earlier, long earlierWeight) {
        int last = occurrences.size() - 1;
        return last > 0
                        && earlier.occurrences.size() == last
                        && earlier.occurrences.get(last - 1) == occurrences.get(last - 1)
                ? earlierWeight + weigh(occurrences.get(last))
                : weight();
    }

    private static long weigh(Occurrence occurrence) {
        long weight = 64 + weigh(occurrence.value());
        for (Object meta : occurrence.meta().values()) {
            weight += 64 + weigh(meta);
        }
        return weight;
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
