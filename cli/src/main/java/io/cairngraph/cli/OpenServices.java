package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The services of one space, for any number of calls: on a server, or in a folder that stays open meanwhile. */
final class OpenServices implements AutoCloseable {
    private final @Nullable RemoteServer server;
    private final @Nullable CairnGraph graph;

    OpenServices(RemoteServer server) {
        this.server = server;
        this.graph = null;
    }

    OpenServices(CairnGraph graph) {
        this.server = null;
        this.graph = graph;
    }

    boolean isRemote() {
        return server != null;
    }

    List<Map<?, ?>> all(String service, Map<String, ?> parameters) throws IOException {
        List<?> results = server != null
                ? server.call(service, parameters)
                : Objects.requireNonNull(graph)
                        .traversal()
                        .call(service, parameters)
                        .toList();
        return results.stream().<Map<?, ?>>map(result -> (Map<?, ?>) result).toList();
    }

    Map<?, ?> one(String service, Map<String, ?> parameters) throws IOException {
        return all(service, parameters).get(0);
    }

    @Override
    public void close() {
        if (graph != null) {
            graph.close();
        }
    }
}
