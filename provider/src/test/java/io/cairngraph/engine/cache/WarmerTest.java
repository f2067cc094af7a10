package io.cairngraph.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmerTest {
    private static final int PEOPLE = 12_000;

    private final SplittableRandom random = new SplittableRandom(7);
    private final TinkerGraph model = TinkerGraph.open();

    @TempDir(factory = Scratch.class)
    Path folder;

    private CairnGraph graph;

    @BeforeEach
    void load() {
        open("64m");
        graph.schema().createIndex(Index.onVertices("person", "score"));
        model.createIndex("score", Vertex.class);
        for (int person = 0; person < PEOPLE; person++) {
            int id = person;
            write(each -> each.addVertex(T.label, "person", T.id, id, "score", id));
        }
        for (int edge = 0; edge < 2 * PEOPLE; edge++) {
            addEdge();
        }
        graph.tx().commit();
        graph.close();
    }

    @AfterEach
    void graphIsSound() {
        try (CairnGraph last = graph) {
            TestGraphs.assertSound(last);
        }
    }

    @Test
    void aFewQueriesReadOnlyWhatTheyNeed() {
        open("64m");
        ask(10);
        Warmer.awaitIdle();

        assertThat(readsFor(10)).isGreaterThan(30);
    }

    @Test
    void aGraphInUseIsSoonReadFromTheCacheAlone() {
        open("64m");
        ask(400);
        Warmer.awaitIdle();

        assertThat(readsFor(200)).isZero();
    }

    @Test
    void whatWouldNotFitIsNotReadAhead() {
        open("8m");
        try (Memory.Reservation unused = mostOfTheCache()) {
            ask(400);
            Warmer.awaitIdle();

            assertThat(readsFor(200)).isGreaterThan(100);
        }
    }

    @Test
    void aScanOfMoreThanFitsLeavesWhatIsInUse() {
        open("8m");
        Function<GraphTraversalSource, Object> inUse = g -> g.V(1, 2000, 4000, 9000)
                .outE("knows")
                .has("weight")
                .inV()
                .values("score")
                .order()
                .toList();
        try (Memory.Reservation unused = mostOfTheCache()) {
            // Twice, since an id that is remembered is checked against its vertex, which the first lookup does not
            // read.
            Object atFirst = inUse.apply(graph.traversal());
            assertThat(inUse.apply(graph.traversal())).isEqualTo(atFirst);

            assertThat(scan(graph)).isEqualTo(scan(model));

            long before = reads();
            assertThat(inUse.apply(graph.traversal())).isEqualTo(atFirst);
            assertThat(reads()).isEqualTo(before);
        }
    }

    @Test
    void aScanOfMoreThanFitsFindsListsTooLongForABlock() {
        open("8m");
        for (int edge = 0; edge < 3000; edge++) {
            int to = edge;
            write(each -> each.vertices(5000)
                    .next()
                    .addEdge("knows", each.vertices(to).next(), "weight", 2));
        }
        graph.tx().commit();
        try (Memory.Reservation unused = mostOfTheCache()) {
            assertThat(scan(graph)).isEqualTo(scan(model));
        }
    }

    @Test
    void everySnapshotStaysExactWhileTheCacheFills() {
        open("64m");
        List<List<?>> atFirst = new ArrayList<>();
        for (int score = 0; score < PEOPLE; score += 40) {
            atFirst.add(answer(model.traversal(), score));
        }
        try (CairnGraph old = graph.tx().createThreadedTx()) {
            for (int round = 0; round < 400; round++) {
                int person = random.nextInt(PEOPLE);
                int score = random.nextInt(PEOPLE);
                write(each -> each.vertices(person).next().property("score", score));
                addEdge();
                graph.tx().commit();
                ask(2);
            }
            Warmer.awaitIdle();
            ask(500);

            for (int i = 0; i < atFirst.size(); i++) {
                assertThat(answer(old.traversal(), 40 * i)).isEqualTo(atFirst.get(i));
            }
        }
    }

    private void open(String memory) {
        graph = TestGraphs.open(folder, Settings.MEMORY, memory, Settings.PARTITIONS, 3);
    }

    private Memory.Reservation mostOfTheCache() {
        Memory memory = Internals.of(graph).engine().memory();
        return memory.reserve(memory.reservable());
    }

    private static Object scan(Graph graph) {
        return graph.traversal()
                .V()
                .has("score", P.neq(-1))
                .outE("knows")
                .groupCount()
                .by("weight")
                .next();
    }

    private void write(Consumer<Graph> write) {
        write.accept(graph);
        write.accept(model);
    }

    private void addEdge() {
        int from = random.nextInt(PEOPLE);
        int to = random.nextInt(PEOPLE);
        int weight = random.nextInt(10);
        write(each ->
                each.vertices(from).next().addEdge("knows", each.vertices(to).next(), "weight", weight));
    }

    private void ask(int queries) {
        for (int query = 0; query < queries; query++) {
            int score = random.nextInt(PEOPLE);
            assertThat(answer(graph.traversal(), score)).isEqualTo(answer(model.traversal(), score));
        }
        graph.tx().rollback();
    }

    private static List<?> answer(GraphTraversalSource g, int score) {
        return g.V().has("person", "score", score)
                .outE("knows")
                .has("weight", P.gt(1))
                .inV()
                .in("knows")
                .values("score")
                .order()
                .toList();
    }

    private long readsFor(int queries) {
        long before = reads();
        ask(queries);
        return reads() - before;
    }

    private long reads() {
        Map<String, Long> statistics =
                Internals.of(graph).engine().store().upkeep().statistics();
        return statistics.get("gets") + statistics.get("scans");
    }
}
