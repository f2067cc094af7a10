package io.cairngraph.benchmarks.wire;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.social.Contenders;
import io.cairngraph.benchmarks.social.GremlinContender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.server.GremlinServer;
import org.apache.tinkerpop.gremlin.server.Settings;
import org.apache.tinkerpop.gremlin.server.util.ServerGremlinExecutor;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Gremlin Server with its default settings, on loopback. */
public final class StockServer {
    private StockServer() {}

    /** Serves the social graph from TinkerGraph. Arguments: an empty folder, people. */
    public static void main(String[] arguments) throws Exception {
        SocialGraph data = new SocialGraph(Integer.parseInt(arguments[1]));
        serve(((GremlinContender) Contenders.open(Engine.TINKERGRAPH, Path.of(arguments[0]), data)).graph());
    }

    /** Returns when the benchmark is done with the server. */
    public static void serve(Graph graph) throws Exception {
        announce(start(graph));
    }

    /** Serves the graph until this JVM ends, and returns the port. */
    public static int start(Graph graph) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Settings settings = new Settings();
        settings.host = loopback.getHostAddress();
        try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
            settings.port = free.getLocalPort();
        }
        // What the configuration in the server's distribution sets.
        settings.maxContentLength = 10 << 20;
        GremlinServer server = new GremlinServer(settings);
        ServerGremlinExecutor executor = server.getServerGremlinExecutor();
        executor.getGraphManager().putGraph("graph", graph);
        executor.getGraphManager().putTraversalSource("g", graph.traversal());
        executor.getGremlinExecutor().getScriptEngineManager().put("g", graph.traversal());
        server.start().join();
        return settings.port;
    }

    /** Tells {@link RemoteServer} the port, and returns once that closes standard input. */
    static void announce(int port) throws IOException {
        System.gc();
        new Measurement("port", port).report();
        System.in.readAllBytes();
    }
}
