package io.cairngraph.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Index;
import io.cairngraph.WithGraph;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An iterator meets each element once, also across commits that move its index entry. */
class IteratorsTest extends WithGraph {
    private static final int COUNT = 1000;

    private Vertex hub;

    @BeforeEach
    void load() {
        graph.schema().createIndex(Index.onVertices("item", "price"));
        graph.schema().createIndex(Index.onEdges("sells", "~from", "price"));
        hub = graph.addVertex("shop");
        for (int i = 0; i < COUNT; i++) {
            hub.addEdge("sells", graph.addVertex(T.label, "item", "price", 10 + i), "price", 10 + i);
        }
        // So many that the index is the better way.
        for (int i = 0; i < 10 * COUNT; i++) {
            hub.addEdge("sells", graph.addVertex(T.label, "item", "price", -1), "price", -1);
        }
        g.tx().commit();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void raisingEachPrice(int commitEvery) {
        raise(g.V().has("item", "price", P.gte(10)), commitEvery);
        raise(g.V(hub).outE("sells").has("price", P.gte(10)), commitEvery);
    }

    private void raise(Iterator<? extends Element> elements, int commitEvery) {
        List<Object> met = new ArrayList<>();
        elements.forEachRemaining(element -> {
            met.add(element.id());
            element.property("price", element.<Integer>value("price") + 450);
            if (met.size() % commitEvery == 0) {
                g.tx().commit();
            }
        });
        assertThat(met).hasSize(COUNT).doesNotHaveDuplicates();
        g.tx().commit();
    }

    @Test
    void anEntryThatMovesToAnotherOfTheValuesSought() {
        for (int i = 0; i < 200; i++) {
            graph.addVertex(T.label, "item", "price", 1 + i % 2);
        }
        g.tx().commit();
        List<Vertex> met = new ArrayList<>();
        g.V().has("item", "price", P.within(1, 2)).forEachRemaining(item -> {
            met.add(item);
            item.property("price", 2);
            g.tx().commit();
        });
        assertThat(met).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void entriesThatMoveBehindOrOutOfTheRange() {
        Iterator<Vertex> items = g.V().has("item", "price", P.gte(5));
        List<Vertex> met = new ArrayList<>(List.of(items.next()));
        g.V().has("item", "price", P.between(800, 900)).property("price", 5).iterate();
        g.V().has("item", "price", P.gte(900)).property("price", 0).iterate();
        g.tx().commit();
        items.forEachRemaining(met::add);
        assertThat(met).hasSize(890).doesNotHaveDuplicates();
    }

    @Test
    void editedEdgesAreFilteredInPiecesAcrossACommit() {
        assertThat(IteratorUtils.count(hub.edges(Direction.OUT))).isEqualTo(11 * COUNT);
        hub.edges(Direction.OUT).next().remove();
        for (int i = 0; i < 100; i++) {
            hub.addEdge("sells", hub);
        }
        List<Edge> met = new ArrayList<>();
        hub.edges(Direction.OUT).forEachRemaining(edge -> {
            met.add(edge);
            if (met.size() % 5000 == 10) {
                hub.addEdge("sells", hub);
                g.tx().commit();
            }
        });
        assertThat(met).hasSize(11 * COUNT + 99).doesNotHaveDuplicates();
    }
}
