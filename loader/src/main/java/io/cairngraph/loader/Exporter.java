package io.cairngraph.loader;

import io.cairngraph.loader.csv.NeptuneWriter;
import io.cairngraph.loader.graphml.GraphMlWriter;
import io.cairngraph.loader.graphson.GraphSonWriter;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.output.FormatWriter;
import io.cairngraph.loader.output.Losses;
import io.cairngraph.loader.output.Output;
import io.cairngraph.loader.parquet.ParquetExport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * Writes a graph to files, streaming, as the calling thread's transaction sees it: one snapshot, whatever other threads
 * commit meanwhile. Immutable.
 */
public final class Exporter {
    private final Graph graph;
    private final boolean allowLoss;
    private final boolean overwrite;

    private Exporter(Graph graph, boolean allowLoss, boolean overwrite) {
        this.graph = graph;
        this.allowLoss = allowLoss;
        this.overwrite = overwrite;
    }

    public static Exporter of(Graph graph) {
        return new Exporter(graph, false, false);
    }

    /** Whether to go on if the format would have to leave something out. */
    public Exporter allowingLoss(boolean allow) {
        return new Exporter(graph, allow, overwrite);
    }

    /** Whether to replace the file, or the files of an earlier export in the folder. */
    public Exporter overwriting(boolean replace) {
        return new Exporter(graph, allowLoss, replace);
    }

    /**
     * Exports the whole graph.
     *
     * @param target a folder for Neptune CSV and Parquet, else a file, which is compressed if its name ends in {@code .gz}
     * @throws IllegalArgumentException if the target is in the way, or the format cannot hold the graph; nothing is written
     */
    public ExportSummary write(ExportFormat format, Path target) {
        boolean ownTransaction =
                graph.features().graph().supportsTransactions() && !graph.tx().isOpen();
        Losses losses = new Losses();
        FormatWriter writer = switch (format) {
            case NEPTUNE_CSV -> new NeptuneWriter(losses);
            case GRAPHSON -> new GraphSonWriter(losses);
            case PARQUET -> new ParquetExport(losses);
            case GRAPHML -> new GraphMlWriter(losses);
        };
        try (Output output =
                new Output(target, format == ExportFormat.NEPTUNE_CSV || format == ExportFormat.PARQUET, overwrite)) {
            if (ownTransaction) {
                graph.tx().open();
            }
            writer.survey(graph);
            refuseLoss(format, losses);
            writer.write(graph, output);
            refuseLoss(format, losses);
            long vertices = graph.traversal().V().count().next();
            long edges = graph.traversal().E().count().next();
            return new ExportSummary(vertices, edges, output.finish(), losses.changes(), losses.losses());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + target + ": " + e, e);
        } finally {
            if (ownTransaction && graph.tx().isOpen()) {
                graph.tx().rollback();
            }
        }
    }

    private void refuseLoss(ExportFormat format, Losses losses) {
        if (!allowLoss && !losses.losses().isEmpty()) {
            throw new IllegalArgumentException(
                    "Nothing was exported, because " + LoadOption.spelling(format) + " cannot hold "
                            + String.join("; ", losses.losses()) + ". "
                            + (format == ExportFormat.GRAPHSON ? "Take a backup" : "Export as graphson")
                            + ", or pass --allow-loss.");
        }
    }
}
