package io.cairngraph.benchmarks.wire;

import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.server.CairnServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;

/** The server of {@code bin/cairn serve}, with its default settings, on a free port. Argument: a data folder. */
final class CairnHost {
    private CairnHost() {}

    public static void main(String[] arguments) throws IOException {
        Map<String, Object> settings = Graphs.cairnSettings(Path.of(arguments[0]));
        settings.put("cairn.server.port", 0);
        try (CairnServer server = CairnServer.start(new MapConfiguration(settings))) {
            StockServer.announce(server.port());
        }
    }
}
