package io.cairngraph.loader;

import io.cairngraph.Settings;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.LoadThreads;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * Loads files into an open graph, as one commit: all of it, or nothing. Other threads may use the graph meanwhile.
 * Immutable.
 *
 * <pre>{@code
 * LoadSummary summary = Loader.into(graph)
 *         .with(LoadOption.ON_EXISTING, OnExisting.UPDATE)
 *         .load(Path.of("people.csv"), Path.of("knows.csv"));
 * }</pre>
 *
 * <p>A load is outside the calling thread's transaction, which must have no changes. That transaction then moves on to
 * the newest commit, so the thread's next read sees what was loaded.
 */
public final class Loader {
    private static final long MOST_MEMORY = 2L << 30;

    private final BaseGraph graph;
    private final LoadOptions options;
    private final Progress progress;

    private Loader(BaseGraph graph, LoadOptions options, Progress progress) {
        this.graph = graph;
        this.options = options;
        this.progress = progress;
    }

    /** Takes a {@code CairnGraph}. */
    public static Loader into(BaseGraph graph) {
        return new Loader(graph, LoadOptions.NONE, Progress.NONE);
    }

    public <T> Loader with(LoadOption<T> option, T value) {
        return new Loader(graph, options.with(option, value), progress);
    }

    /** Sets an option from its text, as the command line has it. */
    public <T> Loader withText(LoadOption<T> option, String text) {
        return with(option, option.parse(text));
    }

    public Loader reportingTo(Progress listener) {
        return new Loader(graph, options, listener);
    }

    /** As {@link #load(List)}. */
    public LoadSummary load(Path... paths) {
        return load(List.of(paths));
    }

    /**
     * Loads files, folders of files, and NebulaGraph's data folders.
     *
     * @throws LoadException if the input is at fault
     * @throws io.cairngraph.ConflictException if a concurrent transaction got in the load's way
     */
    public LoadSummary load(List<Path> paths) {
        long start = System.nanoTime();
        try (Inputs inputs = new Inputs(paths, options)) {
            return run(inputs.sources(), inputs.notes(), start);
        } catch (IOException | UncheckedIOException e) {
            throw new LoadException("Cannot read the input: " + e, e);
        }
    }

    /** Loads all of another TinkerPop graph. */
    public LoadSummary copy(Graph source) {
        return load(new GraphSource(source));
    }

    /** Loads from a format of your own. */
    public LoadSummary load(Source source) {
        try {
            return run(List.of(source), List.of(), System.nanoTime());
        } catch (IOException e) {
            throw new LoadException("Cannot read the input: " + e, e);
        }
    }

    private LoadSummary run(List<Source> sources, List<String> notes, long start) throws IOException {
        if (Internals.of(graph).access().hidesAnything()) {
            throw new IllegalStateException(
                    "A load checks ids and unique values against the whole graph, so it needs unrestricted access.");
        }
        if (graph.tx().isOpen() && Internals.of(graph).current().hasWrites()) {
            throw new IllegalStateException("Commit or roll back this thread's transaction before a load.");
        }
        LoadRun run;
        ExecutorService threads = LoadThreads.start(options.threads());
        sources.forEach(source -> source.prepare(threads));
        try (BadRows badRows = new BadRows(options);
                BulkLoad load = new BulkLoad(Internals.of(graph).engine(), settings())) {
            run = new LoadRun(load, options, badRows, progress, notes);
            run.readAndCommit(sources);
        } finally {
            threads.shutdownNow();
        }
        boolean wasOpen = graph.tx().isOpen();
        sources.forEach(source -> source.define(graph.traversal(), run));
        if (wasOpen) {
            graph.tx().renew();
        } else if (graph.tx().isOpen()) {
            graph.tx().rollback();
        }
        return run.summary(Duration.ofNanos(System.nanoTime() - start));
    }

    private BulkLoad.Settings settings() {

        // The system's own folder for temporary files is often in memory, which is just what spilling must avoid.
        String folder = graph.configuration().getString(Settings.DIRECTORY, System.getProperty("java.io.tmpdir"));
        return new BulkLoad.Settings(
                options.get(LoadOption.ON_EXISTING, OnExisting.FAIL),
                options.get(LoadOption.VERTEX_LABEL, "vertex"),
                options.get(LoadOption.EDGE_LABEL, "edge"),
                options.get(LoadOption.LABELS_KEY, "labels"),
                options.get(LoadOption.TEMP, Path.of(folder)),
                Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / 3),
                options.threads(),
                Internals.of(graph).optimizes());
    }
}
