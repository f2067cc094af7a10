package io.cairngraph.loader;

import io.cairngraph.Settings;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.jdbc.Address;
import io.cairngraph.loader.jdbc.Database;
import io.cairngraph.loader.mapping.Mapping;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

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

    private static final List<LoadOption<?>> NOT_WITH_A_MAPPING = List.of(
            LoadOption.VERTEX_LABEL,
            LoadOption.EDGE_LABEL,
            LoadOption.ID_COLUMN,
            LoadOption.LABEL_COLUMN,
            LoadOption.FROM_COLUMN,
            LoadOption.TO_COLUMN,
            LoadOption.GENERATE_IDS,
            LoadOption.ID_TYPE,
            LoadOption.TYPES);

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

    /** In place of the options so far. */
    public Loader with(LoadOptions all) {
        return new Loader(graph, all, progress);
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

    /** Loads tables by a mapping. For one that names a database, it connects with the password in the environment. */
    public LoadSummary load(Mapping mapping) {
        return load(mapping, List.of());
    }

    /** As {@link #load(Mapping)}. If paths are given, the mapping's files are looked for only in and among those. */
    public LoadSummary load(Mapping mapping, List<Path> paths) {
        Address address = mapping.database();
        try (Database database = address == null ? null : Database.connect(address.with(options), options)) {
            return load(mapping, paths, database);
        }
    }

    /** As {@link #load(Mapping)}, through a connection that stays open, and in its transaction if it has one. */
    public LoadSummary load(Mapping mapping, Connection connection) {
        Address address = mapping.database();
        if (address == null) {
            throw new IllegalArgumentException("The mapping names no database.");
        }
        try (Database database = Database.through(connection, address.with(options))) {
            return load(mapping, List.of(), database);
        }
    }

    private LoadSummary load(Mapping mapping, List<Path> paths, @Nullable Database database) {
        long start = System.nanoTime();
        checkCaller();
        for (LoadOption<?> option : NOT_WITH_A_MAPPING) {
            if (options.get(option) != null) {
                throw new LoadException("--" + option.name() + " has no effect on a mapping. Say it in the mapping.");
            }
        }
        try {
            List<String> notes = new ArrayList<>();
            List<Source> sources = mapping.open(paths, database, options, notes::add);
            try (NewIndexes indexes = new NewIndexes(graph)) {
                indexes.create(mapping.indexes(), notes::add);
                LoadSummary summary = run(sources, notes, start);
                indexes.keep();
                return summary;
            }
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

    void checkCaller() {
        if (Internals.of(graph).access().hidesAnything()) {
            throw new IllegalStateException(
                    "A load checks ids and unique values against the whole graph, so it needs unrestricted access.");
        }
        if (graph.tx().isOpen() && Internals.of(graph).current().hasWrites()) {
            throw new IllegalStateException("Commit or roll back this thread's transaction before a load.");
        }
    }

    private LoadSummary run(List<Source> sources, List<String> notes, long start) throws IOException {
        checkCaller();
        LoadRun run;
        // The workers are closed first, since they may be writing to the load.
        try (BadRows badRows = new BadRows(options);
                BulkLoad load = new BulkLoad(Internals.of(graph).engine(), settings());
                Workers workers = new Workers(options.threads(), () -> {})) {
            sources.forEach(source -> source.prepare(workers));
            run = new LoadRun(load, options, badRows, progress, notes);
            run.readAndCommit(sources);
        } catch (TraversalInterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The load was interrupted, and changed nothing.");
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
