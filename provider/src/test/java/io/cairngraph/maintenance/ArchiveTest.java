package io.cairngraph.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.StorageException;
import io.cairngraph.TestFiles;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.crash.Activity;
import io.cairngraph.crash.Ledger;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dcairn.long=true} makes a longer history, and restores many more points of it. */
class ArchiveTest {
    private static final boolean LONG = Boolean.getBoolean("cairn.long");

    private record Moment(Instant time, long commit, List<String> contents) {}

    @TempDir(factory = Scratch.class)
    Path root;

    private Path folder;
    private Archive archive;
    private CairnGraph graph;

    @BeforeEach
    void openGraph() {
        folder = root.resolve("archive");
        archive = new Archive(folder, "default");
        open();
    }

    @AfterEach
    void closeGraph() {
        graph.close();
    }

    @Test
    void randomPointsEqualWhatTheGraphHeldThen() {
        long seed = Long.getLong("cairn.seed", 1);
        System.out.println("ArchiveTest: seed " + seed);
        Random random = new Random(seed);
        List<Moment> moments = new ArrayList<>(List.of(now()));
        for (int step = 1; step <= (LONG ? 600 : 60); step++) {
            switch (random.nextInt(12)) {
                case 0 -> Activity.LOADS.turn(graph, step);
                case 1 -> graph.schema().createIndex(Index.onVertices("entry", "number"));
                case 2 -> graph.schema().dropIndex("entry(number)");
                case 3 -> store().upkeep().flush();
                case 4 -> graph.jobs().startClearing().await();
                case 5 -> {
                    graph.close();
                    open();
                }
                default -> append(random.nextInt(50_000));
            }
            moments.add(now());
        }
        graph.close();

        assertThat(archive.check()).hasSize(1);
        for (int i = 0; i < (LONG ? 200 : 16); i++) {
            Moment moment = moments.get(random.nextInt(moments.size()));
            assertThat(restore(i % 2 == 0 ? RestorePoint.at(moment.time()) : RestorePoint.atCommit(moment.commit())))
                    .isEqualTo(moment.contents());
        }
    }

    @Test
    void aFailingArchiveShowsLosesNothingAndCatchesUp() throws IOException {
        append(0);
        graph.close();
        Path away = Files.move(folder, root.resolve("away"));
        Files.createFile(folder);
        open();
        append(0);
        Activity.LOADS.turn(graph, 1);
        store().upkeep().flush();
        Moment during = now();
        Threads.await(() -> store().upkeep().statistics().get("archiveLagCommits") > 0);
        assertThat(store().health().archiveFailure()).contains(folder.toString());
        assertThat(store().health().writeFailure()).isNull();
        assertThat(store().upkeep().statistics()).containsEntry("archiveFailing", 1L);
        graph.close();
        open();
        append(0);

        Files.delete(folder);
        try {
            Files.move(away, folder);
        } catch (IOException archiverWasQuicker) {
            graph.close();
            Folders.delete(folder);
            Files.move(away, folder);
            open();
        }
        Threads.await(() -> store().health().archiveFailure() == null);
        assertThat(archive.spans()).hasSize(1);
        assertThat(restore(RestorePoint.at(during.time()))).isEqualTo(during.contents());
        Threads.await(() -> store().upkeep().statistics().getOrDefault("retainedLogBytes", 1L) < 20_000);
    }

    @Test
    void commitsOfARunWithoutTheSettingAreArchivedLater() {
        graph.close();
        graph = TestGraphs.open(root.resolve("graph"));
        append(0);
        Activity.LOADS.turn(graph, 1);
        Moment unarchived = now();
        append(0);
        graph.close();
        open();

        assertThat(restore(RestorePoint.at(unarchived.time()))).isEqualTo(unarchived.contents());
    }

    @Test
    void commitsThatTheStoreNoLongerHasLeaveAGapThatCannotBeRestored() throws IOException {
        Moment before = now();
        graph.close();
        Folders.delete(root.resolve("graph/spaces/default/stream"));
        graph = TestGraphs.open(root.resolve("graph"));
        append(0);
        Moment lost = now();
        append(0);
        graph.close();
        open();
        Moment after = now();
        graph.close();

        assertThat(archive.spans()).hasSize(2);
        assertThatThrownBy(() -> restore(RestorePoint.at(lost.time()))).hasMessageContaining("It spans");
        assertThatThrownBy(() -> restore(RestorePoint.atCommit(lost.commit()))).hasMessageContaining("It spans");
        assertThat(restore(RestorePoint.at(before.time()))).isEqualTo(before.contents());
        assertThat(restore(RestorePoint.NEWEST)).isEqualTo(after.contents());
    }

