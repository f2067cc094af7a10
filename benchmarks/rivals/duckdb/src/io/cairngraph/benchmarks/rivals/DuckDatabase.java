package io.cairngraph.benchmarks.rivals;

import static java.util.stream.Collectors.joining;

import io.cairngraph.benchmarks.workload.CsvFile;
import io.cairngraph.benchmarks.workload.Database;
import io.cairngraph.benchmarks.workload.Job;
import io.cairngraph.benchmarks.workload.QueryTexts;
import io.cairngraph.benchmarks.workload.Row;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * DuckDB with prepared statements. Each file is a table, whose columns begin with {@code id}, or with {@code source}
 * and {@code target}. The workload's query named {@code setup} is run once they are loaded.
 */
public final class DuckDatabase implements Database {
    private final Job job;
    private Connection connection;
    private volatile PreparedStatement running;

    public DuckDatabase(Job job) {
        this.job = job;
    }

    @Override
    public void load() throws SQLException, IOException {
        open();
        try (java.sql.Statement statement = connection.createStatement()) {
            for (CsvFile file : job.dataset().files()) {
                String columns = file.properties().stream()
                        .map(field -> ", \"" + field.key() + "\" " + field.type())
                        .collect(joining());
                statement.execute("CREATE TABLE \"%s\"(%s%s)"
                        .formatted(
                                file.name(), file.hasEdges() ? "source BIGINT, target BIGINT" : "id BIGINT", columns));
                statement.execute("COPY \"%s\" FROM '%s' (HEADER, DELIMITER '|', AUTO_DETECT false)"
                        .formatted(file.name(), file.path()));
                for (String key : job.dataset().indexes().getOrDefault(file.name(), List.of())) {
                    statement.execute("CREATE INDEX \"%1$s_%2$s\" ON \"%1$s\"(\"%2$s\")".formatted(file.name(), key));
                }
            }
            statement.execute(job.texts().find("setup").orElse("") + " ANALYZE; CHECKPOINT;");
        }
        connection.close();
    }

    @Override
    public void open() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        connection = DriverManager.getConnection("jdbc:duckdb:" + job.store(), settings);
    }

    @Override
    public Optional<Statement> prepare(Row row) throws SQLException, IOException {
        String sql = job.texts().find(row.query()).orElse(null);
        if (sql == null) {
            return Optional.empty();
        }
        List<String> names = QueryTexts.parameters(sql);
        PreparedStatement statement = connection.prepareStatement(sql.replaceAll("\\$\\w+", "?"));
        return Optional.of(parameters -> {
            running = statement;
            for (int index = 0; index < names.size(); index++) {
                statement.setObject(index + 1, parameters.get(names.get(index)));
            }
            return results(statement.executeQuery());
        });
    }

    @Override
    public void cancel(Thread thread) throws SQLException {
        running.cancel();
    }

    private static List<Object> results(ResultSet rows) throws SQLException {
        try (rows) {
            List<Object> results = new ArrayList<>();
            while (rows.next()) {
                Map<String, Object> columns = new HashMap<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    columns.put(rows.getMetaData().getColumnLabel(column), rows.getObject(column));
                }
                results.add(QueryTexts.result(columns));
            }
            return results;
        }
    }
}
