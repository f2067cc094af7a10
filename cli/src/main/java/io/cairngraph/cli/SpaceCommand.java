package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.Spaces;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.SpaceHome;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "space", description = "List, create and drop the named graphs of a folder or a server.")
final class SpaceCommand {
    @Spec
    private CommandSpec spec;

    @Command(name = "list", description = "Print the names, one a line.")
    void list(@Mixin SpaceOptions options) throws IOException {
        Optional<RemoteServer> server = options.serverInDefaultSpace();
        List<?> names = server.isEmpty()
                ? namesIn(options.graph())
                : server.get().call("cairn.space.list", Map.of()).stream()
                        .map(space -> ((Map<?, ?>) space).get("name"))
                        .toList();
        names.forEach(spec.commandLine().getOut()::println);
        spec.commandLine().getOut().flush();
    }

    private static List<String> namesIn(GraphOptions graph) {
        try (SpaceHome home = graph.existingHome()) {
            return home.spaceNames();
        }
    }

    @Command(name = "create", description = "Make an empty space, unless there is one of that name.")
    void create(@Mixin SpaceOptions options, @Parameters(paramLabel = "NAME") String name) throws IOException {
        DataFolder.checkSpaceName(name);
        call(options, "cairn.space.create", name);
    }

    @Command(name = "drop", description = "Delete a space with all its data. This cannot be undone.")
    void drop(@Mixin SpaceOptions options, @Parameters(paramLabel = "NAME") String name) throws IOException {
        if (!options.namesServer()) {
            options.graph().existingHome().close();
        }
        if (!Boolean.TRUE.equals(call(options, "cairn.space.drop", name).get("dropped"))) {
            throw new IllegalArgumentException("There is no space " + name + ".");
        }
    }

    private static Map<?, ?> call(SpaceOptions options, String service, String name) throws IOException {
        Optional<RemoteServer> server = options.serverInDefaultSpace();
        if (server.isPresent()) {
            return (Map<?, ?>) server.get().call(service, Map.of("name", name)).get(0);
        }
        try (Spaces spaces = Spaces.open(options.graph().configuration())) {
            CairnGraph graph = Objects.requireNonNull(spaces.get(spaces.defaultName()));
            return (Map<?, ?>)
                    graph.traversal().call(service, Map.of("name", name)).next();
        }
    }
}
