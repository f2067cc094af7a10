package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Kept;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Timer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a benchmark that runs a {@link Workload}, and the running of it: a picocli mixin. */
public final class Contest {
    /** Writes a graph's files. */
    @FunctionalInterface
    public interface Generator {
        void write(CsvGraphWriter writer) throws IOException;
    }

    @Mixin
    private Options options = new Options();

    @Option(
            names = "--engines",
            split = ",",
            description = "Those to run; all of the benchmark's by default. Others are shown with their last figures.")
    private List<Engine> engines = List.of();

    @Option(names = "--rows", description = "Run those in whose name this regular expression is found.")
    private Pattern wanted = Pattern.compile("");

    @Option(
            names = "--budget",
            description =
                    "Seconds after which a pass over a row's parameters is cut off. A row makes two passes or more.")
    private double budget = 10;

    @Option(
            names = "--modes",
            split = ",",
            description =
                    "Among EMBEDDED, DRIVER (the engines that speak Gremlin) and WRITER (Cairn, while it commits).")
    private List<Mode> modes = List.of(Mode.EMBEDDED);

    @Option(names = "--reload", description = "Load the engines' databases afresh.")
    private boolean reload;

    @Option(names = "--load-only", description = "Write the files, fetch and load the engines, and time nothing.")
    private boolean loadOnly;

    /** The folder of a graph's files, which are written unless an earlier run has. */
    public Path files(String name, boolean withProperties, Generator generator)
            throws IOException, InterruptedException {
        Kept files = new Kept(options, name + "/files");
        files.ensure(folder -> {
            try (CsvGraphWriter writer = new CsvGraphWriter(folder, withProperties)) {
                generator.write(writer);
            }
        });
        return files.folder();
    }

    /** A name in the work folder for data that the user has given, which differs between folders. */
    public static String nameOf(String benchmark, Path data) throws IOException {
        Path real = data.toRealPath();
        return "%s-%s-%08x"
                .formatted(benchmark, real.getFileName(), real.toString().hashCode());
    }

    /**
     * Runs the engines in turn, prints the report, and returns the exit status.
     *
     * @param name the folder, in the work folder, of the databases and figures
     * @param entrants the engines that can run this workload
     */
    public int run(String name, Workload workload, List<Engine> entrants) throws IOException, InterruptedException {
        List<Row> rows = workload.rows().stream()
                .filter(row -> wanted.matcher(row.name()).find())
                .toList();
        if (rows.isEmpty() || !entrants.containsAll(engines)) {
            System.err.println(rows.isEmpty() ? "No row's name matches " + wanted : "The engines are " + entrants);
            return 2;
        }
        // Figures and answers hold only for the parameters that they were found with.
        int parameters = workload.rows().stream().map(Row::parameters).toList().hashCode();
        Figures figures = new Figures(options.work().resolve("%s/results-%08x".formatted(name, parameters)));
        List<Engine> chosen = engines.isEmpty() ? entrants : engines;
        List<String> notes = new ArrayList<>();
        boolean sound = true;
        for (Engine engine : chosen) {
            long start = System.nanoTime();
            try {
                run(new Kept(options, name + "/" + engine), engine, workload, rows, figures);
            } catch (EngineAbsentException | IOException failure) {
                notes.add(engine.title() + " is absent: " + failure.getMessage());
                modes.forEach(mode -> keep(figures, engine, mode, rows, List.of()));
                sound &= engine != Engine.CAIRN;
            }
            System.err.printf("%s took %.0f s%n", engine.title(), Timer.microsecondsSince(start) / 1e6);
        }
        if (!loadOnly) {
            Report report = new Report(figures, rows);
            modes.forEach(mode -> System.out.println(report.of(mode)));
            figures.engines().stream()
                    .filter(engine -> !chosen.contains(engine))
                    .forEach(engine -> notes.add(engine.title() + ": figures of an earlier run"));
            notes.addAll(report.answers(modes));
            sound &= report.isSound(modes);
        }
        notes.forEach(System.out::println);
        return sound ? 0 : 1;
    }

    private void run(Kept database, Engine engine, Workload workload, List<Row> rows, Figures figures)
            throws EngineAbsentException, IOException, InterruptedException {
        Jvm jvm = Jvm.of(engine, options).withGryo();
        if (reload) {
            database.delete();
        }
        database.ensure(folder -> {
            if (engine.usesDisk()) {
                start(jvm, job(engine, Mode.EMBEDDED, workload, List.of(), folder), unused -> {});
            }
        });
        for (Mode mode : modes) {
            if (!loadOnly && mode.suits(engine)) {
                List<Row> own = rows.stream()
                        .filter(row -> mode != Mode.WRITER || row.kind() != Row.Kind.UPDATE)
                        .map(row -> row.on(engine))
                        .distinct()
                        .toList();
                keep(figures, engine, mode, rows, measure(jvm, database, engine, mode, workload, own));
            }
        }
    }

    private void keep(Figures figures, Engine engine, Mode mode, List<Row> rows, List<Measurement> measurements) {
        try {
            if (!loadOnly) {
                figures.replace(
                        engine,
                        rows.stream().map(row -> mode.key(row.on(engine))).toList(),
                        measurements);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Goes on in a new JVM, with a new copy of the database, after a row that would not stop or that killed the last. */
    private List<Measurement> measure(
            Jvm jvm, Kept database, Engine engine, Mode mode, Workload workload, List<Row> rows)
            throws IOException, InterruptedException {
        Map<String, Measurement> measured = new LinkedHashMap<>();
        List<Row> left = new ArrayList<>(rows);
        while (!left.isEmpty()) {
            IOException death = null;
            try (Scratch copy = database.copy()) {
                start(jvm, job(engine, mode, workload, left, copy.path()), each -> measured.put(each.row(), each));
            } catch (IOException failure) {
                death = failure;
            }
            boolean opened = measured.remove(JobRunner.OPEN) != null;
            left.removeIf(row -> measured.containsKey(mode.key(row)));
            if (death != null && !opened) {
                throw death;
            } else if (death != null && !left.isEmpty()) {
                String key = mode.key(left.remove(0));
                measured.put(key, Outcome.FAILED.on(key, 0, "its JVM died"));
            }
        }
        return List.copyOf(measured.values());
    }

    private Job job(Engine engine, Mode mode, Workload workload, List<Row> rows, Path folder) {
        return new Job(engine, mode, workload, List.copyOf(rows), folder.toString(), options.seconds(), budget);
    }

    private static void start(Jvm jvm, Job job, Consumer<Measurement> sink) throws IOException, InterruptedException {
        Path file = Path.of(job.folder(), "job");
        job.write(file);
        jvm.run(sink, JobRunner.class.getName(), file);
        Files.delete(file);
    }
}
