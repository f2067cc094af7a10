package io.cairngraph.process.computer;

import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;

/** A computer's graph is read-only, lives in memory and has no transactions. Public, as TinkerPop reads it by reflection. */
public final class ComputedFeatures implements Graph.Features {
    @Override
    public GraphFeatures graph() {
        return new OfGraph();
    }

    @Override
    public VertexFeatures vertex() {
        return EmptyGraph.instance().features().vertex();
    }

    @Override
    public EdgeFeatures edge() {
        return EmptyGraph.instance().features().edge();
    }

    @Override
    public String toString() {
        return StringFactory.featureString(this);
    }

    /** The graph as a whole. */
    public static final class OfGraph implements GraphFeatures {
        @Override
        public boolean supportsPersistence() {
            return false;
        }

        @Override
        public boolean supportsTransactions() {
            return false;
        }

        @Override
        public boolean supportsThreadedTransactions() {
            return false;
        }

        @Override
        public VariableFeatures variables() {
            return EmptyGraph.instance().features().graph().variables();
        }
    }
}
