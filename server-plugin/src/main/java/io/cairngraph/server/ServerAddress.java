package io.cairngraph.server;

import io.cairngraph.server.settings.ServerSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.server.Settings;

/** A note in the data folder by which commands find the server that holds it. */
public final class ServerAddress {
    private static final String FILE = "address";
    private static final Set<String> EVERY_INTERFACE = Set.of("0.0.0.0", "::");

    private ServerAddress() {}

    /** Empty unless the process that left the note still runs. */
    public static Optional<URI> serving(Path data) {
        Path file = ServerSettings.folderIn(data).resolve(FILE);
        try {
            List<String> lines = Files.isRegularFile(file) ? Files.readAllLines(file) : List.of();
            boolean running = lines.size() == 2
                    && ProcessHandle.allProcesses().map(ServerAddress::identity).anyMatch(lines.get(1)::equals);
            return running ? Optional.of(URI.create(lines.get(0))) : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static URI of(Settings settings) {
        boolean secure = settings.ssl != null && settings.ssl.enabled;
        String host = EVERY_INTERFACE.contains(settings.host) ? "localhost" : settings.host;
        try {
            return new URI(secure ? "https" : "http", null, host, settings.port, null, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(settings.host + " is not a host name.", e);
        }
    }

    static void announce(Path serverFolder, URI address) {
        try {
            Files.write(serverFolder.resolve(FILE), List.of(address.toString(), identity(ProcessHandle.current())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void withdraw(Path serverFolder) {
        try {
            Files.deleteIfExists(serverFolder.resolve(FILE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Process ids are reused, so the start time goes with one. */
    private static String identity(ProcessHandle process) {
        return process.pid() + " "
                + process.info().startInstant().map(String::valueOf).orElse("");
    }
}
