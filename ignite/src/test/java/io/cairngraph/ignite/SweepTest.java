package io.cairngraph.ignite;

import static io.cairngraph.ignite.WithTwoServers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.ChildJvm;
import io.cairngraph.Scratch;
import io.cairngraph.codec.Keys;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.store.CellCluster;
import io.cairngraph.ignite.store.Tuning;
import io.cairngraph.store.Cluster;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Folders;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a sweep deletes, and in how little heap. */
class SweepTest {
    private static final int KEYS = 3000;
    private static final long ORPHANS = 1_000_000;
    private static final long DEAD_WRITER = 2;

    @TempDir(factory = Scratch.class)
    Path folder;

    /** No sweep starts unasked, and no cache hides a missing page. */
    private static Cluster connect(Cells cells, Path folder, int sweepRun) {
        Duration tick = Duration.ofMillis(10);
        Tuning tuning = new Tuning(64, 200, 16 << 10, Long.MAX_VALUE, sweepRun, tick, Duration.ofMinutes(1), tick);
        return new CellCluster(cells, folder, 0, Duration.ZERO, tuning);
    }

    private static void sweep(Store store) {
        long before = store.upkeep().statistics().get("pagesSwept");
        eventually(() -> store.upkeep().statistics().get("pagesSwept") > before
                || !store.upkeep().compact(() -> false));
    }

    /** As objects, their addresses alone would take three times the heap. */
    @Test
    void aMillionPagesAreSweptInSixteenMegabytes() throws Exception {
        try (ChildJvm child = ChildJvm.startUnder(
                List.of("env", "_JAVA_OPTIONS=-Xmx16m -XX:+ExitOnOutOfMemoryError"), SweepTest.class, folder)) {
            assertThat(child.remainingLines()).endsWith("Removed " + ORPHANS);
        }
        assertThat(Folders.list(folder)).isEmpty();
    }

    public static void main(String[] arguments) throws GuardViolation {
        AtomicLong removed = new AtomicLong();
        Link withOrphans = new Link(new MemoryCells(), () -> {}) {
            @Override
            public void list(long space, Consumer<Address> receiver) {
                super.list(space, receiver);
                for (long serial = removed.get(); serial < ORPHANS; serial++) {
                    receiver.accept(
                            new Address(space, Long.hashCode(serial * 0x9e3779b97f4a7c15L), DEAD_WRITER, serial));
                }
            }

            @Override
            public void removeAll(Collection<Address> addresses) {
                removed.addAndGet(addresses.stream()
                        .filter(address -> address.writer() == DEAD_WRITER)
                        .count());
                super.removeAll(addresses);
            }
        };
        try (Cluster cluster = connect(
                        withOrphans, Path.of(arguments[0]), Tuning.forCacheOf(0).sweepRun());
                Store store = cluster.open("space")) {
            change(store, new Random(1), KEYS);
            sweep(store);
            store.upkeep().checkFiles();
            System.out.println("Removed " + removed);
        }
    }

    /** Runs of three take the sort through several levels of merges. */
    @Test
    void justThePagesOfTheNewestTreeAndOfOpenSnapshotsStay() throws GuardViolation {
        Random random = new Random(Long.getLong("cairn.seed", 1));
        MemoryCells cells = new MemoryCells();
        try (Cluster cluster = connect(cells, folder, 3);
                Store store = cluster.open("space")) {
            change(store, random, KEYS);
            change(store, random, 50);
            try (Snapshot old = store.snapshot()) {
                long oldBytes = store.upkeep().statistics().get("fileBytes");
                change(store, random, 50);
                change(store, random, 50);
                sweep(store);

                long newBytes = store.upkeep().statistics().get("fileBytes");
                assertThat(cells.pageBytes()).isGreaterThan(newBytes).isLessThan(oldBytes + newBytes);
                assertThat(old.scan(KeyRange.EVERYTHING, entry -> true)).isTrue();
            }
            eventually(() -> store.upkeep().compact(() -> false)
                    && cells.pageBytes() == store.upkeep().statistics().get("fileBytes"));
            store.upkeep().checkFiles();
        }
    }

    @Test
    void theLogsOldEntriesGoWithASweepAndAllOfThemWithTheSpace() throws GuardViolation {
        MemoryCells cells = new MemoryCells();
        try (Cluster cluster = connect(cells, folder, 512)) {
            try (Store store = cluster.open("space")) {
                for (int i = 0; i < 2000; i++) {
                    store.commit(new Commit());
                }
                assertThat(cells.countBesidePages()).isGreaterThan(2000);
                sweep(store);
            }
            // What stays is two segments, a tombstone for each of 31, and three cells for each of up to 125
            // checkpoints.
            long swept = cells.countBesidePages();
            assertThat(swept).isLessThan(600);
            cluster.drop("space");
            assertThat(cells.countBesidePages()).isLessThan(swept - 48);
        }
    }

    private static void change(Store store, Random random, int keys) throws GuardViolation {
        Commit commit = new Commit();
        for (int i = 0; i < keys; i++) {
            commit.writes().put(Keys.tag(1, random.nextInt(KEYS), 1), new byte[random.nextInt(20)]);
        }
        store.commit(commit);
        store.upkeep().flush();
    }
}
