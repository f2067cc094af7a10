package io.cairngraph.benchmarks.cluster;

import io.cairngraph.benchmarks.harness.Answers;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs in an engine's JVM. Arguments: the contender's class, an empty folder, people, seconds, the nodes. */
public final class ClusterRunner {
    static final List<Row> READS = List.of(Row.PROPERTY, Row.ONE_HOP, Row.TWO_HOPS, Row.THREE_HOPS);
    static final String LOAD = "load, per element";
    static final String COLD = "cold: ";
    static final String WARM = "warm: ";
    static final String STALE = "warm, may be stale: ";
    static final String ROUND_TRIPS = ", round trips";
    static final int THREADS = 16;
    static final String PARALLEL = ", " + THREADS + " threads";

    private static final int COLD_TURNS = 15;

    /** Few enough that both engines have met all their data before they are timed. */
    private static final int WARM_STARTS = 50;

    private final ClusterContender contender;
    private final double seconds;

    private ClusterRunner(ClusterContender contender, double seconds) {
        this.contender = contender;
        this.seconds = seconds;
    }

    public static void main(String[] arguments) throws Exception {
        SocialGraph data = new SocialGraph(Integer.parseInt(arguments[2]));
        ClusterContender contender = Class.forName(arguments[0])
                .asSubclass(ClusterContender.class)
                .getConstructor(Path.class, SocialGraph.class, String.class)
                .newInstance(Path.of(arguments[1]), data, arguments[4]);
        new ClusterRunner(contender, Double.parseDouble(arguments[3])).run(data);
    }

    private void run(SocialGraph data) throws Exception {
        contender.open();
        contender.createSchema();
        long start = System.nanoTime();
        contender.load();
        new Measurement(LOAD, Timer.microsecondsSince(start) / (data.people() + data.edges())).report();

        // The warm rows come first, so that the cold ones do not time the JIT compiler.
        warm(WARM);
        reopen(true);
        warm(STALE);
        reopen(false);
        for (Row row : READS) {
            cold(row);
        }
        Operation commit = operation(Row.COMMIT);
        counting(Row.COMMIT.toString(), 1, commit);
        inParallel(commit);
        contender.close();
    }

    private void reopen(boolean mayBeStale) throws Exception {
        contender.close();
        contender.mayBeStale = mayBeStale;
        contender.open();
    }

    private Operation operation(Row row) throws Exception {
        return contender.operation(row).orElseThrow();
    }

    private void warm(String prefix) throws Exception {
        for (Row row : READS) {
            Operation query = operation(row);
            counting(prefix + row, WARM_STARTS, turn -> query.run(turn % WARM_STARTS));
        }
    }

    private void counting(String name, int checkedTurns, Operation operation) throws Exception {
        int[] turns = {0};
        Timer.measure(name, seconds, checkedTurns, false, turn -> operation.run(turns[0]++))
                .report();
        long before = contender.roundTrips();
        for (int i = 0; i < COLD_TURNS; i++) {
            operation.run(turns[0]++);
        }
        new Measurement(name + ROUND_TRIPS, (double) (contender.roundTrips() - before) / COLD_TURNS).report();
    }

    /** The median of single queries, from starts that no other row has used. */
    private void cold(Row row) throws Exception {
        List<Double> times = new ArrayList<>();
        List<List<?>> results = new ArrayList<>();
        long roundTrips = 0;
        for (int turn = 0; turn < COLD_TURNS; turn++) {
            contender.forgetData();
            Operation query = operation(row);
            long before = contender.roundTrips();
            long start = System.nanoTime();
            results.add(query.run(WARM_STARTS + turn));
            times.add(Timer.microsecondsSince(start));
            roundTrips += contender.roundTrips() - before;
        }
        times.sort(null);
        new Measurement(COLD + row, times.get(COLD_TURNS / 2), Answers.fingerprint(results, false)).report();
        new Measurement(COLD + row + ROUND_TRIPS, (double) roundTrips / COLD_TURNS).report();
    }

    /** The time that passes for each commit of any thread. */
    private void inParallel(Operation commit) throws Exception {
        AtomicInteger turns = new AtomicInteger();
        long start = System.nanoTime();
        Callable<Boolean> writer = () -> {
            while (Timer.microsecondsSince(start) < 4e6 * seconds) {
                commit.run(1_000_000 + turns.incrementAndGet());
            }
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        for (Future<Boolean> ended : threads.invokeAll(Collections.nCopies(THREADS, writer))) {
            ended.get();
        }
        threads.shutdown();
        new Measurement(Row.COMMIT + PARALLEL, Timer.microsecondsSince(start) / turns.get()).report();
    }
}
