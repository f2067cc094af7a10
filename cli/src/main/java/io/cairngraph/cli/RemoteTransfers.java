package io.cairngraph.cli;

import io.cairngraph.loader.ExportFormat;
import io.cairngraph.loader.LoaderServices;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.mapping.Mapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loading and exporting through a running server, with the files on the caller's side. Each returns its report. */
final class RemoteTransfers {
    private RemoteTransfers() {}

    static String load(
            RemoteServer server, List<Path> files, @Nullable Mapping mapping, Map<LoadOption<?>, String> options)
            throws IOException {
        if (mapping != null && mapping.database() != null) {
            throw new IllegalArgumentException(
                    "A database cannot be loaded through a server. Stop the server, and load into its folder with --data.");
        }
        Map<String, Object> parameters = new HashMap<>();
        options.forEach((option, value) -> {
            if (LoaderServices.options().contains(option)) {
                parameters.put(LoaderServices.parameterName(option), value);
            } else if (!option.equals(LoadOption.BAD_ROWS)) {
                throw new IllegalArgumentException("--" + option.name() + " cannot be used through a server.");
            }
        });
        try (RemoteFiles remote = new RemoteFiles(server)) {
            List<String> names = new ArrayList<>();
            if (mapping == null) {
                for (Path file : files) {
                    names.add(remote.upload(file));
                }
            } else {
                parameters.put("mapping", upload(mapping, files, remote, names).toMap());
            }
            Path badRows = Path.of(options.getOrDefault(LoadOption.BAD_ROWS, "bad-rows.jsonl"));
            String badRowsName = remote.nameFor(badRows);
            parameters.put("files", names);
            parameters.put("path", badRowsName);
            Map<?, ?> summary = remote.call("cairn.load", parameters);
            if (summary.get("badRows") instanceof Number count && count.longValue() > 0) {
                remote.download(badRowsName, badRows);
            }
            return remote.inLocalNames(String.valueOf(summary.get("report")));
        }
    }

    /** Sends the files that the mapping reads, adds their names to the list, and returns a mapping that has those. */
    private static Mapping upload(Mapping mapping, List<Path> given, RemoteFiles remote, List<String> names)
            throws IOException {
        Map<String, List<String>> byTable = new HashMap<>();
        for (Map.Entry<String, List<Path>> table : mapping.files(given).entrySet()) {
            List<String> parts = new ArrayList<>();
            for (Path file : table.getValue()) {
                parts.add(remote.upload(file));
            }
            byTable.put(table.getKey(), parts);
            names.addAll(parts);
        }
        return mapping.withFiles(byTable);
    }

    static String export(RemoteServer server, ExportFormat format, Path target, boolean allowLoss, boolean overwrite)
            throws IOException {
        List<Path> earlier = filesIn(target);
        if (!earlier.isEmpty() && !overwrite) {
            throw new IOException(target + " exists. Pass --overwrite to replace it.");
        }
        try (RemoteFiles remote = new RemoteFiles(server)) {
            String name = remote.nameFor(target);
            String formatName = format.name().toLowerCase(Locale.ROOT).replace('_', '-');
            Map<?, ?> summary =
                    remote.call("cairn.export", Map.of("path", name, "format", formatName, "allowLoss", allowLoss));
            List<Path> written = remote.download(name, target);
            List<Path> stale = earlier.stream()
                    .filter(file -> !written.contains(file) && file.toString().matches(".*\\.(csv|parquet)"))
                    .toList();
            String warning = stale.isEmpty() ? "" : "\nNot part of this export, and left as they were: " + stale;
            return remote.inLocalNames(String.valueOf(summary.get("report"))) + warning;
        }
    }

    private static List<Path> filesIn(Path target) throws IOException {
        if (!Files.exists(target)) {
            return List.of();
        }
        try (Stream<Path> tree = Files.walk(target)) {
            return tree.filter(Files::isRegularFile).map(Path::normalize).toList();
        }
    }
}
