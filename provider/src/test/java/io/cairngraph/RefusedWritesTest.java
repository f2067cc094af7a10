package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.codec.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A write that is refused names its cause, and leaves its transaction as it was. */
class RefusedWritesTest extends WithGraph {
    private Vertex ada;
    private Edge edge;

    @BeforeEach
    void someData() {
        ada = graph.addVertex(T.id, 1, "name", "Ada");
        edge = ada.addEdge("knows", ada, T.id, "e", "name", "loop");
        graph.tx().commit();
    }

    static Stream<Object[]> unsupportedValues() {
        List<Object> cyclic = new ArrayList<>();
        cyclic.add(cyclic);
        return Stream.of(
                new Object[] {(Supplier<Object>) () -> new Random(1), "Random"},
                new Object[] {(Supplier<Object>) () -> List.of(1, Map.of("key", new AtomicLong())), "AtomicLong"},
                new Object[] {(Supplier<Object>) () -> new Thread[0], "Thread"},
                new Object[] {(Supplier<Object>) () -> "half \ud83d", "surrogate"},
                new Object[] {(Supplier<Object>) () -> cyclic, "nest"},
                new Object[] {(Supplier<Object>) () -> new byte[Values.MAX_BYTES + 1], "64 MB"});
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unsupportedValues")
    void anUnsupportedValueIsRefusedEverywhere(Supplier<Object> source, String cause) {
        Object value = source.get();
        assertRefused(cause, () -> graph.addVertex("fine", 1, "name", value));
        assertRefused(cause, () -> ada.property("name", value));
        assertRefused(cause, () -> ada.property(Cardinality.list, "name", value));
        assertRefused(cause, () -> ada.property("name", "Bo", "meta", value));
        assertRefused(cause, () -> ada.property("name").property("meta", value));
        assertRefused(cause, () -> ada.addEdge("knows", ada, "name", value));
        assertRefused(cause, () -> edge.property("name", value));
        assertRefused(cause, () -> graph.variables().set("name", value));
    }

    @Test
    void aDuplicateIdIsRefused() {
        assertRefused("already exists: 1", () -> graph.addVertex(T.id, 1L, T.label, "other"));
        assertRefused("already exists: e", () -> ada.addEdge("other", ada, T.id, "e"));

        Object generated = graph.addVertex().id();
        graph.tx().commit();
        assertRefused("already exists: " + generated, () -> graph.addVertex(T.id, generated));
    }

    @Test
    void aDuplicateIdWithinOneTransactionIsRefusedAndTheFirstStays() {
        graph.addVertex(T.id, "new", "order", 1);
        assertThatThrownBy(() -> graph.addVertex(T.id, "new", "order", 2)).hasMessageContaining("already exists: new");
        graph.tx().commit();

        assertThat(g.V("new").values("order").toList()).containsExactly(1);
    }

    @Test
    void idsOfOtherClassesAndOverlongNamesAreRefused() {
        assertRefused("identifiers of this type", () -> graph.addVertex(T.id, 1.5));
        assertRefused("identifiers of this type", () -> ada.addEdge("knows", ada, T.id, List.of(1)));
        assertRefused("at most 4096", () -> graph.addVertex(T.id, "x".repeat(4097)));
        assertRefused("at most 4096", () -> graph.addVertex("x".repeat(4097)));
        assertRefused("at most 4096", () -> ada.property("x".repeat(4097), 1));
    }

    private void assertRefused(String cause, Runnable write) {
        List<String> before = TestGraphs.contents(graph);

        assertThatThrownBy(write::run).hasMessageContaining(cause);
        graph.tx().commit();

        assertThat(TestGraphs.contents(graph)).isEqualTo(before);
    }
}
