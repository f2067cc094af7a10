package io.cairngraph.cli;

import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.maintenance.RestorePoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "restore",
        description = "Make a space from a backup or an archive. Replaces nothing without --overwrite.")
final class RestoreCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SpaceOptions options;

    @Option(names = "--number", paramLabel = "N", description = "Which backup; the newest by default.")
    private @Nullable Integer number;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description =
                    "For an archive: a time such as 2027-01-31T14:05:00Z, or a commit number; the newest by default.")
    private @Nullable String until;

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
            if (until != null) {
                // A time without a zone is in this machine's, not the server's.
                parameters.put("until", RestorePoint.parse(until).toString());
            }
            backup = (Map<?, ?>)
                    server.orElseThrow().call("cairn.restore", parameters).get(0);
        } else {
            if (options.graph().isOnCluster()) {
                try (SpaceHome cluster = options.graph().existingHome()) {
                    backup = restore(source, () -> cluster);
                }
            } else {
                backup = restore(source, () -> DataFolder.claim(options.graph().directory()));
            }
            if (server.isPresent()) {
                // It finds the files there, and serves them.
                server.get().call("cairn.space.create", Map.of("name", options.space()));
            }
        }
        String state = backup.containsKey("commit")
                ? "Commit " + backup.get("commit") + " of " + source + ", as of " + backup.get("time")
                : BackupCommand.describe(backup);
        spec.commandLine().getOut().println(state + ": restored as " + options.space());
        spec.commandLine().getOut().flush();
        return 0;
    }

    private Map<?, ?> restore(String source, Supplier<SpaceHome> home) {
        OptionalInt chosen = number == null ? OptionalInt.empty() : OptionalInt.of(number);
        Archive archive = new Archive(folder, source);
        return archive.choosePoint(Optional.ofNullable(until), chosen)
                .map(point ->
                        archive.restore(point, home, options.space(), overwrite).toMap())
                .orElseGet(() -> new Backups(folder, source)
                        .restore(chosen, home, options.space(), overwrite)
                        .toMap());
    }
}
