package io.cairngraph.process.service;

import io.cairngraph.GraphChange;
import io.cairngraph.engine.feed.Feed;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** {@code cairn.feed.enable}, {@code disable}, {@code status} and {@code read}. */
final class FeedServices {
    private static final int DEFAULT_LIMIT = 1000;

    private FeedServices() {}

    static void register(ServiceRegistry registry) {
        registry.registerService(StartService.administering(
                "cairn.feed.enable", Map.of("seconds", "how long changes are kept"), (graph, arguments) -> {
                    Internals.of(graph).engine().feed().enable(arguments.seconds("seconds"));
                    return status(graph);
                }));
        registry.registerService(StartService.administering("cairn.feed.disable", Map.of(), (graph, arguments) -> {
            Internals.of(graph).engine().feed().disable();
            return status(graph);
        }));
        registry.registerService(
                new StartService("cairn.feed.status", Map.of(), false, (graph, arguments) -> status(graph)));
        registry.registerService(new StartService(
                "cairn.feed.read",
                Map.of(
                        "after",
                        "the position of the last change that was read; without it, from the oldest",
                        "limit",
                        "the most changes to give: " + DEFAULT_LIMIT + " unless it is set"),
                false,
                (graph, arguments) -> {
                    long limit = arguments.has("limit") ? arguments.whole("limit") : DEFAULT_LIMIT;
                    if (limit < 1 || limit > Feed.MAX_LIMIT) {
                        throw arguments.invalid("limit", "from 1 to " + Feed.MAX_LIMIT);
                    }
                    String after = arguments.optional("after", String.class).orElse(null);
                    return Internals.of(graph)
                            .engine()
                            .feed()
                            .read(after, (int) limit, Internals.of(graph).access())
                            .stream()
                            .map(FeedServices::describe)
                            .iterator();
                }));
    }

    private static Iterator<?> status(BaseGraph graph) {
        Optional<Feed.Status> status = Internals.of(graph).engine().feed().status();
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("enabled", status.isPresent());
        status.ifPresent(on -> {
            map.put("seconds", SchemaMaps.seconds(on.retention()));
            map.put("oldest", on.oldest());
            map.put("newest", on.newest());
        });
        return IteratorUtils.of(map);
    }

    private static Map<String, Object> describe(GraphChange change) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("position", change.position());
        map.put("commit", change.commit());
        map.put("time", change.time().atOffset(ZoneOffset.UTC));
        map.put("operation", change.operation().toString());
        if (change.label() != null) {
            map.putAll(SchemaMaps.label(change.isOnEdges(), change.label()));
        }
        map.compute("id", (name, absent) -> change.id());
        map.compute("from", (name, absent) -> change.from());
        map.compute("to", (name, absent) -> change.to());
        put(map, "before", change.before());
        put(map, "after", change.after());
        if (change.cascades()) {
            map.put("cascades", true);
        }
        return map;
    }

    private static void put(Map<String, Object> map, String name, GraphChange.@Nullable Image image) {
        if (image != null) {
            map.put(name, image.values());
            if (!image.meta().isEmpty()) {
                map.put(name + "Meta", image.meta());
            }
        }
    }
}
