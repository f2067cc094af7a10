package io.cairngraph.maintenance;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.engine.commit.Footprint;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.IndexEntries;
import io.cairngraph.engine.record.Occurrences;
import io.cairngraph.engine.record.VertexEdit;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.maintenance.Violation.Kind;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One reading of every vertex and edge. It reports what is wrong with the elements themselves, and tells what else the
 * store must hold, by the same {@link Footprint} that commits use.
 */
final class Derivation implements Footprint.Sink {
    final LongLongHashMap counters = new LongLongHashMap();
    final BitSet unreadableVertices = new BitSet();
    final Set<EdgeKey> unreadableEdges = new HashSet<>();
    long vertexCount;
    long edgeCount;

    private final Subject subject;
    private final Catalog catalog;
    private final Snapshot snapshot;
    private final boolean discards;
    private final Findings findings;
    private final BiConsumer<byte[], byte[]> expected;
    private final Footprint footprint;
    private final long sequenceMark;
    private final BitSet leased = new BitSet();
    private final BitSet vertices = new BitSet();
    private final LongHashSet uniqueValues = new LongHashSet();
    /** Held back until an element has been read to its end. */
    private final List<Runnable> pending = new ArrayList<>();

    /** Of the vertex that was read last. */
    private boolean lacksOccurrences;

    private byte[] lastMarker = Bytes.EMPTY;

    /**
     * @param discards whether damaged elements count as absent, so that all their keys turn out superfluous
     * @param expected gets every key that must be there, other than vertex rows, label rows and counters
     */
    Derivation(Subject subject, boolean discards, Findings findings, BiConsumer<byte[], byte[]> expected) {
        this.subject = subject;
        this.catalog = subject.catalog();
        this.snapshot = subject.snapshot();
        this.discards = discards;
        this.findings = findings;
        this.expected = expected;
        this.sequenceMark = catalog.sequence().limit();
        Indexes whole = new Indexes(subject.indexes().all().stream()
                .filter(index -> index.state() == IndexDefinition.State.READY && !index.isSearch())
                .toList());
        this.footprint = new Footprint(catalog, whole, this);
        // By id, to include labels that are being dropped.
        for (int id = 1; catalog.labelOrNull(id) != null; id++) {
            for (Ordinals.Range range : catalog.ordinals().ranges(catalog.label(id))) {
                leased.set(range.from(), range.to());
            }
        }
    }

    /** @param withoutOutCopy the edges of which only the in copy is left */
    void run(Set<EdgeKey> withoutOutCopy) {
        snapshot.scan(KeyRange.withPrefix(Keys.typePrefix(Keys.TAG)), entry -> {
            vertex(entry.copyKey(), entry.value());
            return true;
        });
        snapshot.scan(KeyRange.withPrefix(Keys.typePrefix(Keys.EDGE)), entry -> {
            EdgeKey edge = Keys.labelId(entry.key()) > 0 ? subject.edge(entry.copyKey()) : null;
            if (edge != null) {
                edge(edge, entry.value());
            }
            return true;
        });
        withoutOutCopy.forEach(edge -> edge(edge, Bytes.EMPTY));
    }

    private void vertex(byte[] key, byte[] row) {
        Label label = subject.vertexLabel(key);
        if (label == null) {
            findings.add(Kind.STRAY_KEY, key, null, () -> "no vertex can have the row " + Findings.show(key));
            return;
        }
        int vertex = Keys.vertex(key);
        vertexCount++;
        VertexRecord record = read(vertex, label, row);
        if (record == null) {
            findings.add(Kind.UNREADABLE_ROW, key, null, () -> subject.name(vertex) + " does not decode");
            unreadableVertices.set(vertex, !discards);
            vertices.set(vertex, !discards);
            return;
        }
        vertices.set(vertex);
        if (!leased.get(vertex) || record.occurrences().stream().anyMatch(each -> each.sequence() >= sequenceMark)) {
            reportUnleased(() -> subject.name(vertex));
        }
        if (lacksOccurrences) {
            byte[] mended = new VertexEdit(catalog, record).build().row();
            RowLayout.setWriteTime(mended, RowLayout.writeTime(row));
            findings.add(
                    Kind.MISSING_VALUES,
                    key,
                    mended,
                    () -> subject.name(vertex) + " has lost its values outside the row");
        }
    }

