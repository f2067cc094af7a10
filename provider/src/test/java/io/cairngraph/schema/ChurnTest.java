package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PropertySchema;
import io.cairngraph.Schema;
import io.cairngraph.SchemaLabel;
import io.cairngraph.TestClock;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.Ttl;
import io.cairngraph.WithGraph;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Writers and readers go on while two administrators start every kind of change at random, and elements expire all the
 * time. Only the refusals that are documented may occur, each snapshot must agree with itself, and the store must be
 * sound afterwards. {@code -Dcairn.long=true} runs it at length.
 */
@Timeout(900)
class ChurnTest extends WithGraph {
    private static final int CHANGES = Boolean.getBoolean("cairn.long") ? 5_000 : 150;
    private static final int ADMINISTRATORS = 2;
    private static final int IDS = 60;

    private final TestClock clock = new TestClock();
    private final AtomicInteger administering = new AtomicInteger(ADMINISTRATORS);
    private final AtomicInteger commits = new AtomicInteger();

    @Test
    void noMixOfJobsAndTransactionsDamagesTheGraph() {
        clock.drive(graph).feed().enable(Duration.ofMinutes(1));
        long seed = Long.getLong("cairn.seed", 1);
        Threads.race(ADMINISTRATORS + 3, thread -> {
            Random random = new Random(seed * 100 + thread);
            if (thread < ADMINISTRATORS) {
                try {
                    IntStream.range(0, CHANGES).forEach(change -> administer(random));
                } finally {
                    administering.decrementAndGet();
                }
            }
            while (thread >= ADMINISTRATORS && administering.get() > 0) {
                transact(random);
            }
        });
        assertThat(commits).hasPositiveValue();
        TestGraphs.assertSound(graph);
        graph.jobs().startSweeping().await();
    }

    private void administer(Random random) {
        Schema schema = graph.schema();
        boolean onEdges = random.nextBoolean();
        String name = (onEdges ? "e" : "v") + random.nextInt(2);
        SchemaLabel label = onEdges ? schema.edgeLabel(name) : schema.vertexLabel(name);
        String key = "k" + random.nextInt(4);
        LabelSchema declaration = onEdges
                ? LabelSchema.ofEdges(name)
                        .withMultiplicity(List.of(Multiplicity.values()).get(random.nextInt(5)))
                : LabelSchema.ofVertices(name);
        try {
            switch (random.nextInt(16)) {
                case 0, 1 -> schema.createIndex(new Index(onEdges, name, List.of(key), random.nextBoolean(), null));
                case 2, 3 -> schema.dropIndex(name + "(" + key + ")");
                case 4, 5 -> label.setTtl(Ttl.afterLastWrite(Duration.ofSeconds(1 + random.nextInt(20))));
                case 6 -> label.removeTtl();
                case 7, 8 -> graph.jobs().startSweeping().await();
                case 9 -> label.startEmptying().await();
                case 10 -> label.startDropping().await();
                case 11 -> label.dropKey(key);
                case 12 -> schema.declare(declaration);
                case 13 ->
                    schema.declare(declaration.with(
                            PropertySchema.of(key, Integer.class).withDefault(0)));
                case 14 -> schema.describe();
                default -> {
                    if (random.nextInt(4) == 0) {
                        graph.jobs().startClearing().await();
                    } else {
                        TestGraphs.assertSound(graph);
                    }
                }
            }
        } catch (ConflictException | ConstraintException | CancellationException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        } catch (IllegalArgumentException | IllegalStateException refused) {
            if (!String.valueOf(refused.getMessage())
                    .matches(".*(has no \\w+ label|already exists|Drop that first|is being changed).*")) {
                throw refused;
            }
        }
        g.tx().rollback();
        clock.advance(Duration.ofMillis(500));
        LockSupport.parkNanos(2_000_000);
    }

    private void transact(Random random) {
        try {
            if (random.nextInt(10) == 0) {
                read();
            }
            for (int writes = 1 + random.nextInt(4); writes > 0; writes--) {
                write(random);
            }
            g.tx().commit();
            commits.incrementAndGet();
        } catch (ConflictException | ConstraintException refused) {
            g.tx().rollback();
        }
    }

    private void write(Random random) {
        Vertex vertex = vertex(random);
        String key = "k" + random.nextInt(4);
        int value = random.nextInt(200);
        switch (random.nextInt(10)) {
            case 0 -> vertex.remove();
            case 1 -> g.V(vertex).outE().limit(1).drop().iterate();
            case 2 -> g.V(vertex).inE().property(key, value).iterate();
            case 3 -> vertex.property(key, value);
            case 4 -> vertex.property(Cardinality.list, key, value);
            default -> vertex.addEdge("e" + random.nextInt(2), vertex(random), key, value);
        }
    }

    private Vertex vertex(Random random) {
        int id = random.nextInt(IDS);
        return g.V(id).tryNext().orElseGet(() -> graph.addVertex(T.id, id, T.label, "v" + id % 2));
    }

    /** Labels and keys belong to no snapshot, so the answers are compared only if none changed meanwhile. */
    private void read() {
        int version = Internals.of(graph).engine().catalog().version();
        List<Long> edges = List.of(
                g.E().count().next(),
                IteratorUtils.count(graph.edges()),
                g.V().out().count().next(),
                g.V().inE().outV().count().next());
        long indexed = g.V().has("k0", P.lt(100)).count().next();
        long scanned = IteratorUtils.stream(graph.vertices())
                .filter(vertex -> IteratorUtils.anyMatch(vertex.<Integer>values("k0"), value -> value < 100))
                .count();
        if (version == Internals.of(graph).engine().catalog().version()) {
            assertThat(edges).containsOnly(edges.get(0));
            assertThat(indexed).isEqualTo(scanned);
        }
    }
}
