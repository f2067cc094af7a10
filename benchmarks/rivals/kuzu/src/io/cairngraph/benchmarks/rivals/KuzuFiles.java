package io.cairngraph.benchmarks.rivals;

import com.kuzudb.Connection;
import com.kuzudb.Database;
import com.kuzudb.QueryResult;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Timer;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Times COPY of the social graph's files. It first writes the Parquet files from the CSV ones, for both engines to load.
 * Arguments: CSV or PARQUET, folder of files, empty folder, edges.
 */
public final class KuzuFiles {
    private KuzuFiles() {}

    public static void main(String[] arguments) throws Exception {
        String extension = arguments[0].toLowerCase(Locale.ROOT);
        String person = Path.of(arguments[1], "person.").toString();
        String knows = Path.of(arguments[1], "knows.").toString();
        try (Database database = new Database(Path.of(arguments[2], "store").toString());
                Connection connection = new Connection(database)) {
            if (extension.equals("parquet")) {
                convert(connection, "id INT32, name STRING, age INT32, city STRING, score DOUBLE", person);
                convert(connection, "`from` INT32, `to` INT32, since INT32", knows);
            }
            run(
                    connection,
                    "CREATE NODE TABLE person(id INT32 PRIMARY KEY, name STRING, age INT32, city STRING, score DOUBLE)");
            run(connection, "CREATE REL TABLE knows(FROM person TO person, since INT32)");
            String ending = extension + (extension.equals("csv") ? "' (header = true)" : "'");
            long start = System.nanoTime();
            run(connection, "COPY person FROM '" + person + ending);
            run(connection, "COPY knows FROM '" + knows + ending);
            run(connection, "CHECKPOINT");
            new Measurement("microseconds", Timer.microsecondsSince(start)).report();
            try (QueryResult count = connection.query("MATCH ()-[e:knows]->() RETURN count(e)")) {
                if (!count.getNext().getValue(0).toString().equals(arguments[3])) {
                    throw new IllegalStateException("Kuzu has not all " + arguments[3] + " edges");
                }
            }
        }
        System.exit(0);
    }

    private static void convert(Connection connection, String columns, String file) {
        run(
                connection,
                "COPY (LOAD WITH HEADERS (" + columns + ") FROM '" + file + "csv' (header = true) RETURN *) TO '" + file
                        + "parquet'");
    }

    private static void run(Connection connection, String cypher) {
        try (QueryResult result = connection.query(cypher)) {
            if (!result.isSuccess()) {
                throw new IllegalStateException(result.getErrorMessage());
            }
        }
    }
}
