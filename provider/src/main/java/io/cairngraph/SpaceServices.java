package io.cairngraph;

import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.MaintenanceServices;
import io.cairngraph.process.service.StartService;
import io.cairngraph.structure.BaseGraph;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** The services of a graph that was opened through {@link Spaces}. */
final class SpaceServices {
    private static final Map<String, String> NAME = Map.of("name", "the space's name");

    private SpaceServices() {}

    static void register(Spaces spaces, ServiceRegistry registry) {
        registry.registerService(new StartService(
                "cairn.restore",
                Map.of(
                        "path",
                        "the folder of backups",
                        "name",
                        "the space to make",
                        "from",
                        "the space that was backed up, if it had another name",
                        "number",
                        "which backup; the newest if not given",
                        "until",
                        "for an archive, the time or commit number to restore; the newest if not given",
                        "overwrite",
                        "whether a space of that name may be replaced"),
                true,
                (graph, arguments) -> restore(spaces, graph, arguments)));
        registry.registerService(new StartService("cairn.space.create", NAME, true, (graph, arguments) -> {
            String name = arguments.required("name", String.class);
            spaces.create(name);
            return IteratorUtils.of(describe(spaces, name));
        }));
        registry.registerService(new StartService("cairn.space.drop", NAME, true, (graph, arguments) -> {
            String name = arguments.required("name", String.class);
            if (!name.equals(spaces.defaultName())) {
                refuseOwn(graph, name, "drop");
            }
            return IteratorUtils.of(Map.of("name", name, "dropped", spaces.drop(name)));
        }));
        registry.registerService(new StartService(
                "cairn.space.list",
                Map.of(),
                false,
                (graph, arguments) -> IteratorUtils.map(spaces.names().iterator(), name -> describe(spaces, name))));
    }

    private static Iterator<?> restore(Spaces spaces, BaseGraph graph, Arguments arguments) {
        String name = arguments.required("name", String.class);
        if (arguments.flag("overwrite")) {
            refuseOwn(graph, name, "overwrite");
        }
        Path folder = Path.of(arguments.required("path", String.class));
        String from = arguments.optional("from", String.class).orElse(name);
        OptionalInt number = MaintenanceServices.whole(arguments, "number");
        Archive archive = new Archive(folder, from);
        boolean overwrite = arguments.flag("overwrite");
        return IteratorUtils.of(archive.choosePoint(
                        arguments.optional("until", Object.class).map(String::valueOf), number)
                .map(point -> spaces.restore(archive, point, name, overwrite).toMap())
                .orElseGet(() -> spaces.restore(new Backups(folder, from), number, name, overwrite)
                        .toMap()));
    }

    /** The call's own transaction could not end. */
    private static void refuseOwn(BaseGraph graph, String name, String verb) {
        if (name.equals(graph.configuration().getString(Settings.SPACE))) {
            throw new IllegalArgumentException(
                    "The space " + name + " cannot " + verb + " itself. Call from another one.");
        }
    }

    private static Map<String, Object> describe(Spaces spaces, String name) {
        return Map.of("name", name, "default", name.equals(spaces.defaultName()));
    }
}
