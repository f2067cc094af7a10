package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.ValueType;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.record.Conformance;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexEdit;
import io.cairngraph.engine.record.VertexRecord;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** The changes that a transaction can make. One that throws has changed nothing. Get one from {@link Transaction#edit}. */
public final class Editor {
    /** An edge as it was added. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record AddedEdge(Label label, EdgeKey key, byte[] row) {}

    private static final long CLAIM_BYTES = 300;

    private final Transaction transaction;
    private final Catalog catalog;
    private final Access access;

    Editor(Transaction transaction) {
        this.transaction = transaction;
        this.catalog = transaction.catalog();
        this.access = transaction.access();
    }

    /**
     * Adds a vertex, with a generated id if {@code id} is null.
     *
     * @param cardinality how the values of a repeated key are kept: as a list, or as a set
     * @param keyValues keys and values by turns; pairs whose key is no string are skipped, and a null value removes
     */
    public VertexRecord addVertex(
            String labelName, @Nullable Object id, Cardinality cardinality, @Nullable Object... keyValues) {
        access.checkWrite(ElementKind.VERTEX, labelName, null);
        checkPairs(ElementKind.VERTEX, labelName, keyValues);
        int holder = id == null ? -1 : IdLookup.vertex(transaction, checkedId(id));
        if (id != null && holder >= 0 && !givesUpId(transaction.storedVertex(holder))) {
            throw Graph.Exceptions.vertexWithIdAlreadyExists(id);
        }
        Label label = catalog.ensureLabel(ElementKind.VERTEX, labelName);
        int ordinal;
        do {
            ordinal = catalog.ordinals().next(label);
        } while (id == null
                && hasAmbiguousIds()
                && IdLookup.supplied(transaction, catalog.ids().ofVertex(ordinal)) >= 0);
        VertexEdit edit = new VertexEdit(catalog, ordinal, label, id);
        for (int i = 0; i < keyValues.length; i += 2) {
            if (keyValues[i] instanceof String key) {
                Object value = keyValues[i + 1];
                if (value == null) {
                    edit.removeAll(catalog.keyId(key));
                } else {
                    edit.put(cardinality, catalog.ensureKey(key), value, Map.of());
                }
            }
        }
        VertexRecord record = edit.build();
        transaction.ensureBuffer().put(null, record);
        return record;
    }

    /** The meta-properties are given as the key-values of {@link #addVertex} are. */
    public Occurrence putProperty(
            int vertex, Cardinality cardinality, String key, Object value, @Nullable Object... meta) {
        VertexRecord before = existing(vertex);
        checkPairs(ElementKind.VERTEX, before.label().name(), key, value);
        checkStorable(ElementKind.VERTEX, before.label().name(), meta);
        VertexEdit edit = new VertexEdit(catalog, before);
        Occurrence property = edit.put(cardinality, catalog.ensureKey(key), value, update(new LinkedHashMap<>(), meta));
        transaction.ensureBuffer().put(before, edit.build());
        return property;
    }

    /** Whether the vertex had the key. */
    public boolean removeProperties(int vertex, String key) {
        VertexRecord before = existing(vertex);
        access.checkWrite(ElementKind.VERTEX, before.label().name(), key);
        int keyId = catalog.keyId(key);
        return before.has(keyId) && change(before, edit -> edit.removeAll(keyId));
    }

    /** Whether the value was still there. */
    public boolean removeProperty(int vertex, Occurrence property) {
        VertexRecord before = transaction.vertex(vertex);
        if (before == null || before.current(property) == null) {
            return false;
        }
        access.checkWrite(ElementKind.VERTEX, before.label().name(), catalog.keyName(property.keyId()));
        return change(before, edit -> edit.remove(property));
    }

    /** Sets or, with null, removes a meta-property. False if its property is gone. */
    public boolean putMeta(int vertex, Occurrence property, String key, @Nullable Object value) {
        VertexRecord before = transaction.vertex(vertex);
        Occurrence current = before == null ? null : before.current(property);
        if (before == null || current == null) {
            return false;
        }
        access.checkWrite(ElementKind.VERTEX, before.label().name(), catalog.keyName(property.keyId()));
        checkStorable(ElementKind.VERTEX, before.label().name(), key, value);
        return change(before, edit -> edit.setMeta(current, update(new LinkedHashMap<>(current.meta()), key, value)));
    }

    /** Its edges go with it. Whether it was still there. */
    public boolean dropVertex(int vertex) {
        VertexRecord before = transaction.vertex(vertex);
        if (before != null) {
            access.checkWrite(ElementKind.VERTEX, before.label().name(), null);
            transaction.ensureBuffer().put(before, null);
        }
        return before != null;
    }

    /** The key-values are as for {@link #addVertex}; the last value of a repeated key counts. */
    public AddedEdge addEdge(
            String labelName, int source, int target, @Nullable Object id, @Nullable Object... keyValues) {
        access.checkWrite(ElementKind.EDGE, labelName, null);
        checkPairs(ElementKind.EDGE, labelName, keyValues);
        existing(source);
        existing(target);
        Map<Integer, Object> values = new LinkedHashMap<>();
        if (id != null) {
            EdgeKey holder = IdLookup.edge(transaction, checkedId(id));
            if (holder != null && !givesUpId(transaction.storedEdge(holder))) {
                throw Graph.Exceptions.edgeWithIdAlreadyExists(id);
            }
            values.put(Reserved.ID, id);
        }
        Label label = catalog.ensureLabel(ElementKind.EDGE, labelName);
        update(values, keyValues);
        if (!catalog.rules().isEmpty()) {
            Conformance.checkEnds(catalog, label, transaction.labelOf(source), transaction.labelOf(target));
            Conformance.addDefaults(label, values);
        }
        byte[] row = EdgeRows.encode(catalog, label, values);
        EdgeKey key;
        do {
            key = new EdgeKey(source, label.id(), catalog.sequence().next(), target);
        } while (id == null
                && hasAmbiguousIds()
                && IdLookup.suppliedEdge(transaction, catalog.ids().ofEdge(key)) != null);
        transaction.ensureBuffer().put(label, key, null, row);
        return new AddedEdge(label, key, row);
    }

    /**
     * Sets or, with null, removes a property.
     *
     * @param row what {@link Transaction#edgeRow} gives now
     */
    public byte[] putProperty(EdgeKey edge, byte[] row, String key, @Nullable Object value) {
        Label label = catalog.label(edge.type());
        checkPairs(ElementKind.EDGE, label.name(), key, value);
        byte[] after = EdgeRows.encode(catalog, label, update(EdgeRows.decode(label, row), key, value));
        transaction.ensureBuffer().put(label, edge, row, after);
        return after;
    }

    /** The row is what {@link Transaction#edgeRow} gives now. */
    public void dropEdge(EdgeKey edge, byte[] row) {
        Label label = catalog.label(edge.type());
        access.checkWrite(ElementKind.EDGE, label.name(), null);
        transaction.ensureBuffer().put(label, edge, row, null);
    }

    /**
     * Makes this transaction conflict with any concurrent one that claims the same bytes.
     *
     * @param what names the thing claimed, in the error
     */
    public void claim(byte[] name, Supplier<String> what) {
        WriteBuffer buffer = transaction.ensureBuffer();
        long guard = Guards.named(name);
        buffer.budget.charge(buffer.claims.containsKey(guard) ? 0 : CLAIM_BYTES + name.length);
        buffer.claims.put(guard, what);
    }

    /** Sets or, with null, removes a variable as part of this transaction. No access rule applies. */
    public void putVariable(String name, @Nullable Object value) {
        Object kept = value == null ? null : Values.decode(Values.encode(value));
        claim(Keys.variable(name), () -> "the variable " + name);
        transaction.ensureBuffer().variables.put(name, kept);
    }

    private boolean change(VertexRecord before, Consumer<VertexEdit> change) {
        VertexEdit edit = new VertexEdit(catalog, before);
        change.accept(edit);
        transaction.ensureBuffer().put(before, edit.build());
        return true;
    }

    private Map<Integer, Object> update(Map<Integer, Object> values, @Nullable Object... keyValues) {
        for (int i = 0; i < keyValues.length; i += 2) {
            if (keyValues[i] instanceof String key) {
                Object value = keyValues[i + 1];
                if (value == null) {
                    values.remove(catalog.keyId(key));
                } else {
                    values.put(catalog.ensureKey(key), value);
                }
            }
        }
        return values;
    }

    /** Before any name enters the catalog, so that a refused write leaves no trace there. */
    private void checkPairs(ElementKind kind, String labelName, @Nullable Object... keyValues) {
        checkStorable(kind, labelName, keyValues);
        if (catalog.indexes().hasSearch()) {
            checkSearchable(catalog.label(kind, labelName), keyValues);
        }
        if (catalog.rules().isEmpty()) {
            return;
        }
        Label label = catalog.label(kind, labelName);
        Conformance.checkLabel(catalog, kind, labelName, label);
        for (int i = 0; label != null && i < keyValues.length; i += 2) {
            Object value = keyValues[i + 1];
            if (keyValues[i] instanceof String key && value != null) {
                Conformance.checkValue(catalog, label, key, value);
            }
        }
    }

    /** So that the step that writes a bad value fails, rather than the commit. */
    private void checkSearchable(@Nullable Label label, @Nullable Object... keyValues) {
        for (int i = 0; label != null && i < keyValues.length; i += 2) {
            Object value = keyValues[i + 1];
            if (keyValues[i] instanceof String key && value != null) {
                int keyId = catalog.keyId(key);
                for (IndexDefinition index : catalog.indexes().on(label)) {
                    if (index.isSearch() && index.keyIds().contains(keyId)) {
                        transaction.engine.checkSearchable(index, keyId, value);
                    }
                }
            }
        }
    }

    private void checkStorable(ElementKind kind, String label, @Nullable Object... keyValues) {
        for (int i = 0; i < keyValues.length; i += 2) {
            if (keyValues[i] instanceof String key) {
                access.checkWrite(kind, label, key);
                Object value = keyValues[i + 1];
                if (value != null && !ValueType.of(value).isImmutable()) {
                    Values.encode(value);
                }
            }
        }
    }

    /** Whether an id's holder has expired, in which case it is removed before this transaction commits. */
    private boolean givesUpId(@Nullable StoredElement holder) {
        boolean expired = holder != null && transaction.hasExpired(holder);
        if (expired) {
            transaction.ensureBuffer().expiredHolders.add(holder);
        }
        return expired;
    }

    private VertexRecord existing(int vertex) {
        VertexRecord record = transaction.vertex(vertex);
        if (record == null) {
            throw new ElementGone(vertex);
        }
        return record;
    }

    private boolean hasAmbiguousIds() {
        WriteBuffer buffer = transaction.buffer();
        return transaction.stored(Counters.AMBIGUOUS_IDS) > 0 || (buffer != null && buffer.suppliesAmbiguousIds);
    }

    private Object checkedId(Object id) {
        if (id instanceof String text && text.length() > Ids.MAX_TEXT_LENGTH) {
            throw new IllegalArgumentException(
                    "An id may have at most " + Ids.MAX_TEXT_LENGTH + " characters, but this one has " + text.length());
        }
        Object canonical = Objects.requireNonNull(Ids.canonical(id));
        if (catalog.ids().looksGenerated(ElementKind.VERTEX, canonical)
                || catalog.ids().looksGenerated(ElementKind.EDGE, canonical)) {
            transaction.ensureBuffer().suppliesAmbiguousIds = true;
        }
        return canonical;
    }

    /** A change needed a vertex that does not exist in this transaction. The caller knows its id. */
    public static final class ElementGone extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        private final int vertex;

        ElementGone(int vertex) {
            super("The vertex was removed");
            this.vertex = vertex;
        }

        public int vertex() {
            return vertex;
        }
    }
}
