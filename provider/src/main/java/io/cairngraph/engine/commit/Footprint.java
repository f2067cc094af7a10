package io.cairngraph.engine.commit;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.Expiry;
import io.cairngraph.engine.record.IndexEntries;
import io.cairngraph.engine.record.IndexEntries.Entry;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.record.MultiValue;
import io.cairngraph.engine.record.Occurrences;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.search.SearchIndexes;
import io.cairngraph.engine.search.SearchMarks;
import io.cairngraph.store.Writes.Kind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that changes in the store when an element appears, changes or goes: rows, id rows, entries and counters. */
public final class Footprint {
    /** Receives the changes, in no order. */
    public interface Sink {
        void write(Kind kind, byte[] key, byte[] value);

        void count(long counter, long delta);

        /** Follows the write of an entry that no other element may share its values with. */
        void mustBeUnique(IndexDefinition index, byte[] entry);
    }

    private final Catalog catalog;
    private final Keys keys;
    private final Ids ids;
    private final Ordinals ordinals;
    private final Indexes indexes;
    private final Sink sink;
    private byte @Nullable [] serial;

    public Footprint(Catalog catalog, Indexes indexes, Sink sink) {
        this.catalog = catalog;
        this.keys = catalog.keys();
        this.ids = catalog.ids();
        this.ordinals = catalog.ordinals();
        this.indexes = indexes;
        this.sink = sink;
    }

    /** At most one of the versions is null. The vertex's edges are the caller's business. */
    public void vertex(@Nullable VertexRecord before, @Nullable VertexRecord after) {
        VertexRecord vertex = Objects.requireNonNull(after != null ? after : before);
        Label label = vertex.label();
        Kind kind = kindOf(before, after);
        sink.write(kind, keys.tag(vertex.ordinal(), label.id()), after == null ? Bytes.EMPTY : after.row());
        identity(label, kind, vertex.suppliedId(), () -> Keys.vertexIdValue(vertex.ordinal()));
        occurrences(vertex, before, after);
        countColumns(before, -1);
        countColumns(after, 1);
        if (!indexes.on(label).isEmpty()) {
            entries(
                    label,
                    before == null ? null : new StoredElement.OfVertex(before),
                    after == null ? null : new StoredElement.OfVertex(after));
        }
    }

    /** At most one of the rows is null. */
    public void edge(Label label, EdgeKey edge, byte @Nullable [] before, byte @Nullable [] after) {
        Kind kind = kindOf(before, after);
        byte[] value = after == null ? Bytes.EMPTY : after;
        sink.write(kind, keys.outCopy(edge), value);
        sink.write(kind, keys.inCopy(edge), value);
        if (kind == Kind.INSERT) {
            sink.write(Kind.UPDATE, keys.edgeSource(edge.type(), edge.source()), Bytes.EMPTY);
        }
        if (kind != Kind.UPDATE) {
            sink.count(
                    Counters.joins(label.id(), labelId(edge.source()), labelId(edge.target())),
                    kind == Kind.INSERT ? 1 : -1);
        }
        Object suppliedId = EdgeRows.suppliedId(label, Objects.requireNonNull(after != null ? after : before));
        identity(label, kind, suppliedId, () -> Keys.edgeIdValue(edge));
        countColumns(label, before, -1);
        countColumns(label, after, 1);
        if (!indexes.on(label).isEmpty()) {
            entries(
                    label,
                    before == null ? null : new StoredElement.OfEdge(label, edge, before),
                    after == null ? null : new StoredElement.OfEdge(label, edge, after));
        }
    }

    /** 0 in a damaged graph, for an end that no label owns. */
    private int labelId(int vertex) {
        Label label = ordinals.labelOf(vertex);
        return label == null ? 0 : label.id();
    }

    private static Kind kindOf(@Nullable Object before, @Nullable Object after) {
        return before == null ? Kind.INSERT : after == null ? Kind.DELETE : Kind.UPDATE;
    }

    private void identity(Label label, Kind kind, @Nullable Object suppliedId, Supplier<byte[]> locator) {
        if (kind == Kind.UPDATE) {
            return;
        }
        int delta = kind == Kind.INSERT ? 1 : -1;
        sink.count(Counters.elements(label.id()), delta);
        if (suppliedId != null) {
            byte[] key =
                    keys.suppliedId(label.kind() == ElementKind.VERTEX ? Keys.VERTEX_ID : Keys.EDGE_ID, suppliedId);
            sink.write(kind, key, kind == Kind.INSERT ? locator.get() : Bytes.EMPTY);
            if (ids.looksGenerated(label.kind(), suppliedId)) {
                sink.count(Counters.AMBIGUOUS_IDS, delta);
            }
        }
    }

