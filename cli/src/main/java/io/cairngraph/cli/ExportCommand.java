package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.loader.ExportFormat;
import io.cairngraph.loader.Exporter;
import io.cairngraph.loader.input.LoadOption;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Write the whole graph, as of one moment, as Neptune CSV, Parquet, GraphSON or GraphML.")
final class ExportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ServerOptions serverOptions;

    @Option(
            names = "--format",
            paramLabel = "neptune-csv|parquet|graphson|graphml",
            description = "Not needed if OUT ends in .json or .graphml.")
    private @Nullable String formatName;

    @Option(names = "--allow-loss", description = "Go on if the format has to leave something out.")
    private boolean allowLoss;

    @Option(names = "--overwrite", description = "Replace OUT, or the earlier export in it.")
    private boolean overwrite;

    @Parameters(
            paramLabel = "OUT",
            description = "A folder for neptune-csv and parquet, else a file. Add .gz to compress a file.")
    private Path target;

    @Override
    public Integer call() throws IOException {
        Optional<RemoteServer> server = serverOptions.find(graphOptions);
        PrintWriter out = spec.commandLine().getOut();
        out.println(
                server.isPresent()
                        ? RemoteTransfers.export(server.get(), format(), target, allowLoss, overwrite)
                        : exportLocally(format()));
        out.flush();
        return 0;
    }

    private ExportFormat format() {
        if (formatName != null) {
            try {
                return LoadOption.choose(ExportFormat.class, formatName);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("--format cannot be " + formatName + ": " + e.getMessage() + ".", e);
            }
        }
        if (target.toString().matches(".*\\.(json|graphson)(\\.gz)?")) {
            return ExportFormat.GRAPHSON;
        }
        if (target.toString().matches(".*\\.(graphml|xml)(\\.gz)?")) {
            return ExportFormat.GRAPHML;
        }
        throw new IllegalArgumentException("Choose --format neptune-csv, parquet, graphson or graphml.");
    }

    private String exportLocally(ExportFormat format) throws IOException {
        if (graphOptions.isOnCluster()) {
            graphOptions.checkSpaceExists();
        } else if (!Files.exists(graphOptions.directory())) {
            throw new IOException("There is no folder " + graphOptions.directory() + ".");
        }
        try (CairnGraph graph = graphOptions.open()) {
            return Exporter.of(graph)
                    .allowingLoss(allowLoss)
                    .overwriting(overwrite)
                    .write(format, target)
                    .toString();
        }
    }
}
