package io.cairngraph.benchmarks.rivals;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.kuzudb.Connection;
import com.kuzudb.FlatTuple;
import com.kuzudb.KuzuList;
import com.kuzudb.KuzuStruct;
import com.kuzudb.PreparedStatement;
import com.kuzudb.QueryResult;
import com.kuzudb.Value;
import io.cairngraph.benchmarks.workload.CsvFile;
import io.cairngraph.benchmarks.workload.Database;
import io.cairngraph.benchmarks.workload.Job;
import io.cairngraph.benchmarks.workload.QueryTexts;
import io.cairngraph.benchmarks.workload.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Kuzu with prepared statements, loaded by COPY. It has no index but the primary key's. */
public final class KuzuDatabase implements Database {
    private final Job job;
    private com.kuzudb.Database database;
    private Connection connection;

    public KuzuDatabase(Job job) {
        this.job = job;
    }

    @Override
    public void load() {
        open();
        for (CsvFile file : job.dataset().vertexFiles()) {
            execute("CREATE NODE TABLE `%s`(id INT64 PRIMARY KEY%s)".formatted(file.label(), columns(file)));
        }
        job.dataset().edgeFiles().stream().collect(groupingBy(CsvFile::label)).forEach((label, files) -> {
            String ends = files.stream()
                    .map(file -> "FROM `%s` TO `%s`".formatted(file.ends().toArray()))
                    .collect(joining(", "));
            execute("CREATE REL TABLE `%s`(%s%s)".formatted(label, ends, columns(files.get(0))));
        });
        for (CsvFile file : job.dataset().files()) {
            String ends = file.hasEdges()
                    ? ", from = '%s', to = '%s'".formatted(file.ends().toArray())
                    : "";
            execute("COPY `%s` FROM '%s' (header = true, delim = '|', auto_detect = false%s)"
                    .formatted(file.label(), file.path(), ends));
        }
        execute("CHECKPOINT");
        connection.close();
        database.close();
    }

    @Override
    public void open() {
        database = new com.kuzudb.Database(job.store().toString());
        connection = new Connection(database);
    }

    @Override
    public Optional<Statement> prepare(Row row) throws IOException {
        return job.texts().find(row.query()).map(this::prepare);
    }

    @Override
    public void cancel(Thread thread) {
        connection.interrupt();
    }

    private Statement prepare(String cypher) {
        // In Kuzu, a vertex with several labels in a pattern has any one of them.
        for (Map.Entry<String, List<String>> supertype :
                job.dataset().supertypes().entrySet()) {
            cypher = cypher.replace(":" + supertype.getKey(), ":" + String.join(":", supertype.getValue()));
        }
        // Kuzu may use an edge twice in one MATCH, so its planner gets the whole pattern.
        cypher = cypher.replace(") MATCH (", "), (");
        Set<String> names = Set.copyOf(QueryTexts.parameters(cypher));
        PreparedStatement statement = connection.prepare(cypher);
        return parameters -> {
            Map<String, Value> values = new HashMap<>();
            names.forEach(name -> values.put(name, value(parameters.get(name))));
            return results(connection.execute(statement, values));
        };
    }

    private void execute(String cypher) {
        results(connection.query(cypher));
    }

    private static String columns(CsvFile file) {
        return file.properties().stream()
                .map(field -> ", `" + field.key() + "` " + (field.type() == CsvFile.Type.LONG ? "INT64" : field.type()))
                .collect(joining());
    }

    private static Value value(Object object) {
        return object instanceof List<?> list
                ? new KuzuList(list.stream().map(Value::new).toArray(Value[]::new)).getValue()
                : new Value(object);
    }

    private static List<Object> results(QueryResult result) {
        try (result) {
            if (!result.isSuccess()) {
                throw new IllegalStateException(result.getErrorMessage());
            }
            List<String> names = LongStream.range(0, result.getNumColumns())
                    .mapToObj(result::getColumnName)
                    .toList();
            List<Object> results = new ArrayList<>();
            while (result.hasNext()) {
                try (FlatTuple tuple = result.getNext()) {
                    Map<String, Object> columns = new HashMap<>();
                    names.forEach(name -> columns.put(name, object(tuple.getValue(columns.size()))));
                    results.add(QueryTexts.result(columns));
                }
            }
            return results;
        }
    }

    /** Closes the value. Kuzu's collect() of nothing is null, where that of others is an empty list. */
    private static Object object(Value value) {
        try (value) {
            return switch (value.getDataType().getID()) {
                case LIST ->
                    value.isNull()
                            ? List.of()
                            : Stream.of(new KuzuList(value).toArray())
                                    .map(KuzuDatabase::object)
                                    .toList();
                case STRUCT ->
                    new KuzuStruct(value)
                            .toMap().entrySet().stream()
                                    .collect(toMap(Map.Entry::getKey, field -> object(field.getValue())));
                default -> value.isNull() ? null : value.getValue();
            };
        }
    }
}
