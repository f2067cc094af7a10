package io.cairngraph.benchmarks.patterns;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.benchmarks.width.GraphWriter;
import io.cairngraph.benchmarks.width.Payments;
import io.cairngraph.benchmarks.workload.Contest;
import io.cairngraph.benchmarks.workload.CsvGraphWriter;
import io.cairngraph.benchmarks.workload.Dataset;
import io.cairngraph.benchmarks.workload.QueryTexts;
import io.cairngraph.benchmarks.workload.Row;
import io.cairngraph.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Both graphs are in one database, under labels of their own. */
@Command(name = "patterns", description = "Thirty patterns on a social graph and on a graph of payments.")
public final class PatternsCommand implements Callable<Integer> {
    /** Those that can run the patterns and the paths. */
    static final List<Engine> ENTRANTS =
            List.of(Engine.CAIRN, Engine.KUZU, Engine.DUCKDB, Engine.ARCADEDB, Engine.NEO4J, Engine.TINKERGRAPH);

    /** The planted rings need this many. */
    private static final int FEWEST_ACCOUNTS = 1400;

    private static final int RUNS = 4;

    @Mixin
    private Contest contest = new Contest();

    @Option(
            names = "--people",
            description =
                    "People in the social graph. There are half as many accounts, and ten edges for each of both.")
    private int people = 200_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String name = "patterns-" + people;
        return contest.run(
                name, workload(contest.files(name, true, writer -> write(people, writer)), people), ENTRANTS);
    }

    static Workload workload(Path files, int people) throws IOException {
        SocialGraph data = new SocialGraph(people);
        List<Map<String, Object>> parameters = IntStream.range(0, RUNS)
                .mapToObj(run -> Map.<String, Object>of(
                        "name", data.name(data.start(run)),
                        "popular", data.name(people / 1000 + run + 1),
                        "city", data.city(people / 1000 + run + 1),
                        "least", run / 10.0,
                        "most", run / 10.0 + 0.001))
                .toList();
        PatternQueries queries = new PatternQueries();
        QueryTexts texts = new QueryTexts(PatternQueries.class.getName(), Engine.NEO4J);
        List<Row> rows = new ArrayList<>();
        for (String name : queries.names()) {
            boolean constant =
                    QueryTexts.parameters(texts.find(name).orElseThrow()).isEmpty();
            rows.addAll(queries.rows(name, Row.Kind.ORDERED, constant ? List.of(Map.of()) : parameters));
        }
        Map<String, List<String>> indexes =
                Map.of("person", List.of("name", "city", "score"), "account", List.of("flagged", "country"));
        return new Workload(new Dataset(files.toString(), indexes, Map.of()), PatternQueries.class.getName(), rows);
    }

    static void write(int people, CsvGraphWriter writer) {
        write(new SocialGraph(people), writer);
        new Payments(Math.max(FEWEST_ACCOUNTS, people / 2)).load(new GraphWriter() {
            @Override
            public void vertex(String label, String id, Object... properties) {
                writer.vertex(label, number(id), properties);
            }

            @Override
            public void edge(String from, String label, String to, Object... properties) {
                writer.edge(label(from), number(from), label, label(to), number(to), properties);
            }
        });
    }

    static void write(SocialGraph data, CsvGraphWriter writer) {
        for (int person = 0; person < data.people(); person++) {
            writer.vertex("person", person, data.properties(person));
        }
        for (int edge = 0; edge < data.edges(); edge++) {
            writer.edge("person", data.from(edge), "knows", "person", data.to(edge), "since", data.since(edge));
        }
    }

    private static String label(String id) {
        return id.substring(0, id.indexOf(':'));
    }

    private static long number(String id) {
        return Long.parseLong(id.substring(id.indexOf(':') + 1));
    }
}
