package io.cairngraph.cli;

import io.cairngraph.Settings;
import io.cairngraph.ignite.IgniteCells;
import io.cairngraph.ignite.IgniteSettings;
import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Zone;
import io.cairngraph.ignite.node.Libraries;
import io.cairngraph.ignite.node.LocalCluster;
import io.cairngraph.ignite.node.Node;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "cluster",
        description = {
            "Start three Ignite nodes on this machine, to try a graph on a cluster. They run until Ctrl-C.",
            "The subcommands run and change a real one."
        })
final class ClusterCommand implements Callable<Integer> {
    private static final int LOCAL_NODES = 3;
    private static final String NODES_HELP = "The cluster's nodes, as host:port,host:port.";
    private static final long SETTLE_POLL_MILLIS = 1000;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the nodes keep their files; cairn-cluster by default.")
    private Path data = Path.of("cairn-cluster");

    @Option(names = "--port", paramLabel = "N", description = "The first of nine ports on loopback; 10800 by default.")
    private int port = 10800;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 1 || port + LOCAL_NODES * LocalCluster.PORTS_PER_NODE > 1 << 16) {
            throw new IllegalArgumentException("--port must leave room for nine ports up to 65535.");
        }
        Path settings = data.resolve("cairn.properties");
        try (LocalCluster cluster = new LocalCluster(data, port, LOCAL_NODES, Libraries.classPath(data, this::say))) {
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
            say("Starting three nodes, which takes up to a minute...");
            cluster.start();
            IgniteCells.connect(settingsFor(cluster.addresses())).close();
            Folders.write(
                    settings, Settings.STORE + "=ignite\n" + IgniteSettings.NODES + "=" + cluster.addresses() + "\n");
            cluster.nodes().forEach(node -> say("  " + node.address() + "  process " + node.pid()));
            say("The cluster is ready. In another terminal, try:");
            say("  cairn query --config " + settings + " \"g.addV('person').property('name','Ada')\"");
            say("  cairn serve --config " + settings + " --data server-1 --port 8182");
            CompletableFuture.allOf(cluster.nodes().stream()
                            .map(node ->
                                    node.onExit().thenRun(() -> say("The node " + node.address() + " has stopped.")))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        }
        return 1;
    }

    @Command(description = "Run one node of a real cluster. The first of --nodes founds it, once they are all up.")
    int node(
            @Option(names = "--data", required = true, paramLabel = "DIR", description = "Where it keeps its files.")
                    Path folder,
            @Option(
                            names = "--address",
                            required = true,
                            paramLabel = "HOST:PORT",
                            description = "Its own. It also takes the next two ports.")
                    String address,
            @Option(
                            names = "--nodes",
                            required = true,
                            paramLabel = "LIST",
                            description = "The nodes that founded the cluster, or are to.")
                    String founders,
            @Option(
                            names = "--heap",
                            defaultValue = "4096",
                            paramLabel = "MB",
                            description = "Its heap; 4096 by default.")
                    int heap,
            @Option(
                            names = "--cache",
                            defaultValue = "2048",
                            paramLabel = "MB",
                            description = "Its page memory; 2048 by default.")
                    int cache)
            throws IOException, InterruptedException {
        Node.Plan plan = new Node.Plan(
                NodeAddress.parse(address),
                NodeAddress.parseAll(founders),
                folder,
                Libraries.classPath(folder, this::say),
                heap,
                cache,
                List.of());
        try (Node node = Node.start(plan)) {
            Runtime.getRuntime().addShutdownHook(new Thread(node::close));
            say("The node " + address + " runs as process " + node.pid() + ", and waits for the others...");
            node.awaitCluster();
            say("It is in the cluster.");
            node.onExit().join();
            say("It has stopped. Its logs are in " + folder + ".");
        }
        return 1;
    }

    @Command(description = "Move a node's data to the others, and wait until it can be stopped for good.")
    void retire(
            @Option(names = "--nodes", required = true, paramLabel = "LIST", description = NODES_HELP) String nodes,
            @Parameters(paramLabel = "HOST:PORT") String address)
            throws InterruptedException {
        NodeAddress node = NodeAddress.parse(address);
        change(nodes, zone -> zone.retire(node));
        say(address + " holds no data any more, and can be stopped.");
    }

    @Command(description = "Change how many copies of each partition there are, and wait until it is so.")
    void replicas(
            @Option(names = "--nodes", required = true, paramLabel = "LIST", description = NODES_HELP) String nodes,
            @Parameters(paramLabel = "N") int count)
            throws InterruptedException {
        change(nodes, zone -> zone.setReplicas(count));
        say("Each partition has " + count + (count == 1 ? " replica." : " replicas."));
    }

    private void change(String nodes, Consumer<Zone> change) throws InterruptedException {
        try (Zone zone = Zone.connect(settingsFor(nodes))) {
            change.accept(zone);
            say("The cluster is moving data. It goes on if this command is stopped.");
            while (!zone.isSettled()) {
                Thread.sleep(SETTLE_POLL_MILLIS);
            }
        }
    }

    private static IgniteSettings settingsFor(String nodes) {
        return IgniteSettings.of(Map.of(IgniteSettings.NODES, nodes));
    }

    private void say(String line) {
        spec.commandLine().getErr().println(line);
        spec.commandLine().getErr().flush();
    }
}
