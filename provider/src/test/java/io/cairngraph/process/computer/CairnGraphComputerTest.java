package io.cairngraph.process.computer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.JobStatus;
import io.cairngraph.Scratch;
import io.cairngraph.TestAccess;
import io.cairngraph.TestGraphs;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.tinkerpop.gremlin.process.computer.Computer;
import org.apache.tinkerpop.gremlin.process.computer.ComputerResult;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer.Persist;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer.ResultGraph;
import org.apache.tinkerpop.gremlin.process.computer.ranking.pagerank.PageRankVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.PageRank;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ShortestPath;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.VerificationException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What TinkerPop's suites leave out: snapshots, transactions, rights and jobs. */
class CairnGraphComputerTest {
    private CairnGraph graph;
    private GraphTraversalSource g;

    @BeforeEach
    void open(@TempDir(factory = Scratch.class) Path folder) {
        graph = TestGraphs.open(folder);
        g = graph.traversal();
        graph.addVertex(T.label, "person", "name", "Ada").addEdge("keeps", graph.addVertex("secret"));
        graph.tx().commit();
    }

    @AfterEach
    void storeIsSound() {
        graph.tx().rollback();
        try (CairnGraph closing = graph) {
            TestGraphs.assertSound(closing);
        }
    }

    private GraphComputer pageRank() {
        return graph.compute()
                .program(PageRankVertexProgram.build().property("rank").create(graph));
    }

    @Test
    void seesTheCallersSnapshotAndWrites() {
        graph.addVertex("mine");
        CompletableFuture.runAsync(() -> {
                    graph.addVertex("theirs");
                    graph.tx().commit();
                })
                .join();
        assertThat(g.withComputer().V().pageRank().label().toList())
                .containsExactlyInAnyOrder("person", "secret", "mine");
    }

    @Test
    void aProgramsOwnTraversalsReadTheCallersSnapshotToo() {
        g.V().has("name", "Ada")
                .addE("keeps")
                .to(__.addV("mine"))
                .property("cost", 0.5f)
                .iterate();
        assertThat(g.withComputer()
                        .V()
                        .has("name", "Ada")
                        .shortestPath()
                        .with(ShortestPath.edges, __.outE().has("cost"))
                        .with(ShortestPath.distance, "cost")
                        .with(
                                ShortestPath.target,
                                __.hasLabel("mine").where(__.inE().has("cost")))
                        .count(Scope.local)
                        .toList())
                .containsExactly(2L);
    }

    @Test
    void aNewGraphStaysAsItWasUntilItIsClosed() throws Exception {
        GraphTraversalSource computed;
        try (ComputerResult result = pageRank().persist(Persist.EDGES).submit().get()) {
            graph.tx().commit();
            g.V().drop().iterate();
            graph.tx().commit();
            computed = result.graph().traversal();
            assertThat(computed.V()
                            .has("name", "Ada")
                            .out()
                            .has("rank", P.gt(0.5))
                            .label()
                            .toList())
                    .containsExactly("secret");
            assertThatThrownBy(() -> computed.V().property("rank", 1).iterate())
                    .isInstanceOf(UnsupportedOperationException.class);
        }
        assertThatThrownBy(() -> computed.V().values("name").toList()).hasMessageContaining("ended");
    }

    @Test
    void theOriginalGraphIsWrittenInTheCallersTransaction() throws Exception {
        pageRank().result(ResultGraph.ORIGINAL).submit().get();
        assertThat(g.V().values("rank").toList()).hasSize(2);
        graph.tx().rollback();
        assertThat(g.V().values("rank").toList()).isEmpty();
    }

    @Test
    void aTraversalCanPersistToTheOriginalUnlessItIsReadOnly() {
        GraphTraversalSource persisting =
                g.withComputer(Computer.compute().result(ResultGraph.ORIGINAL).persist(Persist.VERTEX_PROPERTIES));
        assertThatThrownBy(() -> persisting
                        .withStrategies(ReadOnlyStrategy.instance())
                        .V()
                        .pageRank()
                        .toList())
                .isInstanceOf(VerificationException.class);
        assertThat(persisting
                        .V()
                        .pageRank()
                        .with(PageRank.propertyName, "rank")
                        .values("name")
                        .toList())
                .containsExactly("Ada");
        assertThat(g.V().values("rank").toList()).hasSize(2);
    }

    @Test
    @SuppressWarnings("unchecked") // TinkerPop's varargs are not marked safe.
    void itsThreadsHaveOnlyTheCallersRights() {
        graph.tx().restrict(new TestAccess(Set.of("secret"), Set.of()));
        assertThat(g.withComputer().V().union(__.identity(), __.out()).label().toList())
                .containsExactly("person");
        assertThat(g.withComputer()
                        .V()
                        .map(vertex -> graph.traversal().V().count().next())
                        .toList())
                .containsExactly(1L);
    }

    @Test
    void runsInAThreadedTransaction() {
        CairnGraph threaded = graph.tx().createThreadedTx();
        threaded.addVertex();
        assertThat(threaded.traversal()
                        .withComputer()
                        .V()
                        .connectedComponent()
                        .count()
                        .next())
                .isEqualTo(3);
        threaded.tx().rollback();
    }

    @Test
    @Timeout(60)
    void showsAsAJobThatCanBeCancelled() throws InterruptedException {
        Future<ComputerResult> endless = graph.compute()
                .program(PageRankVertexProgram.build()
                        .edges(__.outE().hasNot("absent").asAdmin())
                        .epsilon(0)
                        .iterations(Integer.MAX_VALUE)
                        .create(graph))
                .submit();
        Optional<JobStatus> job = Optional.empty();
        while (job.isEmpty()) {
            Thread.sleep(1);
            job = Internals.of(graph).engine().jobs().list().stream()
                    .filter(each -> each.stage().startsWith("iteration"))
                    .findAny();
        }
        Internals.of(graph).engine().jobs().cancel(job.get().id());
        assertThatThrownBy(endless::get).hasCauseInstanceOf(CancellationException.class);
    }
}
