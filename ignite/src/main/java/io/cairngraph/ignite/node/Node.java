package io.cairngraph.ignite.node;

import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Security;
import io.cairngraph.store.Folders;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One Ignite node in a process of its own. Closing it stops the process. */
public final class Node implements AutoCloseable {
    private static final Duration START_TIME = Duration.ofMinutes(5);
    private static final long STOP_SECONDS = 20;
    private static final long POLL_MILLIS = 250;
    private static final long WATCH_SECONDS = 2;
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
            Security security,
            Path folder,
            String classPath,
            int heapMegabytes,
            int cacheMegabytes,
            List<String> javaOptions) {}

    private final Plan plan;
    private final Management management;
    private volatile Process process;
    private boolean stopping;

    /** Returns at once. {@link #awaitCluster} waits until the node serves. */
    public Node(Plan plan) throws IOException {
        this.plan = plan;
        this.management = new Management(plan.address(), plan.security().login());
        this.process = launch(plan);
    }

    private static Process launch(Plan plan) throws IOException {
        NodeAddress address = plan.address();
        checkFree(address.host(), address.port());
        checkFree(address.host(), address.peerPort());
        checkFree("127.0.0.1", address.managementPort());
        Path folder = NodeFiles.write(plan);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + plan.heapMegabytes() + "m",
                "-Dio.netty.tryReflectionSetAccessible=true",
                "-Djava.net.preferIPv4Stack=true",
                // Ignite has no setting for it, and would take anyone's orders on every interface.
                "-Dmicronaut.server.host=127.0.0.1",
                "-Djava.util.logging.config.file=" + folder.resolve(NodeFiles.LOGGING)));
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(plan.javaOptions());
        command.addAll(List.of(
                NodeMain.class.getName(),
                "--node-name=" + address.name(),
                "--config-path=" + folder.resolve(NodeFiles.CONFIGURATION),
                "--work-dir=" + folder.resolve("work")));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.log").toFile());
        builder.environment()
                .put("CLASSPATH", folder.resolve(NodeFiles.CLASSES) + File.pathSeparator + plan.classPath());
        Process process = builder.start();
        Files.writeString(folder.resolve("pid"), process.pid() + "\n");
        return process;
    }

    private static void checkFree(String host, int port) throws IOException {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(host, port));
        } catch (IOException e) {
            throw new IOException("Cannot listen on " + host + ":" + port + ": " + e.getMessage() + ".", e);
        }
    }

    public NodeAddress address() {
        return plan.address();
    }

    public Path folder() {
        return plan.folder();
    }

    public long pid() {
        return process.pid();
    }

    /** Waits until some nodes have joined. The first founder makes the cluster, once all founders are up. */
    public static void awaitCluster(List<Node> nodes) throws IOException, InterruptedException {
        Instant limit = Instant.now().plus(START_TIME);
        List<Node> waiting = new ArrayList<>(nodes);
        while (!waiting.isEmpty()) {
            for (Node node : List.copyOf(waiting)) {
                if (node.tryToJoin(limit)) {
                    waiting.remove(node);
                }
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private boolean tryToJoin(Instant limit) throws IOException, InterruptedException {
        if (management.hasJoined()) {
            return true;
        }
        if (!process.isAlive() || Instant.now().isAfter(limit)) {
            throw new IOException("The node " + address()
                    + (process.isAlive() ? " has found no cluster of " + plan.founders() : " has stopped")
                    + ". Its logs are in " + plan.folder() + ".");
        }
        List<NodeAddress> founders = plan.founders();
        // Ignite refuses to found a cluster twice.
        Path founded = plan.folder().resolve("founded");
        if (address().equals(founders.get(0))
                && !Files.exists(founded)
                && management
                        .inReach()
                        .orElse(Set.of())
                        .containsAll(founders.stream().map(NodeAddress::name).toList())
                && management.found(founders)) {
            Folders.write(founded, NodeAddress.join(founders));
        }
        return false;
    }

    /** Returns once the process has ended. One that {@link Watch} finds stuck is replaced by a new one. */
    public void supervise(Consumer<String> progress) throws IOException, InterruptedException {
        Watch watch = new Watch(address(), plan.founders());
        while (!process.waitFor(WATCH_SECONDS, TimeUnit.SECONDS)) {
            Optional<String> reason = watch.look(management.inReach(), management::members);
            if (reason.isPresent() && restart()) {
                progress.accept("The node " + address() + " " + reason.get() + ". It starts again as process " + pid()
                        + ", and waits for the founders...");
                awaitCluster(List.of(this));
                progress.accept("The node " + address() + " is in the cluster again.");
                watch = new Watch(address(), plan.founders());
            }
        }
    }

    /** Kills the process, if it runs, and starts another. False once the node has been told to stop. */
    public synchronized boolean restart() throws IOException {
        if (!stopping) {
            process.destroyForcibly().onExit().join();
            process = launch(plan);
        }
        return !stopping;
    }

    /** As a power cut would. */
    public synchronized void kill() {
        stopping = true;
        process.destroyForcibly().onExit().join();
    }

    /** Asks the node to stop, without waiting. */
    synchronized void beginStopping() {
        stopping = true;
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
