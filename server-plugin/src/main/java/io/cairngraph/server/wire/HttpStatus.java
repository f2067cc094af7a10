package io.cairngraph.server.wire;

import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.User;
import io.cairngraph.server.execution.Caller;
import io.cairngraph.server.execution.RunningQueries;
import io.cairngraph.server.execution.RunningQuery;
import io.cairngraph.server.monitor.GraphMetrics;
import io.cairngraph.server.monitor.Readings;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.store.Health;
import io.cairngraph.structure.Internals;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.util.Gremlin;
import org.jspecify.annotations.Nullable;

/** What the server says of itself: to probes, to Prometheus, and to tools that were written for Neptune. */
record HttpStatus(Backend backend, IntSupplier connections) {
    /** Needs no login, so it names spaces and kinds of trouble but no causes, which may name files. */
    void health(HttpExchange exchange) {
        Map<String, Object> facts = condition();
        exchange.send(HttpExchange.json(
                isServing(facts) ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE, facts));
    }

    private Map<String, Object> condition() {
        List<String> unwritable = spacesWith(Health::writeFailure);
        List<String> unarchived = spacesWith(Health::archiveFailure);
        Map<String, Object> facts = new LinkedHashMap<>(Map.of("status", "ok"));
        if (!unarchived.isEmpty()) {
            facts.put("status", "degraded");
            facts.put("cannotArchive", unarchived);
        }
        List<String> gapped = spacesWith(Health::archiveGap);
        if (!gapped.isEmpty()) {
            facts.put("status", "degraded");
            facts.put("archiveGap", gapped);
        }
        List<String> unfollowed = spacesWith(Health::followFailure);
        if (!unfollowed.isEmpty()) {
            facts.put("status", "degraded");
            facts.put("cannotFollow", unfollowed);
        }
        if (!unwritable.isEmpty()) {
            facts.put("status", "failing");
            facts.put("cannotWrite", unwritable);
        }
        if (backend.dispatcher().running().isDraining()) {
            facts.put("status", "draining");
        }
        return facts;
    }

    private static boolean isServing(Map<String, Object> condition) {
        return Set.of("ok", "degraded").contains(condition.get("status"));
    }

    private List<String> spacesWith(Function<Health, @Nullable String> trouble) {
        return backend.spaces().openGraphs().entrySet().stream()
                .filter(space -> trouble.apply(
                                Internals.of(space.getValue()).engine().store().health())
                        != null)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Neptune's {@code /status}. */
    void status(HttpExchange exchange) {
        Map<String, Object> facts = condition();
        boolean serving = isServing(facts);
        if (serving) {
            facts.put("status", "healthy");
        }
        facts.put("dbEngine", "Cairn");
        facts.put("gremlin", Map.of("version", "tinkerpop-" + Gremlin.version()));
        exchange.send(
                HttpExchange.json(serving ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE, facts));
    }

    /** Neptune's {@code /gremlin/status}: lists the running queries, or describes or cancels one. */
    void queries(HttpExchange exchange, User user) {
        String id = exchange.field("queryId");
        String cancel = exchange.field("cancelQuery");
        RunningQueries running = backend.dispatcher().running();
        Predicate<RunningQuery> chosen =
                query -> id == null || query.requestId().toString().equalsIgnoreCase(id);
        List<RunningQuery> queries =
                running.reachedBy(user).stream().filter(chosen).toList();
        if (cancel != null && !cancel.equalsIgnoreCase("false")) {
            if (id == null || running.cancelFor(user, chosen) == 0) {
                throw RequestException.invalid("queryId must name a query that can still be cancelled.");
            }
            queries.forEach(query -> new Caller(user, exchange.connection())
                    .audit(backend.audit(), "cairn.query.cancel", query.space(), Map.of("id", query.id())));
            exchange.send(HttpExchange.json(HttpResponseStatus.OK, Map.of("status", "200 OK")));
        } else if (id == null) {
            exchange.send(HttpExchange.json(
                    HttpResponseStatus.OK,
                    Map.of(
                            "acceptedQueryCount", queries.size(),
                            "runningQueryCount", queries.size(),
                            "queries",
                                    queries.stream().map(HttpStatus::describe).toList())));
        } else if (queries.isEmpty()) {
            throw RequestException.invalid("No query with that queryId is running.");
        } else {
            exchange.send(HttpExchange.json(HttpResponseStatus.OK, describe(queries.get(0))));
        }
    }

    private static Map<String, Object> describe(RunningQuery query) {
        return Map.of(
                "queryId", query.requestId().toString(),
                "queryString", query.text(),
                "queryEvalStats",
                        Map.of(
                                "waited",
                                0,
                                "elapsed",
                                query.elapsedNanoseconds() / 1_000_000,
                                "cancelled",
                                query.isCancelled()));
    }

    void metrics(HttpExchange exchange, User user) throws IOException {
        if (!user.has(Role.READER, User.EVERY_SPACE)
                || user.grants().values().stream().anyMatch(grant -> grant.narrowed())) {
            throw RequestException.forbidden("The metrics need a role in every space that is not narrowed.");
        }
        Readings page = new Readings();
        page.gauge("cairn_connections", Labels.EMPTY, connections.getAsInt());
        backend.runner().addTo(page);
        backend.outboxes().addTo(page);
        GraphMetrics.addTo(page, backend.spaces().openGraphs());
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        String mediaType = page.write(exchange.listHeader(HttpHeaderNames.ACCEPT), text);
        exchange.send(
                HttpExchange.response(HttpResponseStatus.OK, mediaType, Unpooled.wrappedBuffer(text.toByteArray())));
    }
}
