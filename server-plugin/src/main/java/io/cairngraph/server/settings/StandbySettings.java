package io.cairngraph.server.settings;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Whom a server follows, and whether it waits for those who follow it.
 *
 * @param primary null unless it follows one
 * @param user empty if the primary needs no login
 * @param timeout how long a commit waits for a standby that makes no progress
 */
public record StandbySettings(
        @Nullable URI primary,
        String user,
        String password,
        @Nullable Path certificate,
        boolean waitForStandby,
        Duration timeout) {
    private static final int DEFAULT_PORT = 8182;

    static StandbySettings read(SettingReader reader) {
        String primary = reader.text("follow", "");
        String certificate = reader.text("followCertificate", "");
        return new StandbySettings(
                primary.isEmpty() ? null : address(primary, "--follow"),
                reader.text("followUser", ""),
                reader.text("followPassword", ""),
                certificate.isEmpty() ? null : Path.of(certificate),
                reader.flag("waitForStandby"),
                reader.duration("standbyTimeout", "10s"));
    }

    /** The root of a server's HTTP side, from what a user gave for an option. */
    public static URI address(String text, String option) {
        URI uri = URI.create((text.contains("://") ? text : "http://" + text).replaceFirst("^ws", "http"));
        if (uri.getHost() == null
                || uri.getUserInfo() != null
                || !uri.getScheme().matches("https?")) {
            throw new IllegalArgumentException(option + " takes HOST:PORT, or an http, https, ws or wss address.");
        }
        return URI.create(
                uri.getScheme() + "://" + uri.getHost() + ":" + (uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort()));
    }

    @Override
    public String toString() {
        // The generated form would print the password.
        return "StandbySettings[" + primary + "]";
    }
}
