package io.cairngraph.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.Spaces;
import io.cairngraph.TestFiles;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.WithGraph;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.store.Folders;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest extends WithGraph {
    private static final OptionalInt NEWEST = OptionalInt.empty();

    @TempDir(factory = Scratch.class)
    Path elsewhere;

    private Path backupFolder;
    private Path target;
    private Backups backups;

    @BeforeEach
    void someData() {
        backupFolder = elsewhere.resolve("backups");
        target = elsewhere.resolve("restored");
        backups = new Backups(backupFolder, "default");
        graph.schema().createIndex(Index.onVertices("item", "number").asUnique());
        Random random = new Random(1);
        IntStream.range(0, 2000)
                .forEach(i -> graph.addVertex(
                        T.label, "item", "number", i, "noise", new UUID(random.nextLong(), random.nextLong())));
        graph.tx().commit();
    }

    @Test
    void aLaterBackupCopiesOnlyWhatIsNewAndEachRestoresItsOwnState() {
        List<String> early = TestGraphs.contents(graph);
        Backup first = backUp();
        addOne();
        Backup second = backUp();

        assertThat(backups.list()).containsExactly(first, second);
        assertThat(second.copiedBytes()).isLessThan(first.copiedBytes() / 4);
        assertThat(restored(OptionalInt.of(1), false)).isEqualTo(early);
        assertThat(restored(NEWEST, true)).isEqualTo(TestGraphs.contents(graph));
        try (CairnGraph copy = TestGraphs.open(target)) {
            assertThat(copy.schema().indexes()).isEqualTo(graph.schema().indexes());
        }
    }

    @Test
    void aBackupTakenDuringWritesHasWholeCommitsAndAllThatWereAcknowledged() {
        AtomicInteger acknowledged = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();
        List<Integer> atLeast = new ArrayList<>();
        Threads.race(2, thread -> {
            if (thread == 0) {
                for (; !done.get(); acknowledged.incrementAndGet()) {
                    graph.addVertex("left").addEdge("pair", graph.addVertex("right"));
                    graph.tx().commit();
                }
                return;
            }
            try {
                while (atLeast.size() < 3) {
                    atLeast.add(acknowledged.get());
                    backUp();
                }
            } finally {
                done.set(true);
            }
        });
        for (int i = 0; i < atLeast.size(); i++) {
            List<String> lines = restored(OptionalInt.of(i + 1), true);
            long edges = lines.stream().filter(line -> line.startsWith("edge")).count();
            assertThat(edges).isGreaterThanOrEqualTo(atLeast.get(i)).isEqualTo((lines.size() - 2000 - edges) / 2);
        }
    }

    @Test
    void restoreNeverReplacesAGraphUnlessToldToAndNeverAnOpenOne() {
        backUp();
        addOne();
        List<String> before = TestGraphs.contents(graph);

        assertThatThrownBy(() -> backups.restore(NEWEST, folder, "default", true))
                .hasMessageContaining("locked");
        graph.close();
        assertThatThrownBy(() -> backups.restore(NEWEST, folder, "default", false))
                .hasMessageContaining("already has the space default");
        openGraph();
        assertThat(TestGraphs.contents(graph)).isEqualTo(before);
    }

    @Test
    void aRottenFileIsFoundReplacesNothingAndIsMendedByTheNextBackup() throws IOException {
        backUp();
        List<String> whole = restored(NEWEST, false);
        TestFiles.flip(
                TestFiles.named(backupFolder.resolve("default/files"), ".*").get(0), 100);

        assertThatThrownBy(() -> backups.check(NEWEST)).hasMessageContaining("backup is damaged");
        assertThatThrownBy(() -> restored(NEWEST, true)).hasMessageContaining("backup is damaged");
        assertThat(contentsOfTarget()).isEqualTo(whole);

        backUp();
        assertThat(restored(OptionalInt.of(1), true)).isEqualTo(whole);
    }

    @Test
    void aChangedManifestOrAMissingBackupIsRefused() throws IOException {
        assertThatThrownBy(() -> restored(NEWEST, false)).hasMessageContaining("no backup of the space default");
        assertThat(target).doesNotExist();
        backUp();
        assertThatThrownBy(() -> restored(OptionalInt.of(5), false)).hasMessageContaining("no backup 5. It has [1]");

        TestFiles.flip(backupFolder.resolve("default/1.backup"), 60);
        assertThatThrownBy(() -> restored(NEWEST, false)).hasMessageContaining("backup is damaged");
    }

    @Test
    void aDamagedGraphIsNotBackedUp() throws IOException {
        Internals.of(graph).engine().store().upkeep().flush();
        Path file = TestFiles.named(folder.resolve("spaces/default"), ".*sst").get(0);
        TestFiles.flip(file, 5000);

        assertThatThrownBy(this::backUp).hasMessageContaining("damaged");
        assertThat(backups.list()).isEmpty();
        TestFiles.flip(file, 5000);
    }

    @Test
    void keepingTheNewestFreesWhatOnlyOlderOnesNeeded() throws IOException {
        backUp();
        g.V().drop().iterate();
        addOne();
        Internals.of(graph).engine().store().upkeep().compact(() -> false);
        Backup second = backUp();

        assertThat(backups.keepNewest(1)).isEqualTo(1);

        assertThat(backups.list()).containsExactly(second);
        assertThat(Folders.list(backupFolder.resolve("default/files")).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum())
                .isEqualTo(second.bytes());
        assertThat(restored(NEWEST, false)).hasSize(1);
        assertThat(backUp().number()).isEqualTo(3);
    }

    @Test
    void aRestoreThatWasKilledBetweenItsTwoRenamesLeavesTheOldGraph() throws IOException {
        backUp();
        List<String> old = restored(NEWEST, false);
        Files.move(target.resolve("spaces/default"), target.resolve("spaces/default.replaced"));
        Files.createDirectory(target.resolve("spaces/default.scrap"));

        assertThat(DataFolder.existing(target).spaceNames()).containsExactly("default");
        assertThat(contentsOfTarget()).isEqualTo(old);
    }

    @Test
    void servicesBackUpCheckAndRestoreIntoARunningFolder() {
        String path = backupFolder.toString();
        g.call("cairn.backup", Map.of("path", path)).iterate();
        g.call("cairn.backup", Map.of("path", path, "keep", 1L)).iterate();
        assertThat(g.call("cairn.backup.list", Map.of("path", path))
                        .select("number")
                        .toList())
                .containsExactly(2);
        assertThat(g.call("cairn.backup.check", Map.of("path", path))
                        .select("number")
                        .next())
                .isEqualTo(2);

        try (Spaces spaces = Spaces.open(TestGraphs.configuration(target))) {
            GraphTraversalSource admin = spaces.get("default").traversal();
            Map<String, Object> parameters = Map.of("path", path, "from", "default", "name", "copy");
            admin.call("cairn.restore", parameters).iterate();
            spaces.get("copy").addVertex();
            spaces.get("copy").tx().commit();
            assertThatThrownBy(() -> admin.call("cairn.restore", parameters).iterate())
                    .hasMessageContaining("already has");
            admin.call("cairn.restore", parameters).with("overwrite", true).iterate();

            assertThat(TestGraphs.contents(spaces.get("copy"))).isEqualTo(TestGraphs.contents(graph));
        }
    }

    private Backup backUp() {
        return graph.maintenance().backUp(backupFolder);
    }

    private void addOne() {
        graph.addVertex("late");
        graph.tx().commit();
    }

    private List<String> restored(OptionalInt number, boolean overwrite) {
        backups.restore(number, target, "default", overwrite);
        return contentsOfTarget();
    }

    private List<String> contentsOfTarget() {
        try (CairnGraph copy = TestGraphs.open(target)) {
            TestGraphs.assertSound(copy);
            return TestGraphs.contents(copy);
        }
    }
}
