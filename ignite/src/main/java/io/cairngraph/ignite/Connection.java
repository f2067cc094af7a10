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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.ignite.client.BasicAuthenticator;
import org.apache.ignite.client.IgniteClient;
import org.apache.ignite.client.SslConfiguration;
import org.apache.ignite.security.exception.InvalidCredentialsException;
import org.apache.ignite.sql.SqlRow;
import org.apache.ignite.sql.async.AsyncResultSet;
import org.apache.ignite.tx.Transaction;
import org.apache.ignite.tx.TransactionOptions;

/** A client whose calls end in bounded time, and outlast the loss of a node. Safe for many threads. */
final class Connection implements AutoCloseable {
    private static final int ATTEMPTS_PER_TIMEOUT = 6;
    private static final Duration LONGEST_FIRST_ATTEMPT = Duration.ofSeconds(5);
    private static final long CONNECT_MILLIS = 3000;
    private static final long HEARTBEAT_MILLIS = 1000;
    private static final long SILENCE_MILLIS = 8000;
    private static final Duration LONGEST_SCAN = Duration.ofDays(1);

    final IgniteClient client;
    final Duration timeout;
    final LongAdder roundTrips = new LongAdder();

    private final String nodes;
    private volatile boolean closed;

    Connection(IgniteSettings settings) {
        this.nodes = NodeAddress.join(settings.nodes());
        this.timeout = settings.timeout();
        this.client = connect(builder(settings), settings.security());
    }

    private static IgniteClient.Builder builder(IgniteSettings settings) {
        IgniteClient.Builder builder = IgniteClient.builder()
                .addresses(settings.nodes().stream().map(NodeAddress::toString).toArray(String[]::new))
                .connectTimeout(CONNECT_MILLIS)
                .backgroundReconnectInterval(CONNECT_MILLIS)
                // A machine that dies closes no socket.
                .heartbeatInterval(HEARTBEAT_MILLIS)
                .heartbeatTimeout(SILENCE_MILLIS)
                .operationTimeout(settings.timeout().toMillis())
                // Nothing that follows an answer blocks. The default, the common pool, adds a change of threads to each
                // round trip, and stalls them all while a program keeps that pool busy.
                .asyncContinuationExecutor(Runnable::run)
                .loggerFactory(QuietLogger::new);
        Security.Login login = settings.security().login();
        if (login != null) {
            builder.authenticator(BasicAuthenticator.builder()
                    .username(login.user())
                    .password(login.password())
                    .build());
        }
        Security.KeyFile trusted = settings.security().trustStore();
        Security.KeyFile own = settings.security().keyStore();
        if (trusted != null) {
            SslConfiguration.Builder tls = SslConfiguration.builder()
                    .enabled(true)
                    .trustStorePath(trusted.path().toString())
                    .trustStorePassword(trusted.password());
            if (own != null) {
                tls.keyStorePath(own.path().toString()).keyStorePassword(own.password());
            }
            builder.ssl(tls.build());
        }
        return builder;
    }

    /** Nodes that refuse fail it at once, and busy ones get the whole timeout. */
    private IgniteClient connect(IgniteClient.Builder builder, Security security) {
        Deadline deadline = new Deadline(timeout);
        while (true) {
            long start = System.nanoTime();
            try {
                return builder.build();
            } catch (RuntimeException e) {
                if (ExceptionUtils.indexOfType(e, InvalidCredentialsException.class) >= 0) {
                    throw new IllegalArgumentException(
                            "The cluster at " + nodes
                                    + (security.login() == null ? " needs a login" : " refuses this login") + ". Check "
                                    + Security.USER + " and " + Security.PASSWORD + ".",
                            e);
                }
                if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) < CONNECT_MILLIS || !deadline.pause()) {
                    throw new UnavailableException(
                            "Cannot reach a cluster at " + nodes + " (" + reason(e) + "). Are its nodes running, and do"
                                    + (security.trustStore() == null
                                            ? " they take clients without TLS?"
                                            : " they and this client trust each other's certificates?"),
                            e);
                }
            }
        }
    }

    /** For a short call that may be repeated. Each attempt that runs out of time gives the next twice as much. */
    <R> R retrying(Supplier<CompletableFuture<R>> call) {
        return retrying(call, briefly());
    }

    /** No first attempt is given longer. */
    Duration briefly() {
        return ObjectUtils.min(timeout.dividedBy(ATTEMPTS_PER_TIMEOUT), LONGEST_FIRST_ATTEMPT);
    }

    <R> R retrying(Supplier<CompletableFuture<R>> call, Duration firstAttempt) {
        Deadline deadline = new Deadline(timeout);
        long allowed = firstAttempt.toNanos();
        while (true) {
            try {
                return once(call, new Deadline(Duration.ofNanos(Math.min(allowed, deadline.nanosLeft()))));
            } catch (UnavailableException e) {
                if (!deadline.pause()) {
                    throw e;
                }
                allowed *= e.getCause() instanceof TimeoutException ? 2 : 1;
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
        forEachRow(
                retrying(() -> client.sql().executeAsync(null, statement, arguments), timeout),
                row -> rows.add(read.apply(row)));
        return rows;
    }

    /** Runs a query of any length, and holds one page of its rows at a time. */
    @SuppressWarnings("FutureReturnValueIgnored") // A transaction that only read has nothing to report.
    void scan(String query, Consumer<SqlRow> receiver, Object... arguments) {
        // The transaction that a statement gets by itself ends after ten minutes.
        TransactionOptions options = new TransactionOptions().readOnly(true).timeoutMillis(LONGEST_SCAN.toMillis());
        List<Transaction> attempts = new ArrayList<>();
        try {
            forEachRow(
                    retrying(
                            () -> {
                                Transaction reading = client.transactions().begin(options);
                                attempts.add(reading);
                                return client.sql().executeAsync(reading, query, arguments);
                            },
                            timeout),
                    receiver);
        } finally {
            // Not awaited, and no rollback: that can hang once a node has died.
            attempts.forEach(Transaction::commitAsync);
        }
    }

    private void forEachRow(AsyncResultSet<SqlRow> result, Consumer<SqlRow> receiver) {
        while (result.hasRowSet()) {
            result.currentPage().forEach(receiver);
            if (!result.hasMorePages()) {
                break;
            }
            once(result::fetchNextPage, new Deadline(timeout));
        }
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
