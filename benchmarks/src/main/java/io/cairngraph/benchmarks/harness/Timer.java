package io.cairngraph.benchmarks.harness;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Times an operation on the calling thread, in microseconds. */
public final class Timer {
    private static final int SLICES = 5;
    private static final int MOST_WARM_UP_ROUNDS = 8;

    private final Operation operation;
    private final long budget;
    private final double longestWarmUp;
    private int turn;

    private Timer(Operation operation, double seconds, double longestWarmUp) {
        this.longestWarmUp = longestWarmUp;
        this.operation = operation;
        this.budget = (long) (seconds * 1e9);
    }

    /**
     * Warms up for at least the given time, then measures for as long. The figure is the median of five slices' means, so that
     * one pause or late compilation doesn't decide it.
     *
     * @param checkedTurns how many of the first turns make up the answer
     */
    public static Measurement measure(
            String row, double seconds, int checkedTurns, boolean ordered, Operation operation) throws Exception {
        Timer timer = new Timer(operation, seconds, Double.POSITIVE_INFINITY);
        List<List<?>> results = new ArrayList<>();
        long start = System.nanoTime();
        while (timer.turn < checkedTurns) {
            results.add(operation.run(timer.turn++));
        }
        double first = microsecondsSince(start) / checkedTurns;
        // Work that takes this long has warmed itself up.
        boolean once = first > Math.max(5, 2 * seconds) * 1e6;
        return new Measurement(row, once ? first : timer.steadyTime(start), Answers.fingerprint(results, ordered));
    }

    /**
     * As {@link #measure}, for work that has run once and whose answer is known.
     *
     * @param limit the seconds that this should take at most. A turn that takes a quarter of them is timed once.
     */
    public static double steady(double seconds, double limit, Operation operation) throws Exception {
        Timer timer = new Timer(operation, seconds, limit / 2);
        long start = System.nanoTime();
        operation.run(timer.turn++);
        double first = microsecondsSince(start);
        return first > limit / 4 * 1e6 ? first : timer.steadyTime(start);
    }

    /** Times the first turn alone. */
    public static Measurement once(String row, Operation operation) throws Exception {
        long start = System.nanoTime();
        List<?> results = operation.run(0);
        return new Measurement(row, microsecondsSince(start), Answers.fingerprint(List.of(results), false));
    }

    public static double microsecondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e3;
    }

    private double steadyTime(long warmUpStart) throws Exception {
        warmUp(warmUpStart);
        List<Double> means = new ArrayList<>();
        long start = System.nanoTime();
        do {
            means.add(slice());
        } while (System.nanoTime() - start < budget);
        means.sort(null);
        return means.get((means.size() - 1) / 2);
    }

    /**
     * Goes on, round by round, while the JIT compiler is busy for more than a third of a round, or the operation is
     * getting faster by more than a fifth within one, as it does while a cache fills.
     */
    private void warmUp(long start) throws Exception {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int round = 1; round <= MOST_WARM_UP_ROUNDS && microsecondsSince(start) < longestWarmUp * 1e6; round++) {
            long compiled = compiler.getTotalCompilationTime();
            List<Double> means = new ArrayList<>();
            while (System.nanoTime() - start < round * budget) {
                means.add(slice());
            }
            boolean settled = means.isEmpty() || means.get(means.size() - 1) > 0.8 * means.get(0);
            if (settled && TimeUnit.MILLISECONDS.toNanos(compiler.getTotalCompilationTime() - compiled) <= budget / 3) {
                return;
            }
        }
    }

    private double slice() throws Exception {
        int firstTurn = turn;
        long start = System.nanoTime();
        do {
            operation.run(turn++);
        } while (System.nanoTime() - start < budget / SLICES);
        return microsecondsSince(start) / (turn - firstTurn);
    }
}
