package io.cairngraph.benchmarks.rivals;

import com.google.common.collect.Lists;
import io.cairngraph.benchmarks.social.GremlinContender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.janusgraph.core.JanusGraph;
import org.janusgraph.core.JanusGraphFactory;
import org.janusgraph.core.JanusGraphTransaction;
import org.janusgraph.core.PropertyKey;
import org.janusgraph.core.VertexLabel;
import org.janusgraph.core.schema.JanusGraphManagement;

/** JanusGraph on BerkeleyDB with Lucene, a declared schema and the database cache. */
public final class JanusGraphContender extends GremlinContender {
    public JanusGraphContender(Path folder, SocialGraph data) throws IOException {
        super(folder, data);
    }

    static JanusGraph open(Path store) {
        return JanusGraphFactory.build()
                .set("storage.backend", "berkeleyje")
                .set("storage.directory", store.resolve("berkeley").toString())
                .set("storage.berkeleyje.cache-percentage", 30)
                .set("index.search.backend", "lucene")
                .set("index.search.directory", store.resolve("lucene").toString())
                .set("cache.db-cache", true)
                .set("cache.db-cache-size", 0.3)
                .set("cache.db-cache-time", 0)
                .set("ids.block-size", 1_000_000)
                .open();
    }

    @Override
    protected Graph openGraph() {
        return open(store());
    }

    @Override
    public void createSchema() {
        JanusGraphManagement schema = ((JanusGraph) graph()).openManagement();
        VertexLabel person = schema.makeVertexLabel("person").make();
        PropertyKey name = schema.makePropertyKey("name").dataType(String.class).make();
        PropertyKey score =
                schema.makePropertyKey("score").dataType(Double.class).make();
        schema.makePropertyKey("age").dataType(Integer.class).make();
        schema.makePropertyKey("city").dataType(String.class).make();
        schema.makePropertyKey("since").dataType(Integer.class).make();
        schema.makeEdgeLabel("knows").make();
        schema.buildIndex("byName", Vertex.class).addKey(name).indexOnly(person).buildCompositeIndex();
        schema.buildIndex("byScore", Vertex.class)
                .addKey(score)
                .indexOnly(person)
                .buildMixedIndex("search");
        schema.commit();
    }

    /** By source, and without checking that the ends exist. */
    @Override
    protected void loadEdges() {
        for (List<Integer> batch : Lists.partition(data.edgesBySource(), 5 * BATCH)) {
            JanusGraphTransaction transaction = ((JanusGraph) graph())
                    .buildTransaction()
                    .checkExternalVertexExistence(false)
                    .consistencyChecks(false)
                    .vertexCacheSize(10 * BATCH)
                    .start();
            for (int edge : batch) {
                Vertex to = transaction.getVertex(ids.get(data.to(edge)));
                transaction.getVertex(ids.get(data.from(edge))).addEdge("knows", to, "since", data.since(edge));
            }
            transaction.commit();
        }
    }

    /**
     * JanusGraph reads the order from a vertex-centric index only inside {@code local()}. Without the index, that form
     * gives the wrong edges.
     */
    @Override
    protected GraphTraversal<Vertex, Edge> latestEdges(GraphTraversal<Vertex, Vertex> hub, String label) {
        return label.equals("knows") ? super.latestEdges(hub, label) : hub.local(super.latestEdges(__.start(), label));
    }

    @Override
    protected boolean createVertexCentricIndex(String label) {
        JanusGraphManagement schema = ((JanusGraph) graph()).openManagement();
        schema.buildEdgeIndex(
                schema.makeEdgeLabel(label).make(), "latest", Direction.IN, Order.desc, schema.getPropertyKey("since"));
        schema.commit();
        return true;
    }
}
