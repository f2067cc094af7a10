package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.TestAccess;
import io.cairngraph.TestClock;
import io.cairngraph.TestGraphs;
import io.cairngraph.Ttl;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.tx.EdgeScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scans and hops that read cached columns of edges answer as TinkerPop's own steps do on the rows. */
class EdgeColumnsTest {
    private static final int PEOPLE = 500;
    private static final List<P<?>> PREDICATES = List.of(
            P.gt(50),
            P.lte(7L),
            P.eq((short) 3),
            P.neq(3),
            P.between(20, 30),
            P.between(30, 20),
            P.gt(Long.MAX_VALUE),
            P.gte(Long.MIN_VALUE),
            P.lt(40.5),
            P.gte(-0.0),
            P.eq(0.0),
            P.between(-3.5, 9.0),
            P.gt(2.5f),
            P.lt(Double.NaN),
            P.within(List.<Object>of(1, 2L, "3")),
            P.eq(List.of(1)));

    @TempDir(factory = Scratch.class)
    Path folder;

    private final TestClock clock = new TestClock();
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Vertex> people = new ArrayList<>();
    private CairnGraph graph;
    private GraphTraversalSource g;

    @BeforeEach
    void load() {
        graph = clock.drive(TestGraphs.open(folder));
        g = graph.traversal();
        for (int n = 0; n < PEOPLE; n++) {
            people.add(graph.addVertex(T.id, n, T.label, n % 5 == 0 ? "robot" : "person", "n", n));
        }
        addEdges(1200);
        graph.tx().commit();
        assertThat(edgesFromColumns()).isGreaterThan(600);
    }

    @AfterEach
    void graphIsSound() {
        graph.tx().rollback();
        try (CairnGraph last = graph) {
            TestGraphs.assertSound(last);
        }
    }

    private void addEdges(int count) {
        for (int i = 0; i < count; i++) {
            int n = random.nextInt(100);
            Edge edge = people.get(random.nextInt(PEOPLE))
                    .addEdge(
                            i % 4 == 0 ? "likes" : "knows", people.get(random.nextInt(PEOPLE)), "int", n, "long", (long)
                                    n);
            edge.property("double", n == 0 ? -0.0 : n / 2.0 - 10);
            if (n % 7 != 0) {
                edge.property("mixed", List.of(n, (long) n, n + 0.5, "" + n).get(i % 4));
                edge.property("lists", n % 2 == 0 ? new ArrayList<>(List.of(1)) : n);
            }
        }
    }

    private int edgesFromColumns() {
        Transaction transaction = Internals.of(graph).current();
        Label knows = Objects.requireNonNull(transaction.catalog().label(ElementKind.EDGE, "knows"));
        for (int extent = 0; extent < transaction.catalog().ordinals().limit() >> 7; extent++) {
            transaction.preload(extent, knows.id(), true);
        }
        int found = 0;
        for (EdgeScan scan = new EdgeScan(() -> transaction, List.of(knows)); scan.next(); ) {
            found += scan.columns == null ? 0 : 1;
        }
        return found;
    }

    private static void assertSame(GraphTraversalSource source, Function<GraphTraversalSource, Traversal<?, ?>> query) {
        @SuppressWarnings("unchecked")
        List<?> expected =
                query.apply(source.withoutStrategies(CompileStrategy.class)).toList();
        assertThat(query.apply(source.with("cairn.grain", 1)).toList())
                .as(() -> query.apply(source).toString())
                .isEqualTo(expected);
    }

    private static void assertAllSame(GraphTraversalSource source) {
        List<Edge> byHops = new ArrayList<>();
        source.V().forEachRemaining(vertex -> vertex.edges(Direction.OUT).forEachRemaining(byHops::add));
        assertThat(source.E().toList()).hasSameSizeAs(byHops);
        assertThat(source.E().toSet().equals(Set.copyOf(byHops))).isTrue();
        for (String key : List.of("int", "long", "double", "mixed", "lists", "none")) {
            for (P<?> predicate : PREDICATES) {
                assertSame(source, s -> s.E().has(key, predicate).count());
                assertSame(
                        source,
                        s -> s.E().hasLabel("knows")
                                .has(key, predicate)
                                .has("int", P.gt(2))
                                .fold());
            }
            assertSame(
                    source,
                    s -> s.E().has(key, P.gt(9))
                            .where(__.inV().has("n", P.lt(99)))
                            .count());
            assertSame(source, s -> s.V().outE("knows").values(key).groupCount());
            assertSame(
                    source,
                    s -> s.V().inE("knows").as("e").outV().select("e").by(key).groupCount());
        }
    }

