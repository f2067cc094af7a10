package io.cairngraph.server.execution;

import io.cairngraph.ConflictException;
import io.cairngraph.server.access.ServiceRules;
import io.cairngraph.server.access.User;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.monitor.Readings;
import io.cairngraph.server.monitor.RequestMetrics;
import io.cairngraph.server.query.Outline;
import io.cairngraph.server.query.Queries;
import io.cairngraph.server.query.Query;
import io.cairngraph.server.query.Query.Ending;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import io.cairngraph.server.settings.ServerSettings;
import io.cairngraph.structure.Internals;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Takes a request from its arrival to its reply. Every reply ends, and reports success only after the commit. */
public final class QueryRunner {
    /** Gremlin.Net passes on this older name of {@code evaluationTimeout}. */
    private static final String OLD_TIMEOUT = "scriptEvaluationTimeout";

    private static final int ATTEMPTS = 50;
    private static final long FIRST_PAUSE_NANOSECONDS = 100_000;
    private static final int PAUSE_DOUBLINGS = 9;

    private final ServerSettings settings;
    private final Limits limits;
    private final ServedSpaces spaces;
    private final JsonLog audit;
    private final Dispatcher dispatcher;
    private final JsonLog slowLog;
    private final Queries queries;
    private final Receipts receipts;
    private final RequestMetrics metrics = new RequestMetrics();
    private final Contention contention = new Contention(Duration.ofMillis(250));

    public QueryRunner(
            ServerSettings settings, ServedSpaces spaces, Dispatcher dispatcher, JsonLog audit, JsonLog slowLog) {
        this.settings = settings;
        this.limits = settings.limits();
        this.spaces = spaces;
        this.audit = audit;
        this.dispatcher = dispatcher;
        this.slowLog = slowLog;
        this.queries = new Queries(limits);
        this.receipts = new Receipts(settings.idempotencyTime());
        dispatcher.every(
                Duration.ofSeconds(10),
                () -> receipts.forgetSomeExpired(spaces.openGraphs().values()));
    }

    /** Runs a request that has no session, on this thread. */
    public void run(Request request) {
        run(request, null);
    }

    /** Queues a request behind the others of its session. Does not block. */
    public void submit(Request request, String sessionName) {
        try {
            dispatcher.sessions().submit(sessionName, request.caller(), session -> run(request, session));
        } catch (RequestException refusal) {
            metrics.finished(refusal.status(), 0);
            request.reply().fail(refusal);
        }
    }

    private void run(Request request, @Nullable Session session) {
        RunningQuery running = dispatcher.running().start(request, session, limits.queryTime());
        ResponseStatusCode status = ResponseStatusCode.SUCCESS;
        try {
            execute(request, session, running);
            running.shield();
            request.reply().succeed();
            running.awaitSent();
        } catch (Exception | Error failure) {
            RequestException cancellation = running.finish();
            RequestException explained =
                    cancellation != null ? cancellation : Failures.explain(failure, limits.queryMemory());
            status = explained.status();
            if (session != null && !request.caller().link().isOpen()) {
                // Its client may go on over another connection, and never hears that this part of the work is missing.
                session.doom("a request of it was lost with its connection");
            }
            request.reply().fail(explained);
        } finally {
            running.finish();
            dispatcher.running().remove(running);
            record(running, status);
        }
    }

    private void execute(Request request, @Nullable Session session, RunningQuery running) throws InterruptedException {
        if (!request.caller().link().isOpen()) {
            throw RequestException.temporary("The connection closed.");
        }
        if (session == null) {
            dispatcher.running().refuseIfDraining();
        } else if (request.message().getOp().equals(Tokens.OPS_CLOSE)) {
            session.rollBack();
            queries.forget(session.key());
            return;
        }
        Query query = queries.of(
                request.argument(Tokens.ARGS_GREMLIN),
                request.argument(Tokens.ARGS_BINDINGS),
                request.caller().link().driver(),
                session == null ? null : session.key());
        prepare(request, query, running);
        request.reply().awaitTurn();
        Results results = new Results(request, query, limits);
        if (session == null || Boolean.TRUE.equals(request.argument(Tokens.ARGS_MANAGE_TRANSACTION))) {
            if (session != null && session.transaction() != null) {
                throw RequestException.invalid("End the session's transaction before asking for manageTransaction.");
            }
            runAlone(request, query, running, results);
        } else {
            runInSession(request, query, running, results, session);
        }
    }

    private void prepare(Request request, Query query, RunningQuery running) {
        String space = spaces.spaceOf(request.source());
        boolean administration = false;
        for (String service : query.outline().services()) {
            administration |= ServiceRules.isAdministration(service)
                    && ServiceRules.allows(request.caller().user(), space, service);
        }
        long most = (administration ? limits.administrationTime() : limits.queryTime()).toMillis();
        long asked = request.number(Tokens.ARGS_EVAL_TIMEOUT, query, request.number(OLD_TIMEOUT, query, most));
        running.prepared(
                query, space, administration, Duration.ofMillis(most), Duration.ofMillis(Math.min(most, asked)));
    }

