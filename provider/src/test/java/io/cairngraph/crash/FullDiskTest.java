package io.cairngraph.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.CairnGraph;
import io.cairngraph.ChildJvm;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.StorageException;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Fills a real file system: a small one in memory, which only the child process can see. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class FullDiskTest {
    private static final String MOUNT = "mount -t tmpfs -o size=12m none \"$0\" && exec \"$@\"";

    @Test
    void aFullDiskFailsWritesClearlyAndLosesNothingThatWasAcknowledged(@TempDir Path disk) throws Exception {
        List<String> launcher = List.of("unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, disk.toString());
        Process probe = new ProcessBuilder(
                        Stream.concat(Stream.of("env"), Stream.concat(launcher.stream(), Stream.of("true")))
                                .toList())
                .start();
        assumeTrue(probe.waitFor() == 0, "This system lets no process mount a file system of its own");

        try (ChildJvm child =
                ChildJvm.startUnder(launcher, Filler.class, disk, Boolean.getBoolean("cairn.long") ? 20 : 1)) {
            assertThat(child.remainingLines())
                    .satisfiesExactly(
                            logged -> assertThat(logged).contains("Cannot keep up the archive"),
                            last -> assertThat(last).isEqualTo("done"));
        }
    }

    static final class Filler {
        public static void main(String[] arguments) throws IOException {
            Path disk = Path.of(arguments[0]);
            for (int round = 0; round < Integer.parseInt(arguments[1]); round++) {
                fill(disk, round, graph -> {});
                fill(
                        disk,
                        round,
                        graph -> Internals.of(graph).engine().store().upkeep().flush());
                fill(
                        disk,
                        round,
                        graph -> Internals.of(graph).engine().store().upkeep().compact(() -> false));
                fill(disk, round, graph -> graph.schema().createIndex(Index.onVertices("entry", "noise")));
            }
            fillArchive(disk);
            System.out.println("done");
        }

        private static void fillArchive(Path disk) throws IOException {
            Path elsewhere = Files.createTempDirectory(Scratch.ROOT, "archived");
            Path ballast = Files.write(disk.resolve("ballast"), new byte[11 << 20]);
            int acknowledged = 0;
            try (CairnGraph graph = TestGraphs.open(elsewhere.resolve("graph"), Settings.ARCHIVE, disk.toString())) {
                Store store = Internals.of(graph).engine().store();
                while (acknowledged < 30) {
                    acknowledged = new Ledger(graph, "ledger").append(100_000).number();
                }
                store.upkeep().flush();
                Threads.await(
                        () -> String.valueOf(store.health().archiveFailure()).contains("No space left"));
                Files.delete(ballast);
                Threads.await(() -> store.health().archiveFailure() == null);
            }
            Archive archive = new Archive(disk, "default");
            assertThat(archive.check()).hasSize(1);
            archive.restore(RestorePoint.NEWEST, elsewhere.resolve("copy"), "default", false);
            try (CairnGraph copy = TestGraphs.open(elsewhere.resolve("copy"))) {
                assertThat(new Ledger(copy, "ledger").audit()).isEqualTo(acknowledged);
            }
        }

        /** @param first what meets the full disk before any commit does */
        private static void fill(Path disk, int round, Consumer<CairnGraph> first) throws IOException {
            Path folder = disk.resolve("graph");
            CairnGraph graph = TestGraphs.open(folder, Settings.SYNC, true);
            Ledger ledger = new Ledger(graph, "ledger");
            AtomicInteger acknowledged = new AtomicInteger();
            while (acknowledged.get() < 20 + round) {
                acknowledged.set(ledger.append(20_000).number());
            }
            Path ballast = disk.resolve("ballast");
            Files.write(ballast, new byte[(int) Files.getFileStore(disk).getUsableSpace() - 4096 * round]);

            assertThatThrownBy(() -> {
                        first.accept(graph);
                        while (true) {
                            acknowledged.set(ledger.append(3_000).number());
                        }
                    })
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("No space left on device");
            assertThat(ledger.audit()).isEqualTo(acknowledged.get());
            assertThat(catchThrowable(graph::close))
                    .satisfiesAnyOf(
                            failure -> assertThat(failure).isNull(),
                            failure -> assertThat(failure).isInstanceOf(StorageException.class));

            Files.delete(ballast);
            try (CairnGraph reopened = TestGraphs.open(folder)) {
                assertThat(new Ledger(reopened, "ledger").audit())
                        .isBetween(acknowledged.get(), acknowledged.get() + 1);
                new Ledger(reopened, "ledger").append(0);
                TestGraphs.assertSound(reopened);
            }
            TestGraphs.delete(folder);
        }
    }
}
