package io.cairngraph.benchmarks.wire;

import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.HdrHistogram.Histogram;

/** Threads that each send the next request as soon as the last is answered. No turn is taken twice. */
final class Clients {
    record Outcome(double requestsPerSecond, double p99Microseconds) {}

    private final Operation request;
    private final AtomicInteger turns = new AtomicInteger();

    Clients(Operation request) {
        this.request = request;
    }

    Outcome run(int clients, double seconds) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        Callable<Histogram> client = () -> {
            Histogram latencies = new Histogram(3);
            while (Timer.microsecondsSince(start) < seconds * 1e6) {
                long sent = System.nanoTime();
                request.run(turns.getAndIncrement());
                latencies.recordValue(System.nanoTime() - sent);
            }
            return latencies;
        };
        Histogram all = new Histogram(3);
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            for (Future<Histogram> latencies : threads.invokeAll(Collections.nCopies(clients, client))) {
                all.add(latencies.get());
            }
        } finally {
            threads.shutdownNow();
        }
        return new Outcome(
                (double) all.getTotalCount() * 1e6 / Timer.microsecondsSince(start),
                (double) all.getValueAtPercentile(99) / 1e3);
    }
}
