package io.cairngraph.process.strategy;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where stock TinkerGraph answers otherwise than the steps as written, on TinkerPop's modern graph. */
class StockStrategiesTest {
    private static final TinkerGraph MODERN = TinkerFactory.createModern();

    @TempDir(factory = Scratch.class)
    static java.nio.file.Path folder;

    private static CairnGraph compiled;
    private static CairnGraph plain;

    @BeforeAll
    static void open() {
        compiled = copyOfModern(TestGraphs.open(folder.resolve("compiled")));
        plain = copyOfModern(TestGraphs.open(folder.resolve("plain"), Settings.OPTIMIZE, false));
    }

    private static CairnGraph copyOfModern(CairnGraph graph) {
        MODERN.vertices().forEachRemaining(vertex -> {
            Vertex twin = graph.addVertex(T.id, vertex.id(), T.label, vertex.label());
            ElementHelper.propertyValueMap(vertex).forEach(twin::property);
        });
        MODERN.edges()
                .forEachRemaining(edge -> graph.vertices(edge.outVertex().id())
                        .next()
                        .addEdge(
                                edge.label(),
                                graph.vertices(edge.inVertex().id()).next(),
                                "weight",
                                edge.value("weight")));
        graph.tx().commit();
        return graph;
    }

    @AfterAll
    static void close() {
        compiled.close();
        plain.close();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    FilterRankingStrategy | g.V().order().by('age', desc).dedup().by(label).values('name') | [peter] | [marko]
                    CountStrategy | g.V().where(out().count().is(outside(1, 0))).count() | [6] | [3]
                    CountStrategy | g.V().count().is(within(6, 7L)) | [6] | error
                    InlineFilterStrategy | g.V().outE().has(T.label, within([])).count() | [0] | [6]
                    InlineFilterStrategy | g.V().outE().hasLabel('knows', 'knows').count() | [2] | [4]
                    EarlyLimitStrategy | g.V(3, 1).path().by('age').limit(1) | [path[29]] | []
                    EarlyLimitStrategy | g.V().range(3, -1).skip(2).count() | [1] | error
                    ByModulatorOptimizationStrategy | g.V(1).as('a').math('a + 1').by(values('age')) | [30.0] | error
                    MatchPredicateStrategy | g.V().match(__.as('a').out('knows', 'knows').as('b'), __.as('b').hasLabel('person')).dedup('b').count() | [2] | [4]
                    LazyBarrierStrategy | g.V().both().both().optional(out().dedup()).count() | [51] | [19]
                    LazyBarrierStrategy | g.withSack(1, sum).V().out().sack().sum() | [6] | [12]
                    RepeatUnrollStrategy | g.withBulk(false).V().repeat(both()).times(3).count() | [54] | [12]
                    PathRetractionStrategy | g.V().as('a').out().where(neq('a')).barrier().optional(dedup()).count() | [6] | [4]
                    IncidentToAdjacentStrategy | g.V().bothE().otherV().barrier().optional(dedup()).count() | [12] | [6]
                    TinkerGraphStepStrategy | g.V().hasId(1, 1).count() | [1] | [2]
                    """)
    void cairnAnswersAsTheStepsDo(String strategy, String script, String asWritten, String stock) {
        TraversalStrategy<?> culprit = MODERN.traversal().getStrategies().toList().stream()
                .filter(each -> each.getClass().getSimpleName().equals(strategy))
                .findFirst()
                .orElseThrow();

        assertThat(answer(Scripts.plain(MODERN), script)).isEqualTo(asWritten);
        assertThat(answer(Scripts.plain(MODERN).withStrategies(culprit), script))
                .isNotEqualTo(asWritten);
        assertThat(answer(MODERN.traversal(), script)).isEqualTo(stock);
        assertThat(answer(compiled.traversal(), script)).isEqualTo(asWritten);
        assertThat(answer(plain.traversal(), script)).isEqualTo(asWritten);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    PathProcessorStrategy | g.V(1).as('a').out('created').select('a').by('name').as('b').select('b') | [marko] | [v[1]]
                    OrderLimitStrategy | g.V().union(has('name', 'lop').as('a'), hasLabel('person')).order().by(label).select('a').limit(1) | [v[3]] | []
                    CountStrategy | g.V().where(outE().count().is(outside(1, 0))).count() | [6] | [3]
                    InlineFilterStrategy | g.V().outE().hasLabel('knows', 'knows').count() | [2] | [4]
                    """)
    void andSoDoesItsComputer(String strategy, String script, String asWritten, String stock) {
        assertThat(answer(Scripts.plain(MODERN), script)).isEqualTo(asWritten);
        assertThat(answer(MODERN.traversal().withComputer(), script))
                .as(strategy)
                .isEqualTo(stock);
        assertThat(answer(compiled.traversal().withComputer(), script)).isEqualTo(asWritten);
        assertThat(answer(plain.traversal().withComputer(), script)).isEqualTo(asWritten);
    }

    @Test
    void anAlgorithmsFilterMeansWhatItsStepsDo() {
        String script = "g.call('cairn.algo.bfs', [source: 4, edgeFilter: __.where(outV().out().count()"
                + ".is(outside(1, 0)))]).count()";

        assertThat(answer(compiled.traversal(), script)).isEqualTo("[3]");
    }

    private static String answer(GraphTraversalSource g, String script) {
        try {
            return Scripts.run(g, script).toString();
        } catch (RuntimeException e) {
            return "error";
        }
    }
}
