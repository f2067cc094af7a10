package io.cairngraph.benchmarks.sources;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.loader.Loader;
import io.cairngraph.loader.mapping.Mapping;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Runs in a fresh JVM. Arguments: kind, folder of files, empty folder, people, database, driver. */
public final class LoadSource {
    static final String MICROSECONDS = "microseconds";
    static final String PROCESSOR = "processor";

    private static final int ROWS_AT_ONCE = 10_000;
    private static final String MAPPING = """
            tables:
              person: {%s, vertex: {id: 1}, columns: {1: long, 3: int, 5: double}}
              knows:
                %s
                edges: {from: {table: person, column: 1}, to: {table: person, column: 2}}
                columns: {3: {name: since, type: int}}
            """;

    private LoadSource() {}

    public static void main(String[] arguments) throws Exception {
        SourcesCommand.Kind kind = SourcesCommand.Kind.valueOf(arguments[0]);
        Path files = Path.of(arguments[1]);
        SocialGraph data = new SocialGraph(Integer.parseInt(arguments[3]));
        try (CairnGraph graph = CairnGraph.open(Path.of(arguments[2]))) {
            Loader loader = Loader.into(graph);
            Path people = files.resolve("person.csv");
            Path knows = files.resolve("knows.csv");
            switch (kind) {
                case CSV -> time(() -> loader.load(people, knows));
                case PARQUET ->
                    time(() -> loader.load(files.resolve("person.parquet"), files.resolve("knows.parquet")));
                case EDGE_IDS -> {
                    Path withIds = SocialGraph.write(
                            files.resolve("knows_1.csv"),
                            "id,from,to,since",
                            data.edges(),
                            edge -> edge + "," + data.from(edge) + "," + data.to(edge) + "," + data.since(edge));
                    time(() -> loader.load(people, withIds));
                }
                case EDGE_INDEX -> {
                    graph.schema().createIndex(Index.onEdges("knows", "since"));
                    time(() -> loader.load(people, knows));
                }
                case MAPPED ->
                    time(() -> loader.load(
                            Mapping.parse(MAPPING.formatted("files: person.csv", "files: knows.csv")),
                            List.of(people, knows)));
                case JDBC -> fromDatabase(loader, data, arguments[4], Path.of(arguments[5]));
            }
            check(
                    graph.traversal(),
                    data,
                    kind == SourcesCommand.Kind.MAPPED || kind == SourcesCommand.Kind.JDBC
                            ? "person:" + SocialGraph.HUB
                            : SocialGraph.HUB);
        }
        System.exit(0);
    }

    private static void time(Runnable load) {
        Duration before = processorTime();
        long start = System.nanoTime();
        load.run();
        new Measurement(MICROSECONDS, Timer.microsecondsSince(start)).report();
        new Measurement(PROCESSOR, processorTime().minus(before).toNanos() / 1e3).report();
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private static void fromDatabase(Loader loader, SocialGraph data, String url, Path jar)
            throws IOException, SQLException {
        try (URLClassLoader classes = new URLClassLoader(new URL[] {jar.toUri().toURL()});
                Connection connection = ServiceLoader.load(Driver.class, classes)
                        .findFirst()
                        .orElseThrow()
                        .connect(url, new Properties());
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE person (id BIGINT, name VARCHAR(20), age INT, city VARCHAR(20), score DOUBLE PRECISION)");
            statement.execute("CREATE TABLE knows (a BIGINT, b BIGINT, since INT)");
            try {
                fill(
                        connection,
                        "person VALUES (?, ?, ?, ?, ?)",
                        data.people(),
                        person -> List.of(
                                person, data.name(person), data.age(person), data.city(person), data.score(person)));
                fill(
                        connection,
                        "knows VALUES (?, ?, ?)",
                        data.edges(),
                        edge -> List.of(data.from(edge), data.to(edge), data.since(edge)));
                Mapping mapping = Mapping.parse("database: {url: 'jdbc:'}\n"
                        + MAPPING.formatted("query: SELECT * FROM person", "query: SELECT * FROM knows"));
                time(() -> loader.load(mapping, connection));
            } finally {
                statement.execute("DROP TABLE person");
                statement.execute("DROP TABLE knows");
            }
        }
    }

    private static void fill(Connection connection, String into, int rows, IntFunction<List<Object>> row)
            throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + into)) {
            for (int number = 1; number <= rows; number++) {
                List<Object> values = row.apply(number - 1);
                for (int i = 0; i < values.size(); i++) {
                    insert.setObject(i + 1, values.get(i));
                }
                insert.addBatch();
                if (number % ROWS_AT_ONCE == 0 || number == rows) {
                    insert.executeBatch();
                }
            }
        }
    }

    private static void check(GraphTraversalSource g, SocialGraph data, Object hub) {
        long since = IntStream.range(0, data.edges())
                .filter(edge -> data.to(edge) == SocialGraph.HUB)
                .mapToLong(data::since)
                .sum();
        List<Long> expected = List.of((long) data.people(), (long) data.edges(), since);
        List<Long> found = List.of(
                g.V().count().next(),
                g.E().count().next(),
                g.V(hub).inE("knows").values("since").sum().next().longValue());
        if (!found.equals(expected)) {
            throw new IllegalStateException(
                    "The vertices, the edges and the sum at the hub are " + found + ", not " + expected);
        }
    }
}
