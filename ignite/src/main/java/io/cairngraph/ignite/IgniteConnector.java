package io.cairngraph.ignite;

import io.cairngraph.ignite.store.CellCluster;
import io.cairngraph.ignite.store.Tuning;
import io.cairngraph.store.Cluster;
import java.nio.file.Path;
import java.util.Map;

/** Provides {@code cairn.store=ignite}. */
public final class IgniteConnector implements Cluster.Connector {
    @Override
    public String name() {
        return "ignite";
    }

    @Override
    public Cluster connect(Map<String, String> settings, Path scratch, long cacheBytes) {
        IgniteSettings checked = IgniteSettings.of(settings);
        return new CellCluster(
                IgniteCells.connect(checked), scratch, cacheBytes, checked.staleness(), Tuning.forCacheOf(cacheBytes));
    }
}
