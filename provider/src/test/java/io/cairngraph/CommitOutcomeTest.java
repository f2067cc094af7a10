package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a commit reports must be what happened, whatever goes wrong around it: a caller repeats one that failed. */
@Timeout(120)
class CommitOutcomeTest {
    @TempDir(factory = Scratch.class)
    Path folder;

    @BeforeEach
    void aHub() {
        try (CairnGraph graph = TestGraphs.open(folder)) {
            graph.schema().vertexLabel("visit").setTtl(Ttl.afterLastWrite(Duration.ofDays(1)));
            graph.addVertex(T.id, "hub");
            graph.addVertex(T.id, "visit", T.label, "visit");
            graph.tx().commit();
        }
    }

    /** A label's first edge to a vertex with a TTL makes the engine read the store again after the commit. */
    @Test
    void aFailedReadAroundACommitLeavesItReportedAndCachedExactlyAsItIsStored() {
        AtomicReference<FailingStore> store = new AtomicReference<>();
        try (CairnGraph graph = TestGraphs.openThrough(
                folder, real -> store.updateAndGet(none -> new FailingStore(real, Integer.MAX_VALUE, false)))) {
            Internals.of(graph).engine().sweeper().stop();
            GraphTraversalSource g = graph.traversal();
            boolean failed = true;
            for (int call = 1; failed; call++) {
                String label = "link" + call;
                g.V("hub").addE(label).to(__.V("hub")).iterate();
                g.tx().commit();
                assertThat(g.V("hub").out(label).toList()).hasSize(1);
                g.V("hub").addE(label).to(__.V("visit")).iterate();

                store.get().failAt(call);
                Throwable failure = catchThrowable(g.tx()::commit);
                failed = store.get().hasFailed();
                store.get().failAt(Integer.MAX_VALUE);

                assertThat(g.V("hub").out(label).toList()).as("call " + call).hasSize(failure == null ? 2 : 1);
            }
            TestGraphs.assertSound(graph);
        }
    }

    @Test
    void aThreadedTransactionWhoseCommitFailedCanStillBeRolledBack() {
        try (CairnGraph graph = TestGraphs.open(folder)) {
            CairnGraph loser = graph.tx().createThreadedTx();
            loser.vertices("hub").next().property("by", "loser");
            graph.vertices("hub").next().property("by", "winner");
            graph.tx().commit();

            assertThatThrownBy(loser.tx()::commit).isInstanceOf(ConflictException.class);
            loser.tx().rollback();

            assertThatThrownBy(loser.tx()::commit).hasMessageContaining("has ended");
        }
    }

    @Test
    void aSecondCloseWaitsUntilTheFirstHasLetGoOfTheFolder() throws InterruptedException {
        Semaphore closing = new Semaphore(0);
        Thread second = Thread.currentThread();
        AtomicBoolean reopening = new AtomicBoolean();
        AtomicBoolean closed = new AtomicBoolean();
        CairnGraph graph = TestGraphs.openThrough(folder, real -> new ForwardingStore(real) {
            @Override
            public void close() {
                closing.release();
                Threads.await(() -> second.getState() == Thread.State.BLOCKED || reopening.get());
                super.close();
                closed.set(true);
            }
        });
        Thread first = new Thread(graph::close);
        first.start();
        closing.acquire();

        graph.close();

        boolean waited = closed.get();
        reopening.set(true);
        first.join();
        assertThat(waited).isTrue();
    }
}
