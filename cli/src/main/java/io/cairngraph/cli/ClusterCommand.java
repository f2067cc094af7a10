package io.cairngraph.cli;

import io.cairngraph.Settings;
import io.cairngraph.ignite.IgniteCells;
import io.cairngraph.ignite.IgniteSettings;
import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Security;
import io.cairngraph.ignite.Zone;
import io.cairngraph.ignite.node.Libraries;
import io.cairngraph.ignite.node.LocalCluster;
import io.cairngraph.ignite.node.Node;
import io.cairngraph.server.settings.Exposure;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
    private static final long SETTLE_POLL_MILLIS = 1000;

    /** Three nodes that make their partitions at once keep a small machine busy for a while. */
    private static final String FIRST_TIMEOUT_SECONDS = "300";

    /** The options that name a real cluster. */
    static final class Nodes {
        @Option(
                names = "--nodes",
                paramLabel = "LIST",
                description = "The nodes that founded the cluster, or are to, as host:port,host:port.")
        private @Nullable String list;

        @Option(
                names = "--config",
                paramLabel = "FILE",
                description = "The servers' settings, for the login and TLS, and for the nodes if --nodes is left out.")
        private @Nullable Path file;

        IgniteSettings settings() {
            if (list == null && file == null) {
                throw new IllegalArgumentException("Name the cluster with --nodes LIST or --config FILE.");
            }
            Map<String, String> overrides = new HashMap<>(Map.of(Settings.STORE, "ignite"));
            if (list != null) {
                overrides.put(IgniteSettings.NODES, list);
            }
            return IgniteSettings.of(GraphOptions.of(file, overrides).settings().storeSettings());
        }
    }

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
        Path settings = data.resolve("cairn.properties");
        try (LocalCluster cluster = new LocalCluster(data, port, Libraries.classPath(data, this::say))) {
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
            say("Starting three nodes, which takes up to a minute...");
            cluster.start();
            IgniteSettings patient = IgniteSettings.of(
                    Map.of(IgniteSettings.NODES, cluster.addresses(), IgniteSettings.TIMEOUT, FIRST_TIMEOUT_SECONDS));
            IgniteCells.connect(patient).close();
            try (Zone zone = Zone.connect(patient)) {
                awaitSettled(zone);
            }
            Folders.write(
                    settings, Settings.STORE + "=ignite\n" + IgniteSettings.NODES + "=" + cluster.addresses() + "\n");
            cluster.nodes().forEach(node -> say("  " + node.address() + "  process " + node.pid()));
            say("The cluster is ready. In another terminal, try:");
            say("  cairn query --config " + settings + " \"g.addV('person').property('name','Ada')\"");
            say("  cairn serve --config " + settings + " --data server-1 --port 8182");
            List<Thread> supervisors = cluster.nodes().stream()
                    .map(node -> new Thread(() -> supervise(node)))
                    .toList();
            supervisors.forEach(Thread::start);
            for (Thread supervisor : supervisors) {
                supervisor.join();
            }
        }
        return 1;
    }

    private void supervise(Node node) {
        try (node) {
            node.supervise(this::say);
            say("The node " + node.address() + " has stopped. Its logs are in " + node.folder() + ".");
        } catch (IOException e) {
            say(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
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
            @Mixin Nodes founders,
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
                    int cache,
            @Option(names = "--plain-text", description = ListenOptions.PLAIN_TEXT) boolean plainText)
            throws IOException, InterruptedException {
        IgniteSettings settings = founders.settings();
        NodeAddress own = NodeAddress.parse(address);
        if (settings.security().trustStore() == null && !plainText) {
            Exposure.refusePlainText(
                    own.host(),
                    "whoever reaches the node's ports could read and change everything",
                    "Set " + Security.TRUST_STORE + " and " + Security.KEY_STORE + " to turn it on",
                    "pass --plain-text");
        }
        Node.Plan plan = new Node.Plan(
                own,
                settings.nodes(),
                settings.security(),
                folder,
                Libraries.classPath(folder, this::say),
                heap,
                cache,
                List.of());
        try (Node node = new Node(plan)) {
            Runtime.getRuntime().addShutdownHook(new Thread(node::close));
            say("The node " + address + " runs as process " + node.pid() + ", and waits for the others...");
            Node.awaitCluster(List.of(node));
            say("It is in the cluster.");
            supervise(node);
        }
        return 1;
    }

    @Command(description = "Move a node's data to the others, and wait until it can be stopped for good.")
    void retire(@Mixin Nodes nodes, @Parameters(paramLabel = "HOST:PORT") String address) throws InterruptedException {
        NodeAddress node = NodeAddress.parse(address);
        change(nodes, zone -> zone.retire(node));
        say(address + " holds no data any more, and can be stopped.");
    }

    @Command(description = "Change how many copies of each partition there are, and wait until it is so.")
    void replicas(@Mixin Nodes nodes, @Parameters(paramLabel = "N") int count) throws InterruptedException {
        change(nodes, zone -> zone.setReplicas(count));
        say("Each partition has " + count + (count == 1 ? " replica." : " replicas."));
    }

    private void change(Nodes nodes, Consumer<Zone> change) throws InterruptedException {
        try (Zone zone = Zone.connect(nodes.settings())) {
            change.accept(zone);
            say("The cluster is moving data. It goes on if this command is stopped.");
            awaitSettled(zone);
        }
    }

    private static void awaitSettled(Zone zone) throws InterruptedException {
        while (!zone.isSettled()) {
            Thread.sleep(SETTLE_POLL_MILLIS);
        }
    }

    private void say(String line) {
        spec.commandLine().getErr().println(line);
        spec.commandLine().getErr().flush();
    }
}
