package io.cairngraph.cli;

import io.cairngraph.server.CairnServer;
import org.apache.commons.configuration2.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a server listens. */
final class ListenOptions {
    static final String PLAIN_TEXT = "Listen beyond loopback without TLS: for a private network, or behind a proxy.";

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port: 8182 unless given, and 0 for any that is free.")
    private @Nullable Integer port;

    @Option(
            names = "--host",
            paramLabel = "HOST",
            description =
                    "The address to listen on: localhost unless given. Any other needs a user, and TLS or --plain-text.")
    private @Nullable String host;

    @Option(names = "--plain-text", description = PLAIN_TEXT)
    private boolean plainText;

    CairnServer start(Configuration settings) {
        if (plainText) {
            settings.setProperty("cairn.server.plainText", "true");
        }
        if (port != null) {
            settings.setProperty("cairn.server.port", port.toString());
        }
        if (host != null) {
            settings.setProperty("cairn.server.host", host);
        }
        return CairnServer.start(settings);
    }

    static String addresses(CairnServer server) {
        String http = server.address().toString();
        return """
                  Drivers    %s/gremlin
                  HTTP       %s/gremlin
                  Web page   %s/ui/
                """.formatted(http.replaceFirst("^http", "ws"), http, http);
    }
}
