package io.cairngraph.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Index;
import io.cairngraph.Threads;
import io.cairngraph.WithGraph;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.structure.Internals;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** Ordinals are reused, and ids never. */
class ReuseTest extends WithGraph {
    private static final int LIMIT = 4096;

    private final Set<Object> given = new HashSet<>();

    @Test
    void churnOutlastsTheOrdinalsAndRepeatsNoId() {
        graph.schema().createIndex(Index.onVertices("job0", "n"));
        Object keeper = add("keeper", 1).get(0);
        ArrayDeque<List<Object>> queue = new ArrayDeque<>();
        for (int round = 0; round < 400; round++) {
            ordinals().lowerLimit(LIMIT);
            queue.add(add("job" + round / 70 % 3, 100));
            if (queue.size() > 3) {
                Object[] gone = queue.remove().toArray();
                drop(gone);
                assertThat(g.V(gone).toList()).isEmpty();
            }
            if (round % 70 > 3) {
                assertThat(g.V().hasLabel("job" + round / 70 % 3).id().toList())
                        .as("oldest first")
                        .isEqualTo(queue.stream().flatMap(List::stream).toList());
            }
            assertThat(g.V(queue.getFirst().toArray()).id().toList()).isEqualTo(queue.getFirst());
            g.tx().rollback();
            if (round % 150 == 149 && !engine().store().isShared()) {
                reopen();
            }
        }
        assertThat(given).hasSize(40_001);
        assertThat(ordinals().limit()).isLessThanOrEqualTo(LIMIT);
        assertThat(g.V(given.toArray()).count().next()).isEqualTo(301);
        assertThat(g.V(keeper).label().toList()).containsExactly("keeper");
    }

    @Test
    void whatWasHeldMeanwhileDoesNotMeetTheNewVertex() {
        ordinals().lowerLimit(LIMIT);
        Vertex old = graph.addVertex(T.label, "job", T.id, "old");
        g.tx().commit();
        Object[] others = add("job", 300).toArray();
        Iterator<Vertex> scan = graph.vertices();
        assertThat(scan.next()).isEqualTo(g.V("old").next());
        drop(others);
        drop("old");
        while (!ordinals().isNewerThan(0, 200)) {
            Object[] ids = add("other", 128).toArray();
            if (!ordinals().isNewerThan(0, 0)) {
                drop(ids);
            }
        }
        assertThat(Internals.of(graph).current().vertex(0)).isNotNull();
        assertThat(old.label()).isEqualTo("job");
        assertThat(old.properties()).isExhausted();
        assertThat(old.edges(Direction.BOTH)).isExhausted();
        assertThatThrownBy(() -> old.property("n", 1)).hasMessageContaining("old was removed");
        assertThat(g.inject(old).both().dedup().toList()).isEmpty();
        assertThat(g.inject(old, old).dedup().label().toList()).containsExactly("job");

        assertThat(g.V(old).toList()).isEmpty();
        old.remove();
        assertThat(Internals.of(graph).current().vertex(0)).isNotNull();
        assertThat(g.V("old").toList()).isEmpty();
        assertThat(scan).isExhausted();
    }

    @Test
    void openTransactionsKeepTheirExtents() {
        Object[] ids = add("job", 20_000).toArray();
        GraphTraversalSource reader = begin();
        GraphTraversalSource writer = begin();
        IntStream.range(0, 9000).forEach(i -> writer.addV("late").iterate());
        drop(ids);
        engine().reclaimer().reclaimIfDue();
        assertThat(reader.V().hasLabel("job").id().toList()).isEqualTo(List.of(ids));
        reader.tx().rollback();
        writer.tx().commit();
        for (int pass = 0; pass < 2; pass++) {
            add("tick", 1);
            engine().reclaimer().reclaimIfDue();
        }
        assertThat(g.V().hasLabel("late").id().toList()).hasSize(9000);
    }

    @Test
    void deadExtentsLeaveTheirLabel() {
        drop(add("job", 20_000).toArray());
        while (Ordinals.size(ordinals().ranges(engine().existingLabel(ElementKind.VERTEX, "job"))) > 4000) {
            add("tick", 1);
            engine().reclaimer().reclaimIfDue();
        }
        reopen();
        assertThat(g.V().hasLabel("job").toList()).isEmpty();
        assertThat(add("job", 5000)).hasSize(5000);
    }

    @Test
    void newIdsLeaveTheOldOnesAsTheyAre() {
        List<Object> before = add("job", 10);
        reopen();
        long rank = engine().catalog().sequence().limit();
        engine().catalog().startNewIds();
        reopen();
        List<Object> after = add("job", 10);
        assertThat(Math.abs((Long) after.get(0) - (Long) before.get(0))).isGreaterThan(1L << 30);
        assertThat(engine().catalog().sequence().next()).isGreaterThan(rank + (1L << 36));
        assertThat(g.V(before.toArray()).id().toList()).isEqualTo(before);
        assertThat(g.V(after.toArray()).id().toList()).isEqualTo(after);
    }

    @Test
    void aSpaceOfLiveVerticesIsFull() {
        ordinals().lowerLimit(LIMIT);
        add("job", LIMIT);
        assertThatThrownBy(() -> graph.addVertex("job")).hasMessageContaining("This space is full");
    }

    /** A chain of new vertices, whose ids no vertex has had before. */
    private List<Object> add(String label, int count) {
        List<Object> ids = Threads.retrying(graph, any -> {
            List<Vertex> added = IntStream.range(0, count)
                    .mapToObj(n -> graph.addVertex(T.label, label, "n", n))
                    .toList();
            for (int i = 1; i < Math.min(count, 10); i++) {
                added.get(i - 1).addEdge("next", added.get(i));
            }
            return added.stream().map(Vertex::id).toList();
        });
        assertThat(ids).allMatch(given::add);
        return ids;
    }

    private void drop(Object... ids) {
        Threads.retrying(graph, source -> source.V(ids).drop().iterate());
    }

    private Engine engine() {
        return Internals.of(graph).engine();
    }

    private Ordinals ordinals() {
        return engine().catalog().ordinals();
    }
}
