package io.cairngraph.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TypeInfo;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "feed", description = "Turn a graph's change feed on or off, and read it.")
final class FeedCommand {
    private static final long POLL_MILLIS = 250;

    @Spec
    private CommandSpec spec;

    @Command(name = "enable", description = "Record every commit from now on, and keep it so long.")
    void enable(@Mixin SpaceOptions options, @Parameters(paramLabel = "SECONDS") long seconds) throws IOException {
        print(List.of(options.call("cairn.feed.enable", Map.of("seconds", seconds))));
    }

    @Command(name = "disable", description = "Stop recording, and discard what was recorded.")
    void disable(@Mixin SpaceOptions options) throws IOException {
        print(List.of(options.call("cairn.feed.disable", Map.of())));
    }

    @Command(name = "status", description = "Print whether the feed is on, and its oldest and newest positions.")
    void status(@Mixin SpaceOptions options) throws IOException {
        print(List.of(options.call("cairn.feed.status", Map.of())));
    }

    @Command(name = "read", description = "Print the changes as JSON, one a line.")
    void read(
            @Mixin SpaceOptions options,
            @Option(names = "--after", paramLabel = "POSITION", description = "The last change that was read before.")
                    @Nullable
                    String after,
            @Option(names = "--follow", description = "Keep waiting for a server's new changes.") boolean follow)
            throws IOException, InterruptedException {
        try (OpenServices services = options.open()) {
            if (follow && !services.isRemote()) {
                throw new IllegalArgumentException(
                        "--follow needs a running server: nothing else can write while this command has the folder.");
            }
            Map<String, ?> position = after == null ? Map.of() : Map.of("after", after);
            // An error means that whoever reads the output has gone.
            while (!spec.commandLine().getOut().checkError()) {
                List<Map<?, ?>> changes = services.all("cairn.feed.read", position);
                if (!changes.isEmpty()) {
                    print(changes);
                    position = Map.of(
                            "after",
                            String.valueOf(changes.get(changes.size() - 1).get("position")));
                } else if (follow) {
                    Thread.sleep(POLL_MILLIS);
                } else {
                    return;
                }
            }
        }
    }

    private void print(List<Map<?, ?>> maps) throws IOException {
        ObjectMapper json = GraphSONMapper.build()
                .version(GraphSONVersion.V3_0)
                .typeInfo(TypeInfo.NO_TYPES)
                .addDefaultXModule(true)
                .create()
                .createMapper();
        PrintWriter out = spec.commandLine().getOut();
        for (Map<?, ?> map : maps) {
            out.println(json.writeValueAsString(map));
        }
        out.flush();
    }
}
