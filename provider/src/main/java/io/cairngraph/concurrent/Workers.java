package io.cairngraph.concurrent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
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
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * Spreads one piece of work over the cores: the thread that made this object, and as many of a shared pool as are free.
 * The owner works too and never waits for a helper to become free, so runs cannot starve each other, and a task may make
 * workers of its own. The first failure, or an interrupt of the owner, interrupts every helper and is thrown to the owner
 * once none of them is still at work.
 */
public final class Workers implements AutoCloseable {
    /** The world outside a run. Any worker may call it. */
    public interface Observer {
        /** Throws if the run is to stop. */
        void check();

        default void progress(long done, long total) {}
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

    public static final int GRAIN_BITS = 10;

    /** Vertices to a task where each takes a few nanoseconds for each edge. */
    public static final int GRAIN = 1 << GRAIN_BITS;

    /** A sequential loop calls {@link #check} when these bits of its counter are 0. */
    public static final int CHECK_MASK = 0xfff;

    /** The last tasks of a phase end within about this time, which is less than sleeping and waking takes. */
    private static final long SPIN_NANOS = 200_000;

    private static final long LINGER_NANOS = 300_000;

    /** How often a waiting owner asks the observer, on behalf of helpers that are blocked. */
    private static final long WATCH_NANOS = 20_000_000;

    private static final ThreadPoolExecutor POOL =
            new ThreadPoolExecutor(CORES, CORES, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Helper::new);

    static {
        POOL.allowCoreThreadTimeOut(true);
    }

    private final Thread owner = Thread.currentThread();
    private final @Nullable Workers outer = serving();
    private final int count;
    private final Observer observer;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private final AtomicInteger lingering = new AtomicInteger();
    private final Queue<Fork<?>> forks = new ConcurrentLinkedQueue<>();
    private final AtomicInteger draining = new AtomicInteger();

    /** The helpers that are at work for this run. Its monitor keeps an interrupt from reaching one that has moved on. */
    private final List<Thread> busy = new ArrayList<>();

    private volatile @Nullable Phase latest;

    /** From then on a failure is for good. Otherwise the owner may catch it and run something else. */
    private volatile boolean forked;

    /** How many pieces of forked work the owner is in the middle of. */
    private int ownersDepth;

    /** On every core. */
    public Workers() {
        this(CORES, () -> {});
    }

    public Workers(int count, Observer observer) {
        this.count = count;
        this.observer = observer;
    }

    public int count() {
        return count;
    }

    /** Throws if the owner was interrupted, the observer objects or another worker has failed. For long tasks to call. */
    public void check() {
        if (failure.get() != null || (isOwner() ? Thread.interrupted() : owner.isInterrupted())) {
            throw new TraversalInterruptedException();
        }
        observer.check();
        if (outer != null) {
            outer.check();
        }
    }

    /** For code that does not know whom it works for: throws if its thread was interrupted, or helps a run that must stop. */
    public static void checkCurrent() {
        if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
        Workers run = serving();
        if (run != null) {
            run.check();
        }
    }

    private static @Nullable Workers serving() {
        return Thread.currentThread() instanceof Helper helper ? helper.serving : null;
    }

    @SuppressWarnings("ReferenceEquality") // Threads have identity.
    private boolean isOwner() {
        return Thread.currentThread() == owner;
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

    /** Covers 0 up to {@code size} with tasks that start at the multiples of {@code grain}, and waits for them. Only the owner calls it. */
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
        try {
            throwFailure();
        } finally {
            if (!forked) {
                failure.set(null);
            }
        }
    }

    /** What each of some parts gives, in their order. */
    public <R> List<R> map(int parts, IntFunction<R> work) {
        List<R> results = new ArrayList<>(Collections.nCopies(parts, null));
        run(parts, 1, (worker, part, end) -> results.set(part, work.apply(part)));
        return results;
    }

    /** Starts work that a helper does if one is free, and otherwise whoever joins it. Any worker may call it. */
    public <R> Fork<R> fork(Supplier<R> work) {
        Fork<R> fork = new Fork<>(work);
        forked = true;
        forks.add(fork);
        if (startDraining()) {
            POOL.execute(this::drain);
        }
        return fork;
    }

    private boolean startDraining() {
        return draining.getAndUpdate(helpers -> Math.min(count - 1, helpers + 1)) < count - 1;
    }

