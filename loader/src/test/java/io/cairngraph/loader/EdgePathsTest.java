package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.input.LoadOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edges of a known shape, and edges on several threads, take ways of their own through a load. */
class EdgePathsTest extends LoadFixture {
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
