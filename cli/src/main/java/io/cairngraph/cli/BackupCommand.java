package io.cairngraph.cli;

import static io.cairngraph.cli.Figures.size;

import io.cairngraph.CairnGraph;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backup;
import io.cairngraph.maintenance.Backups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = "Add a checked, incremental backup of a space, also while a server has it open.")
final class BackupCommand implements Callable<Integer> {
    static final String FOLDER_HELP = "The folder of backups. With --server, it lies in that server's files folder.";

    @Spec
    private CommandSpec spec;

    @Mixin
    private SpaceOptions options;

    @Option(names = "--keep", paramLabel = "N", description = "Afterwards, delete all but the newest N backups.")
    private @Nullable Integer keep;

    @Option(
            names = "--list",
            description = "Take no backup, but list those that there are, and the span that an archive can restore.")
    private boolean list;

    @Option(names = "--check", description = "Take no backup, but read all that there are against their checksums.")
    private boolean check;

    @Parameters(paramLabel = "BACKUPS", description = FOLDER_HELP)
    private Path folder;

    @Override
    public Integer call() throws IOException {
        if (keep != null && (keep < 1 || list || check)) {
            throw new IllegalArgumentException(
                    "--keep takes a number from 1, and goes with neither --list nor --check.");
        }
        if (options.namesServer()) {
            onServer(options.server().orElseThrow());
        } else if (list || check) {
            Backups backups = new Backups(folder, options.space());
            for (Backup backup : nonEmpty(backups.list())) {
                print((check ? backups.check(OptionalInt.of(backup.number())) : backup).toMap());
            }
            Archive archive = new Archive(folder, options.space());
            (check ? archive.check() : archive.spans()).forEach(span -> printSpan(span.toMap()));
        } else {
            print(backUp().toMap());
        }
        return 0;
    }

    /** This process does the copying, so the folder may be anywhere that its user can write. */
    private Backup backUp() throws IOException {
        Backup backup = options.graph().isOnCluster() ? backUpCluster() : backUpFolder();
        if (keep != null) {
            new Backups(folder, backup.space()).keepNewest(keep);
        }
        return backup;
    }

    private Backup backUpCluster() {
        options.graph().checkSpaceExists();
        try (CairnGraph graph = options.graph().open()) {
            return graph.maintenance().backUp(folder);
        }
    }

    private Backup backUpFolder() throws IOException {
        Map<?, ?> checkpoint = options.call("cairn.checkpoint", Map.of());
        String space = String.valueOf(checkpoint.get("space"));
        Path name = Path.of(String.valueOf(checkpoint.get("folder"))).getFileName();
        Path store = DataFolder.existing(options.graph().directory()).spaceDirectory(space);
        return new Backups(folder, space).add(store.resolve(name));
    }

    private void onServer(RemoteServer server) throws IOException {
        String path = folder.toString();
        if (!list && !check) {
            print(options.call(
                    "cairn.backup", keep == null ? Map.of("path", path) : Map.of("path", path, "keep", keep)));
            return;
        }
        for (Object listed : nonEmpty(server.call("cairn.backup.list", Map.of("path", path)))) {
            Map<?, ?> backup = (Map<?, ?>) listed;
            print(
                    check
                            ? options.call(
                                    "cairn.backup.check",
                                    Map.of("path", path, "number", Figures.number(backup, "number")))
                            : backup);
        }
        server.call("cairn.archive.list", Map.of("path", path, "check", check))
                .forEach(span -> printSpan((Map<?, ?>) span));
    }

    private void printSpan(Map<?, ?> span) {
        spec.commandLine()
                .getOut()
                .println("Archive of " + span.get("space") + " from " + span.get("from") + " until " + span.get("until")
                        + ", commits " + span.get("firstCommit") + " to " + span.get("lastCommit")
                        + (check ? ": intact" : ""));
        spec.commandLine().getOut().flush();
    }

    private <E> List<E> nonEmpty(List<E> backups) {
        if (backups.isEmpty()) {
            throw new IllegalArgumentException(folder + " has no backup of this space.");
        }
        return backups;
    }

    private void print(Map<?, ?> backup) {
        spec.commandLine()
                .getOut()
                .println(
                        describe(backup) + (check ? ": intact" : ", of which " + size(backup, "copiedBytes") + " new"));
        spec.commandLine().getOut().flush();
    }

    static String describe(Map<?, ?> backup) {
        return "Backup " + backup.get("number") + " of " + backup.get("space") + ", taken " + backup.get("taken") + ", "
                + size(backup, "bytes");
    }
}
