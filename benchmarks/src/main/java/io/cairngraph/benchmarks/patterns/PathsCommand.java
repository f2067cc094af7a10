package io.cairngraph.benchmarks.patterns;

import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.benchmarks.workload.Contest;
import io.cairngraph.benchmarks.workload.Dataset;
import io.cairngraph.benchmarks.workload.Row;
import io.cairngraph.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The answer is the number of hops, or -1. */
@Command(name = "paths", description = "Shortest paths between random pairs of a social graph.")
public final class PathsCommand implements Callable<Integer> {
    @Mixin
    private Contest contest = new Contest();

    @Option(names = "--edges", description = "Edges in the graph, which has a tenth as many vertices.")
    private int edges = 20_000_000;

    @Option(names = "--pairs", description = "Pairs in a pass.")
    private int pairs = 10;

    @Override
    public Integer call() throws IOException, InterruptedException {
        SocialGraph data = new SocialGraph(edges / 10);
        String name = "paths-" + edges;
        Path files = contest.files(name, false, writer -> PatternsCommand.write(data, writer));
        return contest.run(name, workload(files, data, pairs), PatternsCommand.ENTRANTS);
    }

    /** A few in a hundred people are known by nobody. They have a row of their own, since searches from one end then read everything. */
    static Workload workload(Path files, SocialGraph data, int pairs) {
        BitSet known = new BitSet();
        IntStream.range(0, data.edges()).map(data::to).forEach(known::set);
        PathQueries queries = new PathQueries();
        List<Row> rows = new ArrayList<>();
        for (String name : queries.names()) {
            SplittableRandom random = new SplittableRandom(1);
            List<Map<String, Object>> parameters = Stream.generate(
                            () -> random.ints(2, 0, data.people()).toArray())
                    .filter(pair -> pair[0] != pair[1] && known.get(pair[1]) != name.equals(PathQueries.NO_PATH))
                    .limit(pairs)
                    .map(pair -> Map.<String, Object>of("source", (long) pair[0], "target", (long) pair[1]))
                    .toList();
            rows.addAll(queries.rows(name, Row.Kind.UNORDERED, parameters));
        }
        return new Workload(
                new Dataset(files.toString(), Map.of("person", List.of("id")), Map.of()),
                PathQueries.class.getName(),
                rows);
    }
}
