package io.cairngraph.process.computer;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.bothE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.hasId;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.computer.Computer;
import org.apache.tinkerpop.gremlin.process.computer.ComputerResult;
import org.apache.tinkerpop.gremlin.process.computer.VertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.clustering.peerpressure.PeerPressureVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.ranking.pagerank.PageRankVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ConnectedComponent;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.PageRank;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.PeerPressure;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ShortestPath;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The kernels, TinkerPop's programs on Cairn's computer, and the same on TinkerGraph's must all give one answer. */
class StockProgramsTest {
    private static final int VERTICES = 60;

    private static CairnGraph fast;
    private static CairnGraph plain;
    private static Graph reference;

    @BeforeAll
    static void fill(@TempDir(factory = Scratch.class) Path folder) {
        fast = TestGraphs.open(folder.resolve("fast"));
        plain = TestGraphs.open(folder.resolve("plain"), Settings.OPTIMIZE, false);
        reference = TinkerGraph.open();
        for (Graph graph : List.of(fast, plain, reference)) {
            Random random = new Random(5);
            List<Vertex> vertices = IntStream.range(0, VERTICES)
                    .mapToObj(i -> graph.addVertex(
                            T.id, i * 37 % VERTICES, T.label, i % 4 == 0 ? "place" : "person", "age", i))
                    .toList();
            for (int id = 100; id < 220; id++) {
                Vertex from = vertices.get(random.nextInt(VERTICES - 3));
                Vertex to = id % 30 == 0 ? from : vertices.get(random.nextInt(VERTICES - 3));
                for (int copy = 0; copy < (id % 8 == 0 ? 2 : 1); copy++) {
                    Edge edge = from.addEdge(id % 3 == 0 ? "likes" : "knows", to, T.id, id + 1000 * copy);
                    edge.property("whole", random.nextInt(4));
                    edge.property("real", 0.1 + random.nextDouble());
                    edge.property("single", 0.1f * (1 + random.nextInt(3)));
                    if (id % 5 > 0) {
                        edge.property("partly", 1);
                    }
                }
            }
        }
        fast.tx().commit();
        plain.tx().commit();
    }

    @AfterAll
    static void close() {
        fast.close();
        plain.close();
    }

    private record Case(String name, Function<GraphTraversalSource, Traversal<?, ?>> query) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static Traversal<?, ?> valued(GraphTraversal<?, Vertex> computed, String setting) {
        return computed.with(setting, "out").project("id", "value").by(T.id).by("out");
    }

    private static Traversal<?, ?> ranks(GraphTraversal<?, Vertex> computed) {
        return valued(computed, PageRank.propertyName);
    }

