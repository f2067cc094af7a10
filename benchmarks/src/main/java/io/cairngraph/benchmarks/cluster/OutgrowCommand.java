package io.cairngraph.benchmarks.cluster;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Security;
import io.cairngraph.ignite.node.Libraries;
import io.cairngraph.ignite.node.LocalCluster;
import io.cairngraph.ignite.node.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Runs {@link OutgrowRunner} in a small heap, on a space of twice and one of twenty times that heap. The cluster has one node,
 * since replicas make no difference to a server.
 */
@Command(name = "outgrow", description = "A server's heap while it works on a cluster's space that is far larger.")
public final class OutgrowCommand implements Callable<Integer> {
    private static final int NODE_MEGABYTES = 1024;

    @Mixin
    private Options options = new Options();

    @Option(names = "--heap", description = "The server's heap in MB.")
    private int heap = 64;

    @Option(names = "--times", split = ",", description = "The spaces' sizes, in heaps.")
    private List<Integer> times = List.of(2, 20);

    @Option(names = "--port", description = "The first of three ports on loopback.")
    private int port = 22_800;

    @Override
    public Integer call() throws IOException, InterruptedException, EngineAbsentException {
        List<String> headings = new ArrayList<>(List.of(""));
        List<List<Measurement>> runs = new ArrayList<>();
        NodeAddress address = new NodeAddress("127.0.0.1", port);
        String libraries = Libraries.classPath(options.work(), System.err::println);
        try (Scratch scratch = Scratch.in(options);
                Node node = new Node(new Node.Plan(
                        address,
                        List.of(address),
                        Security.NONE,
                        scratch.path().resolve("node"),
                        libraries,
                        NODE_MEGABYTES,
                        NODE_MEGABYTES,
                        LocalCluster.JAVA_OPTIONS))) {
            Runtime.getRuntime().addShutdownHook(new Thread(node::kill));
            Node.awaitCluster(List.of(node));
            for (int factor : times) {
                headings.add(factor + " heaps");
                runs.add(Jvm.of(Engine.CAIRN, options)
                        .with("-Xms" + heap + "m", "-Xmx" + heap + "m", "-XX:-UseG1GC", "-XX:+UseSerialGC")
                        .with(
                                "-XX:+ExitOnOutOfMemoryError",
                                "-Dcairn.ignite.replicas=1",
                                "-Dcairn.space=times" + factor)
                        .run(
                                OutgrowRunner.class.getName(),
                                scratch.path().resolve("times" + factor),
                                address,
                                (long) factor * heap));
            }
        }
        Table table = new Table(headings);
        for (Measurement first : runs.get(0)) {
            List<String> cells = new ArrayList<>(List.of(first.row()));
            runs.forEach(run -> cells.add(Table.figure(Measurement.valueOf(run, first.row()))));
            table.add(cells);
        }
        System.out.println(table);
        return 0;
    }
}
