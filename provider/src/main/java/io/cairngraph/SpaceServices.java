package io.cairngraph;

import io.cairngraph.process.service.StartService;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** The services of a graph that was opened through {@link Spaces}. */
final class SpaceServices {
    private static final Map<String, String> NAME = Map.of("name", "the space's name");

    private SpaceServices() {}

    static void register(Spaces spaces, ServiceRegistry registry) {
        registry.registerService(new StartService("cairn.space.create", NAME, true, (graph, arguments) -> {
            String name = arguments.required("name", String.class);
            spaces.create(name);
            return IteratorUtils.of(describe(spaces, name));
        }));
        registry.registerService(new StartService("cairn.space.drop", NAME, true, (graph, arguments) -> {
            String name = arguments.required("name", String.class);
            if (name.equals(graph.configuration().getString(Settings.SPACE)) && !name.equals(spaces.defaultName())) {
                throw new IllegalArgumentException("The space " + name + " cannot drop itself. Call from another one.");
            }
            return IteratorUtils.of(Map.of("name", name, "dropped", spaces.drop(name)));
        }));
        registry.registerService(new StartService(
                "cairn.space.list",
                Map.of(),
                false,
                (graph, arguments) -> IteratorUtils.map(spaces.names().iterator(), name -> describe(spaces, name))));
    }

    private static Map<String, Object> describe(Spaces spaces, String name) {
        return Map.of("name", name, "default", name.equals(spaces.defaultName()));
    }
}
