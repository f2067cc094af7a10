package io.cairngraph.process;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.QueryTooLargeException;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.tx.Access;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Failure;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.VerificationException;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The fast paths that need a large graph: that each is taken, reads few keys, and answers as TinkerPop's own steps do.
 */
class PushdownTest {
    private static final int PEOPLE = 12_000;
    private static final int HUB = 0;

    @TempDir(factory = Scratch.class)
    static Path folder;

    private static CairnGraph graph;
    private static GraphTraversalSource g;
    private static GraphTraversalSource plain;

    @BeforeAll
    @SuppressWarnings("unchecked")
    static void load() {
        graph = TestGraphs.open(folder, Settings.PARTITIONS, 3);
        g = graph.traversal();
        plain = g.withoutStrategies(CompileStrategy.class);
        List<Vertex> people = new ArrayList<>();
        for (int n = 0; n < PEOPLE; n++) {
            people.add(graph.addVertex(
                    T.id,
                    n,
                    T.label,
                    "person",
                    "name",
                    "p" + n,
                    "n",
                    n,
                    "city",
                    "c" + n % 100,
                    "age",
                    n % 83,
                    "odd",
                    n % 2 == 1));
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int n = 1; n < PEOPLE; n++) {
            people.get(n).addEdge("follows", people.get(HUB), "since", n);
            people.get(n).addEdge("knows", people.get(random.nextInt(PEOPLE)));
            people.get(n).addEdge("knows", people.get(random.nextInt(PEOPLE)));
        }
        people.get(7).property("rare", true);
        graph.addVertex(T.label, "robot", "name", "p5");
        graph.tx().commit();
        Stream.of(
                        Index.onVertices("person", "name").asUnique(),
                        Index.onVertices("person", "n"),
                        Index.onVertices("person", "odd"),
                        Index.onVertices("person", "rare"),
                        Index.onVertices("person", "city", "age"),
                        Index.onEdges("follows", "since"),
                        Index.onEdges("follows", "~to", "since"))
                .forEach(graph.schema()::createIndex);
    }

    @AfterEach
    void rollBack() {
        graph.tx().rollback();
    }

    @AfterAll
    static void close() {
        TestGraphs.assertSound(graph);
        graph.close();
    }

    @Test
    void aTestOfSeveralHopsIsRememberedOnlyUntilTheGraphChanges() {
        Function<GraphTraversalSource, GraphTraversal<?, Object>> query = s -> s.V(1, 2, 1, 2, 1)
                .flatMap(__.identity().not(__.out("follows").out("knows").has("n", 3)))
                .id();
        assertThat(query.apply(g).toList())
                .isEqualTo(query.apply(plain).toList())
                .hasSize(5);
        GraphTraversal<?, Object> underWay = query.apply(g);
        assertThat(underWay.next(3)).containsExactly(1, 2, 1);
        g.V(HUB).addE("knows").to(__.V(3)).iterate();
        assertThat(underWay.toList()).isEmpty();
    }

    @Test
    void manyEdgesHaveTheirOwnEnds() {
        assertThat(g.E().hasLabel("knows").toList().toString())
                .isEqualTo(plain.E().hasLabel("knows").toList().toString());
    }

    @Test
    void predicatesBecomeIndexRanges() {
        reads("person(name)", 1, s -> s.V().has("person", "name", "p5"));
        reads("person(name)", 11, s -> s.V().has("person", "name", TextP.startingWith("p1199")));
        reads("person(n)", 10, s -> s.V().has("n", P.between(10L, 20.0)));
        reads("person(n)", 2, s -> s.V().has("n", P.<Object>within(3, 3L, 9)));
        reads("person(n)", 4, s -> s.V().has("n", P.lt(2).or(P.gt(PEOPLE - 3))));
        reads("person(rare)", 1, s -> s.V().has("rare"));
        reads("person(city,age)", 20, s -> s.V().has("city", "c3").has("age", P.gt(70)));
        reads("follows(since)", 3, s -> s.E().has("since", P.lte(3)));
        reads("person(n)", 1, s -> s.inject(1).V().has("person", "n", 4));
    }

