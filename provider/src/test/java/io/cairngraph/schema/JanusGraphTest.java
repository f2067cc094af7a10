package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ChildJvm;
import io.cairngraph.ConstraintException;
import io.cairngraph.GraphChange;
import io.cairngraph.Index;
import io.cairngraph.JobHandle;
import io.cairngraph.JobStatus;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PropertySchema;
import io.cairngraph.Schema;
import io.cairngraph.Scratch;
import io.cairngraph.TestClock;
import io.cairngraph.Threads;
import io.cairngraph.Ttl;
import io.cairngraph.WithGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What docs/janusgraph.md gives in place of JanusGraph's management calls, in the order of its tables. */
class JanusGraphTest extends WithGraph {
    @Test
    void theExampleRuns(@TempDir(factory = Scratch.class) Path work) throws IOException {
        Path example = Path.of("../examples/library");
        Path properties = Files.writeString(
                work.resolve("library.properties"),
                Files.readString(example.resolve("library.properties"))
                        .replace("data/library", work.resolve("data").toString().replace('\\', '/')));

        try (ChildJvm child = ChildJvm.startSource(example.resolve("Library.java"), properties)) {
            assertThat(child.remainingLines())
                    .containsExactly(
                            "ann borrows Emma",
                            "ann borrows Dracula",
                            "ben reserves Emma",
                            "Horror before 1850: [Frankenstein]",
                            "Latest loan of card A-1: Dracula");
        }
    }

    @Test
    void labelsKeysAndConnections() {
        Schema schema = graph.schema();
        schema.declare(LabelSchema.ofVertices("person")
                .with("age", Integer.class)
                .with(PropertySchema.of("nick", String.class).withCardinality(Cardinality.set)));
        schema.declare(LabelSchema.ofEdges("mother")
                .withMultiplicity(Multiplicity.MANY2ONE)
                .joining("person", "person"));
        schema.setStrict(true);

        Vertex child = g.addV("person").property("age", 3L).next();
        List.of("a", "b", "a").forEach(nick -> child.property("nick", nick));
        child.addEdge("mother", graph.addVertex("person"));
        g.tx().commit();
        assertThat(g.V(child).values("age", "nick").toList()).containsExactlyInAnyOrder(3, "a", "b");
        assertThatThrownBy(() -> graph.addVertex("ghost")).isInstanceOf(ConstraintException.class);
        child.addEdge("mother", child);
        assertThatThrownBy(g.tx()::commit).isInstanceOf(ConstraintException.class);

        schema.vertexLabel("person").renameTo("human");
        schema.renameKey("age", "years");
        assertThat(g.V().has("human", "years", 3).toList()).containsExactly(child);
        assertThat(schema.vertexLabel("human").declaration()).isPresent();
        assertThat(schema.describe()).map(label -> label.get("label")).containsExactly("human", "mother");
    }

    @Test
    void ttl() {
        TestClock clock = new TestClock();
        clock.drive(graph).schema().edgeLabel("visited").setTtl(Ttl.afterLastWrite(Duration.ofDays(7)));
        g.addV().as("a").addE("visited").to("a").iterate();
        g.tx().commit();

        clock.advance(Duration.ofDays(7).plusSeconds(1));

        assertThat(g.E().toList()).isEmpty();
    }

    @Test
    void indexes() {
        Vertex hub = graph.addVertex(T.label, "person", "name", "hub", "age", 0);
        for (int i = 1; i <= 100; i++) {
            hub.addEdge("rated", graph.addVertex(T.label, "person", "name", "p" + i, "age", i), "time", i);
        }
        g.tx().commit();
        Schema schema = graph.schema();

        schema.createIndex(Index.onVertices("person", "name").asUnique().named("byName"));
        schema.createIndex(Index.onEdges("rated", "~from", "time").named("ratedByTime"));
        schema.createIndex(Index.onEdges("rated", "time").named("byTime"));
        JobHandle build = schema.startIndex(Index.onVertices("person", "age").named("byAge"));
        assertThat(build.await().state()).isEqualTo(JobStatus.State.DONE);

        assertReads(g.V().has("name", "p7"), "byName");
        assertReads(g.V().has("person", "age", P.gt(98)), "byAge");
        assertReads(g.E().has("rated", "time", 7), "byTime");
        assertReads(g.V(hub).outE("rated").order().by("time", Order.desc).limit(1), "ratedByTime");
        graph.addVertex(T.label, "person", "name", "p7");
        assertThatThrownBy(g.tx()::commit).isInstanceOf(ConstraintException.class);
        assertThat(schema.dropIndex("byAge")).isTrue();
        assertThat(schema.indexes()).map(Index::name).containsExactly("byName", "ratedByTime", "byTime");
    }

    @Test
    void transactionsTheLogAndDropping() {
        graph.feed().enable(Duration.ofDays(1));
        CairnGraph threaded = graph.tx().createThreadedTx();
        Threads.race(2, thread -> threaded.addVertex(T.id, "custom" + thread));
        threaded.tx().commit();

        assertThat(graph.feed().read(null, 100)).map(GraphChange::id).containsExactlyInAnyOrder("custom0", "custom1");
        graph.jobs().startClearing().await();
        assertThat(g.V().count().next()).isZero();
    }

    private static void assertReads(GraphTraversal<?, ?> traversal, String index) {
        assertThat(traversal.profile().next().getMetrics().stream()
                        .map(metrics -> metrics.getName() + metrics.getAnnotations() + metrics.getNested()))
                .anyMatch(text -> text.contains(index));
    }
}
