package io.cairngraph.process.computer;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** A value of a {@link ViewVertex}. */
abstract class ViewProperty<V> extends ViewElement implements VertexProperty<V> {
    private final ViewVertex vertex;
    private final String key;

    private ViewProperty(ViewVertex vertex, String key) {
        super(vertex.graph);
        this.vertex = vertex;
        this.key = key;
    }

    /** For when a program changes a key's other values, and all of them move to its column. */
    abstract ComputedValue asComputed();

    /** As {@link #equals}, without drawing an id. */
    abstract boolean isSame(ViewProperty<?> other);

    @Override
    public final String key() {
        return key;
    }

    @Override
    public final Vertex element() {
        return vertex;
    }

    @Override
    public final boolean isPresent() {
        return true;
    }

    @Override
    public final void remove() {
        vertex.remove(this);
    }

    @Override
    public final String toString() {
        return StringFactory.propertyString(this);
    }

    static final class Stored<V> extends ViewProperty<V> {
        private final VertexProperty<V> stored;

        Stored(ViewVertex vertex, VertexProperty<V> stored) {
            super(vertex, stored.key());
            this.stored = stored;
        }

        @Override
        ComputedValue asComputed() {
            ComputedValue copy = new ComputedValue(stored.value());
            stored.properties().forEachRemaining(meta -> copy.putMeta(meta.key(), meta.value()));
            return copy;
        }

        @Override
        boolean isSame(ViewProperty<?> other) {
            return other instanceof Stored<?> && equals(other);
        }

        @Override
        public Object id() {
            return stored.id();
        }

        @Override
        public V value() {
            return stored.value();
        }

        @Override
        public <U> Iterator<Property<U>> properties(String... keys) {
            return own(stored.<U>properties(keys));
        }

        @Override
        public <U> Property<U> property(String metaKey, U value) {
            throw ComputedGraph.readOnly();
        }
    }

    @SuppressWarnings("unchecked") // The caller names the type that it expects, as everywhere in TinkerPop.
    static final class Computed<V> extends ViewProperty<V> {
        private final ComputedValue computed;

        Computed(ViewVertex vertex, String key, ComputedValue computed) {
            super(vertex, key);
            this.computed = computed;
        }

        @Override
        ComputedValue asComputed() {
            return computed;
        }

        @Override
        boolean isSame(ViewProperty<?> other) {
            return other instanceof Computed<?> same && same.computed.equals(computed);
        }

        @Override
        public Object id() {
            return computed.id();
        }

        @Override
        public V value() {
            return (V) computed.value();
        }

        @Override
        public <U> Iterator<Property<U>> properties(String... keys) {
            List<Property<U>> found = new ArrayList<>();
            computed.meta().forEach((metaKey, value) -> {
                if (ElementHelper.keyExists(metaKey, keys)) {
                    found.add(new Plain<>(this, metaKey, (U) value));
                }
            });
            return found.iterator();
        }

        @Override
        public <U> Property<U> property(String metaKey, @Nullable U value) {
            ElementHelper.validateProperty(metaKey, value);
            graph.writableColumn(key());
            computed.putMeta(metaKey, value);
            return value == null ? Property.empty() : new Plain<>(this, metaKey, value);
        }

        @Override
        void removeProperty(String metaKey) {
            property(metaKey, null);
        }
    }
}
