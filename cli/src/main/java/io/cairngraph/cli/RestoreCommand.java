package io.cairngraph.cli;

import io.cairngraph.engine.SpaceHome;
import io.cairngraph.maintenance.Backups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Make a space from a backup. Replaces nothing without --overwrite.")
final class RestoreCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SpaceOptions options;

    @Option(names = "--number", paramLabel = "N", description = "Which backup; the newest by default.")
    private @Nullable Integer number;

    @Option(names = "--from", paramLabel = "SPACE", description = "The space that was backed up, if not --space.")
    private @Nullable String from;

    @Option(names = "--overwrite", description = "Replace the space if it exists.")
    private boolean overwrite;

    @Parameters(paramLabel = "BACKUPS", description = BackupCommand.FOLDER_HELP)
    private Path folder;

    @Override
    public Integer call() throws IOException {
        Optional<RemoteServer> server = options.serverInDefaultSpace();
        String source = from == null ? options.space() : from;
        Map<?, ?> backup;
        if (options.namesServer()) {
            Map<String, Object> parameters = new HashMap<>(
                    Map.of("path", folder.toString(), "name", options.space(), "from", source, "overwrite", overwrite));
            if (number != null) {
                parameters.put("number", number);
            }
            backup = (Map<?, ?>)
                    server.orElseThrow().call("cairn.restore", parameters).get(0);
        } else {
            Backups backups = new Backups(folder, source);
            OptionalInt chosen = number == null ? OptionalInt.empty() : OptionalInt.of(number);
            if (options.graph().isOnCluster()) {
                try (SpaceHome cluster = options.graph().existingHome()) {
                    backup = backups.restore(chosen, () -> cluster, options.space(), overwrite)
                            .toMap();
                }
            } else {
                backup = backups.restore(chosen, options.graph().directory(), options.space(), overwrite)
                        .toMap();
            }
            if (server.isPresent()) {
                // It finds the files there, and serves them.
                server.get().call("cairn.space.create", Map.of("name", options.space()));
            }
        }
        spec.commandLine().getOut().println(BackupCommand.describe(backup) + ": restored as " + options.space());
        spec.commandLine().getOut().flush();
        return 0;
    }
}
