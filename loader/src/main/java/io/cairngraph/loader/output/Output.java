package io.cairngraph.loader.output;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * The file or folder that an export goes to. Files are written under hidden names and renamed at the end, so a failed
 * export leaves nothing that could be taken for a whole one.
 */
public final class Output implements AutoCloseable {
    private static final Pattern EXPORTED_FILE = Pattern.compile("(vertices|edges)-\\d+-.*\\.(csv|parquet)");
    private static final int BUFFER = 1 << 16;

    private final Path target;
    private final boolean folder;
    private final Map<Path, Path> unfinished = new LinkedHashMap<>();

    public Output(Path target, boolean folder, boolean overwrite) throws IOException {
        this.target = target.toAbsolutePath();
        this.folder = folder;
        if (!Files.exists(target)) {
            return;
        }
        if (folder ? !Files.isDirectory(target) : !Files.isRegularFile(target)) {
            throw new IllegalArgumentException(
                    "This format is written to a " + (folder ? "folder" : "file") + ", and " + target + " is not one.");
        }
        if (!overwrite && (folder ? !earlierExport().isEmpty() : Files.size(target) > 0)) {
            throw new IllegalArgumentException(target + (folder ? " holds an earlier export" : " exists")
                    + ". Choose another name, or pass --overwrite.");
        }
    }

    /** The one file of a format that has one. */
    public OutputStream file() throws IOException {
        return open(target, hide(target));
    }

    /** A file in the folder, named after a label as far as every file system allows. */
    public OutputStream file(boolean edges, String label, String ending) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(path(edges, label, ending)), BUFFER);
    }

    /** Where to write such a file, for a library that opens it itself. */
    public Path path(boolean edges, String label, String ending) throws IOException {
        String safe = label.replaceAll("[^A-Za-z0-9_]+", "_");
        return hide(target.resolve((edges ? "edges-" : "vertices-") + (unfinished.size() + 1) + "-"
                + safe.substring(0, Math.min(60, safe.length())) + ending));
    }

    private Path hide(Path path) throws IOException {
        Path directory = Files.createDirectories(Objects.requireNonNull(path.getParent()));
        Path hidden = directory.resolve("." + UUID.randomUUID() + ".part");
        unfinished.put(hidden, path);
        return hidden;
    }

    private static OutputStream open(Path path, Path hidden) throws IOException {
        OutputStream out = Files.newOutputStream(hidden);
        return new BufferedOutputStream(
                path.toString().endsWith(".gz") ? new GZIPOutputStream(out, BUFFER) : out, BUFFER);
    }

    /** Gives the files their names, and returns them. */
    public List<Path> finish() throws IOException {
        if (folder) {
            Files.createDirectories(target);
            for (Path earlier : earlierExport()) {
                Files.delete(earlier);
            }
        }
        for (Map.Entry<Path, Path> file : unfinished.entrySet()) {
            Files.move(file.getKey(), file.getValue(), StandardCopyOption.ATOMIC_MOVE);
        }
        return List.copyOf(unfinished.values());
    }

    private List<Path> earlierExport() throws IOException {
        try (Stream<Path> files = Files.list(target)) {
            return files.filter(file ->
                            EXPORTED_FILE.matcher(file.getFileName().toString()).matches())
                    .toList();
        }
    }

    @Override
    public void close() throws IOException {
        for (Path hidden : unfinished.keySet()) {
            Files.deleteIfExists(hidden);
        }
    }
}
