package io.cairngraph.benchmarks.rivals;

import com.google.common.collect.Lists;
import io.cairngraph.benchmarks.cluster.ClusterContender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.janusgraph.core.JanusGraph;
import org.janusgraph.core.JanusGraphFactory;
import org.janusgraph.core.JanusGraphTransaction;
import org.janusgraph.core.PropertyKey;
import org.janusgraph.core.VertexLabel;
import org.janusgraph.core.schema.JanusGraphManagement;

/**
 * JanusGraph with three replicas, quorum reads and writes, batched reads and a declared schema. Its database cache knows
 * nothing of other servers' commits, so it is on only where reads may be stale.
 */
public final class JanusGraphOnCassandra extends ClusterContender {
    private final String[] node;

    public JanusGraphOnCassandra(Path folder, SocialGraph data, String nodes) throws IOException {
        super(folder, data);
        this.node = nodes.split(":", 2);
    }

    @Override
    protected Graph openGraph() {
        return JanusGraphFactory.build()
                .set("storage.backend", "cql")
                .set("storage.hostname", node[0])
                .set("storage.port", Integer.parseInt(node[1]))
                .set("storage.cql.local-datacenter", "datacenter1")
                .set("storage.cql.replication-factor", 3)
                .set("storage.cql.request-timeout", 60_000)
                // Each new table must reach the other nodes before it is used.
                .set("storage.cql.init-wait-time", 1500)
                .set("storage.cql.grouping.slice-allowed", true)
                .set("storage.cql.grouping.keys-allowed", true)
                .set("query.batch.enabled", true)
                .set("cache.db-cache", mayBeStale)
                .set("cache.db-cache-size", 0.3)
                .set("cache.db-cache-time", 0)
                .set("ids.block-size", 1_000_000)
                .open();
    }

    @Override
    public void createSchema() {
        JanusGraphManagement schema = ((JanusGraph) graph()).openManagement();
        VertexLabel person = schema.makeVertexLabel("person").make();
        PropertyKey name = schema.makePropertyKey("name").dataType(String.class).make();
        schema.makePropertyKey("score").dataType(Double.class).make();
        schema.makePropertyKey("age").dataType(Integer.class).make();
        schema.makePropertyKey("city").dataType(String.class).make();
        schema.makePropertyKey("since").dataType(Integer.class).make();
        schema.makeEdgeLabel("knows").make();
        schema.buildIndex("byName", Vertex.class).addKey(name).indexOnly(person).buildCompositeIndex();
        schema.commit();
    }

    /** By source, and without checking that the ends exist. */
    @Override
    protected void loadEdges() {
        for (List<Integer> batch : Lists.partition(data.edgesBySource(), BATCH)) {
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

    /** Without the database cache, each transaction starts with nothing. */
    @Override
    protected void forgetData() {}
}
