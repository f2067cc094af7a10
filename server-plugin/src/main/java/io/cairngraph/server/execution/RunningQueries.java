package io.cairngraph.server.execution;

import io.cairngraph.server.access.User;
import io.cairngraph.server.query.RequestException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** The queries that run now. */
public final class RunningQueries {
    private final Set<RunningQuery> queries = ConcurrentHashMap.newKeySet();
    private final AtomicLong lastId = new AtomicLong();
    private volatile boolean draining;

    /** Registers the calling thread's request. */
    RunningQuery start(Request request, @Nullable Session session, Duration allowed) {
        RunningQuery query = new RunningQuery(lastId.incrementAndGet(), request, session, allowed);
        queries.add(query);
        return query;
    }

    void remove(RunningQuery query) {
        queries.remove(query);
    }

    /** A live view. */
    public Collection<RunningQuery> all() {
        return Collections.unmodifiableSet(queries);
    }

    /** Returns how many were stopped: one that is committing is left to finish. */
    public int cancel(Predicate<RunningQuery> chosen, RequestException reason) {
        int count = 0;
        for (RunningQuery query : queries) {
            if (chosen.test(query) && query.cancel(reason)) {
                count++;
            }
        }
        return count;
    }

    /** Those that the user may see, oldest first. */
    public List<RunningQuery> reachedBy(User user) {
        return queries.stream()
                .filter(query -> query.caller().isReachedBy(user, query.space()))
                .sorted(Comparator.comparingLong(RunningQuery::id))
                .toList();
    }

    /** Cancels, at a user's wish, those of the chosen queries that the user may see. */
    public int cancelFor(User user, Predicate<RunningQuery> chosen) {
        return cancel(
                query -> chosen.test(query) && query.caller().isReachedBy(user, query.space()),
                new RequestException(
                        ResponseStatusCode.SERVER_ERROR, "The query was cancelled by " + user.name() + "."));
    }

    void drain() {
        draining = true;
    }

    public boolean isDraining() {
        return draining;
    }

    void refuseIfDraining() {
        if (draining) {
            throw shuttingDown();
        }
    }

    static RequestException shuttingDown() {
        return RequestException.temporary("The server is shutting down.");
    }
}
