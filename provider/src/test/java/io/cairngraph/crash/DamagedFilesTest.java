package io.cairngraph.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.StorageException;
import io.cairngraph.TestFiles;
import io.cairngraph.TestGraphs;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.maintenance.Verification;
import io.cairngraph.maintenance.Violation;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts and flips bytes in copies of a store. {@code -Dcairn.long} tries many more places. */
class DamagedFilesTest {
    private static final int PLACES = Boolean.getBoolean("cairn.long") ? 1000 : 25;
    private static final int COMMITS = 120;
    private static final int HEADER = 7;
    private static final int REFUSED = -1;

    @TempDir(factory = Scratch.class)
    static Path root;

    /** As a kill leaves it, with every commit still in the log. */
    private static Path crashed;

    private static Path closed;
    private static List<String> contents;
    /** How long the log was when each commit was acknowledged. */
    private static final List<Long> LOG_LENGTHS = new ArrayList<>();

    private final Random random = new Random(Long.getLong("cairn.seed", 1));
    private final Map<String, Integer> outcomes = new TreeMap<>();

    @BeforeAll
    static void writeCommits() throws IOException {
        closed = root.resolve("closed");
        try (CairnGraph graph = TestGraphs.open(closed, Settings.SYNC, true)) {
            Ledger ledger = new Ledger(graph, "ledger");
            ledger.createIndex();
            Internals.of(graph).engine().store().upkeep().flush();
            for (int i = 0; i < COMMITS; i++) {
                ledger.append(600);
                LOG_LENGTHS.add(Files.size(file(closed, "\\d+\\.log")));
            }
            contents = TestGraphs.contents(graph);
            crashed = TestFiles.copy(closed, root.resolve("crashed"));
        }
    }

    @AfterEach
    void report(TestInfo test) {
        System.out.println(test.getDisplayName() + " " + outcomes);
    }

    @Test
    void aCutLogGivesExactlyTheCommitsBeforeTheCutUnlessTheRestWasSynced() throws IOException {
        for (int i = 0; i < PLACES; i++) {
            Path copy = copyOf(crashed);
            Path log = file(copy, "\\d+\\.log");
            long length = i == 0 ? Files.size(log) : random.nextLong(Files.size(log));
            TestFiles.cut(log, Files.size(log) - length);

            if (commitsBefore(length) < COMMITS) {
                assertThat(commitsIn(copy)).as("synced, and cut at " + length).isEqualTo(REFUSED);
            }
            Files.delete(file(copy, "SYNCED"));
            assertThat(commitsIn(copy)).as("cut at " + length).isEqualTo(commitsBefore(length));
            outcomes.merge("exact prefix", 1, Integer::sum);
        }
    }

    /** A folder of an earlier release has no watermark. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFlippedByteInTheLogIsRefusedAndWhatPrecedesItCanBeSalvaged(boolean hasWatermark) throws IOException {
        for (int i = 0; i < PLACES; i++) {
            Path copy = copyOf(crashed);
            if (!hasWatermark) {
                Files.delete(file(copy, "SYNCED"));
            }
            Path log = file(copy, "\\d+\\.log");
            // First the headers of the last two records: a wrong length can pass for a record that a crash cut short.
            long position = i < 2 * HEADER
                    ? LOG_LENGTHS.get(COMMITS - 2 - i / HEADER) + i % HEADER
                    : random.nextLong(Files.size(log));
            TestFiles.flip(log, position);

            int commits = commitsIn(copy);
            outcomes.merge(commits == REFUSED ? "refused" : "harmless", 1, Integer::sum);
            if (commits == REFUSED) {
                try (Memory memory = new Memory(32 << 20)) {
                    DataFolder.existing(copy).salvageLog("default", memory);
                }
                assertThat(commitsIn(copy))
                        .as("salvaged after a flip at " + position)
                        .isEqualTo(commitsBefore(position));
            } else {
                assertThat(commits).as("flip at " + position).isEqualTo(COMMITS);
            }
        }
        assertThat(outcomes).containsKey("refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\d+\\.sst", "MANIFEST-\\d+"})
    void aFlippedByteInAClosedGraphIsAnErrorOrChangesNothing(String names) throws IOException {
        for (int i = 0; i < PLACES; i++) {
            Path copy = copyOf(closed);
            Path file = file(copy, names);
            long position = i % 3 == 0 ? Files.size(file) - 1 - random.nextInt(200) : random.nextLong(Files.size(file));
            TestFiles.flip(file, position);

            outcomes.merge(read(copy), 1, Integer::sum);
        }
        assertThat(outcomes.keySet()).anyMatch(outcome -> !outcome.equals("harmless"));
    }

    private static String read(Path folder) {
        try (CairnGraph graph = TestGraphs.open(folder)) {
            Verification verification = graph.verify();
            Throwable failure =
                    catchThrowable(() -> assertThat(TestGraphs.contents(graph)).isEqualTo(contents));
            if (failure != null) {
                assertThat(failure).isInstanceOf(StorageException.class).hasMessageContaining("damaged");
                assertThat(verification.counts()).containsOnlyKeys(Violation.Kind.DAMAGED_FILE);
            }
            return failure != null ? "error on reading" : verification.isSound() ? "harmless" : "found by verify";
        } catch (StorageException e) {
            assertThat(e).hasMessageContaining("damaged");
            return "refused";
        }
    }

    private static int commitsIn(Path folder) {
        try (CairnGraph graph = TestGraphs.open(folder)) {
            TestGraphs.assertSound(graph);
            return new Ledger(graph, "ledger").audit();
        } catch (StorageException e) {
            assertThat(e).hasMessageContaining("damaged");
            return REFUSED;
        }
    }

    private static int commitsBefore(long position) {
        return (int) LOG_LENGTHS.stream().filter(length -> length <= position).count();
    }

    private static Path copyOf(Path folder) throws IOException {
        TestGraphs.delete(root.resolve("copy"));
        return TestFiles.copy(folder, root.resolve("copy"));
    }

    private static Path file(Path folder, String names) throws IOException {
        return TestFiles.named(folder.resolve("spaces/default"), names).get(0);
    }
}
