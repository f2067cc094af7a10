package io.cairngraph.ignite;

import static io.cairngraph.ignite.WithTwoServers.eventually;
import static io.cairngraph.ignite.WithTwoServers.run;
import static io.cairngraph.ignite.WithTwoServers.statistic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.engine.search.SearchMarks;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Each server keeps its own search index files, and finds what a scan of its snapshot finds. */
@DisabledIfSystemProperty(named = "cairn.test.nodes", matches = ".+", disabledReason = "The commands are run there")
class ClusterSearchTest {
    private static final List<String> WORDS = List.of("amber", "birch", "cedar", "dune");
    private static final int ALL = 100_000;

    @TempDir(factory = Scratch.class)
    Path folder;

    private final Random random = new Random(Long.getLong("cairn.seed", 1));
    private final List<CairnGraph> servers = new ArrayList<>();

    @AfterEach
    void serversAreSound() {
        try {
            servers.forEach(TestGraphs::assertSound);
        } finally {
            servers.forEach(CairnGraph::close);
        }
    }

    @Test
    void everyTransactionOfEveryServerFindsWhatItsScanFinds() {
        CairnGraph one = start("one");
        CairnGraph two = start("two");
        change(one, 40);
        createIndexes(one);
        assertAgrees(two);
        start("late");
        servers.add(TestGraphs.open(folder, Settings.DIRECTORY, ""));

        List<CairnGraph> older = new ArrayList<>();
        for (int round = 0; round < 24; round++) {
            CairnGraph writer = servers.get(random.nextInt(servers.size()));
            if (round % 10 == 4) {
                Loads.load(writer, folder, 1000 * round, 1000 * round + 20, id -> word());
            } else if (round == 17) {
                writer.jobs().startClearing().await();
            } else {
                change(writer, random.nextInt(1, 12));
            }
            CairnGraph reader = servers.get(random.nextInt(servers.size()));
            assertAgrees(reader);
            older.add(reader.tx().createThreadedTx());
            if (older.size() > 3) {
                try (CairnGraph transaction = older.remove(random.nextInt(older.size()))) {
                    edit(transaction.traversal(), 2);
                    assertAgreesWithin(transaction);
                }
            }
        }
        older.forEach(CairnGraph::close);
    }

    @Test
    void aBadValueIsRefusedOnEveryServer() {
        CairnGraph two = start("two");
        createIndexes(start("one"));
        assertThatThrownBy(() ->
                        run(two, g -> g.addV("doc").property("place", "nowhere").iterate()))
                .isInstanceOf(ConstraintException.class);
    }

    @Test
    void aServerThatRestartsKeepsItsFilesAndCatchesUp() {
        CairnGraph one = start("one");
        Loads.load(one, folder, 1000, 1300, id -> word());
        createIndexes(one);
        CairnGraph two = start("two");
        assertAgrees(two);
        stop(two);
        List<Path> segments = files("two").stream()
                .filter(file -> file.toString().endsWith(".si"))
                .toList();

        change(one, 10);
        Loads.load(one, folder, 2000, 2010, id -> word());
        two = start("two");
        assertAgrees(two);
        stop(two);
        assertThat(segments).isNotEmpty().allMatch(Files::exists);
    }

    @Test
    void aServerThatStallsPastTheLogCatchesUp() {
        CairnGraph one = start("one");
        CairnGraph two = start("two");
        Link link = TestCluster.lastLink();
        createIndexes(one);
        change(one, 20);
        assertAgrees(two);

        link.cutOff = true;
        for (int i = 0; i < 2 * TestCluster.TUNING.logSegment(); i++) {
            change(one, 1);
        }
        WithTwoServers.trimLog(one);
        link.cutOff = false;
        assertAgrees(two);
    }

