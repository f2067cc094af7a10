package io.cairngraph.process.strategy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.WithGraph;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On one vertex with two loops, where each hop doubles the traversers. */
class OverflowStrategyTest extends WithGraph {
    @BeforeEach
    void addLoops() {
        Vertex vertex = graph.addVertex("name", "a");
        vertex.addEdge("link", vertex);
        vertex.addEdge("link", vertex);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.V().repeat(out()).times(63).count()",
                "g.V().repeat(out()).times(64).count()",
                "g.V().repeat(out()).times(70).count()",
                "g.V().repeat(both()).times(32).count()",
                "g.V().emit().repeat(out()).times(62).union(identity(), identity()).count()",
                "g.V().repeat(union(identity(), identity())).times(64).count()",
                "g.V().repeat(out()).times(63).groupCount().by('name')",
                "g.V().repeat(out()).times(63).groupCount('x').by('name').cap('x')",
                "g.V().repeat(out()).times(63).group().by('name').by(count())",
                "g.V().as('a').repeat(out()).times(65).select('a').count()",
                "g.withSack(1, sum).V().repeat(out()).times(63).count()",
                "g.V().repeat(repeat(out()).times(8)).times(9).count()"
            })
    void aCountPastALongIsAnError(String script) {
        for (GraphTraversalSource source :
                List.of(Scripts.plain(graph), Scripts.plain(graph).withComputer())) {
            assertThatThrownBy(() -> Scripts.run(source, script)).hasStackTraceContaining("overflow");
        }
    }

    @Test
    void theLargestCountsAreExact() {
        for (GraphTraversalSource source :
                List.of(Scripts.plain(graph), Scripts.plain(graph).withComputer())) {
            assertThat(Scripts.run(source, "g.V().emit().repeat(out()).times(62).count()"))
                    .isEqualTo(List.of(Long.MAX_VALUE));
            assertThat(Scripts.run(source, "g.V().repeat(out()).times(62).groupCount('x').by('name').cap('x')"))
                    .isEqualTo(List.of(Map.of("a", 1L << 62)));
        }
    }
}