    @Test
    void aScanThatTestsAheadCountsWhatItDroppedAndSeesLaterWrites() {
        reads(
                "full scan of person",
                PEOPLE,
                s -> s.V().has("person", "age", P.gt(80)).has("age", P.neq(81)));
        assertThat(metrics(g.V().has("person", "age", P.gt(100)).count()).getAnnotation("keysRead"))
                .isEqualTo((long) PEOPLE);

        Traversal<?, Object> young = g.V().has("person", "age", P.lt(3)).id();
        assertThat(young.next()).isEqualTo(0);
        g.V(1).property("age", 50).iterate();
        assertThat(young.next()).isEqualTo(2);
    }

    @Test
    void anOrUsesAnIndexForEachBranch() {
        reads(
                "person(name) range [name.eq(p5)] or index person(n)",
                4,
                s -> s.V().hasLabel("person").or(__.has("name", "p5"), __.has("n", P.between(4, 7))));
    }

    @Test
    void withoutALabelTheLabelsThatLackAnIndexAreScanned() {
        reads("index person(name) range [name.eq(p5)] and full scan of robot", 2, s -> s.V().has("name", "p5"));
    }

    @Test
    void theIndexWithFewerEntriesWins() {
        reads("person(n)", 5, s -> s.V().has("odd", true).has("n", P.lt(5)));
        reads("person(city,age)", 120, s -> s.V().has("n", P.gt(5)).has("city", "c3"));
    }

    @Test
    void aScanWinsWhereTheIndexSelectsHalf() {
        reads(
                "full scan of person",
                PEOPLE,
                s -> s.V().has("person", "odd", true).count());
    }

    @Test
    void theFirstFewInOrderComeOffAnIndex() {
        reads("ascending", 60, s -> s.V().hasLabel("person").order().by("n").range(5, 10));
        reads("descending", 40, s -> s.V().order().by("n", desc).limit(10).values("name"));
        reads("descending", 10, s -> s.V().hasLabel("person").values("n").max());
        reads(
                "follows(~to,since)",
                11,
                s -> s.V(HUB).inE("follows").order().by("since", desc).limit(10));
    }

    @Test
    void aVertexCentricIndexFiltersASupernode() {
        reads(
                "follows(~to,since)",
                5,
                s -> s.V(HUB).inE("follows").has("since", P.between(10, 15)).outV());
    }

    @Test
    void countersAnswerCountsWithOwnWrites() {
        g.addV("person").iterate();
        assertThat(metrics(g.V().hasLabel("person").count()).getAnnotation("keysRead"))
                .isEqualTo(0L);
        agrees(s -> s.V().hasLabel("person").count());
        g.V(HUB).drop().iterate();
        agrees(s -> s.E().count());
    }

    @Test
    void explainNamesTheIndexAndTheRange() {
        assertThat(g.V().has("person", "n", P.gt(PEOPLE - 5)).explain().prettyPrint(Integer.MAX_VALUE))
                .contains("index person(n) range [n.gt(11995)]");
    }

    @Test
    void mergesSearchThroughIndexes() {
        List<String> scanned = new ArrayList<>();
        graph.tx().restrict(new Access() {
            @Override
            public void beforeScan(Label label, List<String> keys) {
                scanned.add(label + " " + keys);
            }
        });
        try {
            assertThat(g.mergeV(Map.of(T.label, "person", "name", "p9")).id().toList())
                    .containsExactly(9);
            assertThat(g.mergeE(Map.of(T.label, "follows", "since", 9))
                            .outV()
                            .id()
                            .toList())
                    .containsExactly(9);
            g.mergeV(Map.of(T.label, "robot", "name", "p5")).iterate();
        } finally {
            graph.tx().restrict(Access.UNRESTRICTED);
        }
        assertThat(scanned).containsExactly("robot [name]");
    }

    @Test
    void anIndexHeldInMemoryKeepsEachSnapshotExact() {
        Function<GraphTraversalSource, Traversal<?, ?>> query =
                s -> s.V().has("person", "n", P.gte(PEOPLE - 500)).id();
        for (int use = 0; use < 60; use++) {
            query.apply(g).toList();
        }
        try (CairnGraph before = graph.tx().createThreadedTx()) {
            for (int change = 0; change < 3; change++) {
                int offset = change == 2 ? 0 : PEOPLE + change;
                g.V().hasId(P.between(100, 400))
                        .toList()
                        .forEach(vertex -> vertex.property("n", (Integer) vertex.id() + offset));
                graph.tx().commit();
                agrees(query);
                assertThat(query.apply(before.traversal()).toList()).hasSize(500);
            }
        }
    }

