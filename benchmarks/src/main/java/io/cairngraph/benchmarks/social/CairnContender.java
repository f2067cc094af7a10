package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Graphs;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Cairn with its default settings. */
public final class CairnContender extends GremlinContender {
    public CairnContender(Path folder, SocialGraph data) throws IOException {
        super(folder, data);
    }

    @Override
    protected Graph openGraph() {
        return Graphs.openCairn(store());
    }

    @Override
    public void createSchema() {
        Graphs.createCairnIndex(graph(), "vertex", "person", "name");
        Graphs.createCairnIndex(graph(), "vertex", "person", "score");
    }

    @Override
    protected boolean createVertexCentricIndex(String label) {
        Graphs.createCairnIndex(graph(), "edge", label, "~to", "since");
        return true;
    }
}
