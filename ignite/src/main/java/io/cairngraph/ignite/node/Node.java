package io.cairngraph.ignite.node;

import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Zone;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** One Ignite node in a process of its own. Closing it stops the process. */
public final class Node implements AutoCloseable {
    private static final Duration START_TIME = Duration.ofMinutes(5);
    private static final long STOP_SECONDS = 20;
    private static final long POLL_MILLIS = 250;
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.nio",
            "java.math",
            "java.util",
            "java.time",
            "jdk.internal.misc",
            "jdk.internal.access",
            "sun.nio.ch",
            "sun.security.x509");

    /**
     * How to run a node.
     *
     * @param founders the nodes that the cluster was first made of, which keep its metadata
     * @param heapMegabytes for the node's JVM
     * @param cacheMegabytes for the pages of its storage, outside the heap
     */
    public record Plan(
            NodeAddress address,
            List<NodeAddress> founders,
            Path folder,
            String classPath,
            int heapMegabytes,
            int cacheMegabytes,
            List<String> javaOptions) {}

    private final Plan plan;
    private final Process process;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Node(Plan plan, Process process) {
        this.plan = plan;
        this.process = process;
    }

    /** Returns at once. {@link #awaitCluster} waits until the node serves. */
    public static Node start(Plan plan) throws IOException {
        NodeAddress address = plan.address();
        checkFree(address.host(), address.port());
        checkFree(address.host(), address.peerPort());
        checkFree("127.0.0.1", address.managementPort());
        Path folder = Files.createDirectories(plan.folder()).toAbsolutePath();
        claim(folder, address);
        Files.writeString(folder.resolve("ignite.conf"), configuration(plan));
        Files.writeString(folder.resolve("logging.properties"), logging(folder));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + plan.heapMegabytes() + "m",
                "-Dio.netty.tryReflectionSetAccessible=true",
                "-Djava.net.preferIPv4Stack=true",
                // Ignite has no setting for it, and would take anyone's orders on every interface.
                "-Dmicronaut.server.host=127.0.0.1",
                "-Djava.util.logging.config.file=" + folder.resolve("logging.properties")));
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(plan.javaOptions());
        command.addAll(List.of(
                "org.apache.ignite.internal.app.IgniteRunner",
                "--node-name=" + address.name(),
                "--config-path=" + folder.resolve("ignite.conf"),
                "--work-dir=" + folder.resolve("work")));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.log").toFile());
        builder.environment().put("CLASSPATH", plan.classPath());
        Process process = builder.start();
        Files.writeString(folder.resolve("pid"), process.pid() + "\n");
        return new Node(plan, process);
    }

    private static void checkFree(String host, int port) throws IOException {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(host, port));
        } catch (IOException e) {
            throw new IOException("Cannot listen on " + host + ":" + port + ": " + e.getMessage() + ".", e);
        }
    }

    /** The cluster knows a node by its name, so under another address the same files would be a stranger's. */
    private static void claim(Path folder, NodeAddress address) throws IOException {
        Path marker = folder.resolve("address");
        if (!Files.exists(marker)) {
            Folders.write(marker, address.toString());
        } else if (!Files.readString(marker).equals(address.toString())) {
            throw new IOException(
                    folder + " belongs to the node " + Files.readString(marker) + ", not to " + address + ".");
        }
    }

    private static String configuration(Plan plan) {
        NodeAddress address = plan.address();
        return String.format(
                Locale.ROOT,
                """
                ignite {
                  network {
                    port: %d
                    listenAddresses: ["%s"]
                    nodeFinder { type: STATIC, netClusterNodes: [%s] }
                    membership { failurePingIntervalMillis: 500, scaleCube.membershipSuspicionMultiplier: 4 }
                  }
                  clientConnector { port: %d, listenAddresses: ["%s"] }
                  rest.port: %d
                  raft.fsync: true
                  nodeAttributes.nodeAttributes { %s: "%s" }
                  storage.profiles: [{ name: "default", engine: aipersist, sizeBytes: %d }]
                }
                """,
                address.peerPort(),
                address.host(),
                plan.founders().stream()
                        .map(node -> '"' + node.host() + ":" + node.peerPort() + '"')
                        .collect(Collectors.joining(", ")),
                address.port(),
                address.host(),
                address.managementPort(),
                Zone.NAME_ATTRIBUTE,
                address.name(),
                (long) plan.cacheMegabytes() << 20);
    }

    private static String logging(Path folder) {
        return String.join(
                "\n",
                "handlers=java.util.logging.FileHandler",
                "java.util.logging.FileHandler.pattern="
                        + folder.toString().replace('\\', '/').replace("%", "%%") + "/ignite-%g.log",
                // It logs a stack trace whenever two servers race for a place in the log.
                "org.apache.ignite.internal.replicator.ReplicaManager.level=SEVERE",
                "java.util.logging.FileHandler.limit=20000000",
                "java.util.logging.FileHandler.count=5",
                "java.util.logging.FileHandler.formatter=java.util.logging.SimpleFormatter",
                "java.util.logging.SimpleFormatter.format=%1$tF %1$tT.%1$tL %4$s %3$s: %5$s%6$s%n");
    }

    public NodeAddress address() {
        return plan.address();
    }

    public long pid() {
        return process.pid();
    }

    /** Waits until this node has joined. The first founder makes the cluster, once all founders are up. */
    public void awaitCluster() throws IOException, InterruptedException {
        Instant limit = Instant.now().plus(START_TIME);
        while (!get("node/state").contains("STARTED")
                || !get("cluster/topology/logical").contains(quoted(address()))) {
            if (!process.isAlive() || Instant.now().isAfter(limit)) {
                throw new IOException("The node " + address()
                        + (process.isAlive() ? " has found no cluster of " + plan.founders() : " has stopped")
                        + ". Its logs are in " + plan.folder() + ".");
            }
            if (address().equals(plan.founders().get(0))) {
                foundIfReady();
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** Ignite refuses to found a cluster twice. */
    private void foundIfReady() throws InterruptedException {
        Path founded = plan.folder().resolve("founded");
        String seen = Files.exists(founded) ? "" : get("cluster/topology/physical");
        if (plan.founders().stream().allMatch(node -> seen.contains(quoted(node)))) {
            String names = plan.founders().stream().map(Node::quoted).collect(Collectors.joining(",", "[", "]"));
            Optional<String> answer = send(request("cluster/init")
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString("{\"clusterName\":\"cairn\",\"metaStorageNodes\":" + names
                            + ",\"cmgNodes\":" + names + "}")));
            if (answer.isPresent()) {
                try {
                    Folders.write(founded, names);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    private static String quoted(NodeAddress node) {
        return '"' + node.name() + '"';
    }

    private String get(String path) throws InterruptedException {
        return send(request(path)).orElse("");
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + address().managementPort() + "/management/v1/" + path))
                .timeout(Duration.ofSeconds(30));
    }

    /** Empty until the node is far enough to answer it. */
    private Optional<String> send(HttpRequest.Builder request) throws InterruptedException {
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return response.statusCode() == 200 ? Optional.of(response.body()) : Optional.empty();
        } catch (IOException notListening) {
            return Optional.empty();
        }
    }

    /** Completes when the process has ended. */
    public CompletableFuture<?> onExit() {
        return process.onExit();
    }

    /** As a power cut would. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Asks the node to stop, without waiting. */
    public void beginStopping() {
        process.destroy();
    }

    @Override
    public void close() {
        beginStopping();
        process.onExit()
                .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
                .join();
        kill();
    }
}
