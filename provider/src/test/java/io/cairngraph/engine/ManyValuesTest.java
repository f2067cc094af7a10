package io.cairngraph.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ForwardingSnapshot;
import io.cairngraph.ForwardingStore;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.PropertySchema;
import io.cairngraph.TestGraphs;
import io.cairngraph.WithGraph;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.Test;

/** Lists, sets and large values, whose changes are worked out without the vertex's other values. */
class ManyValuesTest extends WithGraph {
    private static final String LARGE = "x".repeat(20_000);

    @Test
    void randomEditsAgreeWithAList() {
        graph.schema().createIndex(Index.onVertices("item", "tag"));
        graph.schema().createIndex(Index.onVertices("item", "name", "tag"));
        graph.schema()
                .declare(LabelSchema.ofVertices("item")
                        .with(PropertySchema.of("note", String.class).asRequired()));
        Object id = graph.addVertex(T.label, "item", "note", LARGE).id();
        List<Object> model = new ArrayList<>();
        Random random = new Random(11);
        for (int step = 0; step < 3000; step++) {
            Vertex vertex = g.V(id).next();
            int number = random.nextInt(150);
            Object value = random.nextInt(40) == 0
                    ? LARGE + number % 3
                    : random.nextBoolean() ? (Object) number : (Object) (long) number;
            int choice = random.nextInt(1000);
            if (choice < 300) {
                vertex.property(Cardinality.list, "tag", value);
                model.add(value);
            } else if (choice < 600) {
                vertex.property(Cardinality.set, "tag", value);
                if (!model.contains(value)) {
                    model.add(value);
                }
            } else if (choice < 830 && !model.isEmpty()) {
                int at = random.nextInt(model.size());
                IteratorUtils.list(vertex.properties("tag")).get(at).remove();
                model.remove(at);
            } else if (choice < 833) {
                vertex.property(Cardinality.single, "tag", value);
                model = new ArrayList<>(List.of(value));
            } else if (choice < 870) {
                vertex.property("name", number);
            } else if (choice < 995) {
                g.tx().commit();
            } else {
                g.tx().commit();
                TestGraphs.assertSound(graph);
                reopen();
            }
            assertThat(g.V(id).values("tag").toList()).as("step %d", step).isEqualTo(model);
            boolean has = model.stream().anyMatch(P.eq(value));
            assertThat(g.V().has("item", "tag", value).toList())
                    .as("step %d", step)
                    .hasSize(has ? 1 : 0);
        }
        assertThatThrownBy(() -> {
                    g.V(id).properties("note").drop().iterate();
                    g.tx().commit();
                })
                .hasMessageContaining("lacks the required key note");
    }

    @Test
    void changingOneKeyReadsNoOther() {
        graph.schema().createIndex(Index.onVertices("item", "tag"));
        Vertex vertex = graph.addVertex(T.label, "item", "name", "a", "blob", LARGE);
        IntStream.range(0, 100).forEach(i -> vertex.property(Cardinality.list, "tag", i));
        g.tx().commit();
        List<String> read = new ArrayList<>();
        graph.close();
        try (CairnGraph watched = TestGraphs.openThrough(folder, store -> new ForwardingStore(store) {
            @Override
            public Snapshot snapshot() {
                return new ForwardingSnapshot(super.snapshot()) {
                    @Override
                    public byte[] get(byte[] key) {
                        note("get", key);
                        return super.get(key);
                    }

                    @Override
                    public boolean scan(KeyRange range, Visitor visitor) {
                        note("scan", range.from());
                        return super.scan(range, visitor);
                    }

                    private void note(String how, byte[] key) {
                        if (key.length > 0 && Keys.type(key) == Keys.OCCURRENCE) {
                            read.add(how);
                        }
                    }
                };
            }
        })) {
            GraphTraversalSource cold = watched.traversal();
            cold.V().has("name", "a").property("name", "b").id().iterate();
            cold.tx().commit();
            assertThat(read).isEmpty();
            assertThat(cold.V().values("tag").toList()).hasSize(100);
            assertThat(read).containsExactly("scan");
            assertThat(cold.V().values("blob").toList()).containsExactly(LARGE);
            assertThat(read).contains("get");
        }
    }
}
