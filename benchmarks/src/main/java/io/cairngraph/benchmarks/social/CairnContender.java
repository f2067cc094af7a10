package io.cairngraph.benchmarks.social;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.loader.Loader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    public Optional<Operation> operation(Row row) throws IOException {
        if (row != Row.BULK_LOAD) {
            return super.operation(row);
        }
        List<Path> files = data.writeFiles(folder);
        return Optional.of(turn -> {
            Loader.into((CairnGraph) graph()).load(files);
            return List.of();
        });
    }

    @Override
    protected boolean createVertexCentricIndex(String label) {
        Graphs.createCairnIndex(graph(), "edge", label, "~to", "since");
        return true;
    }
}
