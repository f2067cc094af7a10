package io.cairngraph.process.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The validation graphs of LDBC Graphalytics, with the parameters that their outputs were made with. */
class GraphalyticsTest extends AlgorithmFixture {
    private static final Path DATA = Path.of("../../shared/data/graphalytics");

    @ParameterizedTest
    @CsvSource({
        "bfs/dir-input, bfs/dir-output, out, 1",
        "bfs/undir-input, bfs/undir-output, both, 1",
        "example/example-directed-input, example/example-directed-BFS, out, 1",
        "example/example-undirected-input, example/example-undirected-BFS, both, 2"
    })
    void bfsGivesTheExpectedDepths(String input, String output, String direction, long source) throws IOException {
        loadAdjacency(input, direction);
        assertMatches(run("bfs", "source", source, "direction", direction), output, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "sssp/dir-input, sssp/dir-output, out, 1",
        "sssp/undir-input, sssp/undir-output, both, 1",
        "example/example-directed, example/example-directed-SSSP, out, 1",
        "example/example-undirected, example/example-undirected-SSSP, both, 2"
    })
    void ssspGivesTheExpectedDistances(String input, String output, String direction, long source) throws IOException {
        lines(input + ".v").forEach(fields -> vertex(Long.valueOf(fields[0])));
        lines(input + ".e")
                .forEach(fields ->
                        edge(Long.valueOf(fields[0]), Long.valueOf(fields[1]), "w", Double.valueOf(fields[2])));
        graph.tx().commit();
        assertMatches(run("sssp", "source", source, "direction", direction, "weight", "w"), output, 1e-4);
    }

    @ParameterizedTest
    @CsvSource({
        "pr/dir-input, pr/dir-output, out, 14",
        "pr/undir-input, pr/undir-output, both, 26",
        "example/example-directed-input, example/example-directed-PR, out, 2",
        "example/example-undirected-input, example/example-undirected-PR, both, 2"
    })
    void pageRankGivesTheExpectedRanks(String input, String output, String direction, int iterations)
            throws IOException {
        loadAdjacency(input, direction);
        assertMatches(run("pageRank", "iterations", iterations, "direction", direction), output, 1e-4);
    }

    @ParameterizedTest
    @CsvSource({
        "wcc/dir-input, wcc/dir-output, out",
        "wcc/undir-input, wcc/undir-output, both",
        "example/example-directed-input, example/example-directed-WCC, out",
        "example/example-undirected-input, example/example-undirected-WCC, both"
    })
    void wccGivesTheExpectedComponents(String input, String output, String direction) throws IOException {
        loadAdjacency(input, direction);
        assertMatches(run("wcc"), output, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "cdlp/dir-input, cdlp/dir-output, out, 5",
        "cdlp/undir-input, cdlp/undir-output, both, 5",
        "example/example-directed-input, example/example-directed-CDLP, out, 2",
        "example/example-undirected-input, example/example-undirected-CDLP, both, 2"
    })
    void labelPropagationGivesTheExpectedLabels(String input, String output, String direction, int iterations)
            throws IOException {
        loadAdjacency(input, direction);
        assertMatches(run("labelPropagation", "iterations", iterations), output, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "lcc/dir-input, lcc/dir-output, out",
        "lcc/undir-input, lcc/undir-output, both",
        "example/example-directed-input, example/example-directed-LCC, out",
        "example/example-undirected-input, example/example-undirected-LCC, both"
    })
    void lccGivesTheExpectedCoefficients(String input, String output, String direction) throws IOException {
        loadAdjacency(input, direction);
        assertMatches(run("lcc", "direction", direction), output, 1e-6);
    }

    /** An undirected file lists each edge at both ends, and the graph gets it once. */
    private void loadAdjacency(String file, String direction) throws IOException {
        Set<Set<Long>> pairs = new HashSet<>();
        for (String[] fields : lines(file)) {
            Long from = Long.valueOf(fields[0]);
            vertex(from);
            Stream.of(fields)
                    .skip(1)
                    .map(Long::valueOf)
                    .filter(to -> direction.equals("out") || pairs.add(Set.copyOf(List.of(from, to))))
                    .forEach(to -> edge(from, to));
        }
        graph.tx().commit();
    }

    private static void assertMatches(Map<Object, Number> actual, String file, double tolerance) throws IOException {
        Map<Object, Double> expected = new HashMap<>();
        lines(file).stream()
                .filter(fields ->
                        !fields[1].equalsIgnoreCase("infinity") && !fields[1].equals(Long.toString(Long.MAX_VALUE)))
                .forEach(fields -> expected.put(Long.valueOf(fields[0]), Double.valueOf(fields[1])));
        assertThat(actual.keySet()).isNotEmpty().isEqualTo(expected.keySet());
        expected.forEach((id, value) -> assertThat(actual.get(id).doubleValue())
                .as("vertex %s", id)
                .isCloseTo(value, within(tolerance * value)));
    }

    private static List<String[]> lines(String file) throws IOException {
        assumeTrue(Files.exists(DATA), "../shared/data is not beside the checkout");
        return Files.readAllLines(DATA.resolve(file)).stream()
                .filter(line -> !line.isBlank())
                .map(line -> line.strip().split("\\s+"))
                .toList();
    }
}
