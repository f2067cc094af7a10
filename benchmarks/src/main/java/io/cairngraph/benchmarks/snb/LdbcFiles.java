package io.cairngraph.benchmarks.snb;

import io.cairngraph.benchmarks.workload.CsvFile;
import io.cairngraph.benchmarks.workload.CsvGraphWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Rewrites LDBC's CSV files, with dates in milliseconds and lists in one cell, in the schema of {@link SnbGenerator}.
 * Places and organisations get the labels of their types.
 */
final class LdbcFiles {
    private static final Set<String> LONGS = Set.of("creationDate", "birthday", "joinDate");
    private static final Set<String> INTS = Set.of("length", "classYear", "workFrom");

    private final Path folder;

    /** The label of each place and organisation, by its file's name and its id. */
    private final Map<String, String> labels = new HashMap<>();

    LdbcFiles(Path folder) {
        this.folder = folder;
    }

    void write(CsvGraphWriter writer) throws IOException {
        List<Path> files;
        try (Stream<Path> paths = Files.walk(folder)) {
            files = paths.filter(path -> path.toString().endsWith("_0.csv"))
                    .sorted(Comparator.comparingInt((Path path) -> name(path).length)
                            .thenComparing(path -> path))
                    .toList();
        }
        if (files.isEmpty()) {
            throw new IOException(folder + " has no files named like person_0_0.csv");
        }
        for (Path file : files) {
            String[] name = name(file);
            try (Stream<String[]> lines = CsvFile.lines(file)) {
                Iterator<String[]> rows = lines.iterator();
                List<String> header = List.of(rows.next());
                rows.forEachRemaining(row -> write(writer, name, header, row));
            }
        }
    }

    private void write(CsvGraphWriter writer, String[] name, List<String> header, String[] row) {
        List<Object> properties = new ArrayList<>();
        for (int column = name.length == 1 ? 1 : 2; column < row.length; column++) {
            String key = header.get(column);
            String cell = row[column];
            if (key.equals("type")) {
                labels.put(name[0] + row[0], capitalised(cell));
            } else if (LONGS.contains(key)) {
                Collections.addAll(properties, key, Long.valueOf(cell));
            } else {
                // A cell is never quoted, so no reader may take it to be.
                Collections.addAll(
                        properties, key, INTS.contains(key) ? Integer.valueOf(cell) : cell.replace('"', '\''));
            }
            if (key.equals("birthday")) {
                Collections.addAll(properties, "birthMonthDay", SnbGenerator.monthDay(Long.parseLong(cell)));
            }
        }
        long id = Long.parseLong(row[0]);
        if (name.length == 1) {
            writer.vertex(label(name[0], row[0]), id, properties.toArray());
        } else {
            writer.edge(
                    label(name[0], row[0]),
                    id,
                    name[1],
                    label(name[2], row[1]),
                    Long.parseLong(row[1]),
                    properties.toArray());
        }
    }

    private String label(String kind, String id) {
        return labels.getOrDefault(kind + id, kind.equals("tagclass") ? "TagClass" : capitalised(kind));
    }

    private static String capitalised(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    /** A kind of vertex, or an edge's source, label and target. */
    private static String[] name(Path file) {
        return file.getFileName().toString().replaceFirst("_\\d+_0\\.csv", "").split("_", -1);
    }
}
