package io.cairngraph.server.service;

import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.StartService;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.User;
import io.cairngraph.server.access.UserAdministration;
import io.cairngraph.server.access.Users;
import io.cairngraph.server.execution.Caller;
import io.cairngraph.server.execution.RunningQuery;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.RequestException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** {@code cairn.user.*}. */
public record UserServices(Users users, JsonLog audit) {
    private static final Map<String, String> NAME = Map.of("name", "the user's name");
    private static final Map<String, String> PASSWORD = Map.of("password", "at least 8 characters");
    private static final Map<String, String> SPACE = Map.of("space", "the space, if not every one");
    private static final Map<String, String> GRANT = Map.of(
            "role", "reader, writer, owner or admin",
            "vertexLabels", "the only vertex labels to show",
            "edgeLabels", "the only edge labels to show",
            "properties", "the only property keys to show");

    public List<StartService> all() {
        return List.of(
                new StartService(
                        "cairn.user.list",
                        Map.of(),
                        false,
                        (graph, arguments) ->
                                users.all().stream().map(User::describe).iterator()),
                change("create", List.of(NAME, PASSWORD, SPACE, GRANT), UserServices::create),
                change("drop", List.of(NAME), (actor, arguments) -> actor.drop(name(arguments))),
                change("password", List.of(NAME, PASSWORD), UserServices::setPassword),
                change(
                        "grant",
                        List.of(NAME, SPACE, GRANT),
                        (actor, arguments) -> actor.grant(name(arguments), space(arguments), grant(arguments))),
                change(
                        "revoke",
                        List.of(NAME, SPACE),
                        (actor, arguments) -> actor.revoke(name(arguments), space(arguments))));
    }

    private StartService change(
            String verb, List<Map<String, String>> groups, BiConsumer<UserAdministration, Arguments> change) {
        Map<String, String> parameters = new HashMap<>();
        groups.forEach(parameters::putAll);
        return new StartService("cairn.user." + verb, parameters, true, (graph, arguments) -> {
            RunningQuery running = RunningQuery.current();
            Caller caller = running.caller();
            running.uninterrupted(() -> change.accept(
                    new UserAdministration(
                            users, audit, caller.user().name(), caller.link().address()),
                    arguments));
            return Collections.emptyIterator();
        });
    }

    private static void create(UserAdministration actor, Arguments arguments) {
        boolean granted = arguments.has("space") || GRANT.keySet().stream().anyMatch(arguments::has);
        actor.create(
                name(arguments), password(arguments), granted ? Map.of(space(arguments), grant(arguments)) : Map.of());
    }

    private static void setPassword(UserAdministration actor, Arguments arguments) {
        User caller = RunningQuery.current().caller().user();
        String name = arguments.optional("name", String.class).orElse(caller.name());
        if (!name.equals(caller.name()) && !caller.administersServer()) {
            throw RequestException.forbidden("Changing another user's password needs the admin role in every space.");
        }
        actor.setPassword(name, password(arguments));
    }

    private static String name(Arguments arguments) {
        return arguments.required("name", String.class);
    }

    private static String password(Arguments arguments) {
        return arguments.required("password", String.class);
    }

    private static String space(Arguments arguments) {
        return arguments.optional("space", String.class).orElse(User.EVERY_SPACE);
    }

    private static Grant grant(Arguments arguments) {
        return new Grant(
                Role.named(arguments.required("role", String.class)),
                narrowing(arguments, "vertexLabels"),
                narrowing(arguments, "edgeLabels"),
                narrowing(arguments, "properties"));
    }

    private static @Nullable Set<String> narrowing(Arguments arguments, String name) {
        return arguments.optional(name, Object.class).isPresent() ? Set.copyOf(arguments.texts(name)) : null;
    }
}
