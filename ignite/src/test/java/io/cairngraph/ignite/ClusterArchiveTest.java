package io.cairngraph.ignite;

import static io.cairngraph.ignite.WithTwoServers.eventually;
import static io.cairngraph.ignite.WithTwoServers.run;
import static io.cairngraph.ignite.WithTwoServers.statistic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.Spaces;
import io.cairngraph.TestGraphs;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.store.FolderLock;
import io.cairngraph.store.Health;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.ConfigurationUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The tests' log is short, so a writer that means to leave no gap waits for the archive now and then. */
@DisabledIfSystemProperty(named = "cairn.test.nodes", matches = ".+", disabledReason = "The commands are run there")
class ClusterArchiveTest {
    private record Moment(Instant time, long commit, List<String> contents) {}

    @TempDir(factory = Scratch.class)
    Path folder;

    private final Random random = new Random(Long.getLong("cairn.seed", 1));
    private final List<CairnGraph> servers = new ArrayList<>();
    /** Has no archive setting. */
    private CairnGraph writer;

    private Link linkOfWriter;

    @BeforeEach
    void openWriter() {
        writer = keepingPages(TestGraphs.open(folder));
        linkOfWriter = TestCluster.lastLink();
    }

    @AfterEach
    void closeAll() {
        servers.forEach(CairnGraph::close);
    }

    @Test
    void everyPointEqualsWhatTheGraphHeldThen() {
        CairnGraph archiving = start("archive");
        writer.feed().enable(Duration.ofHours(1));
        List<Moment> moments = new ArrayList<>();
        for (int step = 0; step < 16; step++) {
            CairnGraph server = random.nextBoolean() ? writer : archiving;
            switch (step) {
                case 1, 2, 6, 13 -> Loads.load(server, folder, -300 * step, -300 * step + 200, id -> "word" + id % 7);
                case 4 ->
                    server.schema()
                            .createIndex(
                                    Index.onVertices("doc", "text").asText().named("text"));
                case 8 -> server.schema().createIndex(Index.onVertices("doc", "size"));
                case 10 -> server.jobs().startClearing().await();
                default -> change(server, random.nextInt(3) * 5000);
            }
            moments.add(now());
            if (step % 5 == 0) {
                // The next commits are made while nothing reads the log.
                archiving.close();
                change(writer, 1);
                Loads.load(writer, folder, -100_000 - step, -99_999 - step, id -> "alone");
                moments.add(now());
                archiving = start("archive");
            }
            awaitArchived("archive");
        }
        archiving.close();

        assertThat(archive("archive").check()).hasSize(1);
        for (Moment moment : moments) {
            RestorePoint point =
                    random.nextBoolean() ? RestorePoint.at(moment.time()) : RestorePoint.atCommit(moment.commit());
            assertThat(restore("archive", point)).isEqualTo(moment.contents());
        }
    }

    @Test
    void aPointIsRestoredToTheClusterWithItsSearchIndex() {
        CairnGraph archiving = start("archive");
        writer.schema().createIndex(Index.onVertices("doc", "text").asText().named("text"));
        Loads.load(writer, folder, 0, 10, id -> "word" + id);
        Moment before = now();
        run(writer, g -> g.V().drop().iterate());
        archiving.close();

        String name = TestCluster.newSpaceName();
        try (SpaceHome home = SpaceHome.of(Settings.of(writer.configuration()))) {
            archive("archive").restore(RestorePoint.at(before.time()), () -> home, name, false);
        }
        try (CairnGraph restored = TestGraphs.open(folder, Settings.SPACE, name)) {
            assertThat(TestGraphs.contents(restored)).isEqualTo(before.contents());
            assertThat(WithTwoServers.ask(
                            restored,
                            g -> g.call("cairn.search.text", Map.of("index", "text", "query", "word3"))
                                    .select("element")
                                    .id()))
                    .map(String::valueOf)
                    .containsExactly("3");
        }
    }

    @Test
    void ofServersThatNameOneFolderAnotherTakesOverWithNoGap() {
        CairnGraph one = start("shared");
        Link linkOfOne = TestCluster.lastLink();
        CairnGraph two = start("shared");
        CairnGraph apart = start("own");
        change(writer, 1);
        awaitArchived("shared");
        assertThat(List.of(one, two, apart)).allMatch(server -> health(server).equals(Health.GOOD));

        linkOfOne.cutOff = true;
        eventually(() -> health(one).archiveFailure() != null);
        change(writer, 1);
        Moment during = now();
        awaitArchived("shared");
        linkOfOne.cutOff = false;
        eventually(() -> health(one).equals(Health.GOOD));

        two.close();
        change(writer, 1);
        for (String name : List.of("shared", "own")) {
            awaitArchived(name);
            assertThat(archive(name).check()).hasSize(1);
            assertThat(restore(name, RestorePoint.at(during.time()))).isEqualTo(during.contents());
        }
    }

    @Test
    void aWriterThatStallsWithTheLockShowsOnTheOthers() throws IOException {
        Path lock = folder.resolve("archive/" + writer.maintenance().space() + "/commits/lock");
        CairnGraph watching;
        try (FolderLock stalled = FolderLock.tryLock(lock)) {
            watching = start("archive");
            eventually(() -> health(watching).archiveFailure() != null);
            assertThat(statistic(watching, "archiveFailing")).isEqualTo(1);
        }
        eventually(() -> health(watching).equals(Health.GOOD));
    }