    /** One transaction, run again after a conflict for as long as the client has seen nothing. */
    private void runAlone(Request request, Query query, RunningQuery running, Results results)
            throws InterruptedException {
        Contention.Kind kind = new Contention.Kind(
                running.space(), request.caller().user().name(), query.outline().shape());
        for (int attempt = 1; ; attempt++) {
            Contention.Turn turn = contention.await(kind);
            boolean conflict = false;
            try {
                attempt(request, query, running, results);
                return;
            } catch (RuntimeException failure) {
                conflict = ExceptionUtils.indexOfType(failure, ConflictException.class) >= 0;
                String service = running.lastingService();
                if (conflict && service != null) {
                    throw new RequestException(
                            ResponseStatusCode.SERVER_ERROR,
                            "The request met a conflict and was rolled back, but whatever %s did stays, so it was not run again. %s"
                                    .formatted(
                                            service,
                                            ExceptionUtils.getRootCause(failure).getMessage()),
                            failure);
                }
                if (!conflict || attempt == ATTEMPTS || !request.reply().retract()) {
                    throw failure;
                }
            } finally {
                turn.end(conflict);
            }
            running.unshield();
            metrics.retried();
            // Random pauses keep writers that collided from colliding again.
            LockSupport.parkNanos(ThreadLocalRandom.current()
                    .nextLong(FIRST_PAUSE_NANOSECONDS << Math.min(attempt, PAUSE_DOUBLINGS)));
        }
    }

    private void attempt(Request request, Query query, RunningQuery running, Results results)
            throws InterruptedException {
        Object key = request.option(Outline.IDEMPOTENCY_KEY, query);
        OpenTransaction transaction =
                spaces.open(running.space(), request.caller().user(), audit);
        try {
            GraphTraversalSource g = transaction.sourceFor(running, query);
            results.send(
                    key == null
                            ? query.start(g)
                            : receipts.once(key, request.caller(), query, transaction, () -> query.start(g)));
            running.shield();
            if (query.outline().ending() != Ending.ROLLBACK) {
                transaction.commit();
            }
        } finally {
            transaction.rollback();
        }
    }

    private void runInSession(Request request, Query query, RunningQuery running, Results results, Session session)
            throws InterruptedException {
        Outline outline = query.outline();
        if (request.option(Outline.IDEMPOTENCY_KEY, query) != null) {
            throw RequestException.invalid("An idempotency key needs a request with no session.");
        }
        if (outline.ending() == Ending.ROLLBACK) {
            session.rollBack();
        }
        OpenTransaction transaction = transactionOf(session, request.caller().user(), query, running.space());
        if (outline.mayWrite() && !transaction.mayHaveWrites()) {
            running.uninterrupted(session::beforeFirstWrite);
        }
        boolean done = false;
        try {
            results.send(query.start(transaction.sourceFor(running, query)));
            running.shield();
            done = true;
        } finally {
            if (!done && outline.mayWrite()) {
                session.abort("one of its writes failed part-way");
            }
        }
        if (outline.ending() == Ending.COMMIT) {
            session.commit(failure -> Failures.explain(failure, limits.queryMemory()));
        } else if (outline.ending() == Ending.ROLLBACK) {
            session.rollBack();
        }
    }

    /** The session's transaction if it can go on, or a new one if its client has ended the last. */
    private OpenTransaction transactionOf(Session session, User user, Query query, String space) {
        OpenTransaction open = session.transaction();
        if (open != null) {
            if (!open.space().equals(space)) {
                throw RequestException.invalid(
                        "The transaction is in the space " + open.space() + "; it cannot span two.");
            } else if (!open.stillAllows(user)) {
                session.abort("its user's role changed");
            } else if (Internals.of(open.graph()).engine().isClosed()) {
                session.abort("its space was dropped or replaced");
            } else {
                return open;
            }
        }
        session.refuseIfLost(query);
        OpenTransaction fresh = spaces.open(space, user, audit);
        session.hold(fresh);
        return fresh;
    }

    private void record(RunningQuery running, ResponseStatusCode status) {
        long elapsed = running.elapsedNanoseconds();
        metrics.finished(status, elapsed);
        if (elapsed >= settings.slowQueryTime().toNanos()) {
            metrics.wasSlow();
            Map<String, Object> facts = new LinkedHashMap<>(running.describe());
            facts.put("status", status.getValue());
            facts.put("suggestedIndexes", running.missingIndexes());
            slowLog.write("slow query", facts);
        }
    }

    public void addTo(Readings page) {
        metrics.addTo(page);
        page.counter("cairn_scripts_parsed_total", Labels.EMPTY, queries.scriptsParsed());
        page.gauge(
                "cairn_running_queries",
                Labels.EMPTY,
                dispatcher.running().all().size());
        page.gauge(
                "cairn_open_transactions",
                Labels.EMPTY,
                dispatcher.sessions().all().size());
    }
}
