package io.cairngraph.benchmarks.snb;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.workload.Contest;
import io.cairngraph.benchmarks.workload.Dataset;
import io.cairngraph.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Not an LDBC benchmark: it has neither LDBC's data generator, nor its driver, nor its audit. */
@Command(
        name = "snb",
        description = "A social network's 21 reads and 8 updates, derived from LDBC SNB's interactive queries.")
public final class SnbCommand implements Callable<Integer> {
    @Mixin
    private Contest contest = new Contest();

    @Option(names = "--scale", description = "Size of the generated graph. Scale 1 has about 3 million vertices.")
    private double scale = 1;

    @Option(
            names = "--data",
            description = "In place of a generated graph, a folder of LDBC's with static and dynamic in it.")
    private @Nullable Path data;

    @Option(
            names = "--parameters",
            description = "Sets of parameters in a pass of a complex read. Other rows have five times as many.")
    private int parameters = 4;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path given = data;
        String name = given == null ? "snb-" + scale : Contest.nameOf("snb", given);
        Path files = contest.files(
                name, true, given == null ? writer -> SnbGenerator.write(scale, writer) : new LdbcFiles(given)::write);
        return contest.run(
                name,
                workload(files, parameters),
                List.of(Engine.CAIRN, Engine.TINKERGRAPH, Engine.NEO4J, Engine.KUZU, Engine.ARCADEDB));
    }

    static Workload workload(Path files, int parameters) {
        Map<String, List<String>> indexes = new HashMap<>();
        Stream.of("Post", "Comment", "Forum", "City", "University", "Company")
                .forEach(label -> indexes.put(label, List.of("id")));
        Stream.of("Tag", "TagClass", "Country").forEach(label -> indexes.put(label, List.of("id", "name")));
        indexes.put("Person", List.of("id", "firstName"));
        return new Workload(
                new Dataset(files.toString(), indexes, SnbGenerator.SUPERTYPES),
                SnbQueries.class.getName(),
                new SnbParameters(files, parameters).rows(new SnbQueries()));
    }
}
