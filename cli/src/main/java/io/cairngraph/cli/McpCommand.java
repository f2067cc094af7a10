package io.cairngraph.cli;

import io.cairngraph.cli.mcp.AgentServer;
import io.cairngraph.cli.mcp.Caps;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "mcp",
        description = "Serve a graph to an agent over the Model Context Protocol, on standard input and output.")
final class McpCommand implements Callable<Integer> {
    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ServerOptions serverOptions;

    @Option(names = "--write", description = "Let the agent change the graph, as far as the user's role allows.")
    private boolean write;

    @Option(
            names = "--max-results",
            paramLabel = "N",
            description = "The most results in one answer (${DEFAULT-VALUE}).")
    private int results = 200;

    @Option(
            names = "--max-characters",
            paramLabel = "N",
            description = "The most characters in one answer (${DEFAULT-VALUE}).")
    private int characters = 40_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Caps caps = new Caps(results, characters);
        // A mistyped folder would otherwise be served as an empty graph.
        if (!write && serverOptions.find(graphOptions).isEmpty()) {
            graphOptions.checkSpaceExists();
        }
        // Anything else that is printed would break the protocol.
        PrintStream protocol = System.out;
        System.setOut(System.err);
        try (SharedFolder requests = new SharedFolder(graphOptions, serverOptions)) {
            new AgentServer(requests, caps, write, Cairn::describe).serve(System.in, protocol, Cairn.Version.ofCairn());
        }
        return 0;
    }
}
