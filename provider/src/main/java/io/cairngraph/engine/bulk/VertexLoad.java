package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.IntHashSet;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.engine.bulk.BulkLoad.Outcome;
import io.cairngraph.engine.record.Occurrences;
import io.cairngraph.engine.record.VertexEdit;
import io.cairngraph.engine.record.VertexRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** The vertices of one load, and the table by which edges find them. */
final class VertexLoad {
    /** Set, beside the ordinal, for a vertex of the graph that the load has only referred to. */
    private static final long UNTOUCHED = 1L << Integer.SIZE;

    /** Past this many values, a set's members are told apart by hashing and not by the edit's own search. */
    private static final int FEW_VALUES = 64;

    private final LoadContext context;
    private final Catalog catalog;
    private final ElementWrites writes;
    private final boolean hadVertices;
    private final KeyTable ordinals;
    private final Versions versions;
    private final Shapes<RowShape> shapes = new Shapes<>();
    private long lowestGenerated = Long.MAX_VALUE;

    VertexLoad(LoadContext context, ElementWrites writes) {
        this.writes = writes;
        this.context = context;
        this.catalog = context.catalog;
        this.hadVertices = context.hadAny(ElementKind.VERTEX);
        this.ordinals = new KeyTable(context.scratch);
        this.versions = new Versions(context.scratch);
    }

    boolean hadVertices() {
        return hadVertices;
    }

    /** Negative if neither the load nor the graph has this id. */
    int find(Object id) {
        long known = ordinals.getId(id);
        if (known != NumberTable.ABSENT || !hadVertices) {
            return (int) known;
        }
        int stored = context.existing.findVertexExactly(id);
        if (stored >= 0) {
            context.claims.present(catalog.keys().tag(stored, labelOf(stored).id()));
            ordinals.putId(id, UNTOUCHED | stored);
        }
        return stored;
    }

    /** As {@link #find}. Text files do not say whether 7 is a number, so an end also matches the id that is spelt the same. */
    int findEnd(Object id) {
        int vertex = find(id);
        Object twin = vertex < 0 ? LoadContext.twinOf(id) : null;
        return twin == null ? vertex : find(twin);
    }

    /** As {@link #findEnd}, but negative also where only the store could tell. It changes nothing, so threads may share it. */
    int knownEnd(Object id) {
        return hadVertices ? (int) ordinals.getId(id) : findEnd(id);
    }

    Outcome add(@Nullable Object supplied, List<String> labels, List<Value> values, boolean mergeRepeats) {
        Object id = supplied == null ? null : LoadContext.canonical(supplied);
        int ordinal = id == null ? -1 : find(id);
        if (id == null || ordinal < 0) {
            Label label = context.label(ElementKind.VERTEX, labels.isEmpty() ? null : labels.get(0));
            addNew(label, supplied, id, withLabels(label, labels, values), mergeRepeats ? 1 : 0);
            return Outcome.ADDED;
        }
        if ((ordinals.getId(id) & UNTOUCHED) == 0) {
            merge(id, ordinal, labels, values, mergeRepeats);
            return Outcome.MERGED;
        }
        if (!context.updates(ElementKind.VERTEX, id)) {
            return Outcome.SKIPPED;
        }
        VertexRecord before = Objects.requireNonNull(context.existing.vertex(ordinal));
        if (!labels.isEmpty() && !labels.contains(before.label().name())) {
            throw new RejectedException(
                    RejectedException.LABEL,
                    "the graph's vertex " + LoadContext.quote(id) + " is a " + before.label()
                            + ", and a vertex cannot change its label");
        }
        byte[] rowKey = catalog.keys().tag(ordinal, before.label().id());
        context.claimRow(before.label(), rowKey);
        context.claims.unchanged(catalog.keys().vertexPrefix(Keys.OCCURRENCE, ordinal), rowKey);
        List<Value> all = withLabels(before.label(), labels, values);
        write(id, before, new VertexEdit(catalog, before), new IntHashSet(), all, mergeRepeats ? 1 : 0);
        return Outcome.UPDATED;
    }

    private void addNew(Label label, @Nullable Object supplied, @Nullable Object id, List<Value> values, int rows) {
        int ordinal = newOrdinal(label, id);
        RowShape shape = shapeOf(label, supplied, values);
        byte[] row = shape == null ? null : shape.row(supplied, values);
        if (shape != null && row != null && row.length <= VertexEdit.LARGEST_IN_ROW) {
            store(id, null, new VertexRecord(ordinal, label, row, Occurrences.NONE), shape::keyIds, rows);
            return;
        }
        write(id, null, new VertexEdit(catalog, ordinal, label, supplied), new IntHashSet(), values, rows);
        if (shape == null) {
            shapes.learn(() -> RowShape.of(context, label, supplied, values), forgotten -> {});
        }
    }

    private @Nullable RowShape shapeOf(Label label, @Nullable Object supplied, List<Value> values) {
        for (int i = shapes.known.size() - 1; i >= 0; i--) {
            if (shapes.known.get(i).fits(label.id(), supplied, values)) {
                return shapes.known.get(i);
            }
        }
        return null;
    }