    @Test
    void anArchiveThatASweepOvertakesShowsItsGapAndGoesOn() {
        CairnGraph archiving = start("archive");
        change(writer, 1);
        Moment before = now();
        archiving.close();
        change(writer, 1);
        Moment lost = now();
        for (int i = 0; i < 2 * TestCluster.TUNING.logSegment(); i++) {
            change(writer, 1);
        }
        WithTwoServers.trimLog(writer);

        List<CairnGraph> both = List.of(start("archive"), start("archive"));
        change(writer, 1);
        Moment after = now();
        awaitArchived("archive");
        for (CairnGraph server : both) {
            assertThat(health(server).archiveGap()).contains("gap after commit");
            assertThat(health(server).archiveFailure()).isNull();
            assertThat(statistic(server, "archiveGaps")).isEqualTo(1);
        }
        both.forEach(CairnGraph::close);
        assertThat(archive("archive").check()).hasSize(2);
        assertThatThrownBy(() -> restore("archive", RestorePoint.at(lost.time())))
                .hasMessageContaining("It spans");
        assertThatThrownBy(() -> restore("archive", RestorePoint.atCommit(lost.commit())))
                .hasMessageContaining("It spans");
        assertThat(restore("archive", RestorePoint.at(before.time()))).isEqualTo(before.contents());
        assertThat(restore("archive", RestorePoint.at(after.time()))).isEqualTo(after.contents());
    }

    @Test
    void aLoadWhoseEarlierTreeWasSweptIsAGap() {
        Loads.load(writer, folder, 0, 10, id -> "first");
        start("archive").close();
        Loads.load(writer, folder, 10, 20, id -> "second");
        linkOfWriter.losesRemovals = false;
        eventually(() -> {
            Internals.of(writer).engine().store().upkeep().compact(() -> false);
            return statistic(writer, "pagesSwept") > 0;
        });

        CairnGraph archiving = start("archive");
        eventually(() -> health(archiving).archiveGap() != null);
        awaitArchived("archive");
        assertThat(restore("archive", RestorePoint.NEWEST)).isEqualTo(TestGraphs.contents(writer));
    }

    @Test
    void aServerArchivesASpaceThatAnotherMakes() {
        // A cluster of its own, since every space of it is opened.
        Configuration settings = TestGraphs.configuration(folder, IgniteSettings.NODES, "apart:1");
        Configuration archiving = ConfigurationUtils.cloneConfiguration(settings);
        archiving.setProperty(Settings.ARCHIVE, folder + "/archive");
        try (Spaces one = Spaces.open(archiving);
                Spaces other = Spaces.open(settings)) {
            other.create("later");
            eventually(() ->
                    !new Archive(folder.resolve("archive"), "later").spans().isEmpty());
        }
    }

    @Test
    void aSegmentOfEntriesWithNoCommitIsNoGap() {
        CairnGraph archiving = start("archive");
        change(writer, 1);
        awaitArchived("archive");
        Store store = Internals.of(writer).engine().store();
        for (int round = 0; round < 5; round++) {
            long checkpoints = statistic(writer, "checkpoints") + statistic(archiving, "checkpoints");
            for (int i = 0; i < TestCluster.TUNING.logSegment() / 7; i++) {
                store.tryLease("idle").close();
            }
            eventually(() -> statistic(writer, "checkpoints") + statistic(archiving, "checkpoints") > checkpoints);
        }
        change(writer, 1);
        archiving.close();
        assertThat(archive("archive").check()).hasSize(1);
        assertThat(restore("archive", RestorePoint.NEWEST)).isEqualTo(TestGraphs.contents(writer));
    }

    private CairnGraph start(String archive) {
        return keepingPages(TestGraphs.open(folder, Settings.ARCHIVE, folder + "/" + archive));
    }

    /** The tests' sweeps come so soon that one could take a load's pages while a slow machine restarts the archive. */
    private CairnGraph keepingPages(CairnGraph server) {
        TestCluster.lastLink().losesRemovals = true;
        servers.add(server);
        return server;
    }

    private Archive archive(String name) {
        return new Archive(folder.resolve(name), writer.maintenance().space());
    }

    private static Health health(CairnGraph server) {
        return Internals.of(server).engine().store().health();
    }

    private void change(CairnGraph server, int length) {
        int size = random.nextInt(100);
        run(server, g -> g.V().limit(size % 3).drop().iterate());
        run(
                server,
                g -> g.addV("doc")
                        .property("text", "x".repeat(length))
                        .property("size", size)
                        .as("a")
                        .addE("link")
                        .to("a")
                        .iterate());
    }

    private Moment now() {
        return new Moment(Instant.now(), Internals.of(writer).engine().catchUp(), TestGraphs.contents(writer));
    }

    private void awaitArchived(String name) {
        long commit = Internals.of(writer).engine().catchUp();
        eventually(() -> archive(name).spans().stream().anyMatch(span -> span.lastCommit() >= commit));
    }

    private List<String> restore(String name, RestorePoint point) {
        Path data = folder.resolve("restored");
        archive(name).restore(point, data, "default", true);
        try (CairnGraph graph = CairnGraph.open(data)) {
            TestGraphs.assertSound(graph);
            return TestGraphs.contents(graph);
        }
    }
}
