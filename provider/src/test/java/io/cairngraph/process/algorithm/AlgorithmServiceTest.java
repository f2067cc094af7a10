package io.cairngraph.process.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.JobStatus;
import io.cairngraph.TestAccess;
import io.cairngraph.Ttl;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.apache.tinkerpop.gremlin.jsr223.GremlinLangScriptEngine;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ConnectedComponent;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.VerificationException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlgorithmServiceTest extends AlgorithmFixture {
    /** a knows b knows c; a made x, and c made x. */
    private void people() {
        Stream.of("a", "b", "c")
                .forEach(id -> graph.addVertex(T.id, id, T.label, "person", "team", id.equals("c") ? "red" : "blue"));
        graph.addVertex(T.id, "x", T.label, "thing", "team", "blue");
        vertex("a").addEdge("knows", vertex("b"), "since", 2020, "team", "blue");
        vertex("b").addEdge("knows", vertex("c"), "since", 2010, "team", "blue");
        vertex("a").addEdge("made", vertex("x"), "team", "red");
        vertex("c").addEdge("made", vertex("x"), "team", "blue");
        graph.tx().commit();
    }

    @Test
    void runsOnTheLabelsThatAreNamed() {
        people();
        assertThat(run("wcc", "edgeLabels", List.of("made"))).isEqualTo(Map.of("a", "a", "b", "b", "c", "a", "x", "a"));
        assertThat(run("wcc", "vertexLabels", "person", "edgeLabels", "made"))
                .isEqualTo(Map.of("a", "a", "b", "b", "c", "c"));
        assertThat(call(
                                "shortestPath",
                                "source",
                                "a",
                                "target",
                                "c",
                                "direction",
                                "both",
                                "vertexLabels",
                                "person",
                                "edgeLabels",
                                "made")
                        .toList())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyFormOfEdgeFilterKeepsTheSameEdges(boolean optimize) {
        people();
        reopen("cairn.optimize", optimize);
        for (Object filter : List.of(
                Map.of("since", P.gt(2015)),
                Map.of("since", 2020L),
                __.has("since", P.neq(2010)),
                __.values("since").is(P.gt(2015)),
                __.inV().hasId("b"))) {
            assertThat(run("bfs", "source", "a", "edgeFilter", filter)).isEqualTo(Map.of("a", 0, "b", 1));
        }
    }

    @Test
    void aScriptCanPassAFilterAndADirection() throws ScriptException {
        people();
        String script =
                "g.call('cairn.algo.bfs', [source: 'b', direction: Direction.BOTH, edgeFilter: __.has('since', gt(2015))])";
        assertThat(byId((Traversal<?, ?>)
                        new GremlinLangScriptEngine().eval(script, new SimpleBindings(new HashMap<>(Map.of("g", g))))))
                .isEqualTo(Map.of("a", 1, "b", 0));
    }

    @Test
    void midTraversalItRunsOnTheVerticesThatFlowIn() {
        people();
        assertThat(byId(g.V("a", "c", "b", "a").has("team", "blue").call("cairn.algo.bfs", parameters("source", "a"))))
                .isEqualTo(Map.of("a", 0, "b", 1));
        assertThat(g.V("a", "c")
                        .as("start")
                        .call("cairn.algo.wcc")
                        .as("row")
                        .select("start", "row")
                        .by(T.id)
                        .by("value")
                        .toList())
                .containsExactly(Map.of("start", "a", "row", "a"), Map.of("start", "c", "row", "c"));
        assertThatThrownBy(() -> g.E().call("cairn.algo.wcc").toList()).hasMessageContaining("runs on vertices");
    }

    @Test
    void resultsFlowOnIntoGremlin() {
        people();
        assertThat(call("pageRank")
                        .order()
                        .by("value", Order.desc)
                        .limit(1)
                        .select("vertex")
                        .in("made")
                        .id()
                        .toList())
                .containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void staysWithinASubgraphOrAPartition() {
        people();
        g = graph.traversal()
                .withStrategies(SubgraphStrategy.build()
                        .vertices(__.has("team", "blue"))
                        .edges(__.hasLabel("knows"))
                        .create());
        assertThat(run("wcc")).isEqualTo(Map.of("a", "a", "b", "a", "x", "x"));
        g = graph.traversal()
                .withStrategies(PartitionStrategy.build()
                        .partitionKey("team")
                        .readPartitions("blue")
                        .create());
        assertThat(run("wcc")).isEqualTo(Map.of("a", "a", "b", "a", "x", "x"));
    }

    @Test
    void seesNothingThatAccessHides() {
        people();
        graph.tx().restrict(new TestAccess(Set.of("thing"), Set.of("since")));
        assertThat(run("bfs", "source", "a")).isEqualTo(Map.of("a", 0, "b", 1, "c", 2));
        assertThatThrownBy(() -> run("sssp", "source", "a", "weight", "since")).hasMessageContaining("is missing");
        assertThatThrownBy(() -> run("wcc", "vertexLabels", "thing"))
                .hasMessageContaining("no vertex has had that label");
    }

    @Test
    void eachRunSeesItsOwnSnapshotAndWritesThoughCopiesAreKept() {
        ring(KeptTopologies.FEWEST_EDGES / 4, 4);
        assertThat(hopsTo(400)).isEqualTo(100);
        CompletableFuture.runAsync(() -> {
                    edge(0, 396);
                    assertThat(hopsTo(400)).isEqualTo(2);
                    graph.tx().commit();
                    assertThat(hopsTo(400)).isEqualTo(2);
                    graph.tx().commit();
                })
                .join();
        assertThat(hopsTo(400)).isEqualTo(100);
        graph.tx().commit();
        assertThat(hopsTo(400)).isEqualTo(2);
        vertex(396).remove();
        assertThat(hopsTo(400)).isEqualTo(101);
        graph.tx().rollback();
        assertThat(hopsTo(400)).isEqualTo(2);
    }

    private Object hopsTo(int id) {
        return run("bfs", "source", 0).get(id);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void seesNothingThatHasExpired(boolean optimize) {
        reopen("cairn.optimize", optimize);
        ring(KeptTopologies.FEWEST_EDGES / 50, 50);
        Vertex visit = graph.addVertex(T.label, "visit", T.id, "visit");
        vertex(0).addEdge("link", visit);
        visit.addEdge("link", vertex("behindVertex"));
        vertex(0).addEdge("brief", vertex("behindEdge"));
        graph.tx().commit();
        Map<String, Object> toEdge = parameters("source", 0, "target", "behindEdge");
        assertThat(run("bfs", "source", 0)).containsKeys("visit", "behindVertex", "behindEdge");
        graph.schema().vertexLabel("visit").setTtl(Ttl.afterLastWrite(Duration.ofHours(1)));
        graph.schema().edgeLabel("brief").setTtl(Ttl.afterLastWrite(Duration.ofHours(1)));
        graph.tx().rollback();
        assertThat(Set.copyOf(run("wcc").values())).hasSize(1);
        assertThat(g.call("cairn.algo.shortestPath", toEdge).toList()).hasSize(1);

        Internals.of(graph).engine().sweeper().stop();
        Internals.of(graph).engine().clock().follow(() -> Instant.now().plus(Duration.ofHours(2)));
        graph.tx().rollback();

        assertThat(run("bfs", "source", 0)).doesNotContainKeys("visit", "behindVertex", "behindEdge");
        assertThat(Set.copyOf(run("wcc").values())).containsExactlyInAnyOrder(0, "behindVertex", "behindEdge");
        assertThat(g.call("cairn.algo.shortestPath", toEdge).toList()).isEmpty();
        assertThat(g.withComputer()
                        .V()
                        .connectedComponent()
                        .values(ConnectedComponent.component)
                        .toSet())
                .containsExactlyInAnyOrder("0", "behindVertex", "behindEdge");
        assertThatThrownBy(() -> run("bfs", "source", "visit")).hasMessageContaining("not among the vertices");
        call("pageRank", "write", "rank").iterate();
        assertThat(g.V().hasLabel("visit").toList()).isEmpty();
    }

    @Test
    void anEmptyGraphGivesNoRows() {
        for (String algorithm : List.of(
                "pageRank",
                "wcc",
                "scc",
                "labelPropagation",
                "louvain",
                "triangles",
                "lcc",
                "kCore",
                "jaccard",
                "betweenness")) {
            assertThat(call(algorithm).toList()).as(algorithm).isEmpty();
        }
    }

    @Test
    void aLongChainOverflowsNoStack() {
        IntStream.range(0, 30_000).forEach(id -> edge(id, id + 1));
        assertThat(Set.copyOf(run("scc").values())).hasSize(30_001);
        assertThat(call("shortestPath", "source", 0, "target", 30_000).next()).containsEntry("value", 30_000);
    }

    @Test
    void badParametersAreNamed() {
        people();
        Map<String, Runnable> mistakes = Map.of(
                "has no parameter iteration.", () -> run("pageRank", "iteration", 3),
                "has no parameter weight.", () -> run("wcc", "weight", "since"),
                "damping of cairn.algo.pageRank must be a number from 0 to 1", () -> run("pageRank", "damping", 85),
                "iterations of cairn.algo.pageRank must be a whole number", () -> run("pageRank", "iterations", 2.5),
                "direction of cairn.algo.wcc must be out, in or both", () -> run("wcc", "direction", "up"),
                "needs the parameter source", () -> run("bfs"),
                "The source x is not among", () -> run("bfs", "source", "x", "vertexLabels", "person"),
                "The target nobody is not among", () -> run("shortestPath", "source", "a", "target", "nobody"),
                "edgeLabels names know,", () -> run("wcc", "edgeLabels", "know"),
                "needs the parameter write with detach", () -> run("wcc", "detach", true));
        mistakes.forEach((message, mistake) -> assertThatThrownBy(mistake::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message));
    }

    @Test
    void aBadWeightIsNamedWithItsEdge() {
        Edge edge = edge("a", "b");
        String named = "The weight cost of the edge " + edge;
        assertThatThrownBy(() -> run("sssp", "source", "a", "weight", "cost"))
                .hasMessageContaining(named + " is missing");
        for (Object weight : List.of(-1, Double.NaN, "heavy")) {
            edge.property("cost", weight);
            assertThatThrownBy(() -> run("louvain", "weight", "cost"))
                    .hasMessageContainingAll(named, "but is " + weight);
            assertThatThrownBy(() -> run("shortestPath", "source", "a", "target", "b", "weight", "cost"))
                    .hasMessageContaining(named);
        }
        edge.property("cost", 0);
        assertThat(run("sssp", "source", "a", "weight", "cost")).isEqualTo(Map.of("a", 0.0, "b", 0.0));
        assertThatThrownBy(() -> run("betweenness", "weight", "cost"))
                .hasMessageContaining("cost of an edge from a to b is 0");
    }

    @Test
    void aFilterMayNotWrite() {
        people();
        assertThatThrownBy(() -> run("wcc", "edgeFilter", __.property("seen", true)))
                .isInstanceOf(VerificationException.class);
    }

    @Test
    void aRunThatCannotFitIsRefusedWithItsSizeAndASmallerOneIsNot() {
        ring(2000, 40);
        reopen("cairn.memory", "8m");
        for (Object[] parameters : List.of(new Object[0], new Object[] {"write", "community", "detach", true})) {
            assertThatThrownBy(() -> run("louvain", parameters))
                    .hasMessageMatching(".* the 3 MB .* The run needs 4\\.\\d MiB .* Raise cairn.memory.*");
        }
        assertThat(g.V().limit(500).call("cairn.algo.louvain").count().next()).isEqualTo(500);
        assertThat(run("louvain", "edgeFilter", Map.of("absent", 1))).hasSize(2000);
        assertThat(run("wcc")).hasSize(2000);
        // The copy that wcc kept gives way.
        assertThat(run("kCore")).hasSize(2000);
        KeptTopologies.release(Internals.of(graph).engine().memory());
        assertThat(Internals.of(graph)
                        .engine()
                        .memory()
                        .reserve(Internals.of(graph).engine().memory().reservable()))
                .isNotNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(60)
    void aRunShowsProgressAndStopsOnCancelOrInterrupt(boolean cancel) throws InterruptedException {
        ring(3000, 1);
        FutureTask<Object> endless = new FutureTask<>(() -> run("pageRank", "iterations", Integer.MAX_VALUE));
        Thread thread = new Thread(endless);
        thread.start();
        Optional<JobStatus> job = Optional.empty();
        while (job.isEmpty()) {
            Thread.sleep(1);
            job = Internals.of(graph).engine().jobs().list().stream()
                    .filter(each -> each.stage().equals("computing") && each.done() > 0)
                    .findAny();
        }
        assertThat(job.get().kind()).isEqualTo("algo.pageRank");
        if (cancel) {
            g.call("cairn.job.cancel", Map.of("id", job.get().id())).iterate();
        } else {
            thread.interrupt();
        }
        assertThatThrownBy(endless::get)
                .hasCauseInstanceOf(cancel ? CancellationException.class : TraversalInterruptedException.class);
        assertThat(Internals.of(graph).engine().jobs().list()).isEmpty();
    }
}
