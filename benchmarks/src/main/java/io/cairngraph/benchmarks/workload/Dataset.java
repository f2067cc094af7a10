package io.cairngraph.benchmarks.workload;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A graph in a folder of {@link CsvFile}s, and what an engine declares for it.
 *
 * @param indexes the indexed vertex keys, by label
 * @param supertypes names that stand for several labels in Cypher, such as Message for Post and Comment
 */
public record Dataset(String folder, Map<String, List<String>> indexes, Map<String, List<String>> supertypes)
        implements Serializable {
    /** Those of vertices come first. */
    public List<CsvFile> files() {
        try (Stream<Path> paths = Files.list(Path.of(folder))) {
            return paths.filter(path -> path.toString().endsWith(".csv"))
                    .map(CsvFile::of)
                    .sorted(Comparator.comparing(CsvFile::hasEdges).thenComparing(CsvFile::name))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public List<CsvFile> vertexFiles() {
        return files().stream().filter(file -> !file.hasEdges()).toList();
    }

    public List<CsvFile> edgeFiles() {
        return files().stream().filter(CsvFile::hasEdges).toList();
    }

    public Optional<String> supertypeOf(String label) {
        return supertypes.entrySet().stream()
                .filter(supertype -> supertype.getValue().contains(label))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
