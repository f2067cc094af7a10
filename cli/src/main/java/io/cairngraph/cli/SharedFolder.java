package io.cairngraph.cli;

import io.cairngraph.StorageException;
import io.cairngraph.cli.mcp.Requests;
import io.cairngraph.cli.output.Plain;
import io.cairngraph.server.PortlessServer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Requests to a folder that others may want too. It is open only for the length of each request, so that other agents and
 * commands get their turns, and no port is opened on it. If a server has it, or was named, requests go there.
 */
final class SharedFolder implements Requests, AutoCloseable {
    private static final String QUEUE = ".agents.lock";
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final GraphOptions graph;
    private final ServerOptions server;

    SharedFolder(GraphOptions graph, ServerOptions server) {
        this.graph = graph;
        this.server = server;
    }

    @Override
    public List<@Nullable Object> run(String script, Map<String, ?> parameters, Map<String, ?> options)
            throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            Optional<RemoteServer> running = server.find(graph);
            if (running.isPresent()) {
                List<@Nullable Object> results = new ArrayList<>();
                running.get().values(script, parameters, options).forEach(result -> results.add(Plain.of(result)));
                return results;
            }
            Map<String, Object> fields = new HashMap<>(options);
            fields.putAll(Map.of("gremlin", script, "bindings", Json.parameters(Plain.json(parameters))));
            try {
                return inTurn(fields);
            } catch (StorageException failure) {
                // A command has the folder for a moment, or a server has it and has not yet said where it listens.
                if (!String.valueOf(failure.getMessage()).contains("locked by another process")
                        || System.nanoTime() - deadline > 0) {
                    throw failure;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    /** A file's lock is the whole process's, so its threads queue for the monitor first. */
    private synchronized List<@Nullable Object> inTurn(Map<String, Object> fields) throws IOException {
        try (FileChannel queue = openQueue()) {
            // Closing the channel gives the lock up.
            queue.lock();
            try (PortlessServer open = new PortlessServer(graph.allSettings())) {
                return open.run(
                        server.login()
                                .map(login -> open.logIn(login.user(), login.password()))
                                .orElse(open.owner()),
                        fields,
                        Plain::of);
            }
        }
    }

    private FileChannel openQueue() throws IOException {
        Path folder = Files.createDirectories(graph.directory());
        return FileChannel.open(folder.resolve(QUEUE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Waits for a request that has the folder open. */
    @Override
    public synchronized void close() {}
}
