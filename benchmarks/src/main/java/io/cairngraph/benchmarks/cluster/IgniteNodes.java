package io.cairngraph.benchmarks.cluster;

import io.cairngraph.Settings;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.ignite.IgniteSettings;
import io.cairngraph.ignite.node.Libraries;
import io.cairngraph.ignite.node.LocalCluster;
import io.cairngraph.ignite.node.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The three nodes that Cairn's benchmarks run on. */
final class IgniteNodes {
    private IgniteNodes() {}

    /** They end with this JVM at the latest. */
    static LocalCluster start(Path folder, int port, Options options) throws IOException, InterruptedException {
        LocalCluster cluster = new LocalCluster(folder, port, Libraries.classPath(options.work(), System.err::println));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cluster.nodes().forEach(Node::kill)));
        cluster.start();
        return cluster;
    }

    static Map<String, Object> settings(Path folder, String nodes) {
        Map<String, Object> settings = Graphs.cairnSettings(folder);
        settings.put(Settings.STORE, "ignite");
        settings.put(IgniteSettings.NODES, nodes);
        return settings;
    }
}
