package io.cairngraph.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ChildJvm;
import io.cairngraph.ForwardingStore;
import io.cairngraph.Index;
import io.cairngraph.QueryTooLargeException;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.TransactionTooLargeException;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No value, transaction or schema change takes what other work needs. */
class StarvationTest {
    @TempDir(factory = Scratch.class)
    Path folder;

    @Test
    void largeValuesAndIdleTransactionsInASmallHeap() throws IOException {
        try (ChildJvm child = ChildJvm.start(Child.class, folder)) {
            assertThat(child.remainingLines()).containsExactly("done");
        }
    }

    @Test
    void aLargeCommitIsBuiltOnceBesideIndexChanges() throws Exception {
        TestGraphs.open(folder).close();
        AtomicInteger attempts = new AtomicInteger();
        try (CairnGraph graph = TestGraphs.openThrough(folder, store -> new ForwardingStore(store) {
            @Override
            public long commit(Commit commit) throws GuardViolation {
                if (commit.writes().size() >= 20_000) {
                    attempts.incrementAndGet();
                }
                return super.commit(commit);
            }
        })) {
            AtomicBoolean committed = new AtomicBoolean();
            AtomicInteger made = new AtomicInteger();
            IntStream.range(0, 20_000).forEach(i -> graph.addVertex("n", i));
            FutureTask<Boolean> admin = new FutureTask<>(
                    () -> {
                        while (!committed.get()) {
                            graph.schema().createIndex(Index.onVertices("other" + made.incrementAndGet(), "n"));
                        }
                    },
                    true);
            new Thread(admin).start();
            Threads.await(() -> made.get() > 2);
            graph.tx().commit();
            committed.set(true);
            admin.get();
            assertThat(attempts).hasValue(1);
        }
    }

    @Test
    void readersDoNotWaitWhileALargeCommitIsApplied() throws Exception {
        TestGraphs.open(folder).close();
        CompletableFuture<Boolean> applying = new CompletableFuture<>();
        CompletableFuture<Boolean> read = new CompletableFuture<>();
        AtomicBoolean pauses = new AtomicBoolean();
        try (CairnGraph graph = TestGraphs.openThrough(folder, store -> new ForwardingStore(store) {
            /** The cache asks for it at the end of applying a commit, under its lock. */
            @Override
            public long oldestSnapshot() {
                if (pauses.get() && Thread.currentThread().getName().equals("writer")) {
                    applying.complete(true);
                    read.join();
                }
                return super.oldestSnapshot();
            }
        })) {
            graph.addVertex(T.id, "cold", "n", -1);
            graph.tx().commit();
            FutureTask<Boolean> writer = new FutureTask<>(
                    () -> {
                        IntStream.range(0, 10_000).forEach(i -> graph.addVertex("n", i));
                        pauses.set(true);
                        graph.tx().commit();
                    },
                    true);
            new Thread(writer, "writer").start();
            applying.join();
            try {
                assertThat(graph.traversal().V().values("n").toList()).containsExactly(-1);
            } finally {
                read.complete(true);
            }
            writer.get();
            graph.tx().rollback();
            assertThat(graph.traversal().V().count().next()).isEqualTo(10_001);
        }
    }

    static final class Child {
        private static final int COUNT = 128;
        private static final int MEGABYTES = 3;

        public static void main(String[] arguments) {
            try (CairnGraph graph = TestGraphs.open(Path.of(arguments[0]))) {
                readBesideLargeValues(graph);
                writeBesideAnIdleTransaction(graph);
            }
            System.out.println("done");
        }

        /** The values of the vertices, and those of the edges, are each more than the heap. */
        private static void readBesideLargeValues(CairnGraph graph) {
            GraphTraversalSource g = graph.traversal();
            byte[] large = new byte[MEGABYTES << 20];
            Vertex list = graph.addVertex("list");
            for (int i = 0; i < COUNT; i++) {
                Vertex vertex = graph.addVertex(T.label, "file", "n", i, "content", large);
                vertex.addEdge("in", list, "content", large);
                if (i < COUNT / 4) {
                    list.property(Cardinality.list, "content", large);
                }
                g.tx().commit();
            }
            assertThat(g.V().limit(1).id().toList()).hasSize(1);
            assertThat(g.V().hasLabel("file").values("n").sum().next().intValue())
                    .isEqualTo(COUNT * (COUNT - 1) / 2);
            assertThat(g.V().has("n", 77).<byte[]>values("content").next().length)
                    .isEqualTo(large.length);
            assertThat(g.V(list).inE().limit(1).id().toList()).hasSize(1);
            assertThat(IteratorUtils.count(graph.edges())).isEqualTo(COUNT);
            assertThatThrownBy(() -> g.V(list).values("content").toList()).isInstanceOf(QueryTooLargeException.class);
            g.V().property("seen", true).iterate();
            g.tx().commit();
        }

        private static void writeBesideAnIdleTransaction(CairnGraph graph) {
            CairnGraph idle = graph.tx().createThreadedTx();
            assertThatThrownBy(() -> add(idle, Integer.MAX_VALUE))
                    .isInstanceOf(TransactionTooLargeException.class)
                    .isNotInstanceOf(TemporaryException.class);
            add(graph, 2000);
            graph.tx().commit();
            assertThatThrownBy(() -> add(graph, 10_000))
                    .isInstanceOf(TemporaryException.class)
                    .hasMessageContaining("other transactions hold");
            graph.tx().rollback();
            idle.close();
            add(graph, 10_000);
            graph.tx().commit();
        }

        private static void add(CairnGraph graph, int count) {
            for (int i = 0; i < count; i++) {
                graph.addVertex("text", "x".repeat(1000));
            }
        }
    }
}
