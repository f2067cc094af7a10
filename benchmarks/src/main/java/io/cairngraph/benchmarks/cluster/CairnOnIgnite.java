package io.cairngraph.benchmarks.cluster;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.ignite.IgniteSettings;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.GraphFactory;

/** Cairn with its default settings. */
public final class CairnOnIgnite extends ClusterContender {
    private static final int STALENESS_MILLIS = 1000;

    private final String nodes;

    public CairnOnIgnite(Path folder, SocialGraph data, String nodes) throws IOException {
        super(folder, data);
        this.nodes = nodes;
    }

    @Override
    protected Graph openGraph() {
        Map<String, Object> settings = IgniteNodes.settings(store(), nodes);
        settings.put(IgniteSettings.STALENESS, mayBeStale ? STALENESS_MILLIS : 0);
        return GraphFactory.open(settings);
    }

    @Override
    public void createSchema() {
        Graphs.createCairnIndex(graph(), "vertex", "person", "name");
    }

    @Override
    protected void forgetData() throws Exception {
        close();
        open();
    }

    @Override
    protected long roundTrips() {
        return Objects.requireNonNull(Internals.of((CairnGraph) graph())
                .engine()
                .store()
                .upkeep()
                .statistics()
                .get("roundTrips"));
    }
}
