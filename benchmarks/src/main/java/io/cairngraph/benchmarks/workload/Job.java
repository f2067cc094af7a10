package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Engine;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What one JVM is to do. It gets this in a file.
 *
 * @param rows those to measure; with none, it loads the folder
 * @param seconds how long to measure a row
 * @param budget the seconds after which a pass over a row's parameters is cut off
 */
public record Job(
        Engine engine, Mode mode, Workload workload, List<Row> rows, String folder, double seconds, double budget)
        implements Serializable {
    public Dataset dataset() {
        return workload.dataset();
    }

    /** Where the engine keeps its files. */
    public Path store() {
        return Path.of(folder, "store");
    }

    public long budgetMillis() {
        return (long) (budget * 1000);
    }

    public QueryTexts texts() throws IOException {
        return new QueryTexts(workload.gremlin(), engine);
    }

    void write(Path file) throws IOException {
        try (ObjectOutputStream stream = new ObjectOutputStream(Files.newOutputStream(file))) {
            stream.writeObject(this);
        }
    }

    static Job read(Path file) throws IOException, ClassNotFoundException {
        try (ObjectInputStream stream = new ObjectInputStream(Files.newInputStream(file))) {
            return (Job) stream.readObject();
        }
    }
}