    @Test
    void manyMarksAreDeletedOnceNobodyBuildsAndAServerThatWasAwayBuildsAgain() {
        CairnGraph one = start("one");
        CairnGraph two = start("two");
        createIndexes(one, textIndex());
        change(one, 20);
        CairnGraph away = start("away");
        assertFindsWords(away);
        stop(away);

        Engine engine = Internals.of(two).engine();
        AtomicReference<Store.Lease> builder = new AtomicReference<>();
        eventually(() ->
                builder.updateAndGet(none -> engine.store().tryLease(SearchMarks.lease(definition(engine)))) != null);
        try (Store.Lease ofALongBuild = builder.get()) {
            Loads.load(one, folder, 1000, 22_000, id -> id % 100 == 0 ? word() : "filler");
            // A sweep has the same grace as the marks.
            for (int sweeps = 0; sweeps < 2; sweeps++) {
                long swept = statistic(two, "pagesSwept");
                eventually(() -> {
                    run(two, g -> g.addV("garbage").property("text", "").iterate());
                    return engine.store().upkeep().compact(() -> false) && statistic(two, "pagesSwept") > swept;
                });
            }
            assertThat(marks(two)).isGreaterThan(21_000);
        }
        eventually(() -> marks(two) == 0);
        change(two, 5);
        start("away");
        servers.forEach(ClusterSearchTest::assertFindsWords);
    }

    @Test
    void aDroppedIndexLeavesNoFilesOnAnyServer() {
        CairnGraph one = start("one");
        CairnGraph two = start("two");
        change(one, 10);
        createIndexes(one, textIndex());
        assertFindsWords(two);
        CairnGraph away = start("away");
        assertFindsWords(away);
        stop(away);

        one.schema().dropIndex("text");
        assertThatThrownBy(() -> search(two, "text", Map.of("index", "text", "query", "amber")))
                .hasMessageContaining("text");
        two.tx().rollback();
        start("away");
        eventually(() ->
                Stream.of("one", "two", "away").allMatch(name -> files(name).isEmpty()));
    }

    @Test
    void aSecondProcessInOneDirectoryBuildsOnDemandAndLeavesNothing() throws IOException {
        CairnGraph one = start("one");
        change(one, 10);
        createIndexes(one, textIndex());
        CairnGraph second = start("one");
        Engine engine = Internals.of(second).engine();
        assertThat(engine.searchIndexes().follower(definition(engine)).hasStarted())
                .isFalse();
        assertFindsWords(second);
        stop(second);
        try (Stream<Path> left = Files.list(folder.resolve("one"))) {
            assertThat(left).containsExactly(folder.resolve("one/search"));
        }
    }

    @Test
    void filesThatAreAheadOfARestoredSpaceAreNotUsed() {
        Backups backups;
        try (CairnGraph embedded = CairnGraph.open(folder.resolve("embedded"))) {
            createIndexes(embedded);
            change(embedded, 30);
            embedded.maintenance().backUp(folder.resolve("backups"));
            backups = embedded.maintenance().backups(folder.resolve("backups"));
        }
        String name = TestCluster.newSpaceName();
        Configuration settings =
                TestGraphs.configuration(folder, Settings.DIRECTORY, folder + "/one", Settings.SPACE, name);
        try (SpaceHome home = SpaceHome.of(Settings.of(settings))) {
            for (int round = 0; round < 2; round++) {
                backups.restore(OptionalInt.empty(), () -> home, name, true);
                try (CairnGraph restored = CairnGraph.open(settings)) {
                    assertAgrees(restored);
                    change(restored, 30);
                    assertAgrees(restored);
                    TestGraphs.assertSound(restored);
                }
            }
            assertThat(files("one/search/" + name)).isNotEmpty();
            home.drop(name);
        }
        assertThat(files("one/search/" + name)).isEmpty();
    }

    private CairnGraph start(String directory) {
        CairnGraph server = TestGraphs.open(folder, Settings.DIRECTORY, folder + "/" + directory);
        servers.add(server);
        return server;
    }

    private void stop(CairnGraph server) {
        servers.remove(server);
        server.close();
    }

