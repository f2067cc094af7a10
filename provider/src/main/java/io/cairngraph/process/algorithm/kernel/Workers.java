package io.cairngraph.process.algorithm.kernel;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one run: the one that made this object, and as many of a shared pool as are free. The owner works too
 * and never waits for a helper to become free, so runs cannot starve each other.
 */
public final class Workers {
    /** The world outside a run. Any worker may call it. */
    public interface Observer {
        /** Throws if the run is to stop. */
        void check();

        void progress(long done, long total);
    }

    /** Work on the numbers from one up to another. No two threads are the same worker at once. */
    public interface Task {
        void run(int worker, int from, int to);
    }

    /** A {@link Task} that adds something up. */
    public interface Sum {
        double of(int worker, int from, int to);
    }

    public static final int CORES = Runtime.getRuntime().availableProcessors();

    static final int GRAIN_BITS = 10;

    /** Vertices to a task where each takes a few nanoseconds for each edge. */
    static final int GRAIN = 1 << GRAIN_BITS;

    /** A sequential loop calls {@link #check} when these bits of its counter are 0. */
    static final int CHECK_MASK = 0xfff;

    /** The last tasks of a phase end within about this time, which is less than sleeping and waking takes. */
    private static final long SPIN_NANOS = 200_000;

    private static final long LINGER_NANOS = 300_000;

    private static final ThreadPoolExecutor POOL =
            new ThreadPoolExecutor(CORES, CORES, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread thread = new Thread(task, "cairn-analytics");
                thread.setDaemon(true);
                return thread;
            });

    static {
        POOL.allowCoreThreadTimeOut(true);
    }

    private final Thread owner = Thread.currentThread();
    private final int count;
    private final Observer observer;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private final AtomicInteger lingering = new AtomicInteger();
    private volatile @Nullable Phase latest;

    public Workers(int count, Observer observer) {
        this.count = count;
        this.observer = observer;
    }

    public int count() {
        return count;
    }

    /** Throws if the owner was interrupted, the observer objects or another worker has failed. */
    @SuppressWarnings("ReferenceEquality") // Threads have identity.
    public void check() {
        if (failure.get() != null || (Thread.currentThread() == owner ? Thread.interrupted() : owner.isInterrupted())) {
            throw new TraversalInterruptedException();
        }
        observer.check();
    }

    public void progress(long done, long total) {
        observer.progress(done, total);
    }

    /** One scratch object for each worker, made when it is first asked for. */
    public <S> IntFunction<S> each(Supplier<S> make) {
        AtomicReferenceArray<@Nullable S> made = new AtomicReferenceArray<>(count);
        return worker -> {
            S scratch = made.get(worker);
            if (scratch == null) {
                scratch = make.get();
                made.set(worker, scratch);
            }
            return scratch;
        };
    }

    /** Covers 0 up to {@code size} with tasks that start at the multiples of {@code grain}, and waits for them. */
    public void run(int size, int grain, Task task) {
        Phase phase = new Phase(size, grain, task);
        if (phase.tasks > 1) {
            latest = phase;
            for (int helper = 1 + lingering.getAndSet(0); helper < Math.min(count, phase.tasks); helper++) {
                POOL.execute(() -> help(phase));
            }
        }
        phase.work(0);
        phase.await();
        Throwable thrown = failure.get();
        if (thrown instanceof TraversalInterruptedException) {
            // A helper may have noticed the interrupt first. The exception stands for it now.
            boolean unused = Thread.interrupted();
        }
        if (thrown instanceof Error error) {
            throw error;
        } else if (thrown != null) {
            throw (RuntimeException) thrown;
        }
    }

    /** Stays for a moment after a phase, since the next mostly follows sooner than a sleeping thread wakes. */
    private void help(Phase first) {
        for (Phase phase = first; phase != null; phase = awaitNext()) {
            int worker = phase.helpers.incrementAndGet();
            if (worker < count && phase.work(worker)) {
                LockSupport.unpark(owner);
            }
        }
    }

    private @Nullable Phase awaitNext() {
        lingering.incrementAndGet();
        long start = System.nanoTime();
        while (lingering.get() > 0 && System.nanoTime() - start < LINGER_NANOS) {
            Thread.onSpinWait();
        }
        // If it cannot withdraw, the owner has counted on it.
        return lingering.getAndUpdate(waiting -> Math.max(0, waiting - 1)) > 0 ? null : latest;
    }

    /** As {@link #run}, for a pass so long that the observer should hear how far it is. */
    public void runReporting(int size, int grain, Task task) {
        AtomicLong done = new AtomicLong();
        run(size, grain, (worker, from, to) -> {
            task.run(worker, from, to);
            progress(done.addAndGet(to - from), size);
        });
    }

    /** As {@link #run}. The parts are added in the order of their ranges, so rounding is the same every time. */
    public double sum(int size, int grain, Sum sum) {
        double[] parts = new double[tasks(size, grain)];
        run(size, grain, (worker, from, to) -> parts[from / grain] = sum.of(worker, from, to));
        return total(parts);
    }

    static double total(double[] parts) {
        double total = 0;
        for (double part : parts) {
            total += part;
        }
        return total;
    }

    static int tasks(int size, int grain) {
        return (int) ((size + (grain - 1L)) / grain);
    }

    private final class Phase {
        final int tasks;
        private final int size;
        private final int grain;
        private final Task task;
        private final AtomicInteger helpers = new AtomicInteger();
        private final AtomicInteger claimed = new AtomicInteger();
        private final AtomicInteger finished = new AtomicInteger();

        Phase(int size, int grain, Task task) {
            this.tasks = tasks(size, grain);
            this.size = size;
            this.grain = grain;
            this.task = task;
        }

        /** Whether this worker finished the last task. */
        boolean work(int worker) {
            int mine = 0;
            for (int next = claimed.getAndIncrement(); next < tasks; next = claimed.getAndIncrement()) {
                mine++;
                try {
                    if (failure.get() == null) {
                        check();
                        int from = next * grain;
                        task.run(worker, from, from + Math.min(grain, size - from));
                    }
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                }
            }
            return mine > 0 && finished.addAndGet(mine) == tasks;
        }

        void await() {
            long start = System.nanoTime();
            while (finished.get() < tasks) {
                if (Thread.interrupted()) {
                    failure.compareAndSet(null, new TraversalInterruptedException());
                } else if (System.nanoTime() - start < SPIN_NANOS) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.park(this);
                }
            }
        }
    }
}
