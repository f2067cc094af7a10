package io.cairngraph.server.execution;

import io.cairngraph.Settings;
import io.cairngraph.UnavailableException;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import io.cairngraph.server.settings.ServerSettings;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads that run requests, and the watchdog over them. Each request gets a thread at once or is refused: with a
 * fixed pool and a queue, a few long queries or slow readers would hold up everyone, and fewer commits would share a sync.
 */
public final class Dispatcher implements AutoCloseable {
    /** Two of them may be waiting for a cluster, to read the users and to forget old receipts. */
    private static final int TIMER_THREADS = 4;

    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    /** TinkerPop recurses once or twice for each step of a traversal. Pages are taken only as they are touched. */
    private static final long STACK_BYTES = 16 << 20;

    public static final Duration WATCH_INTERVAL = Duration.ofMillis(20);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);

    private final Limits limits;
    private final RunningQueries running = new RunningQueries();
    private final Sessions sessions;
    private final ThreadPoolExecutor workers;
    private final ScheduledExecutorService timers =
            Executors.newScheduledThreadPool(TIMER_THREADS, threads("cairn-watchdog-"));

    public Dispatcher(ServerSettings settings) {
        this.limits = settings.limits();
        SessionLedger ledger = new SessionLedger(
                settings.folder().resolve("transactions"),
                Settings.of(settings.graph()).sync());
        sessions = new Sessions(limits, threads("cairn-session-"), running, ledger);
        workers = new ThreadPoolExecutor(
                0, limits.runningQueries(), 1, TimeUnit.MINUTES, new SynchronousQueue<>(), threads("cairn-query-"));
        MemoryGuard memory = new MemoryGuard(limits.queryMemory());
        // One timer for all queries: scheduling and cancelling one for each would wake another thread twice.
        every(WATCH_INTERVAL, () -> {
            running.all().forEach(RunningQuery::enforceTime);
            memory.check(running.all());
            sessions.rollBackIdle();
        });
    }

    /** Repeats a task until the server closes, whatever it throws. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches everything, and ends with the executor.
    public void every(Duration interval, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (UnavailableException e) {
                LOG.warn("A periodic task must wait. {}", e.getMessage());
            } catch (RuntimeException | Error e) {
                LOG.error("A periodic task failed", e);
            }
        };
        timers.scheduleWithFixedDelay(guarded, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Starts the work on a thread, or throws the reason why not. */
    public void execute(Runnable work) {
        try {
            workers.execute(work);
        } catch (RejectedExecutionException e) {
            running.refuseIfDraining();
            throw RequestException.overLimit(
                    ResponseStatusCode.TOO_MANY_REQUESTS,
                    "The server is running " + limits.runningQueries() + " queries",
                    "runningQueries");
        }
    }

    /** Stops the queries and rolls back the transactions that a closed connection leaves with no other. */
    public void disconnected(Caller.Link link) {
        sessions.disconnected(link);
        running.cancel(
                query -> query.caller().link().equals(link), RequestException.temporary("The connection closed."));
    }

    public RunningQueries running() {
        return running;
    }

    public Sessions sessions() {
        return sessions;
    }

    /** Refuses new work, gives queries and open transactions time to end, and then stops the rest. */
    public void drain(Duration time) {
        running.drain();
        awaitQuiet(time);
        sessions.rollBack(session -> true, "the server is shutting down");
        running.cancel(query -> true, RunningQueries.shuttingDown());
        awaitQuiet(TIME_TO_STOP);
    }

    private void awaitQuiet(Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        while ((workers.getActiveCount() > 0 || !sessions.all().isEmpty()) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(WATCH_INTERVAL.toNanos());
        }
    }

    @Override
    public void close() {
        drain(Duration.ZERO);
        workers.shutdown();
        timers.shutdown();
    }

    private static ThreadFactory threads(String prefix) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(null, work, prefix + count.incrementAndGet(), STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        };
    }
}
