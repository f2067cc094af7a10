package io.cairngraph.benchmarks.workload;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The vertices of one label, in {@code Label.csv}, or the edges of one label between two, in {@code From_label_To.csv}.
 * The header is neo4j-admin's, ids are numbers, and bars separate the cells, which are never quoted.
 *
 * @param ends the labels of an edge's source and target; empty for vertices
 * @param properties the columns after the id, or after the two ends
 */
public record CsvFile(Path path, String label, List<String> ends, List<Field> properties) {
    /** The types that every engine has, named as in a header but for the case. */
    public enum Type {
        STRING,
        INT,
        LONG,
        DOUBLE,
        BOOLEAN;

        @Nullable
        Object parse(String cell) {
            if (cell.isEmpty()) {
                return null;
            }
            return switch (this) {
                case STRING -> cell;
                case INT -> Integer.valueOf(cell);
                case LONG -> Long.valueOf(cell);
                case DOUBLE -> Double.valueOf(cell);
                case BOOLEAN -> Boolean.valueOf(cell);
            };
        }
    }

    /** A property's column. */
    public record Field(String key, Type type) {}

    /** Reads the header. */
    public static CsvFile of(Path path) {
        String[] name = path.getFileName().toString().replace(".csv", "").split("_", -1);
        List<String> ends = name.length == 1 ? List.of() : List.of(name[0], name[2]);
        try (Stream<String[]> lines = lines(path)) {
            List<Field> properties = Stream.of(lines.findFirst().orElseThrow())
                    .skip(Math.max(1, ends.size()))
                    .map(heading -> heading.split(":", -1))
                    .map(parts -> new Field(parts[0], Type.valueOf(parts[1].toUpperCase(Locale.ROOT))))
                    .toList();
            return new CsvFile(path, name[name.length / 2], ends, properties);
        }
    }

    /** The cells of each line of any file with bars, the header first. The caller closes the stream. */
    @SuppressWarnings("StreamResourceLeak") // Closing the mapped stream closes the file.
    public static Stream<String[]> lines(Path path) {
        try {
            return Files.lines(path).map(line -> line.split("\\|", -1));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public boolean hasEdges() {
        return !ends.isEmpty();
    }

    public String name() {
        return hasEdges() ? ends.get(0) + "_" + label + "_" + ends.get(1) : label;
    }

    /** The caller closes the stream. */
    public Stream<String[]> rows() {
        return lines(path).skip(1);
    }

    public void forEachRow(Consumer<String[]> action) {
        try (Stream<String[]> rows = rows()) {
            rows.forEach(action);
        }
    }

    /** A row's properties as keys and values in turn, without the empty ones. A vertex has its number as {@code id}. */
    public List<Object> keysAndValues(String[] row) {
        List<Object> pairs = new ArrayList<>(hasEdges() ? List.of() : List.of("id", Long.valueOf(row[0])));
        int cell = row.length - properties.size();
        for (Field field : properties) {
            Object value = field.type.parse(row[cell++]);
            if (value != null) {
                Collections.addAll(pairs, field.key, value);
            }
        }
        return pairs;
    }
}
