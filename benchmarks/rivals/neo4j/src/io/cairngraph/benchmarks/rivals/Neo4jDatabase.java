package io.cairngraph.benchmarks.rivals;

import io.cairngraph.benchmarks.workload.CsvFile;
import io.cairngraph.benchmarks.workload.Database;
import io.cairngraph.benchmarks.workload.Job;
import io.cairngraph.benchmarks.workload.QueryTexts;
import io.cairngraph.benchmarks.workload.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.neo4j.cli.AdminTool;
import org.neo4j.cli.ExecutionContext;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/** Neo4j's community edition, embedded with no connector and no usage reports, and loaded by its own importer. */
public final class Neo4jDatabase implements Database {
    private final Job job;
    private DatabaseManagementService service;
    private GraphDatabaseService database;
    private volatile Transaction running;

    public Neo4jDatabase(Job job) {
        this.job = job;
    }

    @Override
    public void load() throws IOException {
        Path settings = Files.createDirectories(job.store().resolve("conf"));
        Files.writeString(settings.resolve("neo4j.conf"), "dbms.usage_report.enabled=false\n");
        List<String> arguments = new ArrayList<>(List.of(
                "database",
                "import",
                "full",
                "--delimiter=|",
                "--id-type=integer",
                "--report-file=" + job.store().resolve("import.report")));
        for (CsvFile file : job.dataset().files()) {
            arguments.add((file.hasEdges() ? "--relationships=" + file.label() : "--nodes=" + labels(file.label()))
                    + "=" + file.path());
        }
        if (AdminTool.execute(new ExecutionContext(job.store(), settings), arguments.toArray(String[]::new)) != 0) {
            throw new IOException("The import failed");
        }
        open();
        job.dataset().indexes().forEach((label, keys) -> {
            for (String key : keys) {
                for (String indexed : labels(label).split(":")) {
                    database.executeTransactionally((key.equals("id")
                                    ? "CREATE CONSTRAINT IF NOT EXISTS FOR (n:%s) REQUIRE n.%s IS UNIQUE"
                                    : "CREATE INDEX IF NOT EXISTS FOR (n:%s) ON (n.%s)")
                            .formatted(indexed, key));
                }
            }
        });
        database.executeTransactionally("CALL db.awaitIndexes(3600)");
        database.executeTransactionally("CALL db.prepareForReplanning(3600)");
        service.shutdown();
    }

    @Override
    public void open() {
        service = new DatabaseManagementServiceBuilder(job.store())
                .setConfig(GraphDatabaseSettings.udc_enabled, false)
                .setConfig(GraphDatabaseSettings.pagecache_memory, 4L << 30)
                .build();
        database = service.database(GraphDatabaseSettings.DEFAULT_DATABASE_NAME);
    }

    @Override
    public Optional<Statement> prepare(Row row) throws IOException {
        return job.texts().find(row.query()).map(this::prepare);
    }

    @Override
    public void cancel(Thread thread) {
        running.terminate();
    }

    private Statement prepare(String text) {
        // A new vertex gets its supertype's label too.
        String cypher = Pattern.compile("(CREATE \\(\\w+:)(\\w+)")
                .matcher(text)
                .replaceAll(match -> "$1" + labels(match.group(2)));
        return parameters -> {
            try (Transaction transaction = database.beginTx()) {
                running = transaction;
                List<Object> results = new ArrayList<>();
                try (Result result = transaction.execute(cypher, parameters)) {
                    result.forEachRemaining(columns -> results.add(QueryTexts.result(columns)));
                }
                transaction.commit();
                return results;
            }
        };
    }

    private String labels(String label) {
        return label
                + job.dataset()
                        .supertypeOf(label)
                        .map(supertype -> ":" + supertype)
                        .orElse("");
    }
}
