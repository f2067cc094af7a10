package io.cairngraph.server.service;

import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.StartService;
import io.cairngraph.server.access.User;
import io.cairngraph.server.execution.Dispatcher;
import io.cairngraph.server.execution.RunningQuery;
import io.cairngraph.server.execution.Session;
import io.cairngraph.server.monitor.JsonLog;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** {@code cairn.query.*} and {@code cairn.transaction.*}: users reach their own, and admins all in their spaces. */
public record ActivityServices(Dispatcher dispatcher, JsonLog audit) {
    private static final Map<String, String> ID = Map.of("id", "as the list gives it");

    public List<StartService> all() {
        return List.of(
                new StartService("cairn.query.list", Map.of(), false, (graph, arguments) -> queries()),
                new StartService("cairn.query.cancel", ID, true, (graph, arguments) -> cancelQuery(id(arguments))),
                new StartService("cairn.transaction.list", Map.of(), false, (graph, arguments) -> transactions()),
                new StartService(
                        "cairn.transaction.cancel", ID, true, (graph, arguments) -> cancelTransaction(id(arguments))));
    }

    private Iterator<?> queries() {
        return dispatcher.running().reachedBy(user()).stream()
                .filter(query -> query.id() != RunningQuery.current().id())
                .map(RunningQuery::describe)
                .toList()
                .iterator();
    }

    private Iterator<?> transactions() {
        return dispatcher.sessions().all().stream()
                .filter(session -> session.owner().isReachedBy(user(), session.space()))
                .sorted(Comparator.comparingLong(Session::id))
                .map(Session::describe)
                .toList()
                .iterator();
    }

    private Iterator<?> cancelQuery(long id) {
        return cancelled("query", id, dispatcher.running().cancelFor(user(), query -> query.id() == id));
    }

    private Iterator<?> cancelTransaction(long id) {
        int count = dispatcher
                .sessions()
                .rollBack(
                        session -> session.id() == id && session.owner().isReachedBy(user(), session.space()),
                        "it was cancelled by " + user().name());
        return cancelled("transaction", id, count);
    }

    private Iterator<?> cancelled(String kind, long id, int count) {
        if (count == 0) {
            throw new IllegalArgumentException("There is no " + kind + " " + id + " that can still be cancelled.");
        }
        RunningQuery running = RunningQuery.current();
        running.caller().audit(audit, "cairn." + kind + ".cancel", running.space(), Map.of("id", id));
        return List.of(Map.of("id", id, "cancelled", true)).iterator();
    }

    private static User user() {
        return RunningQuery.current().caller().user();
    }

    private static long id(Arguments arguments) {
        return arguments.required("id", Number.class).longValue();
    }
}
