package io.cairngraph.structure;

import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Transaction;
import java.util.Collections;
import java.util.Iterator;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** One value of a vertex. The value is as it was read; its meta-properties are those of the current transaction. */
final class CairnVertexProperty<V> extends CairnElement implements VertexProperty<V> {
    private final CairnVertex vertex;
    private final String key;
    private final Occurrence occurrence;
    private final @Nullable VertexRecord readFrom;
    private final V value;

    @SuppressWarnings("unchecked")
    CairnVertexProperty(CairnVertex vertex, String key, Occurrence occurrence, @Nullable VertexRecord readFrom) {
        this.vertex = vertex;
        this.key = key;
        this.occurrence = occurrence;
        this.readFrom = readFrom;
        this.value = (V) Values.copy(occurrence.value());
    }

    @Override
    public BaseGraph graph() {
        return vertex.graph();
    }

    @Override
    public Object id() {
        return vertex.idOf(occurrence);
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public V value() {
        return value;
    }

    @Override
    public boolean isPresent() {
        return true;
    }

    @Override
    public Vertex element() {
        return vertex;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Records are immutable, so the same one has the same values.
    public <U> Iterator<Property<U>> properties(@Nullable String... keys) {
        Transaction transaction = graph().current();
        VertexRecord record = transaction.vertex(vertex.ordinal());
        Occurrence current = record == null ? null : record == readFrom ? occurrence : record.current(occurrence);
        if (record == null || current == null || current.meta().isEmpty()) {
            return Collections.emptyIterator();
        }
        return plainProperties(Values.copy(current.meta()), keyId -> transaction.shows(record.label(), keyId), keys);
    }

    @Override
    public <U> Property<U> property(String name, @Nullable U metaValue) {
        ElementHelper.validateProperty(name, metaValue);
        if (!putMeta(name, metaValue)) {
            throw removed(VertexProperty.class, id());
        }
        return metaValue == null ? Property.empty() : new CairnProperty<>(this, name, metaValue);
    }

    @Override
    void removeProperty(String name) {
        putMeta(name, null);
    }

    private boolean putMeta(String name, @Nullable Object metaValue) {
        return graph().current().edit(editor -> editor.putMeta(vertex.ordinal(), occurrence, name, metaValue));
    }

    @Override
    public void remove() {
        graph().current().edit(editor -> editor.removeProperty(vertex.ordinal(), occurrence));
    }

    @Override
    public String toString() {
        return StringFactory.propertyString(this);
    }
}
