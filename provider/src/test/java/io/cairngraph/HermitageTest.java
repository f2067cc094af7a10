package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ten anomalies of Martin Kleppmann's Hermitage. Snapshot isolation prevents eight, and allows the two write skews. */
class HermitageTest extends WithGraph {
    private GraphTraversalSource first;
    private GraphTraversalSource second;

    @BeforeEach
    void twoRowsAndTwoTransactions() {
        graph.schema().createIndex(Index.onVertices("row", "value"));
        insert(g, 1, 10);
        insert(g, 2, 20);
        g.tx().commit();
        first = begin();
        second = begin();
    }

    @Test
    void writeCyclesArePrevented() {
        set(first, 1, 11);
        set(second, 1, 12);
        set(first, 2, 21);
        first.tx().commit();
        set(second, 2, 22);
        assertConflict(second);
        assertThat(all(g)).containsExactly(11, 21);
    }

    @Test
    void abortedReadsArePrevented() {
        set(first, 1, 101);
        assertThat(all(second)).containsExactly(10, 20);
        first.tx().rollback();
        assertThat(all(second)).containsExactly(10, 20);
        assertThat(all(g)).containsExactly(10, 20);
    }

    @Test
    void intermediateReadsArePrevented() {
        set(first, 1, 101);
        assertThat(get(second, 1)).isEqualTo(10);
        set(first, 1, 11);
        first.tx().commit();
        assertThat(get(second, 1)).isEqualTo(10);
        assertThat(get(g, 1)).isEqualTo(11);
    }

    @Test
    void circularInformationFlowIsPrevented() {
        set(first, 1, 11);
        set(second, 2, 22);
        assertThat(get(first, 2)).isEqualTo(20);
        assertThat(get(second, 1)).isEqualTo(10);
        first.tx().commit();
        second.tx().commit();
        assertThat(all(g)).containsExactly(11, 22);
    }

    @Test
    void anObservedTransactionDoesNotVanish() {
        set(first, 1, 11);
        set(first, 2, 19);
        set(second, 1, 12);
        first.tx().commit();
        GraphTraversalSource third = begin();
        assertThat(get(third, 1)).isEqualTo(11);
        set(second, 2, 18);
        assertThat(get(third, 2)).isEqualTo(19);
        assertConflict(second);
        assertThat(all(third)).containsExactly(11, 19);
    }

    @Test
    void aPredicateSeesNoLaterInsert() {
        assertThat(first.V().has("row", "value", 30).toList()).isEmpty();
        insert(second, 3, 30);
        second.tx().commit();
        assertThat(first.V().has("row", "value", P.gt(25)).toList()).isEmpty();
        assertThat(first.V().hasLabel("row").count().next()).isEqualTo(2);
    }

    @Test
    void aWritePredicateSeesNoLaterUpdate() {
        set(first, 1, 20);
        set(first, 2, 30);
        second.V().has("row", "value", 20).drop().iterate();
        first.tx().commit();
        assertConflict(second);
        assertThat(all(g)).containsExactly(20, 30);
    }

    @Test
    void lostUpdatesArePrevented() {
        set(first, 1, get(first, 1) + 1);
        set(second, 1, get(second, 1) + 1);
        first.tx().commit();
        assertThatThrownBy(second.tx()::commit)
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("vertex 1");
    }

    @Test
    void readSkewIsPrevented() {
        assertThat(get(first, 1)).isEqualTo(10);
        set(second, 1, 12);
        set(second, 2, 18);
        second.tx().commit();
        assertThat(get(first, 2)).isEqualTo(20);
        first.V().has("row", "value", 20).drop().iterate();
        assertConflict(first);
    }

    @Test
    void writeSkewOnItemsIsAllowed() {
        assertThat(all(first)).isEqualTo(all(second));
        set(first, 1, 11);
        set(second, 2, 21);
        first.tx().commit();
        second.tx().commit();
        assertThat(all(g)).containsExactly(11, 21);
    }

    @Test
    void writeSkewOnAPredicateIsAllowed() {
        assertThat(first.V().has("row", "value", P.gte(30)).toList()).isEmpty();
        assertThat(second.V().has("row", "value", P.gte(30)).toList()).isEmpty();
        insert(first, 3, 30);
        insert(second, 4, 42);
        first.tx().commit();
        second.tx().commit();
        assertThat(all(g)).containsExactly(10, 20, 30, 42);
    }

    private static void insert(GraphTraversalSource source, int id, int value) {
        source.addV("row").property(T.id, id).property("value", value).iterate();
    }

    private static void set(GraphTraversalSource source, int id, int value) {
        source.V(id).property("value", value).iterate();
    }

    private static int get(GraphTraversalSource source, int id) {
        return source.V(id).<Integer>values("value").next();
    }

    private static List<Integer> all(GraphTraversalSource source) {
        return source.V().order().by(T.id).<Integer>values("value").toList();
    }

    private static void assertConflict(GraphTraversalSource source) {
        assertThatThrownBy(source.tx()::commit).isInstanceOf(ConflictException.class);
    }
}