    @Test
    void scansAndFrontiersGiveTheSameOnSeveralCores() {
        agrees(s -> s.V().has("age", P.gt(40)).groupCount().by("city"));
        agrees(s ->
                s.V().hasLabel("person").group().by("odd").by(__.values("age").mean()));
        agrees(s -> s.V().hasLabel("person").values("age").fold());
        agrees(s -> s.V().hasLabel("person").out("knows").values("age").sum());
        agrees(s -> s.V().hasLabel("person")
                .order()
                .by(__.inE("knows").count(), desc)
                .limit(20)
                .id()
                .fold());
        agrees(s -> s.V(HUB).in("follows").out("knows").dedup().id().fold());
        agrees(s ->
                s.V(HUB).in("follows").out("knows").out("knows").out("knows").count());
    }

    @Test
    void sideEffectsHappenEvenWhereNoResultNeedsThem() {
        agrees(s -> s.V(1, 2).aggregate("seen").limit(0).cap("seen"));
        agrees(s -> s.V().and(__.aggregate("seen"), __.has("n", 5)).cap("seen").count(Scope.local));
        agrees(s -> s.V().or(__.has("n", 5).aggregate("seen"), __.not(__.aggregate("seen")))
                .and(__.groupCount("labels").by(T.label), __.hasId(5))
                .cap("labels"));
    }

    @Test
    void anErrorOnAnotherCoreReachesTheCaller() {
        g.V(PEOPLE - 1).property(VertexProperty.Cardinality.list, "age", 1).iterate();
        assertThatThrownBy(() -> g.V().hasLabel("person").groupCount().by("age").next())
                .hasMessageContaining("Multiple properties");
    }

    @Test
    void anEdgeToASupernodeIsFoundFromTheOtherEnd() {
        agrees(s -> s.V(HUB).in("follows").hasId(17, 18));
        agrees(s -> s.V(HUB).bothE().where(__.otherV().hasId(17)));
    }

    @Test
    void theShortestPathIdiomFindsAShortestPath() {
        for (int target = 1; target < 6; target++) {
            int goal = target;
            agrees(s -> s.V(100)
                    .repeat(__.both("knows").simplePath())
                    .until(__.hasId(goal))
                    .limit(1)
                    .path()
                    .count(Scope.local));
        }
        assertThat(g.V(100)
                        .repeat(__.both("knows").simplePath())
                        .until(__.hasLabel("robot"))
                        .limit(1)
                        .toList())
                .isEmpty();
    }

    @Test
    void theProfileOfAFullScanNamesTheIndexThatWouldHelp() {
        graph.addVertex(T.label, "town", "code", "a");
        try {
            Metrics scan = g.V().has("town", "code", "a").profile().next().getMetrics(0);

            assertThat(scan.getAnnotation("access")).isEqualTo("full scan of town; an index on town(code) would help");
            assertThat(scan.getAnnotation("suggestedIndex")).isEqualTo("town(code)");
        } finally {
            graph.tx().rollback();
        }
    }

    @Test
    void nestedLoopsAreLazyUnderALimit() {
        assertThat(g.V(1).repeat(__.both().repeat(__.both()).times(6))
                        .times(2)
                        .path()
                        .limit(3)
                        .toList())
                .hasSize(3);
    }