    @Test
    void aScanOfTheCacheHasTheOrderOfOneOfTheStore() {
        List<Object> cached = g.E().id().toList();
        graph.close();
        graph = clock.drive(TestGraphs.open(folder));
        assertThat(graph.traversal().E().limit(5000).id().toList()).isEqualTo(cached);
    }

    @Test
    void writesShowInTheirTransactionAndAfterTheCommitButNotInOlderOnes() {
        assertAllSame(g);
        CairnGraph older = graph.tx().createThreadedTx();
        long before = older.traversal().E().has("int", P.gt(50)).count().next();
        addEdges(30);
        g.E().has("int", 60).property("int", 1).iterate();
        g.E().has("long", 70).drop().iterate();
        people.get(3).remove();
        assertAllSame(g);
        graph.tx().commit();
        assertAllSame(g);
        assertThat(older.traversal().E().has("int", P.gt(50)).count().next()).isEqualTo(before);
        older.tx().rollback();
    }

    @Test
    void aScanThatIsUnderWaySeesLaterChangesOfTheListsAheadAndNoNewEdge() {
        List<Edge> all = g.E().hasLabel("knows").toList();
        Iterator<Edge> scan = g.E().hasLabel("knows").has("int", P.gte(50));
        Edge first = scan.next();
        List<Edge> expected = new ArrayList<>();
        for (Edge edge : all.subList(all.indexOf(first) + 1, all.size())) {
            if (!edge.outVertex().equals(first.outVertex())) {
                edge.property("int", 99 - edge.<Integer>value("int"));
            }
            if (edge.<Integer>value("int") >= 50) {
                expected.add(edge);
            }
        }
        addEdges(50);
        graph.tx().commit();
        assertThat(scan).toIterable().containsExactlyElementsOf(expected);
    }

    @Test
    void anEdgeFoundByItsIdHasTheRowOfItsSnapshot() {
        Edge edge = g.E().hasLabel("knows").next();
        int before = edge.value("int");
        CairnGraph older = graph.tx().createThreadedTx();
        assertThat(older.traversal().E(edge.id()).values("int").toList()).containsExactly(before);
        edge.property("int", -1);
        graph.tx().commit();
        assertThat(g.E(edge.id()).values("int").toList()).containsExactly(-1);
        edge.remove();
        graph.tx().commit();
        assertThat(g.E(edge.id()).toList()).isEmpty();
        assertThat(older.traversal().E(edge.id()).values("int").toList()).containsExactly(before);
        older.tx().rollback();
    }

    @Test
    void rolesHideKeysAndEndsThatAreInTheColumns() {
        g.E().has("int", P.gt(1)).iterate();
        graph.tx().rollback();
        graph.tx().restrict(new TestAccess(Set.of("robot"), Set.of("int")));
        assertThat(g.E().has("int", P.gt(1)).count().next()).isZero();
        assertAllSame(g);
    }

    @Test
    void expiredEdgesAreNotCounted() {
        graph.schema().edgeLabel("knows").setTtl(Ttl.afterLastWrite(Duration.ofDays(2)));
        clock.advance(Duration.ofDays(1));
        addEdges(40);
        graph.tx().commit();
        clock.advance(Duration.ofHours(30));
        assertThat(g.E().has("knows", "int", P.gte(0)).count().next()).isEqualTo(30);
        assertAllSame(g);
    }

    @Test
    void aDroppedKeyLeavesTheColumns() {
        assertThat(g.E().has("knows", "int", P.gte(0)).count().next()).isEqualTo(900);
        assertThat(g.V().has("person", "n", P.gte(0)).count().next()).isEqualTo(400);
        graph.tx().rollback();
        graph.schema().edgeLabel("knows").dropKey("int");
        graph.schema().vertexLabel("person").dropKey("n");
        assertThat(g.E().has("knows", "int", P.gte(0)).count().next()).isZero();
        assertThat(g.V().outE("knows").values("int").toList()).isEmpty();
        assertThat(g.V().has("person", "n", P.gte(0)).count().next()).isZero();
        people.get(1).property("n", 5);
        people.get(1).addEdge("knows", people.get(2), "int", 5);
        graph.tx().commit();
        assertThat(g.E().has("knows", "int", P.gte(0)).count().next()).isOne();
        assertThat(g.V().has("person", "n", P.gte(0)).count().next()).isOne();
    }
}
