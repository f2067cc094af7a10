package io.cairngraph.benchmarks.load;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.social.Contender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports the time and the disk that each engine's bulk loader takes, at several sizes. */
@Command(
        name = "load",
        description = "Bulk loads of the social graph: Cairn, in a 1 GB heap, beside Kuzu and ArcadeDB.")
public final class LoadCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--engines", split = ",", description = "Those to run.")
    private List<Engine> engines = List.of(Engine.CAIRN, Engine.KUZU, Engine.ARCADEDB);

    @Option(names = "--people", split = ",", description = "Vertices in each graph, which has ten times as many edges.")
    private List<Integer> sizes = List.of(200_000, 2_000_000);

    @Override
    public Integer call() throws IOException, InterruptedException {
        Table table = new Table(List.of("Engine", "Edges", "Seconds", "µs per element", "MB on disk"));
        for (int people : sizes) {
            for (Engine engine : engines) {
                try {
                    table.add(measure(engine, new SocialGraph(people)));
                } catch (EngineAbsentException e) {
                    System.err.println(engine.title() + " is left out: " + e.getMessage());
                }
            }
        }
        System.out.println(table);
        return 0;
    }

    private List<String> measure(Engine engine, SocialGraph data)
            throws EngineAbsentException, IOException, InterruptedException {
        Jvm jvm = Jvm.of(engine, options);
        if (engine == Engine.CAIRN) {
            jvm.with("-Xms1g", "-Xmx1g");
        }
        try (Scratch folder = Scratch.in(options)) {
            double microseconds = Measurement.valueOf(
                    jvm.run(LoadOnce.class.getName(), engine.name(), folder.path(), data.people()),
                    LoadOnce.MICROSECONDS);
            return List.of(
                    engine.title(),
                    Table.figure(data.edges()),
                    Table.figure(microseconds / 1e6),
                    Table.figure(microseconds / (data.people() + data.edges())),
                    Table.figure(FileUtils.sizeOf(Contender.store(folder.path()).toFile()) / 1e6));
        }
    }
}
