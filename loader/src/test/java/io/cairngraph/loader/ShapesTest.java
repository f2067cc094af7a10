package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.loader.input.LoadOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Elements of a known shape, and edges on several threads, take ways of their own through a load. */
class ShapesTest extends LoadFixture {
    private static final int VERTICES = 3000;

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "7, 3, 2", "300, 1, 40"})
    void everyWayGivesTheSameEdgesInTheSameOrder(int partitions, int threads, int labels) {
        Random random = new Random(partitions);
        StringBuilder vertices = new StringBuilder("id,label\n");
        for (int vertex = 0; vertex < VERTICES; vertex++) {
            vertices.append(vertex).append(vertex % 3 == 0 ? ",cat\n" : ",dog\n");
        }
        StringBuilder edges = new StringBuilder("from,to,label,n,note,score:int\n");
        for (int edge = 0; edge < 8000; edge++) {
            edges.append("%d,%d,e%d,%d,%s,%s\n"
                    .formatted(
                            random.nextInt(VERTICES + 20),
                            (int) (VERTICES * Math.pow(random.nextDouble(), 4)),
                            random.nextInt(labels),
                            edge,
                            "x".repeat(random.nextInt(3)),
                            random.nextInt(500) == 0 ? "bad" : ""));
        }
        List<Path> files = List.of(file("v.csv", vertices.toString()), file("e.csv", edges.toString()));

        assertThat(load(files, partitions, threads, true))
                .hasSizeGreaterThan(15_000)
                .isEqualTo(load(files, 1, 1, false));
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void everyWayGivesTheSameEdgesWithIdsAndIndexes(boolean indexed, boolean merged) {
        Random random = new Random(2);
        StringBuilder rows = new StringBuilder("~id,~from,~to,n:Int,note\n");
        for (int row = 0; row < 3000; row++) {
            int edge = merged && row > 1500 && row % 2 == 0 ? random.nextInt(row) : row;
            rows.append("%s,%d,%d,%d,%s\n"
                    .formatted(
                            edge % 100 == 99 ? "x" + edge + "y" : "e" + edge,
                            edge % 50,
                            edge % 37,
                            edge % 2900,
                            List.of("", "a", "b").get(random.nextInt(3))));
        }
        Path file = file("e.csv", rows.toString());
        List<List<?>> outcomes = new ArrayList<>();
        for (boolean optimize : new boolean[] {true, false}) {
            use(open(3, optimize));
            if (indexed) {
                graph.schema().createIndex(Index.onEdges("edge", "n").asUnique());
                graph.schema().createIndex(Index.onEdges("edge", "~to", "note"));
            }
            LoadSummary summary = loader.with(LoadOption.CREATE_MISSING_VERTICES, true)
                    .with(LoadOption.SKIP_BAD_ROWS, true)
                    .load(file);
            assertThat(summary.edgeLabels())
                    .isEqualTo(Map.of("edge", g.E().count().next()));
            outcomes.add(List.of(
                    summary.details(),
                    contentOf(graph),
                    g.E("e7", "e1400").values("n").toList()));
        }
        assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
    }

    @Test
    void everyWayGivesTheSameVertices() {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder("~id,~label,text,n:Int,tags:String[],at:Date(single)\n");
        for (int row = 0; row < 2000; row++) {
            rows.append("%d,%s,%s,%s,%s,2024-01-01\n"
                    .formatted(
                            random.nextInt(1500),
                            List.of("cat", "dog", "cat;dog").get(random.nextInt(3)),
                            "x".repeat(List.of(0, 5, 5, 1020, 1030).get(random.nextInt(5))),
                            random.nextBoolean() ? row : "",
                            List.of("", "a", "a;b").get(random.nextInt(3))));
        }
        Path file = file("v.csv", rows.toString());
        CairnGraph plain = open(1, false);

        loader.load(file);
        Loader.into(plain).load(file);

        assertThat(contentOf(graph)).hasSizeGreaterThan(1000).isEqualTo(contentOf(plain));
    }

    private List<String> load(List<Path> files, int partitions, int threads, boolean optimize) {
        use(open(partitions, optimize));
        loader.with(LoadOption.THREADS, threads)
                .with(LoadOption.CREATE_MISSING_VERTICES, true)
                .with(LoadOption.SKIP_BAD_ROWS, true)
                .load(files);
        return g.V().order()
                .toStream()
                .flatMap(vertex -> IteratorUtils.stream(vertex.edges(Direction.BOTH)))
                .map(edge -> edge.outVertex() + edge.label() + edge.inVertex() + ElementHelper.propertyValueMap(edge))
                .toList();
    }
}
