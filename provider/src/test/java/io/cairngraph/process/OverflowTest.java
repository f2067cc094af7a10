package io.cairngraph.process;

import static io.cairngraph.process.strategy.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One vertex has two loops, so that each hop doubles the traversers. Nothing may wrap round. */
class OverflowTest {
    @TempDir(factory = Scratch.class)
    static java.nio.file.Path folder;

    private static List<CairnGraph> graphs;

    @BeforeAll
    static void open() {
        graphs = List.of(
                TestGraphs.open(folder.resolve("compiled")),
                TestGraphs.open(folder.resolve("plain"), Settings.OPTIMIZE, false));
        for (CairnGraph graph : graphs) {
            Vertex vertex = graph.addVertex(T.id, 1, "name", "a", "two", 2L, "most", Long.MAX_VALUE, "int", 1 << 30);
            vertex.addEdge("link", vertex);
            vertex.addEdge("link", vertex);
            graph.tx().commit();
        }
    }

    @AfterAll
    static void close() {
        graphs.forEach(CairnGraph::close);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.V().repeat(out()).times(63).count()",
                "g.V().repeat(out()).times(64).count()",
                "g.V().repeat(out()).times(65).count()",
                "g.V().repeat(both()).times(32).count()",
                "g.V().repeat(outE().inV()).times(63).count()",
                "g.V().repeat(out()).times(62).outE().count()",
                "g.V().repeat(out()).times(62).out().out().count()",
                "g.V().repeat(out()).times(62).union(identity(), identity()).count()",
                "g.V().repeat(out()).emit().times(63).count()",
                "g.V(1, 1).repeat(out()).times(62).count()",
                "g.V().repeat(out()).until(loops().is(63)).count()",
                "g.V().repeat(repeat(out()).times(8)).times(8).count()",
                "g.V().repeat(out().barrier()).times(64).count()",
                "g.V().repeat(out()).times(63).values('name').toUpper().count()",
                "g.V().as('a').repeat(out()).times(63).where(eq('a')).count()",
                "g.V().map(repeat(out()).times(63).count())",
                "g.V().project('n').by(repeat(out()).times(64).count())",
                "g.V().repeat(out()).times(63).groupCount()",
                "g.V().repeat(out()).times(63).groupCount().by('name')",
                "g.V().repeat(out()).times(64).groupCount('x').by(label).cap('x')",
                "g.V().repeat(out()).times(63).group().by('name').by(count())",
                "g.V().repeat(out()).times(61).out().out().optional(groupCount('x')).select('x').dedup()",
                "g.V().repeat(out()).times(61).out().out().optional(group('x').by().by(count())).select('x').dedup()",
                "g.V().repeat(out()).times(62).values('two').sum()",
                "g.V().repeat(out()).times(62).group().by(label).by(values('two').sum())",
                "g.V().out().values('most').sum()",
                "g.V().out().out().group().by('name').by(values('most').sum())"
            })
    void pastALongIsAnError(String script) {
        for (CairnGraph graph : graphs) {
            assertThatThrownBy(() -> run(graph.traversal(), script)).isInstanceOf(ArithmeticException.class);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    g.V().repeat(out()).times(62).count() | [4611686018427387904]
                    g.V().emit().repeat(out()).times(62).count() | [9223372036854775807]
                    g.V().repeat(out()).times(62).groupCount().by('name') | [{a=4611686018427387904}]
                    g.V().repeat(out()).times(61).values('two').sum() | [4611686018427387904]
                    g.V().repeat(out()).times(60).values('two').mean() | [2.0]
                    g.V().repeat(out()).times(62).limit(3).count() | [3]
                    g.V().repeat(out().dedup()).emit().times(100).count() | [1]
                    g.V().out().out().values('int').sum() | [4294967296]
                    """)
    void withinALongIsExact(String script, String expected) {
        for (CairnGraph graph : graphs) {
            assertThat(run(graph.traversal(), script)).hasToString(expected);
        }
    }

    @Test
    void soIsALongChainOfHops() {
        GraphTraversal<Vertex, Vertex> chain = graphs.get(0).traversal().V();
        for (int hop = 0; hop < 32; hop++) {
            chain.both().barrier();
        }

        assertThatThrownBy(() -> chain.count().next()).isInstanceOf(ArithmeticException.class);
    }
}
