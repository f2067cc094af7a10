package io.cairngraph.benchmarks.rivals;

import io.cairngraph.benchmarks.wire.StockServer;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.janusgraph.core.JanusGraph;
import org.janusgraph.core.Multiplicity;
import org.janusgraph.core.PropertyKey;
import org.janusgraph.core.schema.ConsistencyModifier;
import org.janusgraph.core.schema.JanusGraphManagement;

/** Serves an empty JanusGraph, with the locks that its manual advises against duplicates. Argument: a folder. */
public final class JanusGraphServer {
    private JanusGraphServer() {}

    public static void main(String[] arguments) throws Exception {
        JanusGraph graph = JanusGraphContender.open(Path.of(arguments[0]));
        JanusGraphManagement schema = graph.openManagement();
        PropertyKey key =
                schema.makePropertyKey("handle").dataType(String.class).make();
        schema.makePropertyKey("seen").dataType(Integer.class).make();
        schema.makeVertexLabel("user").make();
        schema.setConsistency(
                schema.buildIndex("byKey", Vertex.class).addKey(key).unique().buildCompositeIndex(),
                ConsistencyModifier.LOCK);
        schema.setConsistency(
                schema.makeEdgeLabel("follows")
                        .multiplicity(Multiplicity.SIMPLE)
                        .make(),
                ConsistencyModifier.LOCK);
        schema.commit();
        StockServer.serve(graph);
    }
}
