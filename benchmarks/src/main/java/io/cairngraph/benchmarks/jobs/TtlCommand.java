package io.cairngraph.benchmarks.jobs;

import io.cairngraph.CairnGraph;
import io.cairngraph.Schema;
import io.cairngraph.Ttl;
import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.loader.Loader;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports what a TTL costs a read. Nothing expires, so every row must give the same answers. */
@Command(name = "ttl", description = "Two hops on the social graph, with a TTL on one label or another.")
public final class TtlCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--people", description = "Vertices in the graph, which has ten times as many edges.")
    private int people = 200_000;

    @Override
    public Integer call() throws EngineAbsentException, IOException, InterruptedException {
        List<Measurement> times;
        try (Scratch folder = Scratch.in(options)) {
            times = Jvm.of(Engine.CAIRN, options).run(Hops.class.getName(), folder.path(), people, options.seconds());
        }
        Table table = new Table(List.of("TTL on", "µs", "Ratio"));
        times.forEach(time -> table.add(List.of(
                time.row(),
                Table.figure(time.value()),
                Table.ratio(time.value() / times.get(0).value()))));
        System.out.println(table);
        return times.stream().map(Measurement::answer).distinct().count() == 1 ? 0 : 1;
    }

    /** Runs in a fresh JVM. Arguments: empty folder, people, seconds for each row. */
    public static final class Hops {
        private static final Duration AGES = Duration.ofDays(36_500);

        private Hops() {}

        public static void main(String[] arguments) throws Exception {
            Path folder = Path.of(arguments[0]);
            SocialGraph data = new SocialGraph(Integer.parseInt(arguments[1]));
            double seconds = Double.parseDouble(arguments[2]);
            try (CairnGraph graph = (CairnGraph) Graphs.openCairn(folder.resolve("graph"))) {
                Loader.into(graph).load(data.writeFiles(folder));
                GraphTraversalSource g = graph.traversal();
                Operation hops = turn -> Graphs.transact(
                        graph,
                        g.V(data.start(turn))
                                .out("knows")
                                .out("knows")
                                .values("age")
                                .sum());
                Schema schema = graph.schema();
                // The sweeps that follow a change would share the processor with the queries.
                Internals.of(graph).engine().sweeper().stop();

                Timer.measure("Warming", seconds, 1, false, hops);
                Timer.measure("Nothing", seconds, SocialGraph.STARTS, false, hops)
                        .report();
                schema.vertexLabel("visit").setTtl(Ttl.afterLastWrite(AGES));
                Timer.measure("Another label", seconds, SocialGraph.STARTS, false, hops)
                        .report();
                schema.vertexLabel("person").setTtl(Ttl.after("age", AGES));
                Timer.measure("The vertices", seconds, SocialGraph.STARTS, false, hops)
                        .report();
                schema.vertexLabel("person").removeTtl();
                graph.jobs().startSweeping().await();
                schema.edgeLabel("knows").setTtl(Ttl.after("since", AGES));
                Timer.measure("The edges", seconds, SocialGraph.STARTS, false, hops)
                        .report();
            }
        }
    }
}
