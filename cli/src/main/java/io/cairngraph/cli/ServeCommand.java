package io.cairngraph.cli;

import io.cairngraph.server.CairnServer;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Serve a data folder over WebSocket and HTTP until stopped.")
final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ListenOptions listenOptions;

    @Mixin
    private FollowOptions followOptions;

    @Override
    public Integer call() throws InterruptedException {
        try (CairnServer server = listenOptions.start(followOptions.addTo(graphOptions.allSettings()))) {
            spec.commandLine()
                    .getErr()
                    .printf("Cairn serves %s%n%s", graphOptions.settings().place(), ListenOptions.addresses(server));
            server.await();
        }
        return 0;
    }
}
