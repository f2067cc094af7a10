package io.cairngraph.benchmarks.social;

import static java.util.stream.Collectors.joining;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the rows on each engine in turn, and reports. */
@Command(
        name = "rivals",
        description = "Every kind of query and write on a social graph, on Cairn and its rivals. "
                + "Engines that are left out are shown with the figures of their last run.")
public final class RivalsCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--engines", split = ",", description = "Those to run.")
    private List<Engine> engines = List.of(
            Engine.CAIRN, Engine.TINKERGRAPH, Engine.JANUSGRAPH, Engine.ARCADEDB_GREMLIN, Engine.ARCADEDB, Engine.KUZU);

    @Option(names = "--rows", split = ",", description = "Those to run.")
    private List<Row> rows = List.of(Row.values());

    @Option(names = "--people", description = "Vertices in the graph, which has ten times as many edges.")
    private int people = 200_000;

    @Option(names = "--reload", description = "Load the engines' databases afresh.")
    private boolean reload;

    @Option(names = "--load-only", description = "Fetch and load the engines, and time nothing.")
    private boolean loadOnly;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = options.work().resolve("results-" + people);
        Figures figures = new Figures(folder);
        List<String> notes = new ArrayList<>();
        boolean failed = false;
        for (Engine engine : engines) {
            List<Measurement> measurements = List.of();
            try {
                measurements = run(engine);
            } catch (EngineAbsentException absent) {
                notes.add(engine.title() + " is absent: " + absent.getMessage());
            } catch (IOException failure) {
                notes.add(engine.title() + " is absent: " + failure.getMessage());
                failed |= engine == Engine.CAIRN;
            }
            if (!loadOnly) {
                figures.replace(engine, rows, measurements);
            }
        }
        if (!loadOnly) {
            failed |= !report(figures, folder.resolve("chart.png"));
        }
        notes.forEach(System.out::println);
        return failed ? 1 : 0;
    }

    private List<Measurement> run(Engine engine) throws EngineAbsentException, IOException, InterruptedException {
        Jvm jvm = Jvm.of(engine, options);
        SocialDatabase database = new SocialDatabase(engine, new SocialGraph(people), options);
        if (reload) {
            database.kept().delete();
        }
        database.ensureLoaded(jvm);
        if (loadOnly) {
            return List.of();
        }
        try (Scratch copy = database.copy(jvm)) {
            String names = rows.stream().map(Row::name).collect(joining(","));
            List<Measurement> measurements =
                    jvm.run(RowRunner.class.getName(), engine.name(), copy.path(), people, options.seconds(), names);
            if (engine.usesDisk() && rows.contains(Row.SIZE)) {
                measurements.add(new Measurement(Row.SIZE.toString(), database.megabytes()));
            }
            return measurements;
        }
    }

    /** Returns whether the answers agree. */
    private boolean report(Figures figures, Path chart) throws IOException {
        Comparison comparison = new Comparison(figures, rows);
        System.out.println(comparison.table());
        figures.engines().stream()
                .filter(engine -> !engines.contains(engine))
                .forEach(engine -> System.out.println(engine.title() + ": figures of an earlier run"));
        List<String> disagreements = comparison.disagreements();
        System.out.println(disagreements.isEmpty() ? "All answers agree." : "ANSWERS DIFFER:");
        disagreements.forEach(System.out::println);
        Chart.draw(figures, rows, chart);
        System.out.println("Chart: " + chart);
        return disagreements.isEmpty();
    }
}
