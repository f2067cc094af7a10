package io.cairngraph.benchmarks.large;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Kept;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.social.Contender;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs both parts, each in a heap of 1 GB. */
@Command(
        name = "large",
        description = "Cairn with a memory budget of a tenth of its data, and on one huge vertex, in a 1 GB heap.")
public final class LargeCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--edges", description = "Of the social graph; 0 leaves it out.")
    private int edges = 20_000_000;

    @Option(names = "--supernode-edges", description = "Of the huge vertex; 0 leaves it out.")
    private int supernodeEdges = 5_000_000;

    @Option(names = "--load-only", description = "Load the graphs, and time nothing.")
    private boolean loadOnly;

    @Override
    public Integer call() throws EngineAbsentException, IOException, InterruptedException {
        run(LargeGraphs.SOCIAL, edges, SmallBudget.class);
        run(LargeGraphs.SUPERNODE, supernodeEdges, Supernode.class);
        return 0;
    }

    private void run(String graph, int size, Class<?> mainClass)
            throws EngineAbsentException, IOException, InterruptedException {
        if (size == 0) {
            return;
        }
        Jvm jvm = Jvm.of(Engine.CAIRN, options);
        Kept database = new Kept(options, "large-" + graph + "-" + size);
        database.ensure(folder -> jvm.run(LargeGraphs.class.getName(), graph, folder, size));
        if (loadOnly) {
            return;
        }
        try (Scratch copy = database.copy()) {
            Table table = new Table(List.of(String.format("%s, %,d edges", graph, size), "Cairn"));
            jvm.with("-Xms1g", "-Xmx1g")
                    .run(mainClass.getName(), Contender.store(copy.path()), size)
                    .forEach(measurement -> table.add(List.of(measurement.row(), Table.figure(measurement.value()))));
            System.out.println(table);
        }
    }
}