    /** The store is read outside {@link #decodes}, so that a failing disk is never taken for a bad row. */
    private @Nullable VertexRecord read(int vertex, Label label, byte[] row) {
        Map<Integer, Object> values = decodes(() -> label.rows().readAll(row));
        if (values == null) {
            return null;
        }
        List<Supplier<Occurrence>> occurrences = new ArrayList<>();
        if (values.containsKey(Reserved.OCCURRENCES)) {
            snapshot.scan(KeyRange.withPrefix(subject.keys().vertexPrefix(Keys.OCCURRENCE, vertex)), entry -> {
                byte[] key = entry.copyKey();
                byte[] value = entry.value();
                return occurrences.add(() -> Occurrence.decode(key, value));
            });
        }
        lacksOccurrences = values.containsKey(Reserved.OCCURRENCES) && occurrences.isEmpty();
        return decodes(() -> {
            VertexRecord record = new VertexRecord(
                    vertex,
                    label,
                    row,
                    Occurrences.of(occurrences.stream().map(Supplier::get).toList()));
            record.occurrences().forEach(each -> each.meta().keySet().forEach(catalog::keyName));
            footprint.vertex(null, record);
            return record;
        });
    }

    private void edge(EdgeKey edge, byte[] row) {
        edgeCount++;
        for (int end : new int[] {edge.source(), edge.target()}) {
            if (end < 0 || !vertices.get(end)) {
                findings.add(Kind.MISSING_END, () -> subject.name(edge) + " has no " + subject.name(end));
                if (discards) {
                    return;
                }
                break;
            }
        }
        if (edge.rank() >= sequenceMark) {
            reportUnleased(() -> subject.name(edge));
        }
        if (!derive(edge, row) && !derive(edge, snapshot.get(subject.keys().inCopy(edge)))) {
            findings.add(Kind.UNREADABLE_ROW, () -> "neither copy of " + subject.name(edge) + " decodes");
            if (!discards) {
                unreadableEdges.add(edge);
            }
        }
    }

    private boolean derive(EdgeKey edge, byte @Nullable [] row) {
        Label label = catalog.label(edge.type());
        return row != null
                && decodes(() -> {
                            Map<Integer, Object> values = EdgeRows.decode(label, row);
                            footprint.edge(label, edge, null, row);
                            return values;
                        })
                        != null;
    }

    private <R> @Nullable R decodes(Supplier<R> work) {
        R result;
        try {
            result = work.get();
        } catch (RuntimeException undecodable) {
            pending.clear();
            return null;
        }
        pending.forEach(Runnable::run);
        pending.clear();
        return result;
    }

    private void reportUnleased(Supplier<String> element) {
        findings.add(Kind.UNLEASED_NUMBER, () -> element.get() + " uses a number that would be handed out again");
    }

    @Override
    public void write(Writes.Kind kind, byte[] key, byte[] value) {
        switch (Keys.type(key)) {
            case Keys.TAG -> {}
            case Keys.EDGE_SOURCE -> pending.add(() -> checkMarker(key, value));
            case Keys.OCCURRENCE -> pending.add(() -> expected.accept(key, Bytes.EMPTY));
            default -> pending.add(() -> expected.accept(key, value));
        }
    }

    /** Markers may outlive their edges, so only a missing one is wrong. The edges of one marker come together. */
    private void checkMarker(byte[] key, byte[] value) {
        if (!Arrays.equals(key, lastMarker) && snapshot.get(key) == null) {
            findings.add(
                    Kind.LABEL_ROW,
                    key,
                    value,
                    () -> "a scan of their label would miss some out-edges of "
                            + subject.name(Keys.vertexOfEdgeSource(key)));
        }
        lastMarker = key;
    }

    @Override
    public void count(long counter, long delta) {
        pending.add(() -> counters.addTo(counter, delta));
    }

    @Override
    public void mustBeUnique(IndexDefinition index, byte[] entry) {
        byte[] name = Keys.indexPrefix(0, index.id(), IndexEntries.values(index, entry));
        pending.add(() -> {
            if (!uniqueValues.add(Bytes.hash(name, 0, name.length))) {
                findings.add(
                        Kind.DUPLICATE_VALUE,
                        () -> subject.owner(index, entry) + " repeats a value of the unique index " + index.name());
            }
        });
    }
}
