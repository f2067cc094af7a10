package io.cairngraph.engine.record;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Sortable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Derives the keys that an element has in an index. One without the index's first key has none. */
public final class IndexEntries {
    /** Bounds the product of several multi-valued keys. One such key alone may have any number of values. */
    private static final int MAX_COMBINATIONS = 100_000;

    private static final byte[] ABSENT = {Sortable.ABSENT};

    /** An entry is complete if its element has every key; only such entries are held to uniqueness. */
    @SuppressWarnings("ArrayRecordComponent") // Compared only through ORDER.
    public record Entry(byte[] key, boolean complete) {
        public static final Comparator<Entry> ORDER = Comparator.comparing(Entry::key, Arrays::compareUnsigned);
    }

    /** Two sorted lists of entries, which may both lack any that the two versions of an element have in common. */
    public record Difference(List<Entry> before, List<Entry> after) {}

    private IndexEntries() {}

    /** It costs nothing for a key that has not changed, and for one with many values only those that have. */
    public static Difference between(
            Keys keys, IndexDefinition index, @Nullable VertexRecord before, @Nullable VertexRecord after) {
        if (before != null && after != null) {
            if (index.keyIds().stream().allMatch(keyId -> after.keeps(keyId, before))) {
                return new Difference(List.of(), List.of());
            }
            int keyId = index.keyIds().get(0);
            if (index.keyIds().size() == 1 && before.inRow(keyId) == null && after.inRow(keyId) == null) {
                List<Object> changed = after.changedValues(keyId, before);
                return new Difference(like(keys, index, before, changed), like(keys, index, after, changed));
            }
        }
        return new Difference(of(keys, index, before), of(keys, index, after));
    }

    private static List<Entry> like(Keys keys, IndexDefinition index, VertexRecord vertex, List<Object> changed) {
        return combine(
                index,
                keyId -> vertex.occurrencesLike(keyId, changed).stream()
                        .map(each -> Sortable.encode(each.value()))
                        .toList(),
                values -> keys.vertexEntry(index.id(), values, vertex.ordinal()));
    }

    /** Sorted and distinct. */
    public static List<Entry> of(Keys keys, IndexDefinition index, @Nullable VertexRecord vertex) {
        if (vertex == null) {
            return List.of();
        }
        return combine(
                index,
                keyId -> encodeAll(vertex.value(keyId)),
                values -> keys.vertexEntry(index.id(), values, vertex.ordinal()));
    }

    public static List<Entry> of(Keys keys, IndexDefinition index, EdgeKey edge, byte @Nullable [] row) {
        if (row == null) {
            return List.of();
        }
        int home = index.keyIds().get(0) == Reserved.TO ? edge.target() : edge.source();
        return combine(
                index,
                keyId -> Reserved.isEnd(keyId)
                        ? List.of(Sortable.vertex(keyId == Reserved.FROM ? edge.source() : edge.target()))
                        : encodeAll(EdgeRows.value(index.label(), row, keyId)),
                values -> keys.edgeEntry(index.id(), values, home, edge));
    }

    /** The sortable values of an entry: what a unique index allows only once. */
    public static byte[] values(IndexDefinition index, byte[] entry) {
        int locator = index.label().kind() == ElementKind.VERTEX ? Keys.VID_LENGTH : Keys.EDGE_LOCATOR_LENGTH;
        return Arrays.copyOfRange(entry, Keys.INDEX_PREFIX_LENGTH, entry.length - locator);
    }

    private static List<byte[]> encodeAll(@Nullable Object read) {
        if (read instanceof MultiValue multi) {
            return multi.values().stream().map(Sortable::encode).toList();
        }
        return read == null ? List.of() : List.of(Sortable.encode(read));
    }

    private static List<Entry> combine(
            IndexDefinition index, IntFunction<List<byte[]>> valuesOf, UnaryOperator<byte[]> toKey) {
        List<Integer> keyIds = index.keyIds();
        List<byte[]> prefixes = valuesOf.apply(keyIds.get(0));
        boolean complete = true;
        for (int i = 1; i < keyIds.size() && !prefixes.isEmpty(); i++) {
            List<byte[]> values = valuesOf.apply(keyIds.get(i));
            complete &= !values.isEmpty();
            prefixes = extend(index, prefixes, values.isEmpty() ? List.of(ABSENT) : values);
        }
        if (prefixes.size() == 1) {
            return List.of(new Entry(toKey.apply(prefixes.get(0)), complete));
        }
        SortedSet<Entry> entries = new TreeSet<>(Entry.ORDER);
        for (byte[] values : prefixes) {
            entries.add(new Entry(toKey.apply(values), complete));
        }
        return List.copyOf(entries);
    }

    private static List<byte[]> extend(IndexDefinition index, List<byte[]> prefixes, List<byte[]> values) {
        if (prefixes.size() > 1 && values.size() > 1 && (long) prefixes.size() * values.size() > MAX_COMBINATIONS) {
            throw new ConstraintException("A vertex has more than " + MAX_COMBINATIONS
                    + " combinations of values for the index " + index.name() + ". Index its keys separately.");
        }
        List<byte[]> longer = new ArrayList<>(prefixes.size() * values.size());
        for (byte[] prefix : prefixes) {
            for (byte[] value : values) {
                longer.add(Bytes.join(prefix, value));
            }
        }
        return longer;
    }
}