    static Stream<Case> cases() {
        return Stream.of(
                new Case("pageRank", g -> ranks(g.V().pageRank())),
                new Case("pageRank, no iterations", g -> ranks(g.V().pageRank().with(PageRank.times, 0))),
                new Case(
                        "pageRank to convergence",
                        g -> ranks(g.V().pageRank(0.5).with(PageRank.times, 200))),
                new Case("pageRank both ways", g -> ranks(g.V().pageRank().with(PageRank.edges, bothE("knows")))),
                new Case("pageRank backwards", g -> ranks(g.V().pageRank().with(PageRank.edges, inE()))),
                new Case(
                        "pageRank from traversers",
                        g -> ranks(g.V().hasLabel("place").out().pageRank())),
                new Case(
                        "pageRank, filtered edges",
                        g -> ranks(g.V().pageRank().with(PageRank.edges, outE().has("whole", P.gt(0))))),
                new Case(
                        "pageRank twice",
                        g -> ranks(g.V().pageRank()
                                .with(PageRank.propertyName, "out")
                                .pageRank())),
                new Case("components", g -> valued(g.V().connectedComponent(), ConnectedComponent.propertyName)),
                new Case(
                        "components of a label",
                        g -> valued(
                                g.V().connectedComponent().with(ConnectedComponent.edges, bothE("likes")),
                                ConnectedComponent.propertyName)),
                new Case(
                        "components one way",
                        g -> valued(
                                g.V().connectedComponent().with(ConnectedComponent.edges, outE()),
                                ConnectedComponent.propertyName)),
                new Case(
                        "components after a barrier",
                        g -> valued(
                                g.V().order().by("age").limit(7).connectedComponent(),
                                ConnectedComponent.propertyName)),
                new Case("peerPressure", g -> valued(g.V().peerPressure(), PeerPressure.propertyName)),
                new Case(
                        "peerPressure both ways",
                        g -> valued(
                                g.V().peerPressure()
                                        .with(PeerPressure.edges, bothE())
                                        .with(PeerPressure.times, 3),
                                PeerPressure.propertyName)),
                new Case(
                        "peerPressure from traversers",
                        g -> valued(g.V().hasLabel("place").both().peerPressure(), PeerPressure.propertyName)),
                new Case("paths from two", g -> g.V(1, 2).shortestPath()),
                new Case("paths with edges", g -> g.V(1).shortestPath().with(ShortestPath.includeEdges, true)),
                new Case(
                        "paths to one",
                        g -> g.V().hasLabel("place")
                                .shortestPath()
                                .with(ShortestPath.target, hasId(37))
                                .with(ShortestPath.edges, Direction.IN)),
                new Case(
                        "paths within two hops",
                        g -> g.V(1).both().shortestPath().with(ShortestPath.maxDistance, 2)),
                new Case(
                        "paths after a barrier",
                        g -> g.V().order()
                                .by("age")
                                .limit(2)
                                .as("start")
                                .shortestPath()
                                .as("path")
                                .select("start", "path")),
                new Case(
                        "paths by whole weights and zeros",
                        g -> g.V(1).shortestPath()
                                .with(ShortestPath.distance, "whole")
                                .with(ShortestPath.edges, outE())
                                .with(ShortestPath.includeEdges, true)),
                new Case(
                        "paths by real weights",
                        g -> g.V(1).shortestPath()
                                .with(ShortestPath.distance, "real")
                                .with(ShortestPath.maxDistance, 1.5)),
                new Case(
                        "paths by floats",
                        g -> g.V(1).shortestPath()
                                .with(ShortestPath.distance, "single")
                                .with(ShortestPath.edges, outE())),
                new Case(
                        "paths by a weight that some lack",
                        g -> g.V(1).shortestPath()
                                .with(ShortestPath.distance, "partly")
                                .with(ShortestPath.edges, outE())),
                new Case(
                        "a traversal from two ids",
                        g -> g.V(1, "2").out().out().dedup().values("age")),
                new Case(
                        "a traversal past barriers",
                        g -> g.V().order()
                                .by("age")
                                .limit(3)
                                .out()
                                .barrier()
                                .in()
                                .groupCount()
                                .by(T.label)
                                .unfold()));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void allThreeAgree(Case each) {
        List<String> expected = answers(reference.traversal().withComputer(), each);
        assertThat(expected).isNotEmpty();
        assertThat(answers(plain.traversal().withComputer(), each))
                .as("as written")
                .isEqualTo(expected);
        assertThat(answers(fast.traversal().withComputer(), each))
                .as("by kernels")
                .isEqualTo(expected);
    }

    /** TinkerGraph cannot chain jobs behind a vertex filter, so there are only two to compare. */
    @ParameterizedTest
    @MethodSource("cases")
    void kernelsAgreeBehindAVertexFilter(Case each) {
        Computer older = Computer.compute().vertices(__.has("age", P.gt(4)));
        assertThat(answers(fast.traversal().withComputer(older), each))
                .isEqualTo(answers(plain.traversal().withComputer(older), each));
    }

    @Test
    void kernelsReportTheIterationsThatTheProgramsWould() throws Exception {
        for (Function<Graph, VertexProgram<?>> program : List.<Function<Graph, VertexProgram<?>>>of(
                graph -> PageRankVertexProgram.build().iterations(500).create(graph),
                graph -> PageRankVertexProgram.build().iterations(3).create(graph),
                graph -> PeerPressureVertexProgram.build().create(graph))) {
            try (ComputerResult byKernel =
                            fast.compute().program(program.apply(fast)).submit().get();
                    ComputerResult asWritten = plain.compute()
                            .program(program.apply(plain))
                            .submit()
                            .get()) {
                assertThat(byKernel.memory().getIteration())
                        .isEqualTo(asWritten.memory().getIteration());
            }
        }
    }

    private static List<String> answers(GraphTraversalSource g, Case each) {
        return each.query()
                .apply(g)
                .toStream()
                .map(result -> result instanceof Map<?, ?> row && row.get("value") instanceof Double rank
                        ? row.get("id") + String.format(Locale.ROOT, "=%.9f", rank)
                        : result.toString())
                .sorted()
                .toList();
    }
}
