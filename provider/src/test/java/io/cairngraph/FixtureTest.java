package io.cairngraph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every release must read what the earlier ones wrote. {@link FixtureMaker} says what the stored graph has. */
@Timeout(120)
class FixtureTest {
    private static final Path STORED = Path.of("src/test/resources/io/cairngraph");
    private static final byte[] FORMAT_KEY = {-1, -1, -1, -1};

    @TempDir(factory = Scratch.class)
    Path root;

    @Test
    void aGraphOfFormat1OpensWholeAndTakesWrites() throws IOException {
        check(STORED.resolve("format-1.zip"));
    }

    @Test
    void aBackupOfFormat1RestoresWhole() throws IOException {
        TestFiles.unzip(STORED.resolve("format-1.zip"), root);
        TestFiles.unzip(STORED.resolve("format-1-backup.zip"), root);
        new Backups(root.resolve(FixtureMaker.BACKUPS), "default")
                .restore(OptionalInt.empty(), root.resolve("restored"), "default", false);
        assertHolds(root.resolve("restored"), FixtureMaker.EXPECTED);
    }

    /** A copy of the files is what a kill leaves. */
    @Test
    void aKillOnTheWayToFormat2LosesNothing() throws IOException {
        TestFiles.unzip(STORED.resolve("format-1.zip"), root);
        Path folder = root.resolve(FixtureMaker.FOLDER);
        List<Path> images = new ArrayList<>();
        try (CairnGraph graph = TestGraphs.openThrough(folder, real -> new ForwardingStore(real) {
            @Override
            public long commit(Commit commit) throws GuardViolation {
                commit.writes().sort();
                if (!images.isEmpty()
                        || !commit.writes().startsWith(commit.writes().find(FORMAT_KEY), FORMAT_KEY)) {
                    return super.commit(commit);
                }
                // Which leaves no flush or compaction to change the files while they are copied.
                upkeep().compact(() -> false);
                takeImage();
                long number = super.commit(commit);
                takeImage();
                return number;
            }

            private void takeImage() {
                try {
                    images.add(TestFiles.copy(folder, root.resolve("image" + images.size())));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        })) {
            Internals.of(graph).engine().sweeper().stop();
            FixtureMaker.churn(graph);
        }

        assertThat(images.stream().map(FixtureTest::formatOf)).containsExactly("cairn 1", "cairn 2");
        for (Path image : images) {
            assertHolds(image, FixtureMaker.EXPECTED);
            try (CairnGraph graph = TestGraphs.open(image)) {
                FixtureMaker.churn(graph);
                TestGraphs.assertSound(graph);
            }
        }
        assertHolds(folder, FixtureMaker.EXPECTED);
    }

    @Test
    void aGraphOfFormat2OpensWholeAndSoDoItsBackupAndArchive() throws IOException {
        checkWithCopies(STORED.resolve("format-2.zip"));
    }

    @Test
    void soDoThoseThatThisReleaseWouldStore() throws IOException {
        Path zip = root.resolve("new.zip");
        FixtureMaker.make(zip);
        checkWithCopies(zip);
    }

    private void checkWithCopies(Path zip) throws IOException {
        check(zip);
        assertThat(formatOf(root.resolve(FixtureMaker.FOLDER))).isEqualTo("cairn 2");
        new Backups(root.resolve(FixtureMaker.BACKUPS), "default")
                .restore(OptionalInt.empty(), root.resolve("restored"), "default", false);
        new Archive(root.resolve(FixtureMaker.ARCHIVE), "default")
                .restore(RestorePoint.NEWEST, root.resolve("replayed"), "default", false);
        assertHolds(root.resolve("restored"), FixtureMaker.EARLIER);
        assertHolds(root.resolve("replayed"), FixtureMaker.EARLIER);
    }

    /** The elements and variables of a text, whatever has been churned since. */
    private void assertHolds(Path folder, String text) throws IOException {
        List<String> expected = Files.readAllLines(root.resolve(text)).stream()
                .filter(line -> line.matches("(vertex|edge|variable) .*"))
                .toList();
        try (CairnGraph graph = TestGraphs.open(folder)) {
            assertThat(FixtureMaker.escaped(TestGraphs.contents(graph)))
                    .filteredOn(line -> expected.contains(line) || !line.contains(FixtureMaker.CHURNED))
                    .isNotEmpty()
                    .isEqualTo(expected);
            TestGraphs.assertSound(graph);
        }
    }

    private static String formatOf(Path folder) {
        try (CairnGraph graph = TestGraphs.open(folder);
                Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            return new String(snapshot.get(FORMAT_KEY), UTF_8);
        }
    }

    private void check(Path zip) throws IOException {
        TestFiles.unzip(zip, root);
        Path folder = root.resolve(FixtureMaker.FOLDER);
        try (CairnGraph other = TestGraphs.open(folder, Settings.SPACE, "other")) {
            assertThat(other.traversal().V().label().toList()).containsExactly("only");
            assertThat(other.schema().isStrict()).isTrue();
        }
        try (CairnGraph graph = TestGraphs.open(folder)) {
            Internals.of(graph).engine().sweeper().stop();
            assertThat(FixtureMaker.describe(graph))
                    .containsExactlyElementsOf(Files.readAllLines(root.resolve(FixtureMaker.EXPECTED)));
            assertHasEveryKindOfKey(graph);
            TestGraphs.assertSound(graph);

            GraphTraversalSource g = graph.traversal();
            assertThat(g.V().has("person", "name", "pthree").out().id().next()).isEqualTo(new UUID(4, 4));
            assertThat(g.V("expired", "condemned").toList()).isEmpty();
            assertThat(g.V("a").values("filled").next()).isEqualTo(7);
            g.addV("person").property("name", "pthree").iterate();
            assertThatThrownBy(g.tx()::commit).isInstanceOf(ConstraintException.class);
            g.V().property("touched", true)
                    .addV("visit")
                    .addE("saw")
                    .to(__.V("live"))
                    .iterate();
            g.tx().commit();
            graph.jobs().startSweeping().await();
            TestGraphs.assertSound(graph);
        }
    }

    private static void assertHasEveryKindOfKey(CairnGraph graph) {
        Set<Integer> types = new TreeSet<>();
        Set<Integer> systemKinds = new TreeSet<>();
        Set<Integer> catalogKinds = new TreeSet<>();
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            snapshot.scan(new KeyRange(Bytes.EMPTY, new byte[] {-1}), entry -> {
                byte[] key = entry.key();
                types.add(Keys.type(key));
                if (Keys.type(key) == Keys.SYSTEM) {
                    systemKinds.add(Bytes.intLittle(key, Keys.ITEM_LENGTH));
                } else if (Keys.type(key) == Keys.CATALOG) {
                    catalogKinds.add(Keys.catalogKind(key));
                }
                return true;
            });
        }
        assertThat(types).contains(1, 2, 3, 4, 6, 16, 17, 18, 19, 20, 21);
        assertThat(systemKinds).contains(16, 17, 18, 19);
        assertThat(catalogKinds).contains(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
        assertThat(catalogKinds.contains(11))
                .as("a block of ids")
                .isEqualTo(graph.traversal().V().hasLabel(FixtureMaker.CHURNED).hasNext());
    }
}
