package io.cairngraph.benchmarks.analytics;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Kept;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Keeps each engine's last figures, so that one can be timed again alone. */
@Command(name = "analytics", description = "Algorithms beside ArcadeDB 26's, and computer steps beside TinkerGraph's.")
public final class AnalyticsCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--people", description = "Vertices in the graph, which has ten times as many edges.")
    private int people = 200_000;

    @Option(names = "--engines", split = ",", description = "Among cairn, arcadedb and tinkergraph.")
    private List<Engine> engines = List.of(Engine.CAIRN, Engine.ARCADEDB, Engine.TINKERGRAPH);

    @Option(
            names = "--rows",
            split = ",",
            description = "Among ${COMPLETION-CANDIDATES}. The first is also timed cold.")
    private List<Task> tasks = List.of(Task.values());

    @Option(names = "--load-only", description = "Load the graphs, and time nothing.")
    private boolean loadOnly;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Figures figures = new Figures(options.work().resolve("results-analytics-" + people));
        for (Engine engine : engines) {
            try {
                time(engine, figures);
            } catch (EngineAbsentException absent) {
                System.err.println(engine.title() + " is left out: " + absent.getMessage());
            }
        }
        Table table = new Table(List.of("ms", "Cairn, last row", "Rival", "Ratio"));
        boolean agree = true;
        for (Task task : Task.values()) {
            agree &= addRow(table, figures, task, task.toString(), task.title());
            addRow(table, figures, task, task.cold(), task.title() + ", cold");
        }
        System.out.println(table);
        System.out.println(endings(figures));
        return agree ? 0 : 1;
    }

    private void time(Engine engine, Figures figures) throws EngineAbsentException, IOException, InterruptedException {
        Jvm jvm = Jvm.of(engine, options);
        Kept database = new Kept(options, "analytics-" + people + "/" + engine);
        if (engine.usesDisk()) {
            database.ensure(folder -> run(jvm, engine, folder, List.of()));
        }
        List<Task> own = tasks.stream()
                .filter(task -> engine == Engine.CAIRN || task.rival() == engine)
                .toList();
        // The steps come in a JVM of their own, on a graph that no other row has warmed or written.
        for (List<Task> part : own.stream()
                .collect(Collectors.partitioningBy(task -> task.rival() == Engine.TINKERGRAPH))
                .values()) {
            if (!loadOnly && !part.isEmpty()) {
                try (Scratch copy = engine.usesDisk() ? database.copy() : Scratch.in(options)) {
                    figures.replace(engine, part, run(jvm, engine, copy.path(), part));
                }
            }
        }
    }

    private List<Measurement> run(Jvm jvm, Engine engine, Path folder, List<Task> part)
            throws IOException, InterruptedException {
        return jvm.run(
                AnalystRunner.class.getName(),
                Stream.concat(
                                Stream.of(engine.name(), folder, people, options.seconds()),
                                part.stream().map(Task::name))
                        .toArray());
    }

    /** A rival's kernel leaves its values in an array, which Cairn's reduced rows come nearest to. */
    private static Table endings(Figures figures) {
        Table table = new Table(List.of(
                "ms",
                "First row",
                "Reduced",
                "Top 10",
                "Last row",
                "Reduced / first",
                "Top 10 / first",
                "Rival / reduced"));
        for (Task task : Task.values()) {
            double[] times = Stream.concat(
                            Stream.of(Ending.values()).map(ending -> ending.of(task)), Stream.of(task.toString()))
                    .flatMap(row -> figures.get(Engine.CAIRN, row).stream())
                    .mapToDouble(Measurement::value)
                    .toArray();
            if (times.length > Ending.values().length) {
                List<String> cells = new ArrayList<>(List.of(task.title()));
                DoubleStream.of(times).forEach(time -> cells.add(Table.figure(time / 1000)));
                cells.add(Table.ratio(times[1] / times[0]));
                cells.add(Table.ratio(times[2] / times[0]));
                cells.add(figures.get(task.rival(), task)
                        .filter(rival -> task.rival() != Engine.CAIRN)
                        .map(rival -> Table.ratio(rival.value() / times[1]))
                        .orElse(""));
                table.add(cells);
            }
        }
        return table;
    }

    /** False if the answers differ. */
    private static boolean addRow(Table table, Figures figures, Task task, String row, String title) {
        Optional<Measurement> own = figures.get(Engine.CAIRN, row);
        if (own.isEmpty()) {
            return true;
        }
        // TinkerGraph is never cold.
        Optional<Measurement> rival = task.rival() == Engine.CAIRN
                ? Optional.empty()
                : figures.get(task.rival(), task.rival().usesDisk() ? row : task);
        table.add(List.of(
                title,
                Table.figure(own.get().value() / 1000),
                rival.map(other -> Table.figure(other.value() / 1000)).orElse(""),
                rival.map(other -> Table.ratio(other.value() / own.get().value()))
                        .orElse("")));
        boolean differ = rival.isPresent()
                && row.equals(task.toString())
                && !rival.get().answer().equals(own.get().answer());
        if (differ) {
            System.err.println(title + ": Cairn has " + own.get().answer() + ", and its rival "
                    + rival.get().answer());
        }
        return !differ;
    }
}
