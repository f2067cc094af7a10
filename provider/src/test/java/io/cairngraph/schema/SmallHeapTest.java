package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ChildJvm;
import io.cairngraph.GraphChange;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.TransactionTooLargeException;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The limits that follow from the size of the heap, in a JVM with a small one. */
@Timeout(120)
class SmallHeapTest {
    @Test
    void aTransactionTooBigIsRefusedAndASupernodeIsStillDropped(@TempDir(factory = Scratch.class) Path folder)
            throws IOException {
        try (ChildJvm child = ChildJvm.start(Child.class, folder)) {
            assertThat(child.remainingLines()).containsExactly("done");
        }
    }

    static final class Child {
        private static final int FANS = 30_000;

        public static void main(String[] arguments) {
            Path folder = Path.of(arguments[0]);
            try (CairnGraph graph = TestGraphs.open(folder)) {
                Internals.of(graph).engine().sweeper().stop();
                outgrowTheHeap(graph);
                dropASupernode(graph);
            }
            try (CairnGraph graph = TestGraphs.open(folder)) {
                assertGone(graph);
                graph.jobs().startSweeping().await();
                assertThat(graph.verify().edges()).isEqualTo(1);
                assertThat(graph.verify().vertices()).isEqualTo(2);
                TestGraphs.assertSound(graph);
            }
            System.out.println("done");
        }

        private static void outgrowTheHeap(CairnGraph graph) {
            assertThatThrownBy(() -> {
                        while (true) {
                            graph.addVertex("text", "x".repeat(1000));
                        }
                    })
                    .isInstanceOf(TransactionTooLargeException.class)
                    .hasMessageContainingAll("too big for memory", "cairn.label.empty", "cairn.clear", "cairn load");
            // What it has admitted must fit.
            graph.tx().commit();
            graph.feed().enable(Duration.ofDays(1));
            graph.traversal().V().limit(15_000).property("changed", true).iterate();
            assertThatThrownBy(graph.tx()::commit).isExactlyInstanceOf(TransactionTooLargeException.class);
            graph.schema().vertexLabel("vertex").startEmptying().await();
            assertThat(graph.vertices()).isExhausted();
            graph.feed().disable();
        }

        private static void dropASupernode(CairnGraph graph) {
            Vertex star = graph.addVertex(T.id, "star");
            Vertex fan = graph.addVertex(T.id, "fan");
            for (int i = 0; i < FANS; i++) {
                fan.addEdge("follows", star);
            }
            graph.tx().commit();
            graph.feed().enable(Duration.ofDays(1));

            star.remove();
            fan.addEdge("follows", graph.addVertex(T.id, "star", "new", true));
            graph.tx().commit();

            assertThat(graph.verify().edges()).as("stored edges").isEqualTo(FANS + 1);
            assertThat(graph.feed().read(null, 10)).map(GraphChange::cascades).containsExactly(true, false, false);
            TestGraphs.assertSound(graph);
            assertGone(graph);
        }

        private static void assertGone(CairnGraph graph) {
            GraphTraversalSource g = graph.traversal();
            assertThat(g.V().count().next()).isEqualTo(2);
            assertThat(g.E().count().next()).isEqualTo(1);
            assertThat(g.V("fan").out().values("new").toList()).containsExactly(true);
            assertThat(g.V("star").in().count().next()).isEqualTo(1);
        }
    }
}