    @Test
    void aDamagedCutOrMissingPieceIsAnErrorAndReplacesNothing() throws IOException {
        append(0);
        Moment early = now();
        for (int i = 0; i < 40; i++) {
            append(1 << 20);
        }
        graph.close();
        List<Path> segments =
                List.copyOf(ArchiveRun.all(archive.runs).get(0).segments().values());
        assertThat(segments).hasSize(3);

        for (Path segment : segments) {
            byte[] whole = Files.readAllBytes(segment);
            TestFiles.flip(segment, whole.length - 100);
            assertRefused("damaged");
            assertThat(restore(RestorePoint.atCommit(early.commit()))).isEqualTo(early.contents());
            TestFiles.cut(segment, 200);
            assertRefused("damaged");
            Files.delete(segment);
            assertRefused("has a gap");
            Files.write(segment, whole);
        }
        assertThat(archive.check()).hasSize(1);
    }

    @Test
    void aCommitThatACrashLeftHalfArchivedIsArchivedAgain() throws IOException {
        append(0);
        graph.close();
        Files.write(ArchiveRun.all(archive.runs).get(0).tail().segment(), new byte[30], StandardOpenOption.APPEND);
        assertThat(archive.check()).hasSize(1);
        open();
        append(0);
        Moment last = now();
        graph.close();

        assertThat(archive.check()).hasSize(1);
        assertThat(restore(RestorePoint.NEWEST)).isEqualTo(last.contents());
    }

    @Test
    void aRestoreOverTheGraphStartsASpanAndKeepsTheOldOne() {
        append(0);
        Moment early = now();
        append(0);
        Moment undone = now();
        graph.close();
        archive.restore(RestorePoint.at(early.time()), root.resolve("graph"), "default", true);
        open();
        append(7);
        Moment later = now();
        graph.close();

        assertThat(archive.spans()).hasSize(2);
        assertThat(restore(RestorePoint.at(undone.time()))).isEqualTo(undone.contents());
        assertThat(restore(RestorePoint.NEWEST)).isEqualTo(later.contents());
    }

    @Test
    void whatIsOlderThanItKeepsGoes() {
        Moment first = now();
        graph.close();
        open(Settings.ARCHIVE_KEEP, "1s");
        Threads.await(() -> {
            append(0);
            return archive.spans().get(0).firstCommit() > first.commit();
        });
        Moment last = now();
        graph.close();

        assertThat(archive.backups.list()).extracting(Backup::number).doesNotContain(1);
        assertThatThrownBy(() -> restore(RestorePoint.at(first.time()))).hasMessageContaining("It spans");
        assertThat(restore(RestorePoint.at(last.time()))).isEqualTo(last.contents());
    }

    @Test
    void aSecondGraphCannotWriteToTheSameArchive() {
        try (CairnGraph other = TestGraphs.open(root.resolve("other"), Settings.ARCHIVE, folder.toString())) {
            assertThat(Internals.of(other).engine().store().health().archiveFailure())
                    .contains("another open graph");
        }
        assertThat(archive.spans()).hasSize(1);
    }

    private void assertRefused(String cause) {
        assertThatThrownBy(() -> restore(RestorePoint.NEWEST))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining(cause);
        assertThatThrownBy(archive::check).hasMessageContaining(cause);
        assertThat(root.resolve("copy/spaces/default")).doesNotExist();
    }

    private void open(Object... settings) {
        List<Object> all = new ArrayList<>(List.of(settings));
        all.addAll(List.of(Settings.ARCHIVE, folder.toString()));
        graph = TestGraphs.open(root.resolve("graph"), all.toArray());
    }

    private Store store() {
        return Internals.of(graph).engine().store();
    }

    private void append(int padding) {
        new Ledger(graph, "ledger").append(padding);
    }

    private Moment now() {
        return new Moment(Instant.now(), Internals.of(graph).engine().catchUp(), contents(graph));
    }

    private static List<String> contents(CairnGraph graph) {
        List<String> contents = new ArrayList<>(TestGraphs.contents(graph));
        graph.traversal()
                .call("cairn.index.list")
                .select("name")
                .forEachRemaining(name -> contents.add("index " + name));
        graph.tx().rollback();
        return contents;
    }

    private List<String> restore(RestorePoint point) {
        TestGraphs.delete(root.resolve("copy"));
        archive.restore(point, root.resolve("copy"), "default", false);
        try (CairnGraph copy = TestGraphs.open(root.resolve("copy"))) {
            TestGraphs.assertSound(copy);
            return contents(copy);
        }
    }
}
