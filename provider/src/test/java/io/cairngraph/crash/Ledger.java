package io.cairngraph.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Threads;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/**
 * Numbered commits that each add, change and drop keys of every type. What the graph must hold follows from the last
 * number alone, so half of a commit, or a gap, cannot hide.
 */
public final class Ledger {
    private static final int KEPT = 5;

    /** A commit that was acknowledged, with the ids that it generated. */
    public record Receipt(int number, Object vertexId, Object edgeId) {}

    private final CairnGraph graph;
    private final String name;

    public Ledger(CairnGraph graph, String name) {
        this.graph = graph;
        this.name = name;
    }

    public void createIndex() {
        graph.schema().createIndex(Index.onVertices("entry", "ledger", "number").asUnique());
    }

    /** Commits an entry that carries so many bytes that do not compress. */
    public Receipt append(int padding) {
        return Threads.retrying(graph, g -> {
            Vertex head = g.V(name).tryNext().orElseGet(() -> graph.addVertex(T.id, name, T.label, "head"));
            int number = head.<Integer>property("last").orElse(0) + 1;
            byte[] noise = new byte[padding];
            new Random(number).nextBytes(noise);
            Vertex entry = graph.addVertex(T.label, "entry", "ledger", name, "number", number, "noise", noise);
            Edge edge = head.addEdge("has", entry, "number", number);
            head.property("last", number);
            head.property(Cardinality.list, "recent", number);
            g.V(head).properties("recent").hasValue(number - KEPT).drop().iterate();
            g.V(head).out().has("number", number - KEPT).drop().iterate();
            return new Receipt(number, entry.id(), edge.id());
        });
    }

    /** The number of the last commit, after checking that exactly the commits up to it are there. */
    public int audit() {
        GraphTraversalSource g = graph.traversal();
        try {
            int last = g.V(name).<Integer>values("last").tryNext().orElse(0);
            List<Integer> kept = IntStream.rangeClosed(Math.max(1, last - KEPT + 1), last)
                    .boxed()
                    .toList();
            assertThat(g.V(name).values("recent").toList()).isEqualTo(kept);
            assertThat(g.V(name).outE().values("number").toList()).isEqualTo(kept);
            assertThat(g.V(name).out().values("number").toList()).isEqualTo(kept);
            assertThat(g.V().has("entry", "ledger", name)
                            .inE()
                            .values("number")
                            .order()
                            .toList())
                    .isEqualTo(kept);
            return last;
        } finally {
            g.tx().rollback();
        }
    }
}
