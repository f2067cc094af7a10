package io.cairngraph.process.computer;

import io.cairngraph.engine.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/**
 * The threads that run users' code for one job. They are its own, unlike the kernels' threads, because such code may
 * block, must be interruptible, and has the caller's rights.
 */
final class Crew implements AutoCloseable {
    private static final int LARGEST_SHARE = 256;

    private final int size;
    private final Job job;
    private final ExecutorService threads;

    Crew(int size, ThreadFactory factory, Job job) {
        this.size = size;
        this.job = job;
        this.threads = Executors.newFixedThreadPool(size, factory);
    }

    int size() {
        return size;
    }

    /** What each worker gives, in the workers' order. It throws as soon as one of them has. */
    <R> List<R> all(IntFunction<R> work) {
        CompletionService<R> finished = new ExecutorCompletionService<>(threads);
        List<Future<R>> results = IntStream.range(0, size)
                .mapToObj(worker -> finished.submit(() -> work.apply(worker)))
                .toList();
        try {
            for (int worker = 0; worker < size; worker++) {
                finished.take().get();
            }
            List<R> all = new ArrayList<>();
            for (Future<R> result : results) {
                all.add(result.get());
            }
            return all;
        } catch (InterruptedException e) {
            throw new TraversalInterruptedException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    /** Takes a worker through its share of the numbers below a count, which is the same every time. */
    void share(int worker, int count, IntConsumer action) {
        int run = Math.max(1, Math.min(LARGEST_SHARE, count / size));
        for (long from = (long) worker * run; from < count; from += (long) size * run) {
            int to = (int) Math.min(count, from + run);
            for (int number = (int) from; number < to; number++) {
                check();
                action.accept(number);
            }
            job.advance(to - from);
        }
    }

    void stage(String name, int total) {
        check();
        job.stage(name, total);
    }

    private void check() {
        if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
        job.checkStopping();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
