package io.cairngraph.benchmarks.cluster;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.ignite.node.LocalCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Starts each engine's cluster in turn, times the rows on it, and compares the answers. */
@Command(name = "cluster", description = "Cairn on three Ignite nodes, beside JanusGraph on three Cassandra nodes.")
public final class ClusterCommand implements Callable<Integer> {
    private static final double TARGET = 2;

    @Mixin
    private Options options = new Options();

    @Option(names = "--engines", split = ",", description = "Those to run. The other's last figures are shown.")
    private List<Engine> engines = List.of(Engine.CAIRN, Engine.JANUSGRAPH);

    @Option(names = "--people", description = "Vertices in the graph, which has ten times as many edges.")
    private int people = 20_000;

    @Option(names = "--port", description = "The first of nine ports on loopback.")
    private int port = 22_800;

    @Override
    public Integer call() throws IOException, InterruptedException, EngineAbsentException {
        Figures figures = new Figures(options.work().resolve("figures-cluster-" + people));
        for (Engine engine : engines) {
            try (Scratch scratch = Scratch.in(options)) {
                figures.replace(engine, rows(), measure(engine, scratch.path()));
            }
        }
        return report(figures) ? 0 : 1;
    }

    private List<Measurement> measure(Engine engine, Path folder)
            throws IOException, InterruptedException, EngineAbsentException {
        if (engine == Engine.CAIRN) {
            try (LocalCluster cluster = IgniteNodes.start(folder, port, options)) {
                return run(Jvm.of(engine, options), CairnOnIgnite.class.getName(), folder, cluster.addresses());
            }
        }
        if (engine != Engine.JANUSGRAPH) {
            throw new IllegalArgumentException(engine.title() + " has no cluster to compare.");
        }
        Jvm jvm = Jvm.ofRival(engine, "janusgraph-cql", options);
        try (CassandraNodes cluster = new CassandraNodes(port)) {
            return run(
                    jvm,
                    "io.cairngraph.benchmarks.rivals.JanusGraphOnCassandra",
                    folder,
                    cluster.start(folder, options));
        }
    }

    private List<Measurement> run(Jvm jvm, String contender, Path folder, String nodes)
            throws IOException, InterruptedException {
        return jvm.with("-Xms4g", "-Xmx4g")
                .run(ClusterRunner.class.getName(), contender, folder, people, options.seconds(), nodes);
    }

    private static List<String> rows() {
        List<String> rows = new ArrayList<>();
        for (String prefix : List.of(ClusterRunner.COLD, ClusterRunner.WARM, ClusterRunner.STALE)) {
            ClusterRunner.READS.forEach(row -> rows.add(prefix + row));
        }
        rows.addAll(List.of(Row.COMMIT.toString(), Row.COMMIT + ClusterRunner.PARALLEL, ClusterRunner.LOAD));
        return rows;
    }

    /** Whether the answers agree. */
    private static boolean report(Figures figures) {
        Table table = new Table(List.of("µs", "Cairn", "Round trips", "JanusGraph", "Ratio", "Target"));
        boolean agree = true;
        for (String row : rows()) {
            Optional<Measurement> cairn = figures.get(Engine.CAIRN, row);
            Optional<Measurement> rival = figures.get(Engine.JANUSGRAPH, row);
            Optional<Double> ratio = cairn.flatMap(own -> rival.map(other -> other.value() / own.value()));
            boolean hasTarget = row.startsWith("warm") || row.endsWith(Row.THREE_HOPS.toString());
            if (ratio.isPresent()
                    && !cairn.orElseThrow().answer().equals(rival.orElseThrow().answer())) {
                System.err.println("The answers differ on " + row);
                agree = false;
            }
            table.add(List.of(
                    row,
                    show(cairn),
                    show(figures.get(Engine.CAIRN, row + ClusterRunner.ROUND_TRIPS)),
                    show(rival),
                    ratio.map(Table::ratio).orElse(""),
                    ratio.filter(any -> hasTarget)
                            .map(value -> Table.verdict(value, TARGET))
                            .orElse("")));
        }
        System.out.println(table);
        return agree;
    }

    private static String show(Optional<Measurement> measurement) {
        return measurement.map(found -> Table.figure(found.value())).orElse("");
    }
}
