package io.cairngraph.structure;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Lease;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Editor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** A vertex, read and written through whichever transaction is current. One that is gone has no properties or edges. */
public final class CairnVertex extends CairnElement implements Vertex {
    private final BaseGraph graph;
    private final int ordinal;
    private final Object id;
    private final Lease lease;

    CairnVertex(BaseGraph graph, int ordinal, Object id) {
        this.graph = graph;
        this.ordinal = ordinal;
        this.id = id;
        this.lease = Objects.requireNonNull(graph.engine().catalog().ordinals().leaseOf(ordinal));
    }

    /** {@link Ordinals#NONE} if this vertex is long gone, and its ordinal has passed to another. */
    @SuppressWarnings("ReferenceEquality")
    public int ordinal() {
        return graph.engine().catalog().ordinals().leaseOf(ordinal) == lease ? ordinal : Ordinals.NONE;
    }

    Object idOf(Occurrence property) {
        return graph.engine().catalog().ids().ofProperty(lease.idOffset(), ordinal, property);
    }

    @Override
    public BaseGraph graph() {
        return graph;
    }

    @Override
    public Object id() {
        return id;
    }

    @Override
    public String label() {
        return Objects.requireNonNull(lease.label()).name();
    }

    @Override
    public <V> VertexProperty<V> property(String key, @Nullable V value, @Nullable Object... keyValues) {
        return property(null, key, value, keyValues);
    }

    /** Without a cardinality, the one that the label declares for the key, or else the graph's default. */
    @Override
    public <V> VertexProperty<V> property(
            @Nullable Cardinality given, String key, @Nullable V value, @Nullable Object... keyValues) {
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        ElementHelper.validateProperty(key, value);
        if (ElementHelper.getIdValue(keyValues).isPresent()) {
            throw VertexProperty.Exceptions.userSuppliedIdsNotSupported();
        }
        BaseGraph.validateKeys(keyValues);
        Cardinality cardinality = given != null ? given : cardinalityOf(key);
        if (value != null) {
            Occurrence added = edit(editor -> editor.putProperty(ordinal(), cardinality, key, value, keyValues), this);
            return new CairnVertexProperty<>(this, key, added, null);
        }
        // As on TinkerGraph: null is no value, so adding it to a list or a set changes nothing.
        if (cardinality == Cardinality.single) {
            removeProperty(key);
        }
        return VertexProperty.empty();
    }

    private Cardinality cardinalityOf(String key) {
        Catalog catalog = graph.engine().catalog();
        Declaration.KeyRule rule = catalog.rules().isEmpty()
                ? null
                : Objects.requireNonNull(lease.label()).rules().of(catalog.keyId(key));
        return rule == null ? graph.defaultCardinality() : rule.cardinality();
    }

    @Override
    void removeProperty(String key) {
        edit(editor -> editor.removeProperties(ordinal(), key), this);
    }

    /** Takes the value that the cache has decoded, if the key has none outside the row. */
    @Override
    public <V> VertexProperty<V> property(String key) {
        Transaction transaction = graph.current();
        VertexRecord record = transaction.vertex(ordinal());
        int keyId = transaction.catalog().keyId(key);
        if (record == null || record.mayHaveOccurrences(keyId)) {
            return Vertex.super.property(key);
        }
        Object value = keyId == Reserved.UNKNOWN ? null : transaction.value(ordinal(), keyId);
        return value == null
                ? VertexProperty.empty()
                : new CairnVertexProperty<>(this, key, Occurrence.inRow(keyId, value), record);
    }

    @Override
    public <V> Iterator<VertexProperty<V>> properties(@Nullable String... keys) {
        Transaction transaction = graph.current();
        VertexRecord record = transaction.vertex(ordinal());
        if (record == null) {
            return Collections.emptyIterator();
        }
        List<VertexProperty<V>> properties = new ArrayList<>();
        Consumer<Occurrence> add = property -> {
            if (transaction.shows(record.label(), property.keyId())) {
                properties.add(new CairnVertexProperty<>(
                        this, transaction.catalog().keyName(property.keyId()), property, record));
            }
        };
        if (keys.length == 0) {
            record.properties().forEach(add);
        } else {
            for (int keyId : keyIds(keys)) {
                record.properties(keyId).forEach(add);
            }
        }
        return properties.iterator();
    }

    @Override
    public Edge addEdge(String label, @Nullable Vertex inVertex, @Nullable Object... keyValues) {
        if (inVertex == null) {
            throw Graph.Exceptions.argumentCanNotBeNull("inVertex");
        }
        ElementHelper.validateLabel(label);
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        Object edgeId = ElementHelper.getIdValue(keyValues).orElse(null);
        if (edgeId != null && !Ids.canBeSupplied(edgeId)) {
            throw Edge.Exceptions.userSuppliedIdsOfThisTypeNotSupported();
        }
        BaseGraph.validateKeys(keyValues);
        int targetOrdinal = graph.ordinalOf(inVertex);
        if (targetOrdinal < 0) {
            throw new IllegalArgumentException(
                    "Cannot add the edge: this graph has no vertex with id " + inVertex.id());
        }
        CairnVertex target = inVertex instanceof CairnVertex own && own.graph == graph
                ? own
                : graph.vertex(graph.current(), targetOrdinal);
        Editor.AddedEdge added =
                edit(editor -> editor.addEdge(label, ordinal(), targetOrdinal, edgeId, keyValues), target);
        return new CairnEdge(this, target, added.key(), added.row(), Transaction.UNCOMMITTED);
    }

    @Override
    public Iterator<Edge> edges(Direction direction, @Nullable String... labels) {
        EdgeCursor cursor = walk(direction, labels, true);
        return graph.surviving(() -> {
            int at = cursor.next();
            if (at < 0) {
                return null;
            }
            CairnVertex other = graph.vertex(graph.current(), cursor.targets[at]);
            boolean out = cursor.signedType() > 0;
            return (out ? this : other).edgeTo(out ? other : this, cursor.keyAt(at), cursor.rows[at], cursor.readAt);
        });
    }

    /** As {@link BaseGraph#edge}, where there are handles on the ends already. For Cairn's own modules. */
    public CairnEdge edgeTo(CairnVertex target, EdgeKey key, byte[] row, long readAt) {
        return new CairnEdge(this, target, key, row, readAt);
    }

    @Override
    public Iterator<Vertex> vertices(Direction direction, @Nullable String... labels) {
        EdgeCursor cursor = walk(direction, labels, false);
        return graph.surviving(() -> {
            int at = cursor.next();
            return at < 0 ? null : graph.vertex(graph.current(), cursor.targets[at]);
        });
    }

    private EdgeCursor walk(Direction direction, @Nullable String[] labels, boolean withRows) {
        EdgeCursor cursor = new EdgeCursor(graph.source(), withRows);
        cursor.open(ordinal(), new Hop(direction, labels));
        return cursor;
    }

    @Override
    public void remove() {
        graph.current().edit(editor -> editor.dropVertex(ordinal()));
    }

    private <R> R edit(Function<Editor, R> change, CairnVertex other) {
        try {
            return graph.current().edit(change);
        } catch (Editor.ElementGone gone) {
            throw removed(Vertex.class, gone.vertex() == ordinal() ? id : other.id);
        }
    }

    @Override
    public String toString() {
        return StringFactory.vertexString(this);
    }
}
