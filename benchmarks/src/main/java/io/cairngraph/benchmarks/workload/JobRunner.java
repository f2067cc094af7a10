package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Answers;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Measures a job's rows in the engine's JVM. A row's figure is the mean time of a run, over whole passes of its parameters. */
public final class JobRunner {
    /** Reported once the database is open, so that a JVM that dies later is known to have died of a row. */
    static final String OPEN = "open";

    private static final int SECONDS_TO_STOP = 2;

    /** Above every id and time in the data. */
    private static final long FIRST_FRESH = 1L << 50;

    private final Job job;
    private final Database database;
    private volatile long deadline;
    private volatile boolean cutOff;
    private boolean cold = true;

    private JobRunner(Job job, Database database) {
        this.job = job;
        this.database = database;
    }

    /** Argument: the job's file. */
    public static void main(String[] arguments) throws Exception {
        Job job = Job.read(Path.of(arguments[0]));
        Database database = Database.of(job);
        if (job.rows().isEmpty()) {
            database.load();
            return;
        }
        long start = System.nanoTime();
        database.open();
        new Measurement(OPEN, Timer.microsecondsSince(start)).report();
        run(job, database, Measurement::report);
        // The folder is a copy, and a query that would not stop would hold up the engines' shutdown hooks.
        System.out.flush();
        if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .noneMatch(flag -> flag.contains("FlightRec"))) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Reports the rows in turn. It returns early after one that leaves this JVM unfit to time others. */
    public static void run(Job job, Database database, Consumer<Measurement> sink) throws Exception {
        JobRunner runner = new JobRunner(job, database);
        for (Row row : job.rows()) {
            if (!runner.watch(row, sink)) {
                return;
            }
        }
    }

    /** Measures on another thread, and cuts that off when a pass outlasts the budget. Returns whether the JVM is still fit. */
    private boolean watch(Row row, Consumer<Measurement> sink) throws Exception {
        String key = job.mode().key(row);
        cutOff = false;
        startPass();
        FutureTask<Measurement> task = new FutureTask<>(() -> measure(row, sink));
        Thread thread = new Thread(task, key);
        thread.setDaemon(true);
        thread.start();
        while (thread.isAlive() && System.nanoTime() < deadline) {
            TimeUnit.NANOSECONDS.timedJoin(
                    thread, Math.min(deadline - System.nanoTime(), job.budgetMillis() * 500_000));
        }
        if (thread.isAlive()) {
            cutOff = true;
            database.cancel(thread);
            TimeUnit.SECONDS.timedJoin(thread, SECONDS_TO_STOP);
            sink.accept(cutOff(row));
            return !thread.isAlive();
        }
        try {
            sink.accept(task.get());
            return true;
        } catch (ExecutionException failure) {
            Throwable cause = Objects.requireNonNull(failure.getCause());
            System.err.println(key + " failed");
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(thread, cause);
            sink.accept(cause instanceof TimeoutException ? cutOff(row) : Outcome.FAILED.on(key, 0, cause));
            return !(cause instanceof Error);
        }
    }

    private Measurement cutOff(Row row) {
        return Outcome.CUT_OFF.on(
                job.mode().key(row), job.budget() * 1e6 / row.parameters().size(), "");
    }

    /** The JVM's first pass also loads classes and reads the disk, so it gets longer. */
    private void startPass() {
        deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(job.budgetMillis() * (cold ? 3 : 1));
    }

    private Measurement measure(Row row, Consumer<Measurement> sink) throws Exception {
        String key = job.mode().key(row);
        Database.Statement statement = database.prepare(row).orElse(null);
        if (statement == null) {
            return Outcome.ABSENT.on(key, 0, "");
        }
        long start = System.nanoTime();
        List<List<?>> results = pass(statement, row, 0);
        double time = Timer.microsecondsSince(start);
        if (row.kind() == Row.Kind.UPDATE) {
            results = pass(database.prepare(row.check()).orElseThrow(), row, 0);
        }
        String answer = fingerprint(row, results);
        Operation laterPass = turn -> pass(statement, row, turn + 1);
        if (job.mode() == Mode.WRITER) {
            EdgeWriter writer = new EdgeWriter(((GremlinDatabase) database).graph(), job.dataset());
            startPass();
            try (writer) {
                time = Timer.steady(job.seconds(), job.budget(), laterPass);
            }
            if (!fingerprint(row, pass(statement, row, 0)).equals(answer)) {
                return Outcome.FAILED.on(key, 0, "the answer differs once the writer has dropped its edges");
            }
            sink.accept(new Measurement(key + Report.COMMITS, writer.commitsPerSecond()));
        } else if (job.seconds() > 0) {
            time = Timer.steady(job.seconds(), job.budget(), laterPass);
        }
        return new Measurement(key, time / row.parameters().size(), answer);
    }

    private static String fingerprint(Row row, List<List<?>> results) {
        return switch (row.kind()) {
            case ORDERED -> Answers.fingerprint(results, true);
            case UNORDERED, UPDATE -> Answers.fingerprint(results, false);
            case COUNTED -> results.stream().map(List::size).toList() + " results";
            case UNCOMPARED -> "";
        };
    }

    private List<List<?>> pass(Database.Statement statement, Row row, int pass) throws Exception {
        startPass();
        long start = System.nanoTime();
        List<List<?>> results = new ArrayList<>();
        for (Map<String, Object> parameters : row.parameters()) {
            if (cutOff) {
                throw new TimeoutException();
            }
            try {
                results.add(statement.run(
                        row.kind() == Row.Kind.UPDATE ? withFresh(parameters, row, pass, results.size()) : parameters));
            } catch (Exception failure) {
                // Each engine has its own exception for its own time limit.
                throw Timer.microsecondsSince(start) >= job.budget() * 1e6 ? new TimeoutException() : failure;
            }
        }
        cold = false;
        return results;
    }

    /** The first pass gets the same numbers on every engine, however many passes the earlier rows made. */
    private static Map<String, Object> withFresh(Map<String, Object> parameters, Row row, int pass, int run) {
        Map<String, Object> all = new HashMap<>(parameters);
        long ofRow = (long) Math.floorMod(row.query().hashCode(), 1 << 20) << 30;
        all.put(Row.FRESH, FIRST_FRESH + ofRow + (long) pass * row.parameters().size() + run);
        return all;
    }
}
