package io.cairngraph.process.computer;

import java.util.Iterator;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** An element of a {@link ComputedGraph}. Like any other, it equals those of its kind that have its id. */
abstract class ViewElement implements Element {
    final ComputedGraph graph;

    ViewElement(ComputedGraph graph) {
        this.graph = graph;
    }

    @Override
    public final Graph graph() {
        return graph;
    }

    @Override
    public void remove() {
        throw ComputedGraph.readOnly();
    }

    /** Stored properties, as properties of this element. */
    final <V> Iterator<Property<V>> own(Iterator<? extends Property<V>> stored) {
        return IteratorUtils.map(stored, property -> new Plain<>(this, property.key(), property.value()));
    }

    void removeProperty(String key) {
        throw ComputedGraph.readOnly();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return ElementHelper.areEqual(this, other);
    }

    @Override
    public final int hashCode() {
        return ElementHelper.hashCode(this);
    }

    /** A property of an edge, or a meta-property. */
    record Plain<V>(ViewElement element, String key, V value) implements Property<V> {
        @Override
        public boolean isPresent() {
            return true;
        }

        @Override
        public void remove() {
            element.removeProperty(key);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return ElementHelper.areEqual(this, other);
        }

        @Override
        public int hashCode() {
            return ElementHelper.hashCode(this);
        }

        @Override
        public String toString() {
            return StringFactory.propertyString(this);
        }
    }
}
