package io.cairngraph.structure;

import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.tx.Editor;
import io.cairngraph.engine.tx.Transaction;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.BiConsumer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** An edge, read and written through whichever transaction is current. It keeps the row that it was found with. */
public final class CairnEdge extends CairnElement implements Edge {
    private final CairnVertex source;
    private final CairnVertex target;
    private final EdgeKey key;
    private final byte[] row;
    private final long readAt;
    private @Nullable Object id;

    CairnEdge(CairnVertex source, CairnVertex target, EdgeKey key, byte[] row, long readAt) {
        this.source = source;
        this.target = target;
        this.key = key;
        this.row = row;
        this.readAt = readAt;
    }

    public EdgeKey key() {
        return key;
    }

    /** Which holds its id also once it is gone. */
    public byte[] rowAsFound() {
        return row;
    }

    /** Null if the edge does not exist in this transaction. */
    public byte @Nullable [] rowIn(Transaction transaction) {
        return transaction.edgeRow(key, row, readAt);
    }

    @Override
    public BaseGraph graph() {
        return source.graph();
    }

    @Override
    public Object id() {
        Object known = id;
        if (known == null) {
            known = EdgeRows.id(graph().engine().catalog().ids(), type(), key, row);
            id = known;
        }
        return known;
    }

    @Override
    public String label() {
        return type().name();
    }

    private Label type() {
        return graph().engine().catalog().label(key.type());
    }

    @Override
    public Vertex outVertex() {
        return source;
    }

    @Override
    public Vertex inVertex() {
        return target;
    }

    @Override
    public Iterator<Vertex> vertices(Direction direction) {
        return switch (direction) {
            case OUT -> IteratorUtils.<Vertex>of(source);
            case IN -> IteratorUtils.<Vertex>of(target);
            case BOTH -> IteratorUtils.<Vertex>of(source, target);
        };
    }

    @Override
    public <V> Property<V> property(String name) {
        Transaction transaction = graph().current();
        byte[] present = rowIn(transaction);
        int keyId = transaction.catalog().keyId(name);
        Object value =
                present == null || keyId == Reserved.UNKNOWN ? null : transaction.edgeValue(type(), present, keyId);
        return value == null ? Property.empty() : new CairnProperty<>(this, name, value);
    }

    @Override
    public <V> Iterator<Property<V>> properties(@Nullable String... keys) {
        if (keys.length == 1 && keys[0] != null) {
            Property<V> only = property(keys[0]);
            return only.isPresent() ? IteratorUtils.of(only) : Collections.emptyIterator();
        }
        Transaction transaction = graph().current();
        byte[] present = rowIn(transaction);
        Label label = type();
        return present == null
                ? Collections.emptyIterator()
                : plainProperties(EdgeRows.decode(label, present), keyId -> transaction.shows(label, keyId), keys);
    }

    @Override
    public <V> Property<V> property(String name, @Nullable V value) {
        ElementHelper.validateProperty(name, value);
        if (!change((editor, present) -> editor.putProperty(key, present, name, value))) {
            throw removed(Edge.class, id());
        }
        return value == null ? Property.empty() : new CairnProperty<>(this, name, value);
    }

    @Override
    void removeProperty(String name) {
        change((editor, present) -> editor.putProperty(key, present, name, null));
    }

    @Override
    public void remove() {
        change((editor, present) -> editor.dropEdge(key, present));
    }

    /** False if the edge is gone. */
    private boolean change(BiConsumer<Editor, byte[]> change) {
        Transaction transaction = graph().current();
        return transaction.edit(editor -> {
            byte[] present = rowIn(transaction);
            if (present != null) {
                change.accept(editor, present);
            }
            return present != null;
        });
    }

    @Override
    public String toString() {
        return StringFactory.edgeString(this);
    }
}