    private void occurrences(VertexRecord vertex, @Nullable VertexRecord before, @Nullable VertexRecord after) {
        if (!vertex.hasOccurrences() && (before == null || !before.hasOccurrences())) {
            return;
        }
        record Typed(int keyId, ValueType type) {}
        Set<Typed> touched = new HashSet<>();
        VertexRecord.forEachChange(before, after, (old, now) -> {
            Occurrences.Entry either = Objects.requireNonNull(now != null ? now : old);
            byte[] key = keys.occurrence(vertex.ordinal(), either.sequence(), either.keyId());
            sink.write(
                    kindOf(old, now),
                    key,
                    now == null ? Bytes.EMPTY : vertex.valueOf(now).encode());
            touched.add(new Typed(either.keyId(), either.type()));
            if (old != null) {
                touched.add(new Typed(old.keyId(), old.type()));
            }
        });
        for (Typed each : touched) {
            boolean had = before != null && before.hasOccurrence(each.keyId(), each.type());
            if (had != (after != null && after.hasOccurrence(each.keyId(), each.type()))) {
                Label label = vertex.label();
                countColumn(
                        label, Objects.requireNonNull(label.outsideColumn(each.keyId(), each.type())), had ? -1 : 1);
            }
        }
    }

    private void countColumns(@Nullable VertexRecord vertex, int delta) {
        if (vertex != null) {
            vertex.label().rows().forEachColumn(vertex.row(), column -> countColumn(vertex.label(), column, delta));
        }
    }

    private void countColumns(Label label, byte @Nullable [] edgeRow, int delta) {
        if (edgeRow != null) {
            label.rows().forEachColumn(edgeRow, column -> countColumn(label, column, delta));
            EdgeRows.overflow(label, edgeRow)
                    .forEach((keyId, value) -> countColumn(label, outside(label, keyId, value), delta));
        }
    }

    private static Column outside(Label label, int keyId, Object value) {
        return Objects.requireNonNull(label.outsideColumn(keyId, ValueType.of(value)));
    }

    private void countColumn(Label label, Column column, int delta) {
        if (column.keyId() >= Reserved.FIRST_USER_KEY) {
            sink.count(Counters.owners(label.id(), column.id()), delta);
        }
    }

    private void entries(Label label, @Nullable StoredElement before, @Nullable StoredElement after) {
        byte[] stamp = after == null ? Bytes.EMPTY : Expiry.stamp(after);
        boolean restamps = before != null && after != null && !Arrays.equals(stamp, Expiry.stamp(before));
        for (IndexDefinition index : indexes.on(label)) {
            if (index.isSearch()) {
                mark(index, before, after);
                continue;
            }
            if (!restamps
                    && before instanceof StoredElement.OfVertex old
                    && after instanceof StoredElement.OfVertex now) {
                IndexEntries.Difference difference = IndexEntries.between(keys, index, old.record(), now.record());
                entries(index, difference.before(), difference.after(), stamp, false);
                continue;
            }
            entries(
                    index,
                    before == null ? List.of() : before.entries(keys, index),
                    after == null ? List.of() : after.entries(keys, index),
                    stamp,
                    restamps);
        }
    }

    private void entries(IndexDefinition index, List<Entry> before, List<Entry> after, byte[] stamp, boolean restamps) {
        forEachDifference(before, after, Entry.ORDER, (old, now) -> {
            if (now == null) {
                sink.write(Kind.DELETE, Objects.requireNonNull(old).key(), Bytes.EMPTY);
                sink.count(Counters.entries(index.id()), -1);
            } else if (old == null) {
                sink.write(Kind.INSERT, now.key(), stamp);
                sink.count(Counters.entries(index.id()), 1);
                if (index.unique() && now.complete()) {
                    sink.mustBeUnique(index, now.key());
                }
            } else if (restamps) {
                sink.write(Kind.UPDATE, now.key(), stamp);
            }
        });
    }

    private void mark(IndexDefinition index, @Nullable StoredElement before, @Nullable StoredElement after) {
        boolean changed = false;
        for (int keyId : index.keyIds()) {
            if (before instanceof StoredElement.OfVertex old
                    && after instanceof StoredElement.OfVertex vertex
                    && vertex.record().keeps(keyId, old.record())) {
                continue;
            }
            Object now = after == null ? null : after.value(keyId);
            if (!Objects.deepEquals(before == null ? null : before.value(keyId), now)) {
                SearchIndexes.check(catalog, index, keyId, MultiValue.of(now));
                changed = true;
            }
        }
        if (changed) {
            serial = serial == null ? SearchMarks.newSerial() : serial;
            Locator element = Locator.of(Objects.requireNonNull(after != null ? after : before));
            sink.write(Kind.INSERT, element.entry(index, serial), Bytes.EMPTY);
        }
    }

    /** Walks two sorted lists, and reports each place where they do not hold the very same object. */
    @SuppressWarnings("ReferenceEquality")
    private static <E> void forEachDifference(
            List<E> before, List<E> after, Comparator<E> order, BiConsumer<@Nullable E, @Nullable E> action) {
        int i = 0;
        int j = 0;
        while (i < before.size() || j < after.size()) {
            int side = i == before.size() ? 1 : j == after.size() ? -1 : order.compare(before.get(i), after.get(j));
            E old = side <= 0 ? before.get(i++) : null;
            E now = side >= 0 ? after.get(j++) : null;
            if (old != now) {
                action.accept(old, now);
            }
        }
    }
}
