package io.cairngraph.server.execution;

import io.cairngraph.server.query.Query;
import io.cairngraph.server.query.RequestException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/**
 * A request while a thread works on it. Cancelling and committing exclude each other: a client that is told of a
 * timeout knows that nothing was written, and an interrupt never reaches a commit or the thread's next request.
 */
public final class RunningQuery {
    private static final ThreadLocal<RunningQuery> CURRENT = new ThreadLocal<>();

    private final long id;
    private final Request request;
    private final @Nullable Session session;
    private final Thread thread = Thread.currentThread();
    private final long started = System.nanoTime();
    private final Set<String> missingIndexes = ConcurrentHashMap.newKeySet();
    private volatile String space = "";
    private volatile @Nullable Query query;
    private volatile Duration allowed;
    private volatile @Nullable RequestException cancellation;
    private volatile boolean administration;
    private boolean shielded;
    private volatile @Nullable String lastingService;

    RunningQuery(long id, Request request, @Nullable Session session, Duration allowed) {
        this.id = id;
        this.session = session;
        this.request = request;
        this.allowed = allowed;
        CURRENT.set(this);
    }

    /** The request that this thread works on. */
    public static RunningQuery current() {
        RunningQuery running = CURRENT.get();
        if (running == null) {
            throw new IllegalStateException("This service answers only requests that come through the server.");
        }
        return running;
    }

    void prepared(Query query, String space, boolean administration, Duration allowed) {
        this.administration = administration;
        this.query = query;
        this.space = space;
        this.allowed = allowed;
    }

    /** Answers the client at once and stops the work. False if it is too late for that. */
    public synchronized boolean cancel(RequestException reason) {
        if (shielded) {
            return false;
        }
        if (cancellation == null) {
            cancellation = reason;
            request.reply().fail(reason);
        }
        thread.interrupt();
        return true;
    }

    /** Also interrupts a cancelled query again, in case a step has swallowed the interrupt. */
    void enforceTime() {
        RequestException earlier = cancellation;
        if (earlier != null) {
            cancel(earlier);
        } else if (elapsedNanoseconds() > allowed.toNanos()) {
            cancel(new RequestException(
                    ResponseStatusCode.SERVER_ERROR_TIMEOUT,
                    ("The query was stopped after %d ms. A request's evaluationTimeout can shorten that time, but only"
                                    + " cairn.server.queryTime can lengthen it.")
                            .formatted(allowed.toMillis())));
        }
    }

    /** From here the query cannot be cancelled. Throws if it has been. */
    synchronized void shield() {
        if (cancellation != null) {
            throw cancellation;
        }
        shielded = true;
    }

    synchronized void unshield() {
        shielded = false;
    }

    /** Ends all cancelling and clears any interrupt. Returns why the query was cancelled, if it was. */
    synchronized @Nullable RequestException finish() {
        shielded = true;
        Thread.interrupted();
        CURRENT.remove();
        return cancellation;
    }

    boolean runsIn(Session other) {
        return other.equals(session);
    }

    /** For a short change outside the transaction, which an interrupt would leave half made. */
    public void uninterrupted(Runnable change) {
        shield();
        try {
            change.run();
        } finally {
            unshield();
        }
    }

    void noteLastingService(String name) {
        lastingService = name;
    }

    /** A service that the query has called and that no rollback undoes, if there is one. */
    @Nullable
    String lastingService() {
        return lastingService;
    }

    boolean isAdministration() {
        return administration;
    }

    boolean isCancelled() {
        return cancellation != null;
    }

    void noteMissingIndex(String index) {
        missingIndexes.add(index);
    }

    Set<String> missingIndexes() {
        return missingIndexes;
    }

    long elapsedNanoseconds() {
        return System.nanoTime() - started;
    }

    Thread thread() {
        return thread;
    }

    public long id() {
        return id;
    }

    public Caller caller() {
        return request.caller();
    }

    public String space() {
        return space;
    }

    public Map<String, Object> describe() {
        Query known = query;
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("id", id);
        facts.put("space", space);
        facts.put("user", caller().user().name());
        facts.put("address", caller().link().address());
        facts.put("milliseconds", elapsedNanoseconds() / 1_000_000);
        facts.put("query", known == null ? "(being parsed)" : known.describe());
        return facts;
    }
}
