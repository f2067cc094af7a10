package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.RawSocket.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.server.GremlinServer;
import org.apache.tinkerpop.gremlin.server.Settings;
import org.apache.tinkerpop.gremlin.server.auth.SimpleAuthenticator;
import org.apache.tinkerpop.gremlin.server.channel.WsAndHttpChannelizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in {@code conf}, given to Gremlin Server itself. */
class StockServerTest {
    @TempDir
    Path folder;

    private Settings shippedSettings() throws Exception {
        Settings settings = Settings.read("../conf/gremlin-server-cairn.yaml");
        // Every default that the file shows in a comment must be a real setting.
        String properties = Files.readString(Path.of("..", settings.graphs.get("graph")))
                .replace("data/graph", folder.resolve("data").toString())
                .replaceAll("(?m)^#(cairn\\.server\\.(?!host|port|keyStore))", "$1");
        settings.graphs = Map.of(
                "graph",
                Files.writeString(folder.resolve("cairn.properties"), properties)
                        .toString());
        settings.port = 0;
        return settings;
    }

    @Test
    void itServesSafelyEvenIfAStockChannelizerIsLeftInAndClosesTheFolder() throws Exception {
        Settings settings = shippedSettings();
        settings.channelizer = WsAndHttpChannelizer.class.getName();
        GremlinServer server = new GremlinServer(settings);
        server.start().join();
        try (RawSocket socket = new RawSocket(CairnServer.boundPort(server))) {
            assertThat(socket.ask(request("g.addV('kept').label()")).getResult().getData())
                    .isEqualTo(List.of("kept"));
            assertThat(status(socket.ask(request("1+1")))).isEqualTo(597);
        } finally {
            server.stop().join();
        }
        try (CairnGraph graph = CairnGraph.open(folder.resolve("data"))) {
            assertThat(graph.traversal().V().label().toList()).containsExactly("kept");
        }
    }

    @Test
    void aStockAuthenticatorIsRefusedRatherThanIgnored() throws Exception {
        Settings settings = shippedSettings();
        settings.authentication.authenticator = SimpleAuthenticator.class.getName();

        assertThatThrownBy(() -> new CairnGraphManager(settings)).hasMessageContaining("Cairn has its own users");
    }
}
