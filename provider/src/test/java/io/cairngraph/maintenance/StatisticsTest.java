package io.cairngraph.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Index;
import io.cairngraph.WithGraph;
import io.cairngraph.structure.Internals;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StatisticsTest extends WithGraph {
    @BeforeEach
    void twoHubs() {
        graph.schema().createIndex(Index.onVertices("fan", "number"));
        Vertex star = graph.addVertex(T.id, "star", T.label, "artist");
        Vertex rival = graph.addVertex(T.id, "rival", T.label, "artist");
        star.addEdge("knows", rival);
        for (int i = 0; i < 300; i++) {
            graph.addVertex(T.label, "fan", "number", i).addEdge("follows", i % 3 == 0 ? rival : star);
        }
        graph.tx().commit();
    }

    @Test
    void countsComeFromTheCountersWithoutAScan() {
        long scans = Internals.of(graph).engine().store().upkeep().statistics().get("scans");

        assertThat(graph.maintenance().statistics(0))
                .containsEntry("vertices", 302L)
                .containsEntry("vertexLabels", Map.of("artist", 2L, "fan", 300L))
                .containsEntry("edgeLabels", Map.of("knows", 1L, "follows", 300L))
                .doesNotContainKey("supernodes")
                .extractingByKey("store", InstanceOfAssertFactories.MAP)
                .containsEntry("scans", scans);
    }

    @Test
    void theServiceNamesTheLargestVerticesAndCountsEachPartition() {
        reopen();

        assertThat(stats().select("supernodes").unfold().toList())
                .containsExactly(
                        Map.of("id", "star", "label", "artist", "out", 1L, "in", 200L),
                        Map.of("id", "rival", "label", "artist", "out", 0L, "in", 101L));
        assertThat(stats().select("partitions")
                        .unfold()
                        .select("vertices")
                        .sum()
                        .next())
                .isEqualTo(302L);
        assertThat(stats().select("partitions").unfold().select("edges").sum().next())
                .isEqualTo(301L);
        assertThat(stats().select("indexes").unfold().select("entries").toList())
                .containsExactly(300L);
        assertThat(stats().select("bytes").<Long>select("edges").next()).isPositive();
    }

    private GraphTraversal<?, ?> stats() {
        return g.call("cairn.stats", Map.of("supernodes", 2));
    }
}
