package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import io.cairngraph.JobHandle;
import io.cairngraph.WithGraph;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Asking for an index that exists, but as a unique one. */
class MakingUniqueTest extends WithGraph {
    private static final Index PLAIN = Index.onVertices("person", "email").named("emails");
    private static final Index UNIQUE = Index.onVertices("person", "email").asUnique();

    @BeforeEach
    void addPeople() {
        graph.schema().createIndex(PLAIN);
        for (int number = 0; number < 3000; number++) {
            graph.addVertex(T.label, "person", "email", "p" + number);
        }
        g.tx().commit();
    }

    @Test
    void theIndexKeepsItsNameAndRefusesRepeats() {
        graph.schema().createIndex(UNIQUE);

        assertThat(graph.schema().indexes()).containsExactly(UNIQUE.named("emails"));
        assertThat(definitions()).hasSize(1);
        graph.addVertex(T.label, "person", "email", "p1");
        assertThatThrownBy(g.tx()::commit)
                .isInstanceOf(ConstraintException.class)
                .hasMessageContaining("emails");
        assertThatThrownBy(() -> graph.schema().createIndex(PLAIN)).hasMessageContaining("unique: true");
    }

    @Test
    void duplicatesAreNamedAndTheIndexStaysWhicheverWayItIsAsked() {
        graph.addVertex(T.label, "person", "email", "p7");
        g.tx().commit();
        List<IndexDefinition> before = definitions();
        Map<String, Object> index = Map.of("label", "person", "keys", List.of("email"), "unique", true);
        List<Runnable> ways = List.of(
                () -> graph.schema().createIndex(UNIQUE),
                () -> g.call("cairn.index.create", index).iterate(),
                () -> g.call("cairn.schema.apply", Map.of("schema", Map.of("indexes", List.of(index))))
                        .iterate());

        for (Runnable way : ways) {
            assertThatThrownBy(way::run).isInstanceOf(ConstraintException.class).hasMessageContaining("p7");
            g.tx().rollback();
            assertThat(definitions()).isEqualTo(before);
        }
        graph.addVertex(T.label, "person", "email", "p7");
        g.tx().commit();
        assertThat(g.V().has("person", "email", "p7").count().next()).isEqualTo(3);
    }

    @Test
    void oneReadyIndexIsListedAllAlong() {
        JobHandle job = graph.schema().startIndex(UNIQUE);
        do {
            assertThat(g.<Map<String, Object>>call("cairn.index.list").toList())
                    .singleElement()
                    .satisfies(index -> assertThat(index).containsEntry("state", "ready"));
            g.tx().rollback();
        } while (job.status().ended() == null);
    }

    @Test
    void anOlderTransactionStillSeesItsDuplicates() {
        Object twin = graph.addVertex(T.label, "person", "email", "p7").id();
        g.tx().commit();
        GraphTraversalSource older = begin();
        assertThat(older.V().has("person", "email", "p7").toList()).hasSize(2);
        g.V(twin).drop().iterate();
        g.tx().commit();

        graph.schema().createIndex(UNIQUE);

        assertThat(older.V().has("person", "email", "p7").toList()).hasSize(2);
        older.tx().rollback();
    }

    @Test
    void aCancelledOrInterruptedChangeLeavesOneIndex() {
        graph.schema().startIndex(UNIQUE).cancel();
        assertThat(definitions()).singleElement().matches(index -> index.state() == IndexDefinition.State.READY);

        graph.schema().startIndex(UNIQUE);
        reopen();
        graph.schema().createIndex(UNIQUE);
        assertThat(definitions()).singleElement().matches(IndexDefinition::unique);
    }

    @Test
    void droppingTheIndexEndsTheChange() {
        graph.schema().startIndex(UNIQUE);
        assertThat(graph.schema().dropIndex("emails")).isTrue();
        assertThat(definitions()).isEmpty();
    }

    private List<IndexDefinition> definitions() {
        return Internals.of(graph).engine().catalog().indexes().all();
    }
}
