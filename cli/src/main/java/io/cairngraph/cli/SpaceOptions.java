package io.cairngraph.cli;

import io.cairngraph.engine.DataFolder;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Names a space that exists already, in a folder or on a server, and calls its services. */
final class SpaceOptions {
    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ServerOptions serverOptions;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private boolean searched;
    private Optional<RemoteServer> server = Optional.empty();

    GraphOptions graph() {
        return graphOptions;
    }

    /** Found once, since finding it may ask for a password. */
    Optional<RemoteServer> server() {
        if (!searched) {
            searched = true;
            server = serverOptions.find(graphOptions);
        }
        return server;
    }

    /** The same server through its default space, for work on a space that may not exist. */
    Optional<RemoteServer> serverInDefaultSpace() {
        if (!namesServer() && graphOptions.isOnCluster()) {
            return Optional.empty();
        }
        GraphOptions withoutSpace = new GraphOptions();
        if (!namesServer() || graphOptions.namesData()) {
            withoutSpace.defaultTo(graphOptions.directory());
        }
        return serverOptions.find(withoutSpace);
    }

    /** Whether the server was given by its address, so that its files may be out of this process's reach. */
    boolean namesServer() {
        return command.findOption("--server").getValue() != null;
    }

    String space() {
        return graphOptions.space().orElse(DataFolder.DEFAULT_SPACE);
    }

    /** For a service that gives one map. */
    Map<?, ?> call(String service, Map<String, ?> parameters) throws IOException {
        try (OpenServices services = open()) {
            return services.one(service, parameters);
        }
    }

    OpenServices open() {
        if (server().isEmpty()) {
            graphOptions.checkSpaceExists();
        }
        return openOrCreate();
    }

    OpenServices openOrCreate() {
        return server().isPresent() ? new OpenServices(server().get()) : new OpenServices(graphOptions.open());
    }
}
