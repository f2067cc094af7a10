package io.cairngraph.server.execution;

import io.cairngraph.server.query.RequestException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that spans requests, which run in order on its own thread. If the server has to roll it back, every
 * request fails until the client ends it too: otherwise a later commit would keep half of the work and report success.
 */
public final class Session {
    private final long id;
    private final Caller owner;
    private final long started = System.nanoTime();

    // Owned by Sessions, under its lock.
    final ExecutorService thread;
    int pending;

    private volatile long lastUsed = started;
    private volatile @Nullable OpenTransaction transaction;
    private volatile @Nullable String doom;
    private @Nullable String rolledBack;

    Session(long id, Caller owner, ExecutorService thread, @Nullable String rolledBack) {
        this.id = id;
        this.owner = owner;
        this.thread = thread;
        this.rolledBack = rolledBack;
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
            rolledBack = reason;
            open.rollback();
        }
    }

    /**
     * Refuses a request if the server has rolled the transaction back.
     *
     * @param ending the request ends the transaction, so the next one starts afresh
     */
    void refuseIfRolledBack(boolean ending) {
        String reason = rolledBack;
        if (ending) {
            rolledBack = null;
        }
        if (reason != null) {
            throw RequestException.temporary("The transaction was rolled back because " + reason
                    + (ending ? ". Run it again." : ". Call rollback(), then run it again."));
        }
    }

    void forgetRollback() {
        rolledBack = null;
    }

    @Nullable
    String rolledBack() {
        return rolledBack;
    }

    @Nullable
    OpenTransaction transaction() {
        return transaction;
    }

    void hold(OpenTransaction open) {
        transaction = open;
    }

    /** Hands the transaction to a caller who will end it. */
    @Nullable
    OpenTransaction take() {
        OpenTransaction open = transaction;
        transaction = null;
        return open;
    }

    long idleNanoseconds() {
        return pending > 0 ? 0 : System.nanoTime() - lastUsed;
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
