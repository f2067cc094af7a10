package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Times rows in an engine's JVM. */
record RowRunner(Engine engine, Path folder, SocialGraph data, double seconds, Consumer<Measurement> sink) {
    /** Arguments: engine, a copy of its database, people, seconds, and the rows with commas between. */
    public static void main(String[] arguments) throws Exception {
        new RowRunner(
                        Engine.valueOf(arguments[0]),
                        Path.of(arguments[1]),
                        new SocialGraph(Integer.parseInt(arguments[2])),
                        Double.parseDouble(arguments[3]),
                        Measurement::report)
                .run(EnumSet.copyOf(
                        Stream.of(arguments[4].split(",")).map(Row::valueOf).toList()));
    }

    void run(Set<Row> rows) throws Exception {
        Set<Row> onLoadedGraph = EnumSet.range(Row.OPEN, Row.COMMIT_AND_READ);
        onLoadedGraph.retainAll(rows);
        if (!onLoadedGraph.isEmpty()) {
            runOnLoadedGraph(onLoadedGraph);
        }
        if (rows.contains(Row.API_LOAD)) {
            runOnEmptyGraph(Row.API_LOAD);
        }
        if (rows.contains(Row.BULK_LOAD)) {
            runOnEmptyGraph(Row.BULK_LOAD);
        }
    }

    private void runOnLoadedGraph(Set<Row> rows) throws Exception {
        Contender contender;
        if (engine.usesDisk()) {
            contender = Contenders.of(engine, folder, data);
            long start = System.nanoTime();
            contender.open();
            if (rows.contains(Row.OPEN)) {
                sink.accept(new Measurement(Row.OPEN.toString(), Timer.microsecondsSince(start)));
            }
        } else {
            contender = Contenders.load(engine, folder, data);
            System.gc();
        }
        boolean warm = false;
        for (Row row : rows) {
            if (row != Row.FIRST_QUERY && row != Row.OPEN) {
                if (!warm) {
                    // The first row waits for the compilation of all that the rows share.
                    time(contender, row);
                    warm = true;
                }
                time(contender, row).ifPresent(sink);
            } else if (row == Row.FIRST_QUERY && engine.usesDisk()) {
                // Preparing the statement is part of a first query.
                sink.accept(Timer.once(
                        row.toString(),
                        turn -> contender.operation(row).orElseThrow().run(turn)));
            }
        }
        contender.close();
    }

    private void runOnEmptyGraph(Row row) throws Exception {
        Contender contender = Contenders.of(engine, Files.createDirectory(folder.resolve(row.toString())), data);
        contender.open();
        if (row == Row.API_LOAD) {
            contender.createSchema();
        }
        int elements = row == Row.API_LOAD ? Contender.BATCH : data.people() + data.edges();
        time(contender, row).ifPresent(whole -> sink.accept(new Measurement(whole.row(), whole.value() / elements)));
        contender.close();
    }

    private Optional<Measurement> time(Contender contender, Row row) throws Exception {
        Optional<Operation> operation = contender.operation(row);
        if (operation.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                row == Row.BULK_LOAD
                        ? Timer.once(row.toString(), operation.get())
                        : Timer.measure(row.toString(), seconds, row.checkedTurns(), row.isOrdered(), operation.get()));
    }
}
