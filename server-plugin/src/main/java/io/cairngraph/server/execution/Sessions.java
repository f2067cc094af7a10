package io.cairngraph.server.execution;

import io.cairngraph.server.access.Logins;
import io.cairngraph.server.access.User;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/** The open transactions. A session, and its thread, exist only while it has a transaction or a request waiting. */
public final class Sessions {
    private static final int LONGEST_NAME = 256;

    private final Limits limits;
    private final ThreadFactory threads;
    private final RunningQueries running;
    private final SessionLedger ledger;
    private final Map<String, Session> sessions = new HashMap<>();

    private long lastId;

    Sessions(Limits limits, ThreadFactory threads, RunningQueries running, SessionLedger ledger) {
        this.ledger = ledger;
        this.limits = limits;
        this.threads = threads;
        this.running = running;
    }

    /** Queues work on the session's thread, or throws the reason why not. */
    synchronized void submit(String name, Caller caller, Consumer<Session> work) {
        if (name.length() > LONGEST_NAME) {
            throw RequestException.invalid("A session's name has at most " + LONGEST_NAME + " characters.");
        }
        // A transaction from before the server's first user stays the same one after its client has logged in.
        String anonymous = keyOf(User.ANONYMOUS, name);
        String key = sessions.containsKey(anonymous) || ledger.whyRolledBack(anonymous) != null
                ? anonymous
                : keyOf(caller.user(), name);
        Session session = sessions.get(key);
        if (session == null) {
            session = open(key, caller);
        } else if (!session.owner().user().name().equals(caller.user().name())
                && !session.links.contains(caller.link())) {
            throw RequestException.temporary("The session began before the server had users, on another connection.");
        }
        session.links.add(caller.link());
        enqueue(key, session, work);
    }

    private static String keyOf(User user, String name) {
        return Logins.sha256(user.name() + ":" + name);
    }

    private Session open(String key, Caller caller) {
        running.refuseIfDraining();
        if (sessions.size() >= limits.openTransactions()) {
            throw RequestException.overLimit(
                    ResponseStatusCode.TOO_MANY_REQUESTS,
                    limits.openTransactions() + " transactions are open",
                    "openTransactions");
        }
        Session session = new Session(++lastId, key, caller, Executors.newSingleThreadExecutor(threads), ledger);
        sessions.put(key, session);
        return session;
    }

    private void enqueue(String key, Session session, Consumer<Session> work) {
        session.pending++;
        session.thread.execute(() -> {
            try {
                session.settle();
                work.accept(session);
                session.settle();
            } finally {
                release(key, session);
            }
        });
    }

    private synchronized void release(String key, Session session) {
        if (--session.pending == 0 && session.transaction() == null) {
            sessions.remove(key);
            session.thread.shutdown();
        }
    }

    /** Rolls back the chosen transactions, stopping what they run. The reason follows the word "because". */
    public synchronized int rollBack(Predicate<Session> chosen, String reason) {
        int count = 0;
        for (Map.Entry<String, Session> entry : sessions.entrySet()) {
            Session session = entry.getValue();
            if (chosen.test(session)) {
                count++;
                session.doom(reason);
                running.cancel(
                        query -> query.runsIn(session),
                        RequestException.temporary("The transaction was rolled back because " + reason + "."));
                enqueue(entry.getKey(), session, settled -> {});
            }
        }
        return count;
    }

    /** Rolls back the transactions that have no other open connection. */
    synchronized void disconnected(Caller.Link link) {
        rollBack(session -> session.links.remove(link) && session.links.isEmpty(), "its connection closed");
    }

    void rollBackIdle() {
        long allowed = limits.transactionIdleTime().toNanos();
        rollBack(
                session -> session.idleNanoseconds() > allowed,
                "it was idle for longer than cairn.server.transactionIdleTime");
    }

    public synchronized List<Session> all() {
        return List.copyOf(sessions.values());
    }
}
