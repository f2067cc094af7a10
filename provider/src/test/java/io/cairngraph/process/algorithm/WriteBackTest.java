package io.cairngraph.process.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.ConflictException;
import io.cairngraph.JobStatus;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.structure.Internals;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.VerificationException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WriteBackTest extends AlgorithmFixture {
    private Map<Object, Object> stored(String key) {
        return g.V().has(key).toStream().collect(Collectors.toMap(Vertex::id, vertex -> vertex.value(key)));
    }

    @Test
    void storesWhatItWouldStreamAndTheSameTraversalSeesIt() {
        ring(5000, 1);
        Map<Object, Object> streamed = run("bfs", "source", 0);
        assertThat(call("bfs", "source", 0, "write", "hops")
                        .V()
                        .has("hops", 7)
                        .id()
                        .toList())
                .containsExactly(7);
        graph.tx().rollback();
        assertThat(stored("hops")).isEqualTo(streamed);
    }

    @Test
    void removesWhatAnEarlierRunLeftOnVerticesThatHaveNoValueNow() {
        ring(5, 1);
        call("bfs", "source", 0, "write", "hops").iterate();
        assertThat(call("bfs", "source", 1, "maxDepth", 1, "write", "hops").next())
                .isEqualTo(Map.of("key", "hops", "vertices", 2L, "committed", true));
        assertThat(stored("hops")).isEqualTo(Map.of(1, 0, 2, 1));
    }

    @Test
    void midTraversalItWritesOnlyTheVerticesThatFlowIn() {
        ring(5, 1);
        g.V(1, 2, 4).call("cairn.algo.wcc", parameters("write", "part")).iterate();
        assertThat(stored("part")).isEqualTo(Map.of(1, 1, 2, 1, 4, 4));
    }

    @Test
    void jaccardStoresTheSimilaritiesToOneSource() {
        ring(6, 1);
        call("jaccard", "source", 0, "write", "likeness").iterate();
        assertThat(stored("likeness")).isEqualTo(Map.of(2, 1 / 3.0, 4, 1 / 3.0));
    }

    @Test
    void aTransactionWithWritesOfItsOwnTakesTheValuesAndCanRollThemBack() {
        ring(3, 1);
        vertex(3);
        assertThat(call("wcc", "write", "part").next()).containsEntry("committed", false);
        assertThat(stored("part")).isEqualTo(Map.of(0, 0, 1, 0, 2, 0, 3, 3));
        assertThatThrownBy(() -> call("wcc", "write", "part", "detach", true).next())
                .hasMessageContaining("Commit first");
        graph.tx().rollback();
        assertThat(stored("part")).isEmpty();
    }

    @Test
    void aReadOnlyTraversalOrCallerCannotWrite() {
        ring(3, 1);
        assertThatThrownBy(() -> g.withStrategies(ReadOnlyStrategy.instance())
                        .call("cairn.algo.wcc", parameters("write", "part"))
                        .next())
                .isInstanceOf(VerificationException.class);
        graph.tx().restrict(new Access() {
            @Override
            public void checkWrite(ElementKind kind, String label, String key) {
                throw new SecurityException("may not write " + key);
            }
        });
        assertThatThrownBy(() -> call("wcc", "write", "part", "detach", true).next())
                .hasMessage("may not write part");
        assertThat(stored("part")).isEmpty();
    }

    @Test
    @Timeout(60)
    void aDetachedRunOutlivesItsCaller() {
        ring(3000, 1);
        Object id = CompletableFuture.supplyAsync(() -> {
                    Map<String, Object> job = call("betweenness", "write", "score", "detach", true)
                            .next();
                    graph.tx().close();
                    return job.get("id");
                })
                .join();
        JobStatus status = Internals.of(graph).engine().jobs().get((Long) id).await();
        assertThat(status.result()).containsEntry("vertices", 3000L);
        assertThat(stored("score")).hasSize(3000);
    }

    @Test
    @Timeout(120)
    void underAStreamOfUpsertsItNeitherFailsNorLosesAnUpdate() {
        int size = 5000;
        ring(size, 1);
        AtomicBoolean stop = new AtomicBoolean();
        AtomicInteger commits = new AtomicInteger();
        CompletableFuture<Map<Object, Object>> writer = CompletableFuture.supplyAsync(() -> {
            Map<Object, Object> counts = new HashMap<>();
            Random random = new Random(3);
            while (!stop.get()) {
                // Every other write is to one hot vertex.
                int id = random.nextBoolean() ? 17 : random.nextInt(size);
                int count = (Integer) counts.getOrDefault(id, 0) + 1;
                try {
                    g.mergeV(Map.of(T.id, id))
                            .option(Merge.onMatch, Map.of("count", count))
                            .iterate();
                    graph.tx().commit();
                    counts.put(id, count);
                    commits.incrementAndGet();
                } catch (ConflictException retried) {
                    graph.tx().rollback();
                }
            }
            return counts;
        });
        int source = 0;
        try {
            while ((source < 3 || commits.get() < 500) && !writer.isDone()) {
                assertThat(call("bfs", "source", ++source, "write", "hops").next())
                        .containsEntry("vertices", (long) size);
            }
        } finally {
            stop.set(true);
        }
        Map<Object, Object> counts = writer.join();
        graph.tx().rollback();
        assertThat(stored("count")).isEqualTo(counts);
        assertThat(stored("hops")).isEqualTo(run("bfs", "source", source));
    }
}
