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
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the files and folders that a user names into sources. */
final class Inputs implements Closeable {
    private static final Set<String> TABLE_EXTENSIONS =
            Set.of("csv", "tsv", "psv", "tab", "txt", "edges", "edgelist", "el", "e", "v");
    private static final Set<String> NOT_DATA = Set.of("readme", "license", "licence", "notice", "bad-rows");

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
        List<InputFile> files = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder.resolve("."))) {
            for (Path path : all.map(Path::normalize)
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList()) {
                InputFile file = InputFile.of(path, options);
                if (!isHidden(folder.normalize().relativize(path))
                        && !NOT_DATA.contains(file.stem().toLowerCase(Locale.ROOT))) {
                    files.add(file);
                }
            }
        }
        boolean hasTables = files.stream().anyMatch(file -> formatByName(file) == InputFormat.CSV);
        for (InputFile file : files) {
            InputFormat format = formatByName(file);
            if (options.get(LoadOption.FORMAT) != null
                    || (format != null && hasTables == (format == InputFormat.CSV))) {
                add(file);
            } else {
                notes.add("Left out " + file
                        + (format == null ? ", whose name tells no format" : ", which is a graph of its own")
                        + ". Name it to load it.");
            }
        }
    }

    private static boolean isHidden(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".") || part.toString().equals("_SUCCESS")) {
                return true;
            }
        }
        return false;
    }

    private void add(InputFile file) throws IOException {
        if (!seen.add(file.path().toRealPath())) {
            return;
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
