package io.cairngraph.benchmarks.cluster;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.ignite.node.LocalCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Three Cassandra nodes on loopback, with the JVM of Cairn's local nodes. Like those, they sync before they answer. */
final class CassandraNodes implements AutoCloseable {
    private static final int NODES = 3;
    private static final List<String> OPENED = List.of(
            "java.base/java.io",
            "java.base/java.lang",
            "java.base/java.lang.module",
            "java.base/java.lang.reflect",
            "java.base/java.net",
            "java.base/java.nio",
            "java.base/java.util",
            "java.base/java.util.concurrent",
            "java.base/java.util.concurrent.atomic",
            "java.base/jdk.internal.loader",
            "java.base/jdk.internal.math",
            "java.base/jdk.internal.misc",
            "java.base/jdk.internal.module",
            "java.base/jdk.internal.ref",
            "java.base/jdk.internal.reflect",
            "java.base/jdk.internal.util.jar",
            "java.base/sun.nio.ch",
            "java.management.rmi/com.sun.jmx.remote.internal.rmi",
            "java.rmi/sun.rmi.registry",
            "java.rmi/sun.rmi.server",
            "jdk.management/com.sun.management.internal");

    private final List<Process> processes = new ArrayList<>();
    private final int firstPort;

    /** Node n takes clients on the first port at 127.0.0.n, and its peers on the next. */
    CassandraNodes(int firstPort) {
        this.firstPort = firstPort;
    }

    /** Returns the address of the first, once all serve. */
    String start(Path folder, Options options) throws EngineAbsentException, IOException, InterruptedException {
        Jvm jvm = Jvm.ofRival(Engine.JANUSGRAPH, "cassandra", options)
                .with("-Xms1g", "-Xmx1g", "-XX:-AlwaysPreTouch", "-XX:-UseG1GC")
                .with(LocalCluster.JAVA_OPTIONS.toArray(String[]::new))
                .with(OPENED.stream()
                        .map(name -> "--add-opens=" + name + "=ALL-UNNAMED")
                        .toArray(String[]::new));
        for (int node = 1; node <= NODES; node++) {
            Path own = Files.createDirectories(folder.resolve("node-" + node));
            Files.writeString(own.resolve("cassandra.yaml"), configuration(node));
            processes.add(jvm.start("io.cairngraph.benchmarks.rivals.CassandraNode", own, NODES));
        }
        for (Process process : processes) {
            BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
            if (output.lines().noneMatch("ready"::equals)) {
                throw new IOException("A Cassandra node failed; see the logs in " + options.work());
            }
        }
        return "127.0.0.1:" + firstPort;
    }

    private String configuration(int node) {
        return String.join(
                "\n",
                "cluster_name: benchmark",
                "num_tokens: 1",
                "initial_token: " + (node - 2) * (Long.MAX_VALUE / NODES * 2),
                "auto_bootstrap: false",
                "partitioner: org.apache.cassandra.dht.Murmur3Partitioner",
                "endpoint_snitch: SimpleSnitch",
                "commitlog_sync: batch",
                "listen_address: 127.0.0." + node,
                "rpc_address: 127.0.0." + node,
                "native_transport_port: " + firstPort,
                "storage_port: " + (firstPort + 1),
                "write_request_timeout: 30s",
                "read_request_timeout: 30s",
                "request_timeout: 30s",
                "batch_size_fail_threshold: 10MiB",
                "batch_size_warn_threshold: 10MiB",
                "unlogged_batch_across_partitions_warn_threshold: 10000",
                "seed_provider:",
                "  - class_name: org.apache.cassandra.locator.SimpleSeedProvider",
                "    parameters:",
                "      - seeds: 127.0.0.1,127.0.0.2,127.0.0.3");
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
