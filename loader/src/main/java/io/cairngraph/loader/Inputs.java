package io.cairngraph.loader;

import io.cairngraph.loader.csv.CsvSources;
import io.cairngraph.loader.graphml.GraphMlSource;
import io.cairngraph.loader.graphson.GraphSonSource;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.nebula.NebulaSource;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns the files and folders that a user names into sources. */
final class Inputs implements Closeable {
    private static final Set<String> TABLE_EXTENSIONS =
            Set.of("csv", "tsv", "psv", "tab", "txt", "edges", "edgelist", "el", "e", "v", "mtx");
    private static final Set<String> PACKED_EXTENSIONS =
            Set.of("zip", "tar", "tgz", "bz2", "xz", "zst", "7z", "xls", "xlsx", "ods", "parquet");
    private static final Pattern NOT_DATA =
            Pattern.compile("(?i)(readme|licen[cs]e|notice)(\\.(txt|md|rst))?|bad-rows\\.jsonl|_SUCCESS");
    private static final int LEFT_OUT_SHOWN = 3;

    private final LoadOptions options;
    private final List<String> notes = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<InputFile> tables = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();
    private @Nullable NebulaSource nebula;

    Inputs(List<Path> paths, LoadOptions options) throws IOException {
        this.options = options;
        List<Path> nebulaRoots = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isRegularFile(path)) {
                add(InputFile.of(path, options));
            } else if (!Files.isDirectory(path)) {
                throw new LoadException(path
                        + (Files.exists(path)
                                ? " is a pipe or a device, and a load reads its input more than once. Save it to a file."
                                : " does not exist."));
            } else if (NebulaSource.isIn(path)) {
                nebulaRoots.add(path);
            } else {
                addFolder(path);
            }
        }
        sources.addAll(0, CsvSources.of(tables, options, notes::add));
        if (!nebulaRoots.isEmpty()) {
            nebula = new NebulaSource(nebulaRoots, options, Instant.now(), notes::add);
            sources.add(nebula);
        }
        if (sources.isEmpty()) {
            throw new LoadException("There is nothing to load in " + paths + ". " + String.join(" ", notes));
        }
    }

    List<Source> sources() {
        return sources;
    }

    List<String> notes() {
        return notes;
    }

    /** A folder is one graph. A GraphML or GraphSON file beside tables is most likely the same graph again. */
    private void addFolder(Path folder) throws IOException {
        if (Files.exists(folder.resolve("CURRENT"))) {
            throw new LoadException(folder
                    + " is one of RocksDB's own folders. For NebulaGraph, name the folder above meta and storage.");
        }
        List<InputFile> files = filesIn(folder);
        boolean hasTables = files.stream().anyMatch(file -> formatByName(file) == InputFormat.CSV);
        List<InputFile> unknown = new ArrayList<>();
        for (InputFile file : files) {
            InputFormat format = formatByName(file);
            if (options.get(LoadOption.FORMAT) != null
                    || (format != null && hasTables == (format == InputFormat.CSV))) {
                add(file);
            } else if (format == null) {
                unknown.add(file);
            } else {
                notes.add("Left out " + file + ", which is a graph of its own. Name it to load it.");
            }
        }
        if (!unknown.isEmpty()) {
            int shown = Math.min(LEFT_OUT_SHOWN, unknown.size());
            notes.add("Left out, since the name tells no format: " + StringUtils.join(unknown.subList(0, shown), ", ")
                    + (shown < unknown.size() ? " and " + (unknown.size() - shown) + " more" : "")
                    + ". Name a file to load it.");
        }
    }

    private List<InputFile> filesIn(Path folder) throws IOException {
        List<InputFile> files = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path path : all.filter(each -> !isPassedOver(folder.relativize(each)))
                    .sorted()
                    .toList()) {
                if (Files.isRegularFile(path)) {
                    files.add(InputFile.of(path, options));
                } else if (!Files.exists(path)) {
                    throw new LoadException(path + " does not exist: it is a link that leads nowhere.");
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

    private void add(InputFile file) throws IOException {
        if (!seen.add(file.path().toRealPath())) {
            return;
        }
        Path badRows = options.is(LoadOption.SKIP_BAD_ROWS) ? options.get(LoadOption.BAD_ROWS) : null;
        if (badRows != null && Files.exists(badRows) && Files.isSameFile(badRows, file.path())) {
            throw new LoadException(
                    file + " would be replaced by the skipped rows. Name another file with --bad-rows.");
        }
        InputFormat given = options.get(LoadOption.FORMAT);
        InputFormat named = given != null ? given : formatByName(file);
        switch (named != null ? named : formatByContent(file)) {
            case GRAPHML -> sources.add(new GraphMlSource(file, options));
            case GRAPHSON -> sources.add(new GraphSonSource(file, options));
            case CSV, ADJACENCY_LIST -> tables.add(file);
        }
    }

    private static @Nullable InputFormat formatByName(InputFile file) {
        return switch (file.extension()) {
            case "graphml", "xml" -> InputFormat.GRAPHML;
            case "json", "jsonl", "ndjson", "graphson" -> InputFormat.GRAPHSON;
            default -> TABLE_EXTENSIONS.contains(file.extension()) ? InputFormat.CSV : null;
        };
    }

    private static InputFormat formatByContent(InputFile file) {
        if (file.extension().equals("kryo")) {
            throw new LoadException(
                    file + " is Gryo, which can run code as it is read. If you trust it, use g.io(file).read().");
        }
        if (PACKED_EXTENSIONS.contains(file.extension())) {
            throw new LoadException(file + " is not text. Unpack an archive, and save a spreadsheet as CSV.");
        }
        try (Reader text = file.text(read -> {})) {
            int first;
            do {
                first = text.read();
            } while (Character.isWhitespace(first));
            return first == '<'
                    ? InputFormat.GRAPHML
                    : first == '{' || first == '[' || first < 0 ? InputFormat.GRAPHSON : InputFormat.CSV;
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    @Override
    public void close() {
        if (nebula != null) {
            nebula.close();
        }
    }
}
