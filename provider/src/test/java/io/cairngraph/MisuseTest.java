package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.structure.Internals;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Careless use must end in an exception or nothing at all: never a crash, and never a native handle left over. */
@Timeout(60)
class MisuseTest extends WithGraph {
    private static final int SPOKES = 3000;

    @BeforeEach
    void aHub() {
        Vertex hub = graph.addVertex(T.id, "hub");
        for (int i = 0; i < SPOKES; i++) {
            hub.addEdge("to", graph.addVertex(T.label, "spoke", "number", i));
        }
        graph.tx().commit();
        graph.schema().createIndex(Index.onVertices("spoke", "number"));
        reopen();
    }

    @Test
    void abandonedIteratorsHoldNothingOnceTheirTransactionsEnd() {
        for (int i = 0; i < 200; i++) {
            graph.vertices().next();
            graph.edges().next();
            g.V("hub").outE().next();
            g.V().has("spoke", "number", P.gt(i)).next();
            g.V("hub").property("round", i).iterate();
            g.tx().commit();
        }
        assertThat(snapshots()).isEqualTo(1);
    }

    @Test
    void anIteratorGoesOnAfterCommitsAndGivesEachElementOnce() {
        Set<Object> seen = new HashSet<>();
        for (Iterator<Edge> edges = g.V("hub").outE(); edges.hasNext(); ) {
            Edge edge = edges.next();
            assertThat(seen.add(edge.id())).isTrue();
            edge.outVertex().addEdge("to", edge.inVertex());
            edge.remove();
            if (seen.size() % 100 == 0) {
                g.tx().commit();
            }
        }
        assertThat(seen).hasSize(SPOKES);
    }

    static Stream<Named<Function<GraphTraversalSource, Iterator<?>>>> walks() {
        return Stream.of(
                Named.of("vertices()", g -> g.getGraph().vertices()),
                Named.of("edges()", g -> g.getGraph().edges()),
                Named.of("vertices(OUT)", g -> g.V("hub").next().vertices(Direction.OUT)),
                Named.of("edges(OUT)", g -> g.V("hub").next().edges(Direction.OUT)),
                Named.of("V()", g -> g.V()),
                Named.of("E()", g -> g.E()),
                Named.of("out()", g -> g.V("hub").out()),
                Named.of("outE()", g -> g.V("hub").outE()),
                Named.of("id()", g -> g.V("hub").out().id()),
                Named.of("elementMap()", g -> g.V().elementMap()),
                Named.of("an index", g -> g.V().has("spoke", "number", P.gte(0))));
    }

    @ParameterizedTest
    @MethodSource("walks")
    void anIteratorThatOutlivesACommitMakesUpNoIds(Function<GraphTraversalSource, Iterator<?>> walk) {
        g.V().hasLabel("spoke").drop().iterate();
        Vertex hub = g.V("hub").next();
        for (int i = 0; i < SPOKES; i++) {
            hub.addEdge("to", graph.addVertex(T.label, "spoke", T.id, "spoke" + i, "number", i));
        }
        g.tx().commit();
        IteratorUtils.count(walk.apply(g));
        Iterator<?> elements = walk.apply(g);
        elements.next();
        elements.next();

        g.V().hasLabel("spoke").drop().iterate();
        g.tx().commit();

        elements.forEachRemaining(element -> assertThat(element).asString().containsPattern("spoke\\d|\\[hub]|=hub"));
    }

    @Test
    void anInterruptEndsAQueryAndLeavesTheGraphUsable() {
        Iterator<Vertex> vertices = graph.vertices();
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> IteratorUtils.count(vertices)).isInstanceOf(TraversalInterruptedException.class);

