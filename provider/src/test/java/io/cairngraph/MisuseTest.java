package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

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

    @Test
    void anInterruptEndsAQueryAndLeavesTheGraphUsable() {
        Iterator<Vertex> vertices = graph.vertices();
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> IteratorUtils.count(vertices)).isInstanceOf(TraversalInterruptedException.class);

        assertThat(g.V("hub").out().toList()).hasSize(SPOKES);
    }

    @Test
    void anInterruptEndsALongTraversalInAnotherThread() throws InterruptedException {
        FutureTask<Object> query = new FutureTask<>(
                () -> g.V().repeat(__.both()).times(40).simplePath().count().next());
        Thread thread = new Thread(query);
        thread.start();
        Thread.sleep(50);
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
    void theTransactionOfADeadThreadIsRolledBack() throws InterruptedException {
        Threads.race(3, thread -> graph.addVertex(T.id, "orphan"));
        graph.addVertex(T.id, "orphan", T.label, "mine");
        graph.tx().commit();

        while (snapshots() > 1) {
            Thread.sleep(20);
        }
        assertThat(g.V("orphan").label().toList()).containsExactly("mine");
    }

    @Test
    void aThreadedTransactionThatNobodyRefersToIsRolledBack() throws InterruptedException {
        begin().addV("forgotten").iterate();
        graph.addVertex();
        graph.tx().commit();

        while (snapshots() > 1) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(g.V().hasLabel("forgotten").toList()).isEmpty();
    }

    private long snapshots() {
        return graph.engine().store().upkeep().statistics().get("snapshots");
    }
}
