package io.cairngraph.benchmarks.workload;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Writes a folder of {@link CsvFile}s. Properties are keys and values in turn, and a file's first row fixes its columns. */
public final class CsvGraphWriter implements Closeable {
    private final Path folder;
    private final boolean withProperties;
    private final Map<String, BufferedWriter> files = new HashMap<>();

    /** Without properties, only the ids are written. */
    public CsvGraphWriter(Path folder, boolean withProperties) {
        this.folder = folder;
        this.withProperties = withProperties;
    }

    /** The empty string stands for a property that is absent. */
    public void vertex(String label, long id, Object... properties) {
        write(label, () -> "id:ID(" + label + ")", Long.toString(id), properties);
    }

    public void edge(String fromLabel, long from, String label, String toLabel, long to, Object... properties) {
        write(
                fromLabel + "_" + label + "_" + toLabel,
                () -> ":START_ID(" + fromLabel + ")|:END_ID(" + toLabel + ")",
                from + "|" + to,
                properties);
    }

    @Override
    public void close() throws IOException {
        for (BufferedWriter file : files.values()) {
            file.close();
        }
    }

    private void write(String name, Supplier<String> idHeadings, String ids, Object[] properties) {
        int length = withProperties ? properties.length : 0;
        try {
            BufferedWriter file = files.get(name);
            if (file == null) {
                file = Files.newBufferedWriter(folder.resolve(name + ".csv"));
                files.put(name, file);
                file.write(idHeadings.get());
                for (int key = 0; key < length; key += 2) {
                    file.write("|" + properties[key] + ":" + type(properties[key + 1]));
                }
                file.write('\n');
            }
            file.write(ids);
            for (int value = 1; value < length; value += 2) {
                file.append('|').write(properties[value].toString());
            }
            file.write('\n');
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String type(Object value) {
        return value instanceof Integer
                ? "int"
                : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
