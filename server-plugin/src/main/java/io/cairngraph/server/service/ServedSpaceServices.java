package io.cairngraph.server.service;

import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.StartService;
import io.cairngraph.server.access.User;
import io.cairngraph.server.access.Users;
import io.cairngraph.server.execution.Dispatcher;
import io.cairngraph.server.execution.RunningQuery;
import io.cairngraph.server.execution.ServedSpaces;
import io.cairngraph.server.query.RequestException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.space.*} as a server needs them: mindful of grants, and of other clients' work. */
public record ServedSpaceServices(ServedSpaces spaces, Users users, Dispatcher dispatcher) {
    private static final Map<String, String> NAME = Map.of("name", "the space's name");

    public List<StartService> all() {
        return List.of(
                new StartService("cairn.space.list", Map.of(), false, (graph, arguments) -> list()),
                new StartService("cairn.space.create", NAME, true, (graph, arguments) -> create(arguments)),
                new StartService("cairn.space.drop", NAME, true, (graph, arguments) -> drop(arguments)));
    }

    private Iterator<?> list() {
        User user = RunningQuery.current().caller().user();
        return spaces.names().stream()
                .filter(name -> user.grantIn(name) != null)
                .map(this::describe)
                .iterator();
    }

    private Iterator<?> create(Arguments arguments) {
        String name = arguments.required("name", String.class);
        RunningQuery.current().uninterrupted(() -> spaces.create(name));
        return IteratorUtils.of(describe(name));
    }

    private Iterator<?> drop(Arguments arguments) {
        String name = arguments.required("name", String.class);
        RunningQuery running = RunningQuery.current();
        if (name.equals(running.space()) || name.equals(spaces.defaultSpace())) {
            throw new IllegalArgumentException("A space is dropped from another one, and the default space never.");
        }
        boolean exists = spaces.names().contains(name);
        if (exists) {
            running.uninterrupted(() -> {
                // Grants go first: should the drop be cut short, a later space of this name must not inherit them.
                users.revokeAll(name);
                dispatcher.sessions().rollBack(session -> session.space().equals(name), "its space was dropped");
                dispatcher
                        .running()
                        .cancel(
                                query -> query.space().equals(name),
                                RequestException.invalid("The space " + name + " was dropped."));
                spaces.drop(name);
            });
        }
        return IteratorUtils.of(Map.of("name", name, "dropped", exists));
    }

    private Map<String, Object> describe(String name) {
        return Map.of("name", name, "default", name.equals(spaces.defaultSpace()));
    }
}
