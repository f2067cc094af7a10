package io.cairngraph.cli;

import io.cairngraph.server.standby.Replication;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "promote",
        description = "Make a running standby the primary, after demoting the old one if that answers.")
final class PromoteCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SpaceOptions options;

    @Override
    public Integer call() throws IOException {
        RemoteServer server = options.serverInDefaultSpace()
                .orElseThrow(() -> new IllegalArgumentException(
                        "No server has that folder open. Start the standby with cairn serve, then promote it."));
        byte[] request =
                Json.MAPPER.writeValueAsBytes(Map.of("address", server.address().toString()));
        JsonNode result =
                Json.MAPPER.readTree(server.send("POST", Replication.ROOT + "promote", request, "application/json")
                        .body());
        PrintWriter out = spec.commandLine().getOut();
        out.println(server.address() + " is the primary.");
        out.println("The old primary at " + result.path("former").asText()
                + (result.path("demoted").asBoolean()
                        ? " now only reads, and no commit was lost."
                        : " was not reached, and may have later commits. Keep clients away from it, and start it again only"
                                + " with --follow."));
        result.path("commits")
                .properties()
                .forEach(space -> out.println("  " + space.getKey() + " goes on after commit " + space.getValue()));
        out.flush();
        return 0;
    }
}
