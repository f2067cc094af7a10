package io.cairngraph.cli;

import java.nio.file.Path;
import org.apache.commons.configuration2.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a server a standby. */
final class FollowOptions {
    @Option(
            names = "--follow",
            paramLabel = "ADDRESS",
            description = "Be a standby of this server, such as primary:8182 or https://primary:8182.")
    private @Nullable String primary;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            defaultValue = "${env:CAIRN_USER}",
            description =
                    "With --follow, an admin of the primary; also CAIRN_USER. The password is CAIRN_PASSWORD, or is asked for.")
    private @Nullable String user;

    @Option(
            names = "--certificate",
            paramLabel = "FILE",
            description = "With --follow, a PEM certificate to trust for TLS.")
    private @Nullable Path certificate;

    /** Returns the settings, with these options in them. */
    Configuration addTo(Configuration settings) {
        if (primary != null) {
            settings.setProperty("cairn.server.follow", primary);
        }
        if (settings.containsKey("cairn.server.follow") && user != null) {
            settings.setProperty("cairn.server.followUser", user);
            settings.setProperty("cairn.server.followPassword", ServerOptions.password(user));
        }
        if (certificate != null) {
            settings.setProperty("cairn.server.followCertificate", certificate.toString());
        }
        return settings;
    }
}
