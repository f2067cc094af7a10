package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.ConflictException;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.PropertySchema;
import io.cairngraph.Ttl;
import io.cairngraph.WithGraph;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each change is checked on a warm cache, and again after reopening. */
class AlterationsTest extends WithGraph {
    private static final int PEOPLE = 300;

    @BeforeEach
    void people() {
        Vertex last = null;
        for (int id = 0; id < PEOPLE; id++) {
            Vertex person = graph.addVertex(T.label, "person", T.id, id, "age", id, "tag", "a", "tag", "b");
            person.addEdge("knows", last == null ? person : last, "since", id);
            last = person;
        }
        graph.addVertex(T.label, "dog", T.id, "rex", "age", 3);
        g.tx().commit();
        for (int i = 0; i < 3; i++) {
            assertThat(g.V().has("age", P.lt(10)).outE().has("since").count().next())
                    .isEqualTo(10);
        }
        g.tx().commit();
    }

    @Test
    void aRenamedLabelKeepsItsElementsIndexesDeclarationAndTtl() {
        graph.schema().createIndex(Index.onVertices("person", "age"));
        graph.schema().declare(LabelSchema.ofEdges("knows").joining("person", "person"));
        graph.schema().vertexLabel("person").setTtl(Ttl.after("until", Duration.ofDays(1)));
        graph.jobs().startSweeping().await();

        withoutRewritingRows(
                () -> {
                    graph.schema().vertexLabel("person").renameTo("human");
                    call("cairn.label.rename", Map.of("on", "edge", "label", "knows", "to", "met"));
                },
                () -> {
                    assertThat(g.V().has("human", "age", 5).out("met").label().toList())
                            .containsExactly("human");
                    assertThat(g.V().hasLabel("person").count().next()).isZero();
                    assertThat(g.V().out("knows").count().next()).isZero();
                    assertThat(graph.schema().indexes()).extracting(Index::name).containsExactly("human(age)");
                    assertThat(graph.schema().edgeLabel("met").declaration())
                            .contains(LabelSchema.ofEdges("met").joining("human", "human"));
                    assertThat(graph.schema().vertexLabel("human").ttl()).isPresent();
                });
        graph.addVertex("person");
        assertThat(g.V().hasLabel("person").count().next()).isEqualTo(1);
    }

    @Test
    void aRenamedKeyIsRenamedInEveryLabelAndIndex() {
        graph.schema().createIndex(Index.onVertices("person", "age"));

        withoutRewritingRows(() -> call("cairn.key.rename", Map.of("key", "age", "to", "years")), () -> {
            assertThat(g.V().has("years", 3).id().toList()).containsExactlyInAnyOrder(3, "rex");
            assertThat(g.V().has("age").count().next()).isZero();
            assertThat(g.V("rex").valueMap().next()).isEqualTo(Map.of("years", List.of(3)));
            assertThat(graph.schema().indexes().get(0).keys()).containsExactly("years");
        });
    }

    @Test
    void aNameThatIsTakenIsRefused() {
        assertThatThrownBy(() -> graph.schema().vertexLabel("dog").renameTo("person"))
                .hasMessageContaining("the vertex label person exists");
        assertThatThrownBy(() -> graph.schema().renameKey("age", "since")).hasMessageContaining("cannot be merged");
        assertThatThrownBy(() -> graph.schema().vertexLabel("cat").renameTo("lion"))
                .hasMessageContaining("no vertex label cat");
    }

    @Test
    void aDroppedKeyIsGoneFromOneLabelAndItsOldValuesNeverReturn() {
        withoutRewritingRows(
                () -> {
                    assertThat(graph.schema().vertexLabel("person").dropKey("age"))
                            .isTrue();
                    call("cairn.key.drop", Map.of("label", "person", "key", "tag"));
                    call("cairn.key.drop", Map.of("on", "edge", "label", "knows", "key", "since"));
                },
                () -> {
                    assertThat(g.V().has("age", P.lt(10)).id().toList()).containsExactly("rex");
                    assertThat(g.V().hasLabel("person").properties().count().next())
                            .isZero();
                    assertThat(g.V().outE().has("since").count().next()).isZero();
                });

        g.V(1).property("age", 70).property(Cardinality.list, "tag", "c").iterate();
        g.V(1).property(Cardinality.list, "tag", "d").iterate();
        g.V(2).property("other", true).iterate();
        g.V(3).drop().iterate();
        g.tx().commit();
        now(() -> assertThat(g.V().hasLabel("person").values("age", "tag").toList())
                .containsExactlyInAnyOrder(70, "c", "d"));
    }