    private List<Path> files(String directory) {
        try (Stream<Path> all = Files.walk(folder.resolve(directory))) {
            return all.filter(file ->
                            Files.isRegularFile(file) && !file.toString().endsWith(".lock"))
                    .toList();
        } catch (UncheckedIOException deletedMeanwhile) {
            return files(directory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Index textIndex() {
        return Index.onVertices("doc", "text").asText().named("text");
    }

    private static void createIndexes(CairnGraph graph) {
        createIndexes(
                graph,
                textIndex(),
                Index.onVertices("doc", "place").asGeo().named("place"),
                Index.onVertices("doc", "vector").asVector(2, "euclidean").named("vector"));
    }

    private static void createIndexes(CairnGraph graph, Index... indexes) {
        Stream.of(indexes).forEach(graph.schema()::createIndex);
    }

    private static IndexDefinition definition(Engine engine) {
        engine.catchUp();
        return engine.catalog().indexes().named("text").orElseThrow();
    }

    private static int marks(CairnGraph graph) {
        Engine engine = Internals.of(graph).engine();
        List<byte[]> marks = new ArrayList<>();
        try (Transaction transaction = engine.beginUnfiltered()) {
            SearchMarks.scan(transaction, definition(engine), SearchMarks.stateKey(definition(engine)), marks::add);
        }
        return marks.size();
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    private void change(CairnGraph graph, int count) {
        run(graph, g -> edit(g, count));
    }

    /** Adds, replaces and drops vertices whose place and vector follow from their number x. */
    private int edit(GraphTraversalSource g, int count) {
        for (int i = 0; i < count; i++) {
            int id = random.nextInt(60);
            int x = random.nextInt(80);
            if (random.nextInt(5) == 0) {
                g.V(id).drop().iterate();
            } else {
                Vertex vertex = g.V(id)
                        .tryNext()
                        .orElseGet(() -> g.addV("doc").property(T.id, id).next());
                vertex.property("text", word());
                vertex.property("x", x);
                vertex.property("place", "POINT(" + x + " 0)");
                vertex.property("vector", List.of(x, 0));
            }
        }
        return count;
    }

    private static void assertAgrees(CairnGraph server) {
        try (CairnGraph transaction = server.tx().createThreadedTx()) {
            assertAgreesWithin(transaction);
        }
    }

    private static void assertAgreesWithin(CairnGraph transaction) {
        assertFindsWordsWithin(transaction);
        List<Vertex> placed = transaction.traversal().V().has("x").toList();
        assertThat(search(transaction, "geo", Map.of("index", "place", "box", List.of(-0.5, -1, 39.5, 1))))
                .containsExactlyInAnyOrderElementsOf(placed.stream()
                        .filter(vertex -> vertex.<Integer>value("x") < 40)
                        .toList());
        assertThat(search(transaction, "vector", Map.of("index", "vector", "vector", List.of(0, 0), "limit", 5)))
                .map(vertex -> vertex.<Integer>value("x"))
                .isEqualTo(placed.stream()
                        .map(vertex -> vertex.<Integer>value("x"))
                        .sorted()
                        .limit(5)
                        .toList());
    }

    private static void assertFindsWords(CairnGraph server) {
        try (CairnGraph transaction = server.tx().createThreadedTx()) {
            assertFindsWordsWithin(transaction);
        }
    }

    private static void assertFindsWordsWithin(CairnGraph transaction) {
        GraphTraversalSource g = transaction.traversal();
        List<Vertex> all = g.V().toList();
        for (String word : WORDS) {
            List<Vertex> scanned = all.stream()
                    .filter(vertex -> word.equals(vertex.value("text")))
                    .toList();
            assertThat(search(transaction, "text", Map.of("index", "text", "query", word, "limit", ALL)))
                    .containsExactlyInAnyOrderElementsOf(scanned);
            assertThat(g.V().has("doc", "text", TextP.containing(word)).toList())
                    .containsExactlyInAnyOrderElementsOf(scanned);
        }
    }

    private static List<Vertex> search(CairnGraph graph, String kind, Map<String, Object> parameters) {
        return graph.traversal()
                .call("cairn.search." + kind, parameters)
                .<Vertex>select("element")
                .toList();
    }
}