    @Test
    void aFailureCanPrintItsTraversal() {
        assertThatThrownBy(() -> g.inject(1).fail("no").next())
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.format()).contains("fail(\"no\")"));
    }

    @Test
    void anEndlessLoopStopsWhenInterrupted() throws Exception {
        FutureTask<Object> loop =
                new FutureTask<>(() -> g.V(1).repeat(__.both().limit(3)).count().next());
        Thread thread = new Thread(loop);
        thread.start();
        Threads.awaitBusy(thread);
        thread.interrupt();
        assertThatThrownBy(loop::get).hasCauseInstanceOf(TraversalInterruptedException.class);
    }

    @Test
    void aQueryThatOutgrowsItsShareFails() {
        assertThatThrownBy(() -> g.V().both("follows").both("follows").fold().next())
                .isInstanceOf(QueryTooLargeException.class);
        assertThat(g.V(1).values("name").next()).isEqualTo("p1");
    }

    @Test
    void largeValuesCountTowardsAQuerysShare() {
        g.V(1).property("picture", new byte[1 << 20]).iterate();
        try {
            assertThatThrownBy(() ->
                            g.V().limit(5000).V(1).valueMap("picture").fold().next())
                    .isInstanceOf(QueryTooLargeException.class);
            assertThatThrownBy(() -> g.V().limit(5000)
                            .V(1)
                            .valueMap("picture")
                            .order()
                            .by(__.constant(1))
                            .next())
                    .isInstanceOf(QueryTooLargeException.class);
        } finally {
            g.tx().rollback();
        }
    }

    @Test
    void writingWhileIteratingDoesNotMeetItsOwnWrites() {
        assertThat(g.V().has("person", "n", P.within(1, 2))
                        .addV("person")
                        .property("n", 2)
                        .count()
                        .next())
                .isEqualTo(2);
        assertThat(g.V().hasLabel("robot").addV("robot").count().next()).isEqualTo(1);
        assertThat(g.V(1).as("a").out().addE("follows").from("a").count().next())
                .isEqualTo(3);
    }

    @Test
    void decorationsKeepTheirMeaning() {
        List<TraversalStrategy<?>> decorations = List.of(
                SubgraphStrategy.build()
                        .vertices(__.has("age", P.lt(40)))
                        .edges(__.hasLabel("knows"))
                        .create(),
                SubgraphStrategy.build()
                        .vertexProperties(__.not(__.hasKey("city")))
                        .create(),
                PartitionStrategy.build()
                        .partitionKey("city")
                        .readPartitions("c1", "c2")
                        .create());
        for (TraversalStrategy<?> decoration : decorations) {
            agrees(s -> s.withStrategies(decoration).V().count());
            agrees(s -> s.withStrategies(decoration)
                    .V()
                    .has("n", P.lt(200))
                    .out()
                    .out()
                    .values("city")
                    .dedup());
            agrees(s -> s.withStrategies(decoration)
                    .V()
                    .order()
                    .by("n", desc)
                    .limit(3)
                    .valueMap());
            agrees(s -> s.withStrategies(decoration).V(1, 2).outE().count());
        }
        assertThatThrownBy(() -> g.withStrategies(ReadOnlyStrategy.instance())
                        .mergeV(Map.of("name", "new"))
                        .iterate())
                .isInstanceOf(VerificationException.class);
    }

    @Test
    void aVertexOfAnotherGraphIsLeftToTinkerPop() {
        TinkerGraph other = TinkerGraph.open();
        Vertex foreign = other.addVertex();
        foreign.addEdge("knows", other.addVertex("name", "elsewhere"));
        assertThat(g.inject(foreign).out("knows").values("name").toList()).containsExactly("elsewhere");
    }

    private static void reads(String plan, long mostKeys, Function<GraphTraversalSource, Traversal<?, ?>> query) {
        agrees(query);
        Metrics metrics = metrics(query.apply(g));
        assertThat((String) metrics.getAnnotation("access")).contains(plan);
        assertThat((Long) metrics.getAnnotation("keysRead")).isBetween(1L, mostKeys);
    }

    private static Metrics metrics(Traversal<?, ?> traversal) {
        return ((GraphTraversal<?, ?>) traversal)
                .profile().next().getMetrics().stream()
                        .filter(step -> step.getAnnotation("access") != null)
                        .findFirst()
                        .orElseThrow();
    }

    private static void agrees(Function<GraphTraversalSource, Traversal<?, ?>> query) {
        assertThat(counted(query.apply(g))).isEqualTo(counted(query.apply(plain)));
    }

    private static Map<Object, Long> counted(Traversal<?, ?> traversal) {
        return traversal.toStream().collect(Collectors.groupingBy(result -> result, Collectors.counting()));
    }
}
