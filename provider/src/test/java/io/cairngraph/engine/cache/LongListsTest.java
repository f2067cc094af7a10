package io.cairngraph.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.WithGraph;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.structure.CairnVertex;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

class LongListsTest extends WithGraph {
    @Test
    void aSupernodesListStaysCachedWhileItsNewestParallelEdgesAreDropped() {
        SplittableRandom random = new SplittableRandom(1);
        Vertex hub = graph.addVertex();
        List<Vertex> ends = List.of(graph.addVertex(), graph.addVertex(), graph.addVertex());
        List<Edge> edges = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            edges.add(hub.addEdge("to", ends.get(random.nextInt(3))));
        }
        g.tx().commit();
        keysReadForDegree(hub);

        for (int round = 0; round < 150; round++) {
            edges.remove(edges.size() - 1 - random.nextInt(100)).remove();
            if (round % 3 == 0) {
                edges.add(hub.addEdge("to", ends.get(random.nextInt(3))));
            }
            g.tx().commit();

            assertThat(keysReadForDegree(hub)).isZero();
            assertThat(g.V(hub).out("to").fold().next())
                    .isEqualTo(edges.stream().map(Edge::inVertex).toList());
        }
    }

    private long keysReadForDegree(Vertex vertex) {
        EdgeCursor cursor = new EdgeCursor(Internals.of(graph)::current, false);
        cursor.count(((CairnVertex) vertex).ordinal(), new Hop(Direction.OUT, "to"));
        return cursor.keysRead;
    }
}
