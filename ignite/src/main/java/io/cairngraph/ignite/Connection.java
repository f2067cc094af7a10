package io.cairngraph.ignite;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.ignite.client.IgniteClient;
import org.apache.ignite.sql.SqlRow;
import org.apache.ignite.sql.async.AsyncResultSet;

/** A client whose calls end in bounded time, and outlast the loss of a node. Safe for many threads. */
final class Connection implements AutoCloseable {
    private static final int ATTEMPTS_PER_TIMEOUT = 6;
    private static final long CONNECT_MILLIS = 3000;
    private static final long HEARTBEAT_MILLIS = 1000;
    private static final long SILENCE_MILLIS = 8000;

    final IgniteClient client;
    final Duration timeout;
    final LongAdder roundTrips = new LongAdder();

    private final String nodes;
    private volatile boolean closed;

    Connection(IgniteSettings settings) {
        this.nodes = String.join(",", settings.nodes());
        this.timeout = settings.timeout();
        try {
            this.client = IgniteClient.builder()
                    .addresses(settings.nodes().toArray(String[]::new))
                    .connectTimeout(CONNECT_MILLIS)
                    .backgroundReconnectInterval(CONNECT_MILLIS)
                    // A machine that dies closes no socket.
                    .heartbeatInterval(HEARTBEAT_MILLIS)
                    .heartbeatTimeout(SILENCE_MILLIS)
                    .operationTimeout(timeout.toMillis())
                    .loggerFactory(QuietLogger::new)
                    .build();
        } catch (RuntimeException e) {
            throw new UnavailableException(
                    "Cannot reach a cluster at " + nodes + " (" + reason(e) + "). Are its nodes running?", e);
        }
    }

    /** For a call that may be repeated. */
    <R> R retrying(Supplier<CompletableFuture<R>> call) {
        return retrying(call, timeout);
    }

    /** A small request that takes this long has probably gone to a node that died, and is better sent again. */
    Duration briefly() {
        return timeout.dividedBy(ATTEMPTS_PER_TIMEOUT);
    }

    <R> R retrying(Supplier<CompletableFuture<R>> call, Duration eachAttempt) {
        Deadline deadline = new Deadline(timeout);
        while (true) {
            try {
                return once(
                        call, new Deadline(Duration.ofNanos(Math.min(eachAttempt.toNanos(), deadline.nanosLeft()))));
            } catch (UnavailableException e) {
                if (!deadline.pause()) {
                    throw e;
                }
            }
        }
    }

    <R> R once(Supplier<CompletableFuture<R>> call, Deadline deadline) {
        if (closed) {
            throw new IllegalStateException("The graph is closed");
        }
        roundTrips.increment();
        boolean interrupted = false;
        try {
            CompletableFuture<R> answer = call.get();
            while (true) {
                try {
                    return answer.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    // The call may be on behalf of other threads too.
                    interrupted = true;
                }
            }
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            throw new UnavailableException(
                    "The cluster at " + nodes + " has not answered for " + timeout.toSeconds()
                            + " s. It may have lost its quorum (" + reason(e) + "). Try again.",
                    e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Runs a statement that may be repeated, and returns what it makes of each row. */
    <R> List<R> sql(String statement, Function<SqlRow, R> read, Object... arguments) {
        List<R> rows = new ArrayList<>();
        AsyncResultSet<SqlRow> result = retrying(() -> client.sql().executeAsync(null, statement, arguments));
        while (result.hasRowSet()) {
            result.currentPage().forEach(row -> rows.add(read.apply(row)));
            if (!result.hasMorePages()) {
                break;
            }
            once(result::fetchNextPage, new Deadline(timeout));
        }
        return rows;
    }

    private static String reason(Throwable failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        return root instanceof TimeoutException || root.getMessage() == null
                ? root.getClass().getSimpleName()
                : StringUtils.abbreviate(root.getMessage().lines().findFirst().orElse(""), 200);
    }

    @Override
    public void close() {
        closed = true;
        client.close();
    }
}
