package io.cairngraph.benchmarks.patterns;

import io.cairngraph.benchmarks.snb.SnbGenerator;
import io.cairngraph.benchmarks.workload.Contest;
import io.cairngraph.benchmarks.workload.Dataset;
import io.cairngraph.benchmarks.workload.Row;
import io.cairngraph.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The generated graph is that of {@link SnbGenerator} without properties, so its counts are not those that LSQB publishes. */
@Command(
        name = "lsqb",
        description = "The nine counts of the Labelled Subgraph Query Benchmark, as chains and with match().")
public final class LsqbCommand implements Callable<Integer> {
    @Mixin
    private Contest contest = new Contest();

    @Option(names = "--scale", description = "Size of the generated graph. Scale 1 has about 3 million vertices.")
    private double scale = 1;

    @Option(
            names = "--data",
            description = "In place of a generated graph, one of ldbc/lsqb's folders with projected foreign keys.")
    private @Nullable Path data;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path given = data;
        String name = given == null ? "lsqb-" + scale : Contest.nameOf("lsqb", given);
        Path files = given == null
                ? contest.files(name, false, writer -> SnbGenerator.write(scale, writer))
                : given.toAbsolutePath();
        return contest.run(name, workload(files), PatternsCommand.ENTRANTS);
    }

    static Workload workload(Path files) {
        LsqbQueries queries = new LsqbQueries();
        return new Workload(
                new Dataset(files.toString(), Map.of(), SnbGenerator.SUPERTYPES),
                LsqbQueries.class.getName(),
                queries.names().stream()
                        .flatMap(name -> queries.rows(name, Row.Kind.UNORDERED, List.of(Map.of())).stream())
                        .toList());
    }
}
