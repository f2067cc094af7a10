package io.cairngraph.search;

import static org.apache.tinkerpop.gremlin.process.traversal.TextP.containing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConstraintException;
import io.cairngraph.Settings;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.search.SearchMarks;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Folders;
import io.cairngraph.structure.Internals;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecoveryTest extends WithGraph {
    private final Model model = new Model(3);

    @BeforeEach
    void fill() {
        Model.createIndexes(graph);
        write();
    }

    private void write() {
        model.write(graph, 100);
        graph.tx().commit();
    }

    private Path indexes() {
        return data().resolve("spaces/default/search");
    }

    private static List<Path> files(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private Process start(Class<?> main, boolean withModule) throws IOException {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> withModule
                        || !(entry.contains("lucene") || Path.of(entry).endsWith("search/target/classes")))
                .collect(Collectors.joining(File.pathSeparator));
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-cp",
                        classPath,
                        main.getName(),
                        data().toString())
                .redirectErrorStream(true)
                .start();
    }

    /** Commits until it is killed, and now and then closes the graph, which saves the indexes. */
    static final class Writer {
        public static void main(String[] arguments) {
            CairnGraph graph = CairnGraph.open(Path.of(arguments[0]));
            Model model =
                    new Model(Path.of(arguments[0], "spaces/default").toFile().list().length);
            for (int commit = 1; commit < 100_000; commit++) {
                model.write(graph, 10);
                graph.tx().commit();
                System.out.println(commit);
                if (commit % 20 == 0) {
                    graph.close();
                    graph = CairnGraph.open(Path.of(arguments[0]));
                }
            }
        }
    }

    @Test
    void catchesUpAfterKills() throws Exception {
        // In the middle of writing, and twice while the graph closes, which is when the indexes are saved.
        for (int[] kill : new int[][] {{9, 0}, {20, 60}, {20, 300}}) {
            graph.close();
            Process child = start(Writer.class, true);
            try (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8)) {
                assertThat(lines.lines().anyMatch(String.valueOf(kill[0])::equals))
                        .isTrue();
                Thread.sleep(kill[1]);
            } finally {
                child.destroyForcibly().waitFor();
            }
            openGraph();
            model.check(graph);
            assertThat(graph.verify().violations()).isEmpty();
        }
    }

    static final class WithoutModule {
        public static void main(String[] arguments) {
            try (CairnGraph graph = CairnGraph.open(Path.of(arguments[0]))) {
                GraphTraversalSource g = graph.traversal();
                g.V().limit(20).drop().iterate();
                g.addV("doc").property(T.id, "new").property("text", "zebra").iterate();
                g.tx().commit();
                System.out.println(
                        g.V().has("doc", "text", containing("ebr")).id().toList());
                System.out.println(graph.verify().violations());
                try {
                    g.addV("doc").property("place", "POINT(1 2)").iterate();
                } catch (ConstraintException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    @Test
    void followsWhatWasWrittenWithoutTheModule() throws Exception {
        graph.close();
        Process child = start(WithoutModule.class, false);
        try (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8)) {
            assertThat(lines.lines().toList())
                    .containsExactly(
                            "[new]",
                            "[]",
                            "The geo index doc-place cannot take this value of place: checking it needs the module"
                                    + " io.cairngraph:cairn-search, which is not on the class path.");
        } finally {
            child.waitFor();
            openGraph();
        }
        assertThat(ids(Search.text("doc-text", "zebra").in(graph))).containsExactly("new");
        model.check(graph);
    }

    @Test
    void keepsSavedFilesAndDeletesTheirMarks() throws IOException {
        graph.close();
        List<Path> saved = files(indexes());
        openGraph();
        model.check(graph);
        for (IndexDefinition index :
                Internals.of(graph).engine().catalog().indexes().all()) {
            List<byte[]> marks = new ArrayList<>();
            SearchMarks.scan(Internals.of(graph).current(), index, SearchMarks.stateKey(index), marks::add);
            assertThat(marks).isEmpty();
        }
        reopen();
        assertThat(files(indexes())).isEqualTo(saved);
    }

    @Test
    void isRebuiltIfItsFilesAreLostOrDamaged() throws IOException {
        graph.close();
        Folders.delete(indexes().resolve("1"));
        Files.delete(files(indexes().resolve("2")).get(0));
        for (String index : List.of("3", "4")) {
            damage(indexes().resolve(index));
        }
        Files.write(files(indexes().resolve("5")).get(0), new byte[3]);
        openGraph();
        model.check(graph);
    }

    private static void damage(Path index) throws IOException {
        Path largest = files(index).stream()
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow();
        try (RandomAccessFile file = new RandomAccessFile(largest.toFile(), "rw")) {
            file.seek(file.length() / 2);
            int before = file.read();
            file.seek(file.length() / 2);
            file.write(~before);
        }
    }

    @Test
    void isRebuiltIfItsFilesVanishWhileItIsOpen() throws IOException {
        graph.verify();
        // In one step, since an index may still be saving.
        Files.move(indexes(), folder.resolve("vanished"));
        model.write(graph, 1000);
        graph.tx().commit();
        model.check(graph);
    }

    @Test
    void doesNotTrustFilesThatAreOlderOrNewerThanTheStore() throws IOException {
        Path backups = folder.resolve("backups");
        graph.close();
        copy(indexes(), folder.resolve("old"));
        openGraph();
        graph.maintenance().backUp(backups);
        write();
        graph.close();
        copy(indexes(), folder.resolve("new"));
        copy(folder.resolve("old"), indexes());
        openGraph();
        model.check(graph);
        assertThat(graph.verify().violations()).isEmpty();

        graph.close();
        new Backups(backups, "default").restore(OptionalInt.empty(), data(), "default", true);
        for (Path file : files(data())) {
            if (file.getFileName().toString().startsWith("search.")) {
                Files.delete(file);
            }
        }
        copy(folder.resolve("new"), indexes());
        openGraph();
        model.check(graph);
    }

    private static void copy(Path from, Path to) throws IOException {
        Folders.delete(to);
        for (Path file : files(from)) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
    }

    @Test
    void aBackupCarriesTheFilesAndWhatCameAfterThem() throws IOException {
        reopen();
        graph.verify();
        List<Path> saved = files(indexes());
        write();
        graph.maintenance().backUp(folder.resolve("backups"));
        long vertices = g.V().count().next();
        write();
        graph.close();
        new Backups(folder.resolve("backups"), "default").restore(OptionalInt.empty(), data(), "default", true);
        openGraph();
        assertThat(g.V().count().next()).isEqualTo(vertices);
        model.check(graph);
        // A rebuild would have saved, and so replaced each index's list of segments.
        assertThat(files(indexes())).containsAll(saved);
    }

    @Test
    void aRestoreToAPointInTimeHasItsIndexes() {
        graph.close();
        use(open(data(), Settings.ARCHIVE, folder.resolve("archive").toString()));
        write();
        long vertices = g.V().count().next();
        Instant beforeTheMistake = Instant.now();
        g.V().drop().iterate();
        g.tx().commit();
        graph.close();
        new Archive(folder.resolve("archive"), "default")
                .restore(RestorePoint.at(beforeTheMistake), data(), "default", true);
        openGraph();
        assertThat(g.V().count().next()).isEqualTo(vertices);
        model.check(graph);
    }

    @Test
    void verifyFindsDamageAndRepairMendsIt() throws IOException {
        graph.verify();
        damage(indexes().resolve("1"));
        assertThat(graph.verify().violations())
                .singleElement()
                .asString()
                .startsWith("search index: the index doc-text cannot be read");
        assertThat(graph.maintenance().repair(false).after().violations()).isEmpty();
        model.check(graph);
    }

    @Test
    void verifyFindsAChangeThatTheIndexMissed() throws Exception {
        Vertex vertex = g.V().has("text").next();
        VertexRecord before =
                Internals.of(graph).current().vertex(Internals.of(graph).ordinalOf(vertex));
        vertex.property("text", "unnoticed");
        VertexRecord after = Internals.of(graph).current().vertex(before.ordinal());
        graph.tx().rollback();
        graph.verify();
        Commit withoutMarks = new Commit();
        withoutMarks
                .writes()
                .put(
                        Internals.of(graph)
                                .engine()
                                .catalog()
                                .keys()
                                .tag(after.ordinal(), after.label().id()),
                        after.row());
        Internals.of(graph).engine().commit(withoutMarks);

        assertThat(graph.verify().violations())
                .singleElement()
                .hasToString("search index: the index doc-text holds other values than the data");
        graph.maintenance().repair(false);
        assertThat(ids(Search.text("doc-text", "unnoticed").in(graph))).containsExactly(vertex.id());
    }

    @Test
    void aDroppedIndexOrLabelLeavesNoFiles() throws IOException {
        graph.schema().dropIndex("doc-text");
        graph.schema().edgeLabel("link").startDropping().await();
        assertThatThrownBy(() -> Search.text("doc-text", "cat").in(graph)).hasMessageContaining("no index doc-text");
        graph.close();
        assertThat(indexes().toFile().list()).containsExactlyInAnyOrder("2", "3");
        openGraph();
    }
}
