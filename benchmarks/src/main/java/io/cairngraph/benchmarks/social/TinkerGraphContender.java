package io.cairngraph.benchmarks.social;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** TinkerGraph without transactions, which is its faster form. Its indexes serve equality only. */
public final class TinkerGraphContender extends GremlinContender {
    public TinkerGraphContender(Path folder, SocialGraph data) throws IOException {
        super(folder, data);
    }

    @Override
    protected Graph openGraph() {
        return TinkerGraph.open();
    }

    @Override
    public void createSchema() {
        ((TinkerGraph) graph()).createIndex("name", Vertex.class);
    }
}
