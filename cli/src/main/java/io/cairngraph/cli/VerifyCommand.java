package io.cairngraph.cli;

import static io.cairngraph.cli.Figures.count;

import io.cairngraph.StorageException;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.maintenance.Violation;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "verify", description = "Check every row, edge, id, index and counter. Exits with 1 if any is wrong.")
final class VerifyCommand implements Callable<Integer> {
    private static final long SALVAGE_MEMORY = 64 << 20;

    @Spec
    private CommandSpec spec;

    @Mixin
    private SpaceOptions options;

    @Option(names = "--repair", description = "Rebuild what follows from the vertices and edges. Loses nothing.")
    private boolean repair;

    @Option(
            names = "--discard-damaged",
            description = "With --repair, also give up what is beyond repair: unreadable rows, edges without an end,"
                    + " stray keys, and the commits from a damaged record of the log on.")
    private boolean discardDamaged;

    @Override
    public Integer call() throws IOException {
        if (discardDamaged && !repair) {
            throw new IllegalArgumentException("--discard-damaged needs --repair.");
        }
        Map<?, ?> result = repair ? repair() : options.call("cairn.verify", Map.of());
        print(result);
        boolean sound = Boolean.TRUE.equals(result.get("sound"));
        if (!sound) {
            spec.commandLine().getErr().println(advice(result));
        }
        return sound ? 0 : 1;
    }

    private Map<?, ?> repair() throws IOException {
        if (discardDamaged && options.server().isEmpty() && !options.graph().isOnCluster()) {
            salvageLogIfNeeded();
        }
        Map<?, ?> result = options.call("cairn.repair", Map.of("discardDamaged", discardDamaged));
        Map<?, ?> before = Figures.map(result, "before");
        if (!Figures.map(before, "counts").equals(Figures.map(result, "counts"))) {
            print(before);
            spec.commandLine().getOut().println("After the repair:");
        }
        return result;
    }

    private void salvageLogIfNeeded() {
        options.graph().checkSpaceExists();
        DataFolder folder = DataFolder.existing(options.graph().directory());
        try {
            options.graph().open().close();
        } catch (StorageException unopened) {
            try (Memory memory = new Memory(SALVAGE_MEMORY)) {
                folder.salvageLog(options.space(), memory);
            }
            spec.commandLine()
                    .getOut()
                    .println(
                            "The log was damaged, and the commits from the damage on were given up. A copy of it is in "
                                    + folder.spaceDirectory(options.space()) + ".");
        }
    }

    private void print(Map<?, ?> result) {
        PrintWriter out = spec.commandLine().getOut();
        List<Map<?, ?>> violations = Figures.maps(result, "violations");
        violations.forEach(violation -> out.println(violation.get("kind") + ": " + violation.get("description")));
        if (Figures.number(result, "total") > violations.size()) {
            out.println("Only the first " + violations.size() + " are listed.");
        }
        Map<?, ?> counts = Figures.map(result, "counts");
        String found = counts.keySet().stream()
                .map(kind -> kind + " " + count(counts, kind))
                .collect(Collectors.joining(", "));
        out.println((violations.isEmpty() ? "Sound" : "Violations: " + found) + ". Checked " + count(result, "vertices")
                + " vertices and " + count(result, "edges") + " edges.");
        out.flush();
    }

    private static String advice(Map<?, ?> result) {
        Map<?, ?> counts = Figures.map(result, "counts");
        Set<Violation.Remedy> needed = Stream.of(Violation.Kind.values())
                .filter(kind -> counts.containsKey(kind.toString()))
                .map(Violation.Kind::remedy)
                .collect(Collectors.toSet());
        if (needed.contains(Violation.Remedy.NONE)) {
            return "No repair can mend all of this. Restore a backup.";
        }
        return needed.contains(Violation.Remedy.DISCARD)
                ? "Data has been lost. Restore a backup, or keep the rest with --repair --discard-damaged."
                : "Nothing has been lost: --repair rebuilds all of this.";
    }
}
