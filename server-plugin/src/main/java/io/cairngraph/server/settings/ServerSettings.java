package io.cairngraph.server.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;

/**
 * The settings under {@code cairn.server}, beside those of the graph that it serves.
 *
 * @param folder where the server keeps users and logs
 * @param files the only folder that services may read and write
 * @param keyStore empty unless TLS is on
 * @param plainText the operator vouches for the network, so TLS may be off beyond loopback
 */
public record ServerSettings(
        Configuration graph,
        Path folder,
        Path files,
        String host,
        int port,
        String keyStore,
        String keyStorePassword,
        boolean plainText,
        List<String> allowedOrigins,
        boolean refuseFullScans,
        Duration slowQueryTime,
        Duration idempotencyTime,
        Duration drainTime,
        StandbySettings standby,
        Limits limits) {

    public static final String PREFIX = "cairn.server";

    /** Reads the server's settings, refusing any that is unknown or malformed. The rest are left to the graph. */
    public static ServerSettings read(Configuration all) {
        String directory = all.getString("cairn.directory");
        if (directory == null) {
            throw new IllegalArgumentException("Name the data folder with cairn.directory, or --data DIR.");
        }
        BaseConfiguration graph = new BaseConfiguration();
        graph.copy(all);
        graph.subset(PREFIX).clear();
        Path folder = folderIn(Path.of(directory));

        SettingReader reader = new SettingReader(all);
        ServerSettings settings = new ServerSettings(
                graph,
                folder,
                Path.of(reader.text("files", folder.resolve("files").toString())),
                reader.text("host", "localhost"),
                reader.port("port", 8182),
                reader.text("keyStore", ""),
                reader.text("keyStorePassword", ""),
                reader.flag("plainText"),
                reader.list("allowedOrigins"),
                reader.flag("refuseFullScans"),
                reader.duration("slowQueryTime", "1s"),
                reader.duration("idempotencyTime", "24h"),
                reader.duration("drainTime", "10s"),
                StandbySettings.read(reader),
                Limits.read(reader));
        reader.refuseUnknown();
        return settings;
    }

    /** The server's own folder inside a data folder. */
    public static Path folderIn(Path data) {
        return data.resolve("server");
    }

    @Override
    public String toString() {
        // The generated form would print the key store's password.
        return "ServerSettings[" + host + ":" + port + "]";
    }
}
