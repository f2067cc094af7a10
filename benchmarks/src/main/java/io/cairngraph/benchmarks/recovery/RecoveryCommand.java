package io.cairngraph.benchmarks.recovery;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backup;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.server.CairnServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The primaries run in this process and take turns, so that a change in the machine's speed meets them all alike. */
@Command(name = "recovery", description = "What an archive and a standby cost, their lag, and the time to recover.")
public final class RecoveryCommand implements Callable<Integer> {
    private static final int WARMING_TURNS = 4;
    /** Fewer than make the archive take its second base. */
    private static final long REPLAYED = 100_000;

    private static final long MOST_NANOS_BETWEEN_PROBES = 20_000_000;

    @Mixin
    private Options options = new Options();

    @Option(names = "--turns", description = "How often each primary is measured.")
    private int turns = 10;

    private final Table figures = new Table(List.of("Measure", "Value"));
    private boolean equal = true;

    /** One primary, and the sums of its turns. */
    private static final class Primary {
        final String name;
        final Bank bank;
        final @Nullable Standby standby;
        double commits;
        double seconds;
        Duration ownTime = Duration.ZERO;
        Duration standbyTime = Duration.ZERO;

        Primary(String name, CairnServer server, @Nullable Standby standby) {
            this.name = name;
            this.bank = new Bank(server.graph("g")).open();
            this.standby = standby;
        }

        void run(double duration, boolean counts) throws IOException {
            Duration own = ownTime();
            Duration other = standbyTime();
            double rate = bank.transfer(duration, Double.POSITIVE_INFINITY);
            if (standby != null) {
                standby.await(bank.newest());
            }
            if (counts) {
                commits += rate * duration;
                seconds += duration;
                ownTime = ownTime.plus(ownTime().minus(own));
                standbyTime = standbyTime.plus(standbyTime().minus(other));
            }
        }

        private static Duration ownTime() {
            return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        }

        private Duration standbyTime() {
            return standby == null ? Duration.ZERO : standby.processorTime();
        }

        double rate() {
            return commits / seconds;
        }

        List<String> row(Primary plain) {
            return List.of(
                    name,
                    Table.figure(rate()),
                    Table.ratio(rate() / plain.rate()),
                    Table.figure(ownTime.toNanos() / 1e3 / commits),
                    standby == null ? "" : Table.figure(standbyTime.toNanos() / 1e3 / commits));
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException, EngineAbsentException {
        Jvm jvm = Jvm.of(Engine.CAIRN, options).with("-Xms1g", "-Xmx1g");
        try (Scratch scratch = Scratch.in(options)) {
            Path root = scratch.path();
            Path archive = root.resolve("archive");
            List<Object> archived;
            try (CairnServer alone = Bank.serve(root.resolve("alone"), Map.of());
                    CairnServer archiving =
                            Bank.serve(root.resolve("archiving"), Map.of("cairn.archive", archive.toString()));
                    CairnServer followed = Bank.serve(root.resolve("followed"), Map.of());
                    CairnServer waiting =
                            Bank.serve(root.resolve("waiting"), Map.of("cairn.server.waitForStandby", "true"));
                    Standby follower = new Standby(jvm, root.resolve("follower"), followed);
                    Standby awaited = new Standby(jvm, root.resolve("awaited"), waiting)) {
                Primary plain = new Primary("Alone", alone, null);
                Primary withArchive = new Primary("With an archive", archiving, null);
                Primary withStandby = new Primary("With a standby", followed, follower);
                compare(List.of(plain, withArchive, withStandby, new Primary("Waiting for it", waiting, awaited)));
                lag(withStandby.bank, follower, plain.rate() / 2);
                figure("Promotion, s", follower.promote().toNanos() / 1e9);
                equal &= follower.holdsTheSameAs(withStandby.bank);
                archived = withArchive.bank.summary();
                withArchive.bank.graph().maintenance().backUp(root.resolve("backups"));
            }
            restore(root, new Archive(archive, "default"), archived);
        }
        System.out.println(figures);
        System.out.println(equal ? "Every copy equals its original." : "A copy differs from its original.");
        return equal ? 0 : 1;
    }

    private void compare(List<Primary> primaries) throws IOException {
        for (int turn = -WARMING_TURNS; turn < turns; turn++) {
            for (Primary primary : primaries) {
                primary.run(options.seconds(), turn >= 0);
            }
        }
        Table table = new Table(
                List.of("Primary", "Commits a second", "Against alone", "Its CPU µs a commit", "The standby's"));
        primaries.forEach(primary -> table.add(primary.row(primaries.get(0))));
        System.out.println(table);
    }

    /** From when a reader of the primary can see a commit until one of the standby can. */
    private void lag(Bank bank, Standby standby, double rate) throws IOException {
        CompletableFuture<Double> load = CompletableFuture.supplyAsync(
                () -> bank.transfer(turns * options.seconds(), rate), task -> new Thread(task).start());
        Histogram micros = new Histogram(3);
        while (!load.isDone()) {
            long commit = bank.newest();
            long start = System.nanoTime();
            standby.await(commit);
            micros.recordValue((System.nanoTime() - start) / 1000);
            // Otherwise each probe would come just after one of the standby's batches.
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MOST_NANOS_BETWEEN_PROBES));
        }
        figure("Commits a second while lag is measured", load.join());
        figure("Lag, median, ms", micros.getValueAtPercentile(50) / 1e3);
        figure("Lag, p99, ms", micros.getValueAtPercentile(99) / 1e3);
    }

    private void restore(Path root, Archive archive, List<Object> expected) {
        long start = System.nanoTime();
        Backup backup = new Backups(root.resolve("backups"), "default")
                .restore(OptionalInt.empty(), root.resolve("restored"), "default", false);
        figure("Restoring a backup of " + Table.figure(backup.bytes() / 1e6) + " MB, s", secondsSince(start));

        Archive.Span span = archive.spans().get(0);
        long replayed = Math.min(REPLAYED, span.lastCommit() - span.firstCommit());
        start = System.nanoTime();
        archive.restore(RestorePoint.atCommit(span.firstCommit() + replayed), root.resolve("early"), "default", false);
        figure("Commits a second replayed, over a whole restore", replayed / secondsSince(start));

        start = System.nanoTime();
        archive.restore(RestorePoint.NEWEST, root.resolve("replayed"), "default", false);
        figure("Restoring the archive's newest state, s", secondsSince(start));
        for (String copy : List.of("replayed", "restored")) {
            try (CairnGraph graph = CairnGraph.open(root.resolve(copy))) {
                equal &= new Bank(graph).summary().equals(expected);
            }
        }
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private void figure(String name, double value) {
        figures.add(List.of(name, Table.figure(value)));
    }
}
