package io.cairngraph.process.computer;

import io.cairngraph.codec.EdgeKey;
import io.cairngraph.structure.CairnEdge;
import io.cairngraph.structure.CairnVertex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** A stored vertex with what has been computed for it, and without what the filters took. */
final class ViewVertex extends ViewElement implements Vertex {
    private final CairnVertex stored;
    private final int index;

    ViewVertex(ComputedGraph graph, Vertex stored) {
        super(graph);
        this.stored = (CairnVertex) stored;
        this.index = graph.extract().all().indexOf(this.stored.ordinal());
    }

    int ordinal() {
        return stored.ordinal();
    }

    /** Its number among all vertices, or -1 if the caller's transaction added it after the job began. */
    int index() {
        return index;
    }

    @Override
    public Object id() {
        return stored.id();
    }

    @Override
    public String label() {
        return stored.label();
    }

    @Override
    public <V> Iterator<VertexProperty<V>> properties(@Nullable String... keys) {
        List<VertexProperty<V>> found = new ArrayList<>(1);
        if (keys.length == 0) {
            stored.<V>properties().forEachRemaining(property -> {
                if (computed(property.key()) == null) {
                    addStored(property, found);
                }
            });
            graph.columns().keySet().forEach(key -> addComputed(key, found));
        }
        for (int i = 0; i < keys.length; i++) {
            String key = keys[i];
            boolean repeated = i > 0 && Arrays.asList(keys).subList(0, i).contains(key);
            if (key != null && !repeated && !addComputed(key, found)) {
                stored.<V>properties(key).forEachRemaining(property -> addStored(property, found));
            }
        }
        return found.iterator();
    }

    private @Nullable List<ComputedValue> computed(String key) {
        Column column = graph.columns().get(key);
        return column == null ? null : column.get(index);
    }

    /** False if the stored values apply. */
    private <V> boolean addComputed(String key, List<VertexProperty<V>> found) {
        List<ComputedValue> values = computed(key);
        if (values != null) {
            values.forEach(value -> found.add(new ViewProperty.Computed<>(this, key, value)));
        }
        return values != null;
    }

    private <V> void addStored(VertexProperty<V> property, List<VertexProperty<V>> found) {
        if (graph.extract().keepsProperty(index, property)) {
            found.add(new ViewProperty.Stored<>(this, property));
        }
    }

    /** Whatever the graph's default cardinality, since programs set their keys this way again and again. */
    @Override
    public <V> VertexProperty<V> property(String key, V value, Object... keyValues) {
        return property(VertexProperty.Cardinality.single, key, value, keyValues);
    }

    @Override
    public <V> VertexProperty<V> property(
            VertexProperty.Cardinality cardinality, String key, @Nullable V value, Object... keyValues) {
        Column column = graph.writableColumn(key);
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        List<ComputedValue> values =
                cardinality == VertexProperty.Cardinality.single ? List.of() : valuesOf(key, property -> true);
        if (value == null) {
            column.set(index, values);
            return VertexProperty.empty();
        }
        ComputedValue added = cardinality == VertexProperty.Cardinality.set
                ? values.stream()
                        .filter(each -> each.value().equals(value))
                        .findFirst()
                        .orElse(null)
                : null;
        if (added == null) {
            added = new ComputedValue(value);
            values = values.isEmpty()
                    ? List.of(added)
                    : Stream.concat(values.stream(), Stream.of(added)).toList();
        }
        column.set(index, values);
        VertexProperty<V> property = new ViewProperty.Computed<>(this, key, added);
        ElementHelper.attachProperties(property, keyValues);
        return property;
    }

    void remove(ViewProperty<?> gone) {
        graph.writableColumn(gone.key()).set(index, valuesOf(gone.key(), property -> !property.isSame(gone)));
    }

    private List<ComputedValue> valuesOf(String key, Predicate<ViewProperty<?>> kept) {
        List<ComputedValue> values = new ArrayList<>(0);
        properties(key).forEachRemaining(property -> {
            if (property instanceof ViewProperty<?> own && kept.test(own)) {
                values.add(own.asComputed());
            }
        });
        return values.isEmpty() ? List.of() : values;
    }

    @Override
    public Iterator<Edge> edges(Direction direction, String... labels) {
        Extract extract = graph.extract();
        Iterator<Edge> kept = IteratorUtils.filter(stored.edges(direction, labels), edge -> {
            EdgeKey key = ((CairnEdge) edge).key();
            return extract.leadsTo(key.source() == ordinal() ? key.target() : key.source())
                    && extract.keepsEdge(index, key.rank());
        });
        return IteratorUtils.map(kept, edge -> new ViewEdge(graph, (CairnEdge) edge));
    }

    @Override
    public Iterator<Vertex> vertices(Direction direction, String... labels) {
        Extract extract = graph.extract();
        if (!extract.keepsAllEdges()) {
            return IteratorUtils.map(
                    edges(direction, labels), edge -> equals(edge.outVertex()) ? edge.inVertex() : edge.outVertex());
        }
        Iterator<Vertex> kept = IteratorUtils.filter(
                stored.vertices(direction, labels), other -> extract.leadsTo(((CairnVertex) other).ordinal()));
        return IteratorUtils.map(kept, other -> new ViewVertex(graph, other));
    }

    @Override
    public Edge addEdge(String label, Vertex inVertex, Object... keyValues) {
        throw Vertex.Exceptions.edgeAdditionsNotSupported();
    }

    @Override
    public String toString() {
        return StringFactory.vertexString(this);
    }
}
