package io.cairngraph.benchmarks.recovery;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backup;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.server.CairnServer;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.apache.commons.configuration2.MapConfiguration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Both servers run in this process, so a standby's own work counts against the primary where cores or syncs are scarce. */
@Command(name = "recovery", description = "What an archive and a standby cost, their lag, and the time to recover.")
public final class RecoveryCommand implements Callable<Integer> {
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;
    private static final long PROBE_NANOS = 200_000;

    @Mixin
    private Options options = new Options();

    private final Table table = new Table(List.of("Measure", "Value", "Against the plain rate"));
    private double plain;
    private boolean equal = true;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Scratch scratch = Scratch.in(options)) {
            Path root = scratch.path();
            // The first turn warms the code for all that follow.
            for (String name : List.of("warming", "plain")) {
                try (CairnServer server = serve(root.resolve(name), Map.of())) {
                    plain = peak(new Bank(server.graph("g")).open());
                }
            }
            rate("Commits a second", plain);
            archive(root);
            standby(root.resolve("free"), false);
            standby(root.resolve("waiting"), true);
        }
        System.out.println(table);
        System.out.println(equal ? "Every copy equals its original." : "A copy differs from its original.");
        return equal ? 0 : 1;
    }

    private void archive(Path root) {
        Path folder = root.resolve("archive");
        List<Object> expected;
        try (CairnServer server = serve(root.resolve("archived"), Map.of("cairn.archive", folder.toString()))) {
            Bank bank = new Bank(server.graph("g")).open();
            rate("Commits a second with an archive", peak(bank));
            expected = bank.summary();
            bank.graph().maintenance().backUp(root.resolve("backups"));
        }
        Archive archive = new Archive(folder, "default");
        long start = System.nanoTime();
        long first = archive.spans().get(0).firstCommit();
        archive.restore(RestorePoint.atCommit(first), root.resolve("base"), "default", false);
        double baseSeconds = (System.nanoTime() - start) / 1e9;
        start = System.nanoTime();
        Archive.Restored restored = archive.restore(RestorePoint.NEWEST, root.resolve("replayed"), "default", false);
        double seconds = (System.nanoTime() - start) / 1e9;
        if (restored.base().number() == 1) {
            rate("Commits a second replayed, over the whole restore", (restored.commit() - first) / seconds);
        }
        figure("Restoring the archive's base alone, s", baseSeconds);
        figure("Restoring the archive, s", seconds);
        start = System.nanoTime();
        Backup backup = new Backups(root.resolve("backups"), "default")
                .restore(OptionalInt.empty(), root.resolve("restored"), "default", false);
        figure(
                "Restoring a backup of " + Table.figure(backup.bytes() / 1e6) + " MB, s",
                (System.nanoTime() - start) / 1e9);
        for (String copy : List.of("replayed", "restored")) {
            try (CairnGraph graph = CairnGraph.open(root.resolve(copy))) {
                equal &= new Bank(graph).summary().equals(expected);
            }
        }
    }

    private void standby(Path root, boolean waits) throws IOException, InterruptedException {
        try (CairnServer primary = serve(root.resolve("a"), Map.of("cairn.server.waitForStandby", "" + waits));
                CairnServer standby =
                        serve(root.resolve("b"), Map.of("cairn.server.follow", "localhost:" + primary.port()))) {
            Bank bank = new Bank(primary.graph("g")).open();
            rate("Commits a second " + (waits ? "that wait for a standby" : "with a standby"), peak(bank));
            if (!waits) {
                lag(bank, standby.graph("g"));
                long start = System.nanoTime();
                promote(standby);
                figure("Promotion, s", (System.nanoTime() - start) / 1e9);
                equal &= new Bank(standby.graph("g")).summary().equals(bank.summary());
            }
        }
    }

    /** From when a reader of the primary can see a commit until one of the standby can. */
    private void lag(Bank bank, CairnGraph standby) {
        CompletableFuture<Double> load = CompletableFuture.supplyAsync(
                () -> bank.transfer(options.seconds(), plain / 2), task -> new Thread(task).start());
        Histogram micros = new Histogram(3);
        while (!load.isDone()) {
            long commit = newest(bank.graph());
            long start = System.nanoTime();
            do {
                LockSupport.parkNanos(PROBE_NANOS);
            } while (newest(standby) < commit);
            micros.recordValue((System.nanoTime() - start) / 1000);
        }
        rate("Commits a second while lag is measured", load.join());
        figure("Lag, median, ms", micros.getValueAtPercentile(50) / 1e3);
        figure("Lag, p99, ms", micros.getValueAtPercentile(99) / 1e3);
    }

    private static long newest(CairnGraph graph) {
        try (Snapshot snapshot = Internals.of(graph).engine().store().snapshot()) {
            return snapshot.number();
        }
    }

    private static void promote(CairnServer standby) throws IOException, InterruptedException {
        HttpResponse<String> response = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(
                        HttpRequest.newBuilder(standby.address().resolve("/replication/promote"))
                                .POST(HttpRequest.BodyPublishers.ofString(
                                        "{\"address\":\"" + standby.address() + "\"}"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
    }

    private double peak(Bank bank) {
        bank.transfer(options.seconds(), UNLIMITED);
        return bank.transfer(options.seconds(), UNLIMITED);
    }

    private static CairnServer serve(Path data, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(Map.of("cairn.directory", data.toString(), "cairn.server.port", "0", "cairn.memory", "256m"));
        return CairnServer.start(new MapConfiguration(all));
    }

    private void rate(String name, double value) {
        table.add(List.of(name, Table.figure(value), Table.ratio(value / plain)));
    }

    private void figure(String name, double value) {
        table.add(List.of(name, Table.figure(value), ""));
    }
}