    @Test
    void aKeyIsDroppedFromAnEdgesOverflowColumnToo() {
        Edge edge = g.V("rex").next().addEdge("wide", g.V("rex").next());
        for (int key = 0; key < 70; key++) {
            edge.property("key" + key, key);
        }
        g.tx().commit();

        withoutRewritingRows(
                () -> graph.schema().edgeLabel("wide").dropKey("key69"),
                () -> assertThat(g.E().hasLabel("wide").values().toList())
                        .hasSize(69)
                        .doesNotContain(69));
    }

    @Test
    void aTransactionThatWouldWriteADroppedValueBackConflicts() {
        GraphTraversalSource older = begin();
        older.V(1).property("other", true).iterate();

        graph.schema().vertexLabel("person").dropKey("age");

        assertThatThrownBy(older.tx()::commit).isInstanceOf(ConflictException.class);
    }

    @Test
    void aKeyThatAnIndexOrATtlNeedsIsNotDropped() {
        graph.schema().createIndex(Index.onVertices("person", "tag"));
        graph.schema().vertexLabel("person").setTtl(Ttl.after("age", Duration.ofDays(300_000)));

        assertThatThrownBy(() -> graph.schema().vertexLabel("person").dropKey("tag"))
                .hasMessageContaining("the index person(tag) has it");
        assertThatThrownBy(() -> graph.schema().vertexLabel("person").dropKey("age"))
                .hasMessageContaining("TTL counts from it");
    }

    @Test
    void aNewColumnsDefaultShowsInTheStoredElements() {
        PropertySchema rank =
                PropertySchema.of("rank", Integer.class).asRequired().withDefault(7);

        withoutRewritingRows(
                () -> {
                    graph.schema().declare(LabelSchema.ofVertices("person").with(rank));
                    graph.schema()
                            .declare(LabelSchema.ofEdges("knows")
                                    .with(PropertySchema.of("via", String.class).withDefault("work")));
                },
                () -> {
                    assertThat(g.V().has("rank", 7).count().next()).isEqualTo(PEOPLE);
                    assertThat(g.V().outE().has("via", "work").count().next()).isEqualTo(PEOPLE);
                });

        graph.schema().createIndex(Index.onVertices("person", "rank"));
        g.V(1).property("rank", 8).iterate();
        g.V(2).property("other", true).iterate();
        g.V(3).outE().properties("via").drop().iterate();
        g.tx().commit();
        now(() -> {
            assertThat(g.V().has("person", "rank", 7).count().next()).isEqualTo(PEOPLE - 1);
            assertThat(g.E().has("via").count().next()).isEqualTo(PEOPLE - 1);
        });
    }

    private void call(String service, Map<String, Object> parameters) {
        g.call(service, parameters).iterate();
    }

    private void withoutRewritingRows(Runnable change, Runnable check) {
        List<String> before = storedRows();
        change.run();
        assertThat(storedRows()).isEqualTo(before);
        now(check);
    }

    private void now(Runnable check) {
        check.run();
        reopen();
        check.run();
    }

    private List<String> storedRows() {
        List<String> rows = new ArrayList<>();
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            for (int type : new int[] {Keys.TAG, Keys.EDGE, Keys.OCCURRENCE}) {
                snapshot.scan(
                        KeyRange.withPrefix(Keys.typePrefix(type)),
                        entry -> rows.add(HexFormat.of().formatHex(entry.copyKey())
                                + HexFormat.of().formatHex(entry.value())));
            }
        }
        return rows;
    }
}
