package io.cairngraph.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.JobHandle;
import io.cairngraph.Settings;
import io.cairngraph.Ttl;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/**
 * What a process does again and again, beside its commits, until it is killed. Each turn is numbered, and what the graph
 * holds must be that of the last turn that was acknowledged or of the one after it.
 */
public enum Activity {
    COMMITS {
        @Override
        public void turn(CairnGraph graph, int number) {
            add(graph, number, "item", 0);
            graph.tx().commit();
        }
    },

    FLUSHES {
        @Override
        public void turn(CairnGraph graph, int number) {
            COMMITS.turn(graph, number);
            Internals.of(graph).engine().store().upkeep().flush();
            if (number % 4 == 0) {
                graph.jobs().startCompacting().await();
            }
        }
    },

    /** A build that a kill cut short must be finished by the next process, and is compared with the data by verify. */
    INDEX_BUILDS {
        @Override
        void prepare(CairnGraph graph) {
            for (int id = 0; id < 2_500; id++) {
                Vertex tagged = graph.addVertex(T.label, "tagged", T.id, id);
                for (int tag = 0; tag < 10; tag++) {
                    tagged.property(Cardinality.list, "tag", 10 * id + tag);
                }
            }
            graph.tx().commit();
        }

        @Override
        public void turn(CairnGraph graph, int number) {
            graph.schema().dropIndex("tagged(tag)");
            JobHandle build = graph.schema().startIndex(Index.onVertices("tagged", "tag"));
            graph.vertices(number * 997 % 2_500).next().property(Cardinality.list, "tag", -number);
            COMMITS.turn(graph, number);
            build.await();
        }
    },

    /** Whatever has expired must stay gone, however much of it a sweep had removed. */
    SWEEPS {
        @Override
        void prepare(CairnGraph graph) {
            graph.schema().createIndex(Index.onVertices("visit", "at"));
            graph.schema().vertexLabel("visit").setTtl(Ttl.after("at", Duration.ofDays(1)));
        }

        @Override
        public void turn(CairnGraph graph, int number) {
            Vertex live = add(graph, number, "visit", Instant.now().getEpochSecond());
            for (int i = 0; i < 300; i++) {
                live.addEdge("after", graph.addVertex(T.label, "visit", "at", i, "turn", number));
            }
            graph.tx().commit();
            graph.jobs().startSweeping().await();
        }
    },

    LOADS {
        @Override
        public void turn(CairnGraph graph, int number) {
            Path scratch =
                    Path.of(graph.configuration().getString(Settings.DIRECTORY)).getParent();
            try (BulkLoad load = new BulkLoad(
                    Internals.of(graph).engine(),
                    new BulkLoad.Settings(OnExisting.FAIL, "item", "next", "labels", scratch, 16 << 20, 1, true))) {
                for (int i = 0; i < SIZE; i++) {
                    load.vertex(number + "." + i, List.of(), List.of(Value.single("turn", number)), false);
                    load.edge(null, null, load.find(number + ".0"), load.find(number + "." + i), List.of(), false);
                }
                load.commit(progress -> {});
            }
        }
    };

    /** The vertices that a turn leaves, each with one edge. */
    private static final int SIZE = 10;

    void prepare(CairnGraph graph) {}

    public abstract void turn(CairnGraph graph, int number);

    private static Vertex add(CairnGraph graph, int number, String label, long time) {
        Vertex first = null;
        for (int i = 0; i < SIZE; i++) {
            Vertex vertex = graph.addVertex(T.label, label, T.id, number + "." + i, "turn", number, "at", time);
            first = first == null ? vertex : first;
            first.addEdge("next", vertex);
        }
        return first;
    }

    /** The number of the last turn, after checking that exactly the turns up to it are there, each whole. */
    static int audit(CairnGraph graph) {
        GraphTraversalSource g = graph.traversal();
        Map<Object, Long> vertices = g.V().values("turn").groupCount().next();
        Map<Object, Long> expected = new HashMap<>();
        IntStream.rangeClosed(1, vertices.size()).forEach(turn -> expected.put(turn, (long) SIZE));
        assertThat(vertices).isEqualTo(expected);
        assertThat(g.V().has("turn").out().values("turn").groupCount().next()).isEqualTo(expected);
        g.tx().rollback();
        return vertices.size();
    }
}