        assertThat(g.V("hub").out().toList()).hasSize(SPOKES);
    }

    @Test
    void anInterruptEndsALongTraversalInAnotherThread() {
        FutureTask<Object> query = new FutureTask<>(
                () -> g.V().repeat(__.both()).times(40).simplePath().count().next());
        Thread thread = new Thread(query);
        thread.start();
        Threads.awaitBusy(thread);
        thread.interrupt();

        assertThatThrownBy(query::get).hasCauseInstanceOf(TraversalInterruptedException.class);
    }

    @Test
    void anInterruptedThreadCanCommitCloseAndOpen() {
        graph.addVertex(T.id, "kept");
        Thread.currentThread().interrupt();
        try {
            graph.tx().commit();
            reopen();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(graph.vertices("kept")).hasNext();
    }

    @Test
    void closingDuringQueriesAndCommitsFailsThemAndKeepsWhatWasAcknowledged() {
        Set<Object> acknowledged = ConcurrentHashMap.newKeySet();
        for (int round = 0; round < 10; round++) {
            CountDownLatch busy = new CountDownLatch(4 + 3 * round);
            Threads.race(5, thread -> {
                if (thread == 0) {
                    assertThatCode(busy::await).doesNotThrowAnyException();
                    graph.close();
                } else {
                    assertThatThrownBy(() -> workUntilFailure(thread, acknowledged, busy))
                            .isInstanceOf(IllegalStateException.class)
                            .hasMessageMatching(".*(closed|ended).*");
                }
            });
            reopen();
            assertThat(g.V().id().toSet()).containsAll(acknowledged);
        }
    }

    @Test
    void aCommitThatAClosingOvertakesSaysThatTheGraphIsClosed() {
        graph.addVertex(T.id, "lost");
        // A commit calls this just before it takes the transaction.
        graph.tx().onReadWrite(transaction -> Threads.race(1, thread -> graph.close()));

        assertThatThrownBy(graph.tx()::commit)
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("The graph is closed");

        reopen();
        assertThat(graph.vertices("lost")).isExhausted();
    }

    private void workUntilFailure(int thread, Set<Object> acknowledged, CountDownLatch busy) {
        while (true) {
            if (thread == 1) {
                acknowledged.add(
                        Threads.retrying(graph, source -> source.addV().id().next()));
            } else {
                assertThat(Threads.<List<?>>retrying(
                                graph,
                                source -> thread == 2
                                        ? source.E().id().toList()
                                        : source.V().in().toList()))
                        .hasSize(SPOKES);
            }
            busy.countDown();
        }
    }

    @Test
    void aTransactionThatClosingRolledBackCannotGoOnAsANewOne() {
        graph.addVertex(T.id, "first half");
        // The first step of a close, which leaves the store open for a moment.
        Threads.race(1, thread -> graph.tx().shutDown());

        assertThatThrownBy(() -> graph.tx().commit()).hasMessageContaining("closed");
        assertThatThrownBy(() -> graph.addVertex(T.id, "second half")).hasMessageContaining("closed");
        reopen();
        assertThat(g.V("first half", "second half").toList()).isEmpty();
    }

    @Test
    void elementsAndIteratorsOfAClosedGraphThrow() {
        Vertex hub = g.V("hub").next();
        Iterator<Edge> edges = hub.edges(Direction.OUT);
        edges.next();
        graph.close();
        graph.close();

        assertThatThrownBy(() -> hub.property("key", 1)).hasMessageContaining("closed");
        assertThatThrownBy(() -> IteratorUtils.count(edges)).hasMessageContaining("closed");
        assertThatThrownBy(() -> graph.maintenance().verify()).hasMessageContaining("closed");
    }

    @Test
    void theTransactionOfADeadThreadIsRolledBack() {
        Threads.race(3, thread -> graph.addVertex(T.id, "orphan"));
        graph.addVertex(T.id, "orphan", T.label, "mine");
        graph.tx().commit();

        Threads.await(() -> snapshots() <= 1);
        assertThat(g.V("orphan").label().toList()).containsExactly("mine");
    }

    @Test
    void aThreadedTransactionThatNobodyRefersToIsRolledBack() {
        begin().addV("forgotten").iterate();
        graph.addVertex();
        graph.tx().commit();

        Threads.await(() -> {
            System.gc();
            return snapshots() <= 1;
        });
        assertThat(g.V().hasLabel("forgotten").toList()).isEmpty();
    }

    private long snapshots() {
        return Internals.of(graph).engine().store().upkeep().statistics().get("snapshots");
    }
}
