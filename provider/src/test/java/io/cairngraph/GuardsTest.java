package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The races that plain snapshot isolation would let corrupt a graph. Each pair is tried in both orders of commit. */
@SuppressWarnings("UnnecessaryLambda") // The writes are data, paired in tables.
class GuardsTest extends WithGraph {
    private static final int THREADS = 6;

    private interface Write extends Consumer<GraphTraversalSource> {}

    private static final Write ADD_EDGE =
            source -> source.V("a").addE("knows").to(__.V("b")).iterate();
    private static final Write DROP_SOURCE = source -> source.V("a").drop().iterate();
    private static final Write DROP_TARGET = source -> source.V("b").drop().iterate();
    private static final Write CHANGE_EDGE =
            source -> source.E("ab").property("since", 1).iterate();
    private static final Write DROP_EDGE = source -> source.E("ab").drop().iterate();
    private static final Write CHANGE_VERTEX =
            source -> source.V("a").property("age", 1).iterate();
    private static final Write APPEND =
            source -> source.V("a").property(Cardinality.list, "tags", 1).iterate();
    private static final Write META =
            source -> source.V("a").properties("name").property("by", "me").iterate();

    private record Pair(String name, Write one, Write other) {
        Pair(String name, Write both) {
            this(name, both, both);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    @BeforeEach
    void twoPeople() {
        graph.schema().createIndex(Index.onVertices("person", "email").asUnique());
        graph.schema().createIndex(Index.onEdges("paid", "receipt").asUnique());
        graph.addVertex(T.id, "a", T.label, "person", "name", "Ada")
                .addEdge("likes", graph.addVertex(T.id, "b", T.label, "person"), T.id, "ab");
        graph.tx().commit();
    }

    static Stream<Pair> conflicting() {
        return inBothOrders(
                new Pair("add an edge, drop its source", ADD_EDGE, DROP_SOURCE),
                new Pair("add an edge, drop its target", ADD_EDGE, DROP_TARGET),
                new Pair("change an edge, drop its end", CHANGE_EDGE, DROP_TARGET),
                new Pair("change an edge, drop it", CHANGE_EDGE, DROP_EDGE),
                new Pair("drop an edge, drop its end", DROP_EDGE, DROP_SOURCE),
                new Pair("drop both ends", DROP_SOURCE, DROP_TARGET),
                new Pair("change a vertex, drop it", CHANGE_VERTEX, DROP_SOURCE),
                new Pair("change a row, append to a list", CHANGE_VERTEX, APPEND),
                new Pair("set a meta-property, append to a list", META, APPEND),
                new Pair(
                        "one vertex id as two classes",
                        source -> source.addV().property(T.id, 7).iterate(),
                        source -> source.addV("other").property(T.id, 7L).iterate()),
                new Pair(
                        "one edge id",
                        source -> source.V("a")
                                .addE("knows")
                                .to(__.V("b"))
                                .property(T.id, "e")
                                .iterate()),
                new Pair(
                        "one unique value as two classes",
                        source -> source.V("b").property("email", 1).iterate(),
                        source -> source.addV("person").property("email", 1.0).iterate()),
                new Pair(
                        "merge one vertex",
                        source -> source.mergeV(Map.of(T.label, "city", "name", "Oslo"))
                                .iterate()),
                new Pair(
                        "merge one vertex with numbers of two classes",
                        source -> source.mergeV(Map.of("code", 1, "kind", "x")).iterate(),
                        source -> source.mergeV(Map.of("kind", "x", "code", 1L)).iterate()),
                new Pair(
                        "merge one edge",
                        source -> source.mergeE(Map.of(T.label, "knows", Direction.OUT, "a", Direction.IN, "b"))
                                .iterate()),
                new Pair(
                        "merge one edge, by ids and by vertices",
                        source -> source.mergeE(Map.of(T.label, "knows", Direction.OUT, "a", Direction.IN, "b"))
                                .iterate(),
                        source -> source.V("a")
                                .as("from")
                                .V("b")
                                .as("to")
                                .mergeE(Map.of(T.label, "knows", Direction.OUT, Merge.outV, Direction.IN, Merge.inV))
                                .option(Merge.outV, __.select("from"))
                                .option(Merge.inV, __.select("to"))
                                .iterate()),
                new Pair(
                        "one unique edge value",
                        source -> source.V("a")
                                .addE("paid")
                                .to(__.V("b"))
                                .property("receipt", 1)
                                .iterate()));
    }

    static Stream<Pair> independent() {
        return inBothOrders(
                new Pair("add two edges", ADD_EDGE),
                new Pair(
                        "merge two vertices",
                        source -> source.mergeV(Map.of("name", "Oslo")).iterate(),
                        source -> source.mergeV(Map.of("name", "Rome")).iterate()),
                new Pair("add an edge, change its end", ADD_EDGE, CHANGE_VERTEX),
                new Pair("add an edge, drop another", ADD_EDGE, DROP_EDGE),
                new Pair("change an edge, change its end", CHANGE_EDGE, APPEND),
                new Pair(
                        "add a new label and key twice",
                        source -> source.addV("new").property("key", 1).iterate()));
    }

    private static Stream<Pair> inBothOrders(Pair... pairs) {
        return Stream.of(pairs)
                .flatMap(pair -> Stream.of(
                        pair, new Pair(pair.name() + ", reversed", /* one= */ pair.other(), /* other= */ pair.one())));
    }

    @ParameterizedTest
    @MethodSource("conflicting")
    void theSecondCommitConflictsAndChangesNothing(Pair pair) {
        GraphTraversalSource second = afterFirstCommit(pair);
        List<String> before = TestGraphs.contents(graph);

        assertThatThrownBy(second.tx()::commit).isInstanceOf(ConflictException.class);

        assertThat(TestGraphs.contents(graph)).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource("independent")
    void bothCommit(Pair pair) {
        GraphTraversalSource second = afterFirstCommit(pair);
        List<String> before = TestGraphs.contents(graph);

        second.tx().commit();

        assertThat(TestGraphs.contents(graph)).isNotEqualTo(before);
    }

    private GraphTraversalSource afterFirstCommit(Pair pair) {
        GraphTraversalSource first = begin();
        GraphTraversalSource second = begin();
        pair.one().accept(first);
        pair.other().accept(second);
        first.tx().commit();
        return second;
    }

    @Test
    void ofManyThreadsOneGetsEachUniqueValueAndEachId() {
        AtomicInteger winners = new AtomicInteger();
        Threads.race(THREADS, thread -> {
            for (int i = 0; i < 100; i++) {
                Object[] claim = i % 2 == 0 ? new Object[] {T.id, i} : new Object[] {T.label, "person", "email", i};
                try {
                    Threads.retrying(
                            instance(thread), source -> instance(thread).addVertex(claim));
                    winners.incrementAndGet();
                } catch (ConstraintException | IllegalArgumentException taken) {
                    assertThat(taken).hasMessageContaining("already");
                    instance(thread).tx().rollback();
                }
            }
        });
        assertThat(winners).hasValue(100);
        assertThat(g.V().toList()).hasSize(102);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void racingMergesMakeEachVertexAndEdgeOnce(boolean optimize) {
        graph.close();
        graph = TestGraphs.open(folder, Settings.OPTIMIZE, optimize);
        Threads.race(THREADS, thread -> {
            for (int i = 0; i < 40; i++) {
                int code = i;
                Object city = Threads.retrying(
                        instance(thread),
                        source -> source.mergeV(Map.of(T.label, "city", "code", code))
                                .id()
                                .next());
                Threads.retrying(
                        instance(thread),
                        source -> source.mergeE(Map.of(T.label, "visited", Direction.OUT, "a", Direction.IN, city))
                                .next());
            }
        });
        assertThat(graph.traversal().V().hasLabel("city").toList()).hasSize(40);
        assertThat(graph.traversal().V("a").out("visited").values("code").toList())
                .hasSize(40)
                .doesNotHaveDuplicates();
    }

    @Test
    void noEdgeOutlivesAVertexThatIsDroppedWhileEdgesAreAdded() {
        Threads.race(THREADS, thread -> {
            for (int i = 0; i < 150; i++) {
                Threads.retrying(instance(thread), source -> {
                    if (thread > 0) {
                        return source.V("a")
                                .as("a")
                                .V("b")
                                .addE("knows")
                                .from("a")
                                .iterate();
                    }
                    source.V("b").drop().iterate();
                    return source.addV("person").property(T.id, "b").iterate();
                });
            }
        });
        assertThat(g.V("a").out().toList())
                .hasSameSizeAs(g.V("b").in().toList())
                .hasSameSizeAs(g.E().toList());
    }

    @Test
    void aTransactionOlderThanAUniqueIndexIsHeldToIt() {
        GraphTraversalSource older = begin();
        older.addV("person").property("name", "Ada").iterate();
        graph.schema().createIndex(Index.onVertices("person", "name").asUnique());

        assertThatThrownBy(older.tx()::commit).isInstanceOf(ConstraintException.class);
    }
}
