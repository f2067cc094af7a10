package io.cairngraph.structure;

import io.cairngraph.catalog.Ids;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.structure.util.Attachable;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** Everything is on, except ids of other classes, supplied vertex-property ids, nulls and Java-serialized values. */
public final class CairnFeatures implements Graph.Features {
    private final GraphFeatures graph = new OfGraph();
    private final EdgeFeatures edge = new OfEdges();
    private final VertexFeatures vertex;

    public CairnFeatures(Cardinality defaultCardinality) {
        this(defaultCardinality, key -> false);
    }

    CairnFeatures(Cardinality defaultCardinality, Predicate<String> dependsOnLabel) {
        this.vertex = new OfVertices(defaultCardinality, dependsOnLabel);
    }

    @Override
    public GraphFeatures graph() {
        return graph;
    }

    @Override
    public VertexFeatures vertex() {
        return vertex;
    }

    @Override
    public EdgeFeatures edge() {
        return edge;
    }

    @Override
    public String toString() {
        return StringFactory.featureString(this);
    }

    /** Public, like the others, because TinkerPop reads features by reflection. */
    public static final class OfGraph implements GraphFeatures {
        /** One process has the folder; others go through its server. */
        @Override
        public boolean supportsConcurrentAccess() {
            return false;
        }

        @Override
        public boolean supportsServiceCall() {
            return true;
        }

        @Override
        public VariableFeatures variables() {
            return new OfVariables();
        }
    }

    /** What vertices and edges share. */
    public abstract static class OfElements implements ElementFeatures {
        @Override
        public boolean supportsNullPropertyValues() {
            return false;
        }

        @Override
        public boolean supportsCustomIds() {
            return false;
        }

        @Override
        public boolean supportsAnyIds() {
            return false;
        }

        @Override
        public boolean willAllowId(Object id) {
            return Ids.canBeSupplied(id);
        }
    }

    /**
     * TinkerPop's file readers ask for a key's cardinality and then write each value with it, so under single cardinality
     * they would keep only the last. They are told list. Looking at the stack is slow, and is therefore done only after
     * {@link #willAllowId}, which those readers call for each vertex and little else does.
     */
    public static final class OfVertices extends OfElements implements VertexFeatures {
        private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        private static final ThreadLocal<Boolean> MAY_BE_READING = ThreadLocal.withInitial(() -> false);

        private final Cardinality defaultCardinality;
        private final Predicate<String> dependsOnLabel;

        OfVertices(Cardinality defaultCardinality, Predicate<String> dependsOnLabel) {
            this.dependsOnLabel = dependsOnLabel;
            this.defaultCardinality = defaultCardinality;
        }

        @Override
        public boolean willAllowId(Object id) {
            MAY_BE_READING.set(true);
            return super.willAllowId(id);
        }

        /**
         * Null for a key that some label declares with a cardinality other than the default, since the answer then depends
         * on the vertex. TinkerPop's steps pass the null on, and the vertex decides.
         */
        @Override
        public @Nullable Cardinality getCardinality(String key) {
            Cardinality usual = dependsOnLabel.test(key) ? null : defaultCardinality;
            if (!MAY_BE_READING.get()) {
                return usual;
            }
            boolean reading = STACK.walk(
                    frames -> frames.limit(3).anyMatch(frame -> frame.getDeclaringClass() == Attachable.Method.class));
            MAY_BE_READING.set(reading);
            return reading ? Cardinality.list : usual;
        }

        @Override
        public VertexPropertyFeatures properties() {
            return new OfVertexProperties();
        }
    }

    /** Edges. */
    public static final class OfEdges extends OfElements implements EdgeFeatures {
        @Override
        public EdgePropertyFeatures properties() {
            return new OfEdgeProperties();
        }
    }

    /** What everything that holds a value shares. */
    public abstract static class OfValues implements DataTypeFeatures {
        @Override
        public boolean supportsSerializableValues() {
            return false;
        }
    }

    /** Variables. */
    public static final class OfVariables extends OfValues implements VariableFeatures {}

    /** Edge properties. */
    public static final class OfEdgeProperties extends OfValues implements EdgePropertyFeatures {}

    /** Vertex properties, whose ids are generated Longs. */
    public static final class OfVertexProperties extends OfValues implements VertexPropertyFeatures {
        @Override
        public boolean supportsNullPropertyValues() {
            return false;
        }

        @Override
        public boolean supportsUserSuppliedIds() {
            return false;
        }

        @Override
        public boolean supportsStringIds() {
            return false;
        }

        @Override
        public boolean supportsUuidIds() {
            return false;
        }

        @Override
        public boolean supportsCustomIds() {
            return false;
        }

        @Override
        public boolean supportsAnyIds() {
            return false;
        }
    }
}
