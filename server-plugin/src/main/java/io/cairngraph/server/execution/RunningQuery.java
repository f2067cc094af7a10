package io.cairngraph.server.execution;

import io.cairngraph.server.output.Outboxes;
import io.cairngraph.server.query.Query;
import io.cairngraph.server.query.RequestException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.ObjectUtils;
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
    private volatile Duration allowedForSending;
    private volatile boolean sending;
    private boolean shielded;
    private volatile @Nullable String lastingService;

    RunningQuery(long id, Request request, @Nullable Session session, Duration allowed) {
        this.id = id;
        this.session = session;
        this.request = request;
        this.allowed = allowed;
        this.allowedForSending = allowed;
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

    /** @param most the server's limit; a shorter time that the client asked for must not cost it its connection */
    void prepared(Query query, String space, boolean administration, Duration most, Duration asked) {
        this.administration = administration;
        this.query = query;
        this.space = space;
        this.allowed = asked;
        this.allowedForSending = most;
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
        } else if (!sending && elapsedNanoseconds() > allowed.toNanos()) {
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

    /**
     * Waits while the finished reply is sent. A read can be cancelled meanwhile, which closes its connection; a write
     * cannot, since it is committed.
     */
    void awaitSent() {
        Query known = query;
        sending = true;
        if (known != null && !known.outline().mayWrite() && known.outline().ending() == Query.Ending.NONE) {
            unshield();
        }
        request.reply().awaitSent(ObjectUtils.max(allowedForSending.minusNanos(elapsedNanoseconds()), Outboxes.GRACE));
    }

    boolean isSending() {
        return sending;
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

    public boolean isCancelled() {
        return cancellation != null;
    }

    void noteMissingIndex(String index) {
        missingIndexes.add(index);
    }

    Set<String> missingIndexes() {
        return missingIndexes;
    }

    public long elapsedNanoseconds() {
        return System.nanoTime() - started;
    }

    Thread thread() {
        return thread;
    }

    public long id() {
        return id;
    }

    /** The id that the client gave the request, or else a random one. */
    public UUID requestId() {
        return request.message().getRequestId();
    }

    public Caller caller() {
        return request.caller();
    }

    public String space() {
        return space;
    }

    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("id", id);
        facts.put("space", space);
        facts.put("user", caller().user().name());
        facts.put("address", caller().link().address());
        facts.put("milliseconds", elapsedNanoseconds() / 1_000_000);
        facts.put("sending", sending);
        facts.put("query", text());
        return facts;
    }

    /** In a form fit for logs and listings. */
    public String text() {
        Query known = query;
        return known == null ? "(not parsed yet)" : known.describe();
    }
}
