package io.cairngraph.benchmarks.writes;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.benchmarks.social.SocialDatabase;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports how much of their speed reads keep. */
@Command(name = "writes", description = "Cairn's reads beside a writer that commits all the time, supernodes included.")
public final class WritesCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--people", description = "Vertices in the graph, which has ten times as many edges.")
    private int people = 200_000;

    @Override
    public Integer call() throws EngineAbsentException, IOException, InterruptedException {
        Jvm jvm = Jvm.of(Engine.CAIRN, options);
        List<Measurement> all;
        try (Scratch copy = new SocialDatabase(Engine.CAIRN, new SocialGraph(people), options).copy(jvm)) {
            all = jvm.run(ReadsUnderWrites.class.getName(), copy.path(), people, options.seconds());
        }
        Table table = new Table(List.of("µs", "Alone", "Beside the writer", "Speed kept (target 50%)", "Commits/s"));
        for (Row row : ReadsUnderWrites.ROWS) {
            double alone = Measurement.valueOf(all, row + ReadsUnderWrites.ALONE);
            double beside = Measurement.valueOf(all, row + ReadsUnderWrites.BESIDE);
            table.add(List.of(
                    row.title(),
                    Table.figure(alone),
                    Table.figure(beside),
                    Math.round(100 * alone / beside) + "%",
                    Table.figure(Measurement.valueOf(all, row + ReadsUnderWrites.COMMITS))));
        }
        System.out.println(table);
        System.out.printf(
                "%,.0f snapshots checked, all exact.%n", Measurement.valueOf(all, ReadsUnderWrites.SNAPSHOTS));
        return 0;
    }
}
