package io.cairngraph.benchmarks.rivals;

import com.kuzudb.Connection;
import com.kuzudb.Database;
import com.kuzudb.FlatTuple;
import com.kuzudb.PreparedStatement;
import com.kuzudb.QueryResult;
import com.kuzudb.Value;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.social.CypherContender;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Kuzu with prepared statements, loaded by COPY. It has no index but the primary key's. */
public final class KuzuContender extends CypherContender {
    private Database database;
    private Connection connection;

    public KuzuContender(Path folder, SocialGraph data) {
        super(folder, data);
    }

    @Override
    public void open() {
        database = new Database(store().toString());
        connection = new Connection(database);
    }

    @Override
    public void createSchema() {
        execute("CREATE NODE TABLE person(id INT32 PRIMARY KEY, name STRING, age INT32, city STRING, score DOUBLE)");
        execute("CREATE REL TABLE knows(FROM person TO person, since INT32)");
    }

    @Override
    public void load() throws Exception {
        bulkLoad().run(0);
    }

    @Override
    public Optional<Operation> operation(Row row) throws Exception {
        if (row == Row.BULK_LOAD) {
            createSchema();
            return Optional.of(bulkLoad());
        }
        return super.operation(row);
    }

    @Override
    protected String cypher(Row row) {
        return switch (row) {
            case TWO_HOPS -> START + "-[:knows*2..2]->(z) RETURN count(DISTINCT z)";
            case FIRST_QUERY, THREE_HOPS -> START + "-[:knows*3..3]->(z) RETURN count(DISTINCT z)";
            default -> super.cypher(row);
        };
    }

    @Override
    protected Statement prepare(String cypher) {
        PreparedStatement statement = connection.prepare(cypher);
        return parameters -> {
            Map<String, Value> values = new HashMap<>();
            parameters.forEach((name, value) -> values.put(name, new Value(value)));
            return rows(connection.execute(statement, values));
        };
    }

    @Override
    public void close() {
        connection.close();
        database.close();
    }

    List<List<Object>> execute(String cypher) {
        return rows(connection.query(cypher));
    }

    private Operation bulkLoad() throws IOException {
        List<Path> files = data.writeFiles(folder);
        return turn -> {
            execute("COPY person FROM '" + files.get(0) + "' (header = true)");
            execute("COPY knows FROM '" + files.get(1) + "' (header = true)");
            execute("CHECKPOINT");
            return List.of();
        };
    }

    private static List<List<Object>> rows(QueryResult result) {
        try (result) {
            if (!result.isSuccess()) {
                throw new IllegalStateException(result.getErrorMessage());
            }
            long width = result.getNumColumns();
            List<List<Object>> rows = new ArrayList<>();
            while (result.hasNext()) {
                try (FlatTuple tuple = result.getNext()) {
                    List<Object> columns = new ArrayList<>();
                    for (int column = 0; column < width; column++) {
                        try (Value value = tuple.getValue(column)) {
                            columns.add(value.getValue());
                        }
                    }
                    rows.add(columns);
                }
            }
            return rows;
        }
    }
}
