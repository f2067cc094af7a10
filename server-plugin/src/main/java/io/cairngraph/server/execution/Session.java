package io.cairngraph.server.execution;

import io.cairngraph.server.query.Query;
import io.cairngraph.server.query.RequestException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that spans requests, which run in order on its own thread. If the server has to roll it back, every
 * request fails until the client ends it too: otherwise a later commit would keep half of the work and report success.
 */
public final class Session {
    private final long id;
    private final String key;
    private final Caller owner;
    private final SessionLedger ledger;
    private final long started = System.nanoTime();

    // Owned by Sessions, under its lock.
    final ExecutorService thread;
    int pending;

    /** The open connections that have carried its requests. Gremlin.Net spreads them over its whole pool. */
    final Set<Caller.Link> links = new HashSet<>();

    private volatile long lastUsed = started;
    private volatile @Nullable OpenTransaction transaction;
    private volatile @Nullable String doom;

    Session(long id, String key, Caller owner, ExecutorService thread, SessionLedger ledger) {
        this.id = id;
        this.owner = owner;
        this.thread = thread;
        this.key = key;
        this.ledger = ledger;
    }

    /** From any thread: the transaction is rolled back at the next {@link #settle}. */
    void doom(String reason) {
        doom = reason;
    }

    /** On the session's thread, around each request. */
    void settle() {
        String reason = doom;
        if (reason != null) {
            doom = null;
            abort(reason);
        }
        lastUsed = System.nanoTime();
    }

    void abort(String reason) {
        OpenTransaction open = take();
        if (open != null) {
            ledger.rolledBack(key, reason);
            open.rollback();
        }
    }

    /** As the client asks. */
    void rollBack() {
        abort("the client asked");
        ledger.ended(key);
    }

    /** Refuses a query that would go on with a transaction that is gone. A refused commit ends that transaction. */
    void refuseIfLost(Query query) {
        String reason = ledger.whyRolledBack(key);
        if (reason != null) {
            boolean commits = query.outline().ending() == Query.Ending.COMMIT;
            RequestException refusal = RequestException.temporary("The transaction was rolled back because " + reason
                    + (commits ? ". Run it again." : ". Call rollback(), then run it again."));
            if (commits) {
                ledger.commitFailed(key, refusal);
            }
            throw refusal;
        }
        RequestException again = query.isEmpty() ? ledger.failedCommit(key) : null;
        if (again != null) {
            throw again;
        }
    }

    @Nullable
    OpenTransaction transaction() {
        return transaction;
    }

    void hold(OpenTransaction open) {
        ledger.opened(key);
        transaction = open;
    }

    void beforeFirstWrite() {
        ledger.makeDurable();
    }

    /** Ends the transaction, one way or the other. A failure is thrown as {@code explain} words it. */
    void commit(Function<Throwable, RequestException> explain) {
        OpenTransaction open = Objects.requireNonNull(take());
        try {
            ledger.committing(key);
            open.commit();
        } catch (RuntimeException | Error e) {
            RequestException failure = explain.apply(e);
            ledger.commitFailed(key, failure);
            throw failure;
        } finally {
            open.rollback();
        }
        ledger.ended(key);
    }

    private @Nullable OpenTransaction take() {
        OpenTransaction open = transaction;
        transaction = null;
        return open;
    }

    long idleNanoseconds() {
        return pending > 0 ? 0 : System.nanoTime() - lastUsed;
    }

    /** The same for all of one user's transactions under one session name. */
    String key() {
        return key;
    }

    public long id() {
        return id;
    }

    public Caller owner() {
        return owner;
    }

    public String space() {
        OpenTransaction open = transaction;
        return open == null ? "" : open.space();
    }

    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("id", id);
        facts.put("space", space());
        facts.put("user", owner.user().name());
        facts.put("address", owner.link().address());
        facts.put("milliseconds", (System.nanoTime() - started) / 1_000_000);
        facts.put("idleMilliseconds", idleNanoseconds() / 1_000_000);
        return facts;
    }
}
