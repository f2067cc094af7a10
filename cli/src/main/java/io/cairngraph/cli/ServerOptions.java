package io.cairngraph.cli;

import io.cairngraph.server.ServerAddress;
import io.cairngraph.server.settings.StandbySettings;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a running server, mixed into every command that can work through one. */
final class ServerOptions {
    @Option(
            names = "--server",
            paramLabel = "ADDRESS",
            description = "A running server, such as localhost:8182 or https://graph.example:8182."
                    + " Not needed with the --data folder that it serves.")
    private @Nullable String address;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            defaultValue = "${env:CAIRN_USER}",
            description = "Whom to log in as; also CAIRN_USER. The password is CAIRN_PASSWORD, or is asked for.")
    private @Nullable String user;

    @Option(names = "--certificate", paramLabel = "FILE", description = "A PEM certificate to trust for TLS.")
    private @Nullable Path certificate;

    /** The server that was named, or else the one that holds the data folder. Empty if the folder is free to open. */
    Optional<RemoteServer> find(GraphOptions graph) {
        if (address != null && graph.namesData()) {
            throw new IllegalArgumentException("Give --server or --data, not both.");
        }
        // Any number of processes may open a graph on a cluster.
        Optional<URI> server = address != null
                ? Optional.of(StandbySettings.address(address, "--server"))
                : graph.isOnCluster() ? Optional.empty() : ServerAddress.serving(graph.directory());
        return server.map(uri -> new RemoteServer(uri, graph.space().orElse("g"), login().orElse(null), certificate));
    }

    Optional<RemoteServer.Login> login() {
        return Optional.ofNullable(user).map(name -> new RemoteServer.Login(name, password(name)));
    }

    static String password(String user) {
        String password = System.getenv("CAIRN_PASSWORD");
        return password != null ? password : Terminal.askSecret("Password for " + user + ": ");
    }
}
