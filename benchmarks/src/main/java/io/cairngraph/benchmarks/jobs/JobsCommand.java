package io.cairngraph.benchmarks.jobs;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports how long each job takes on a freshly loaded social graph. */
@Command(name = "jobs", description = "Index builds, verify and removals on the social graph, in a 1 GB heap.")
public final class JobsCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--people", description = "Vertices in the graph, which has ten times as many edges.")
    private int people = 200_000;

    @Override
    public Integer call() throws EngineAbsentException, IOException, InterruptedException {
        Table table = new Table(List.of("Work", "Seconds"));
        try (Scratch folder = Scratch.in(options)) {
            Jvm.of(Engine.CAIRN, options)
                    .with("-Xms1g", "-Xmx1g")
                    .run(JobsOnce.class.getName(), folder.path(), people)
                    .forEach(time -> table.add(List.of(time.row(), Table.figure(time.value()))));
        }
        System.out.println(table);
        return 0;
    }
}
