package io.cairngraph.benchmarks.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** A server in a JVM of its own, and a driver with a connection for each client. */
final class RemoteServer implements AutoCloseable {
    static final int MOST_CLIENTS = 16;

    final Client scripts;
    final GraphTraversalSource g;

    private final Process process;
    private final Cluster cluster;

    /** The main class ends in {@link StockServer#announce}. */
    RemoteServer(Jvm jvm, String mainClass, Object... arguments) throws IOException {
        process = jvm.start(mainClass, arguments);
        BufferedReader output = process.inputReader(UTF_8);
        Measurement port = output.lines()
                .map(Measurement::parse)
                .filter(parsed -> parsed.isPresent())
                .findFirst()
                .orElseThrow(() -> new IOException(mainClass + " did not start; see its log in the work folder"))
                .orElseThrow();
        discard(output);
        cluster = Cluster.build(InetAddress.getLoopbackAddress().getHostAddress())
                .port((int) port.value())
                .minConnectionPoolSize(MOST_CLIENTS)
                .maxConnectionPoolSize(MOST_CLIENTS)
                .create();
        scripts = cluster.connect().init();
        g = AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(scripts, "g"));
    }

    @Override
    public void close() throws IOException {
        cluster.close();
        process.getOutputStream().close();
        process.onExit().join();
    }

    /** A server that logs to standard output would block on a full pipe. */
    private static void discard(BufferedReader output) {
        new Thread(() -> {
                    try (output) {
                        output.transferTo(Writer.nullWriter());
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                })
                .start();
    }
}