    private int newOrdinal(Label label, @Nullable Object id) {
        int ambiguous = id == null ? -1 : catalog.ids().ordinalOf(id);
        boolean looksGenerated = id != null && catalog.ids().looksGenerated(ElementKind.VERTEX, id);
        if (id instanceof Long number
                && looksGenerated
                && number >= lowestGenerated
                && number - lowestGenerated <= Integer.MAX_VALUE) {
            throw LoadContext.generatedAlready(id);
        }
        context.hasAmbiguousIds |= looksGenerated;
        if (ambiguous >= 0) {
            context.claims.untakenWhateverIsWritten(catalog.keys().vertexPrefix(Keys.TAG, ambiguous));
        }
        int ordinal;
        do {
            ordinal = catalog.ordinals().next(label);
        } while (id == null && context.hasAmbiguousIds && find(catalog.ids().ofVertex(ordinal)) >= 0);
        if (id == null) {
            context.generatesIds = true;
            lowestGenerated = Math.min(lowestGenerated, catalog.ids().ofVertex(ordinal));
        }
        return ordinal;
    }

    private void merge(Object id, int ordinal, List<String> labels, List<Value> values, boolean allowed) {
        if (allowed && labels.isEmpty() && values.isEmpty()) {
            return;
        }
        Versions.Version version = allowed ? versions.get(id) : null;
        if (version == null) {
            throw LoadContext.repeated(ElementKind.VERTEX, id);
        }
        List<Occurrence> occurrences = new ArrayList<>();
        for (int i = 1; i < version.parts().size(); i += 2) {
            occurrences.add(
                    Occurrence.decode(version.parts().get(i), version.parts().get(i + 1)));
        }
        VertexRecord before =
                new VertexRecord(ordinal, labelOf(ordinal), version.parts().get(0), Occurrences.of(occurrences));
        IntHashSet given = IntHashSet.from(version.given());
        write(
                id,
                before,
                new VertexEdit(catalog, before),
                given,
                withLabels(before.label(), labels, values),
                version.rows() + 1);
    }

    /** A vertex has one label, so one that is given several lists them all in a property. */
    private List<Value> withLabels(Label label, List<String> labels, List<Value> values) {
        if (labels.isEmpty() || (labels.size() == 1 && labels.get(0).equals(label.name()))) {
            return values;
        }
        Set<String> names = new LinkedHashSet<>(List.of(label.name()));
        names.addAll(labels);
        names.remove("");
        List<Value> all = new ArrayList<>(values);
        if (names.size() > 1) {
            names.forEach(name -> all.add(Value.member(context.settings.labelsKey(), name)));
        }
        return all;
    }

    /**
     * @param given the keys that this load has given the vertex so far; what it had under any other is replaced
     * @param rows how many rows the vertex will have been made from; 0 if no more may follow
     */
    private void write(
            @Nullable Object id,
            @Nullable VertexRecord before,
            VertexEdit edit,
            IntHashSet given,
            List<Value> values,
            int rows) {
        Set<Value> members = before == null && values.size() > FEW_VALUES ? new HashSet<>() : null;
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i);
            int keyId = context.keyId(value.key());
            Cardinality cardinality = value.cardinality();
            if (given.add(keyId)) {
                cardinality = Cardinality.single;
            } else if (cardinality == Cardinality.single) {
                Object first = earlierValue(before, keyId, values.subList(0, i), value.key());
                if (!Objects.deepEquals(first, value.value())) {
                    throw LoadContext.secondValue(value, first);
                }
            }
            if (members != null && value.cardinality() == Cardinality.set) {
                if (!members.add(value)) {
                    continue;
                }
                cardinality = Cardinality.list;
            }
            edit.put(cardinality, keyId, value.value(), meta(value));
        }
        store(id, before, edit.build(), given::toArray, rows);
    }

    private void store(
            @Nullable Object id, @Nullable VertexRecord before, VertexRecord after, Supplier<int[]> given, int rows) {
        writes.vertex(before, after);
        if (id != null) {
            ordinals.putId(id, after.ordinal());
            if (rows > 0) {
                remember(id, after, given.get(), rows);
            }
        }
    }

    private static @Nullable Object earlierValue(
            @Nullable VertexRecord before, int keyId, List<Value> earlier, String key) {
        return earlier.stream()
                .filter(value -> value.key().equals(key))
                .map(Value::value)
                .findFirst()
                .orElse(before == null ? null : before.value(keyId));
    }

    private Map<Integer, Object> meta(Value value) {
        if (value.meta().isEmpty()) {
            return Map.of();
        }
        Map<Integer, Object> byId = new LinkedHashMap<>();
        value.meta().forEach((key, item) -> byId.put(context.keyId(key), item));
        return byId;
    }

    private void remember(Object id, VertexRecord vertex, int[] given, int rows) {
        List<byte[]> parts = new ArrayList<>();
        parts.add(vertex.row());
        for (Occurrence occurrence : vertex.occurrences()) {
            parts.add(catalog.keys().occurrence(vertex.ordinal(), occurrence.sequence(), occurrence.keyId()));
            parts.add(occurrence.encode());
        }
        versions.put(id, new Versions.Version(rows, given, parts));
    }

    private Label labelOf(int ordinal) {
        return context.existing.labelOf(ordinal);
    }
}
