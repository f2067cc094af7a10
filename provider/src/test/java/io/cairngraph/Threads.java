package io.cairngraph;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Runs test code on several threads at once. */
public final class Threads {
    private Threads() {}

    /** Starts them together, waits for all, and throws what the first one threw. */
    public static void race(int count, IntConsumer work) {
        CyclicBarrier start = new CyclicBarrier(count);
        List<FutureTask<Boolean>> tasks = IntStream.range(0, count)
                .mapToObj(number -> new FutureTask<>(() -> {
                    start.await();
                    work.accept(number);
                    return true;
                }))
                .toList();
        List<Thread> threads = tasks.stream().map(Thread::new).toList();
        threads.forEach(Thread::start);
        try {
            for (Thread thread : threads) {
                thread.join();
            }
            for (FutureTask<Boolean> task : tasks) {
                task.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e.getCause() == null ? e : e.getCause());
        }
    }

    /** Runs a transaction until it commits without a conflict, and returns what that run gave. */
    public static <R> R retrying(CairnGraph graph, Function<GraphTraversalSource, R> work) {
        while (true) {
            try {
                R result = work.apply(graph.traversal());
                graph.tx().commit();
                return result;
            } catch (ConflictException lost) {
                graph.tx().rollback();
            }
        }
    }

    /** Until the test's own time-out. */
    public static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(5_000_000);
            if (Thread.currentThread().isInterrupted()) {
                throw new AssertionError("The condition never held");
            }
        }
    }

    /** Until a thread is well into its work, by the processor time that it has had, or has ended. */
    public static void awaitBusy(Thread thread) {
        await(() ->
                !thread.isAlive() || ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()) > 50_000_000);
    }
}
