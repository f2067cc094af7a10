package io.cairngraph.loader.files;

import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.json.JsonFormats;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Lists the files that a user's paths stand for. */
public final class Folders {
    private static final Pattern NOT_DATA = Pattern.compile(
            "(?i)(readme|licen[cs]e|notice)(\\.(txt|md|rst))?|bad-rows\\.jsonl|_SUCCESS|_(common_)?metadata");

    private static final int MOST_NAMED = 100;

    private Folders() {}

    /** The files by name, but of a great many only the first. */
    public static String listed(List<?> files) {
        int shown = Math.min(MOST_NAMED, files.size());
        return StringUtils.join(files.subList(0, shown), ", ")
                + (shown < files.size() ? " and " + (files.size() - shown) + " more" : "");
    }

    /** A file, or every file in and under a folder but the hidden ones, READMEs and licences. */
    public static List<InputFile> filesIn(Path path, LoadOptions options) throws IOException {
        if (Files.isRegularFile(path)) {
            return List.of(InputFile.of(path, options));
        }
        if (!Files.isDirectory(path)) {
            throw new LoadException(path
                    + (Files.exists(path)
                            ? " is a pipe or a device, and a load reads its input more than once. Save it to a file."
                            : " does not exist."));
        }
        List<InputFile> files = new ArrayList<>();
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            for (Path each : all.filter(found -> !isPassedOver(path.relativize(found)))
                    .sorted()
                    .toList()) {
                if (Files.isRegularFile(each)) {
                    files.add(InputFile.of(each, options));
                } else if (!Files.exists(each)) {
                    throw new LoadException(each + " does not exist: it is a link that leads nowhere.");
                }
            }
        }
        return files;
    }

    private static boolean isPassedOver(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".")) {
                return true;
            }
        }
        return NOT_DATA.matcher(String.valueOf(relative.getFileName())).matches();
    }

    /**
     * The files that paths stand for, each once and with its format. A folder is one graph, so a document that lies beside
     * tables is most likely the same graph again, and is left out.
     */
    public static Map<InputFile, InputFormat> inputs(List<Path> paths, LoadOptions options, Consumer<String> notes)
            throws IOException {
        Map<InputFile, InputFormat> inputs = new LinkedHashMap<>();
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            boolean isFolder = Files.isDirectory(path);
            if (isFolder && Files.exists(path.resolve("CURRENT"))) {
                throw new LoadException(path
                        + " is one of RocksDB's own folders. For NebulaGraph, name the folder above meta and storage.");
            }
            List<InputFile> files = filesIn(path, options);
            for (InputFile file : isFolder && options.get(LoadOption.FORMAT) == null ? chosen(files, notes) : files) {
                if (seen.add(file.path().toRealPath())) {
                    checkIsNotForBadRows(file, options);
                    inputs.put(file, Formats.of(file, options));
                }
            }
        }
        return inputs;
    }

    private static List<InputFile> chosen(List<InputFile> files, Consumer<String> notes) {
        Map<InputFile, InputFormat> known = new LinkedHashMap<>();
        List<InputFile> unknown = new ArrayList<>();
        for (InputFile file : files) {
            String refusal = Formats.refusalByName(file);
            InputFormat format = Formats.byName(file);
            if (refusal != null) {
                notes.accept("Left out, since " + refusal);
            } else if (format == null) {
                unknown.add(file);
            } else {
                known.put(file, format);
            }
        }
        if (!unknown.isEmpty()) {
            notes.accept("Left out, since the name tells no format: " + listed(unknown) + ". Name a file to load it.");
        }
        boolean hasTables =
                known.values().stream().anyMatch(format -> format == InputFormat.CSV || format == InputFormat.PARQUET);
        List<InputFile> chosen = new ArrayList<>();
        known.forEach((file, format) -> {
            // Beside tables, a lone JSON object is more often their description than a table of one row.
            if (hasTables
                    && format != InputFormat.CSV
                    && format != InputFormat.PARQUET
                    && !JsonFormats.holdsRows(file)) {
                notes.accept("Left out " + file + ", which is no table. Name it to load it.");
            } else {
                chosen.add(file);
            }
        });
        return chosen;
    }

    public static void checkIsNotForBadRows(InputFile file, LoadOptions options) throws IOException {
        Path badRows = options.is(LoadOption.SKIP_BAD_ROWS) ? options.get(LoadOption.BAD_ROWS) : null;
        if (badRows != null && Files.exists(badRows) && Files.isSameFile(badRows, file.path())) {
            throw new LoadException(
                    file + " would be replaced by the skipped rows. Name another file with --bad-rows.");
        }
    }
}
