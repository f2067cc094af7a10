package io.cairngraph.process;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.math;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.select;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.TestAccess;
import io.cairngraph.TestClock;
import io.cairngraph.TestGraphs;
import io.cairngraph.Ttl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hops that test long lists a window at a time, and maps that are made late, answer as TinkerPop's own steps do. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
class FilteredHopsTest {
    private static final int PEOPLE = 900;
    private static final int HUBS = 3;

    private static final List<P<?>> PREDICATES = List.of(
            P.gt(50),
            P.lte(7L),
            P.neq(3),
            P.between(20, 60),
            P.between(30, 20),
            P.gt(Long.MAX_VALUE),
            P.lt(40.5),
            P.within(List.<Object>of(1, 2L, "3")));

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
        for (int id = 0; id < PEOPLE; id++) {
            int n = random.nextInt(100);
            Vertex person = graph.addVertex(T.id, id, T.label, id % 5 == 4 ? "robot" : "person", "n", n);
            if (n % 7 != 0) {
                person.property("mixed", List.of(n, (long) n, n + 0.5, "" + n).get(id % 4));
            }
            for (int value = 0; value < n % 3; value++) {
                person.property(Cardinality.list, "several", n + 30 * value);
            }
            people.add(person);
        }
        for (int i = 0; i < 1500; i++) {
            people.get(random.nextInt(i % 2 == 0 ? HUBS : PEOPLE))
                    .addEdge("knows", people.get(random.nextInt(i % 3 == 0 ? HUBS : PEOPLE)), "n", random.nextInt(100));
        }
        graph.tx().commit();
        // Whole extents get into the cache, and their keys into columns.
        for (int pass = 0; pass < 2; pass++) {
            g.V().values("n", "mixed", "several").iterate();
            g.V().bothE("knows").values("n").iterate();
        }
    }

    @AfterEach
    void graphIsSound() {
        graph.tx().rollback();
        try (CairnGraph last = graph) {
            TestGraphs.assertSound(last);
        }
    }

    private static void assertSame(GraphTraversalSource source, Function<GraphTraversalSource, Traversal<?, ?>> query) {
        List<?> expected =
                query.apply(source.withoutStrategies(CompileStrategy.class)).toList();
        for (GraphTraversalSource compiled : List.of(source, source.with("cairn.grain", 1))) {
            assertThat(query.apply(compiled).toList())
                    .as(() -> query.apply(source).toString())
                    .isEqualTo(expected);
        }
    }

    private static void assertAllSame(GraphTraversalSource source) {
        for (P<?> predicate : PREDICATES) {
            for (String key : List.of("n", "mixed", "several", "none")) {
                assertSame(
                        source, s -> s.V(0, 1).both("knows").has(key, predicate).fold());
                assertSame(
                        source,
                        s -> s.V(2).out("knows")
                                .hasLabel("person")
                                .where(values(key).is(predicate))
                                .has("n", P.gt(5))
                                .where(in("knows"))
                                .fold());
            }
            assertSame(source, s -> s.V(0, 1).bothE("knows").has("n", predicate).fold());
        }
        assertSame(
                source,
                s -> s.V(0, 1, 7)
                        .as("a")
                        .out("knows")
                        .where(both("knows").as("a"))
                        .fold());
        assertSame(
                source,
                s -> s.V(0, 1, 7)
                        .as("a")
                        .out("knows")
                        .map(both("knows").where(P.eq("a")).count())
                        .fold());
    }

    @Test
    void writesShowInTheirTransactionAndAfterTheCommitButNotInOlderOnes() {
        assertAllSame(g);
        CairnGraph older = graph.tx().createThreadedTx();
        List<Vertex> before =
                older.traversal().V(0).out("knows").has("n", P.gt(50)).toList();
        g.V().has("n", P.between(55, 65)).property(Cardinality.single, "n", 1).iterate();
        g.V().has("n", 70).drop().iterate();
        assertAllSame(g);
        graph.tx().commit();
        assertAllSame(g);
        assertThat(older.traversal().V(0).out("knows").has("n", P.gt(50)).toList())
                .isEqualTo(before);
        older.tx().rollback();
    }

    @Test
    void aHopThatIsUnderWaySeesLaterChangesOfTheVerticesAhead() {
        List<Vertex> all = g.V(0).out("knows").toList();
        Iterator<Vertex> hop = g.V(0).out("knows").has("n", P.gte(50));
        Vertex first = hop.next();
        people.forEach(person -> person.property(Cardinality.single, "n", 99 - person.<Integer>value("n")));
        assertThat(hop)
                .toIterable()
                .containsExactlyElementsOf(all.subList(all.indexOf(first) + 1, all.size()).stream()
                        .filter(person -> person.<Integer>value("n") >= 50)
                        .toList());
    }

    @Test
    void rolesHideKeysAndLabelsThatAreInTheColumns() {
        graph.tx().rollback();
        graph.tx().restrict(new TestAccess(Set.of("robot"), Set.of("mixed")));
        assertThat(g.V(0).out("knows").has("mixed", P.gt(1)).toList()).isEmpty();
        assertAllSame(g);
    }

    @Test
    void workersReadEdgesThatAreObjectsInTheQuerysOwnTransaction() {
        Function<GraphTraversalSource, Traversal<?, ?>> sum =
                s -> s.V().outE().unfold().values("n").sum();
        g.E().property("n", 1).iterate();
        assertSame(g, sum);
        graph.tx().rollback();
        graph.tx().restrict(new TestAccess(Set.of(), Set.of("n")));
        assertThat(sum.apply(g.with("cairn.grain", 1)).toList()).isEmpty();
    }

    @Test
    void expiredVerticesPassNoTest() {
        graph.tx().rollback();
        graph.schema().vertexLabel("robot").setTtl(Ttl.afterLastWrite(Duration.ofDays(1)));
        clock.advance(Duration.ofDays(2));
        assertThat(g.V(0).out("knows").has("n", P.gte(0)).label().toSet()).containsExactly("person");
        assertAllSame(g);
    }

    private static GraphTraversal<Vertex, ?> maps(GraphTraversalSource source) {
        return source.V(0, 1)
                .as("hub")
                .both("knows")
                .project("n", "mixed", "degree")
                .by("n")
                .by("mixed")
                .by(out("knows").count());
    }

    @Test
    void mapsThatAFilterOrASortDropsChangeNothing() {
        assertSame(g, s -> maps(s).order().by(select("degree"), desc).limit(7));
        assertSame(g, s -> maps(s).order().by("mixed").by(select("n"), desc).limit(30));
        assertSame(g, s -> maps(s).order().by(select("mixed"), desc).range(5, 9).select("hub"));
        assertSame(
                g,
                s -> maps(s).where(select("degree").is(P.gt(0)))
                        .order()
                        .by(math("n + degree"))
                        .limit(9));
        assertSame(
                g,
                s -> maps(s).as("map")
                        .order()
                        .by(select("map").select("n"))
                        .limit(9)
                        .path());
        assertSame(
                g,
                s -> maps(s).where(select(Column.keys).count(Scope.local).is(2)).fold());
        assertSame(
                g,
                s -> maps(s).not(select("mixed"))
                        .where("n", P.gt("degree"))
                        .path()
                        .fold());
    }
}