    private void drain() {
        do {
            for (Fork<?> fork = forks.poll(); fork != null; fork = forks.poll()) {
                enter();
                try {
                    fork.runIfUnclaimed();
                } finally {
                    leave();
                }
            }
            draining.decrementAndGet();
        } while (!forks.isEmpty() && startDraining());
    }

    /** Needed only after {@link #fork}: cancels what is unfinished, and returns once no helper is at work. */
    @Override
    public void close() {
        fail(new TraversalInterruptedException());
        boolean interrupted = false;
        synchronized (busy) {
            while (!busy.isEmpty()) {
                try {
                    busy.wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void enter() {
        ((Helper) Thread.currentThread()).serving = this;
        synchronized (busy) {
            busy.add(Thread.currentThread());
        }
    }

    private void leave() {
        synchronized (busy) {
            busy.remove(Thread.currentThread());
            busy.notifyAll();
        }
        ((Helper) Thread.currentThread()).serving = null;
        boolean unused = Thread.interrupted();
    }

    private void fail(Throwable cause) {
        if (failure.compareAndSet(null, cause)) {
            synchronized (busy) {
                busy.forEach(Thread::interrupt);
            }
        }
    }

    private void throwFailure() {
        Throwable thrown = failure.get();
        if (thrown instanceof TraversalInterruptedException) {
            // A helper may have noticed the interrupt first. The exception stands for it now.
            boolean unused = Thread.interrupted();
        }
        if (thrown != null) {
            ExceptionUtils.<RuntimeException>rethrow(thrown);
        }
    }

    /** Stays for a moment after a phase, since the next mostly follows sooner than a sleeping thread wakes. */
    private void help(Phase first) {
        for (Phase phase = first; phase != null; phase = awaitNext()) {
            int worker = phase.helpers.incrementAndGet();
            if (worker < count) {
                enter();
                try {
                    if (phase.work(worker)) {
                        LockSupport.unpark(owner);
                    }
                } finally {
                    leave();
                }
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

    public static double total(double[] parts) {
        double total = 0;
        for (double part : parts) {
            total += part;
        }
        return total;
    }

    public static int tasks(int size, int grain) {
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
                } catch (Throwable e) {
                    fail(e);
                }
            }
            return mine > 0 && finished.addAndGet(mine) == tasks;
        }

        void await() {
            long start = System.nanoTime();
            while (finished.get() < tasks) {
                if (Thread.interrupted()) {
                    fail(new TraversalInterruptedException());
                } else if (System.nanoTime() - start < SPIN_NANOS) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.parkNanos(this, WATCH_NANOS);
                    watch();
                }
            }
        }
    }

    private void watch() {
        try {
            check();
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    /** Work that was {@linkplain #fork forked}. */
    public final class Fork<R> {
        private final AtomicReference<@Nullable Supplier<R>> unclaimed;
        private final CountDownLatch done = new CountDownLatch(1);
        private @Nullable R result;

        private Fork(Supplier<R> work) {
            this.unclaimed = new AtomicReference<>(work);
        }

        public boolean isDone() {
            return done.getCount() == 0;
        }

        /** Its result, or the run's first failure. The owner does other forked work while it waits. */
        @SuppressWarnings("NullAway") // Set unless the run has failed.
        public R join() {
            runIfUnclaimed();
            while (!isDone()) {
                // Not from within forked work, which what it took up might in turn be waiting for.
                Fork<?> other = isOwner() && ownersDepth == 0 ? forks.poll() : null;
                try {
                    if (other != null) {
                        other.runIfUnclaimed();
                    } else if (!done.await(WATCH_NANOS, TimeUnit.NANOSECONDS)) {
                        watch();
                    }
                } catch (InterruptedException e) {
                    fail(new TraversalInterruptedException());
                }
            }
            throwFailure();
            return result;
        }

        private void runIfUnclaimed() {
            Supplier<R> work = unclaimed.getAndSet(null);
            if (work == null) {
                return;
            }
            boolean byOwner = isOwner();
            if (byOwner) {
                ownersDepth++;
                forks.remove(this);
            }
            try {
                check();
                result = work.get();
            } catch (Throwable e) {
                fail(e);
            } finally {
                if (byOwner) {
                    ownersDepth--;
                }
                done.countDown();
            }
        }
    }

    private static final class Helper extends Thread {
        @Nullable
        Workers serving;

        Helper(Runnable task) {
            super(null, task, "cairn-worker", 0, false);
            setDaemon(true);
        }
    }
}
