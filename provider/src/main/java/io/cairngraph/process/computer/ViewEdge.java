package io.cairngraph.process.computer;

import io.cairngraph.structure.CairnEdge;
import java.util.Iterator;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** A stored edge whose ends are those of a {@link ComputedGraph}. */
final class ViewEdge extends ViewElement implements Edge {
    private final CairnEdge stored;

    ViewEdge(ComputedGraph graph, CairnEdge stored) {
        super(graph);
        this.stored = stored;
    }

    long rank() {
        return stored.key().rank();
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
    public Vertex outVertex() {
        return new ViewVertex(graph, stored.outVertex());
    }

    @Override
    public Vertex inVertex() {
        return new ViewVertex(graph, stored.inVertex());
    }

    @Override
    public Iterator<Vertex> vertices(Direction direction) {
        return IteratorUtils.map(stored.vertices(direction), end -> new ViewVertex(graph, end));
    }

    @Override
    public <V> Iterator<Property<V>> properties(String... keys) {
        return own(stored.<V>properties(keys));
    }

    @Override
    public <V> Property<V> property(String key, V value) {
        throw ComputedGraph.readOnly();
    }

    @Override
    public String toString() {
        return StringFactory.edgeString(this);
    }
}
