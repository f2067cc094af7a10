package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.ignite.node.Libraries;
import io.cairngraph.ignite.node.LocalCluster;
import io.cairngraph.ignite.node.Node;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Starts three real nodes, on which Ignite forgets in seconds what it usually keeps for a quarter of an hour. */
@EnabledIfSystemProperty(named = "cairn.long", matches = "true")
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class LongAbsenceTest {
    private static final int PORT = 23_800;
    private static final String WATERMARK = "Successful low watermark update";

    @TempDir
    Path folder;

    @Test
    void aNodeStartsAgainLongAfterTheCatalogChangedWithoutIt() throws IOException, InterruptedException {
        try (LocalCluster cluster = new LocalCluster(folder, PORT, Libraries.classPath(Path.of("target"), any -> {}))) {
            cluster.start();
            Node absent = cluster.nodes().get(2);
            RunningNode staying = new RunningNode(cluster.nodes().get(0).folder());
            for (Node node : cluster.nodes()) {
                configure(node, "node", "ignite.storage.engines.aipersist.checkpoint.intervalMillis: 2000");
            }
            configure(
                    cluster.nodes().get(0),
                    "cluster",
                    "ignite.gc.lowWatermark { dataAvailabilityTimeMillis: 2000, updateIntervalMillis: 1000 }");
            WithTwoServers.eventually(() -> new RunningNode(absent.folder()).hasLogged(WATERMARK));
            new RunningNode(absent.folder()).kill();

            IgniteSettings settings =
                    IgniteSettings.of(Map.of(IgniteSettings.NODES, cluster.addresses(), IgniteSettings.REPLICAS, "2"));
            try (Zone zone = Zone.connect(settings)) {
                WithTwoServers.eventually(() -> zone.nodes().size() == 2);
                IgniteCells.connect(settings).close();
                // Left to itself, Ignite compacts its catalog within a few of these.
                int updates = staying.timesLogged(WATERMARK);
                WithTwoServers.eventually(() -> staying.timesLogged(WATERMARK) > updates + 20);

                absent.restart();
                Node.awaitCluster(List.of(absent));
                assertThat(zone.nodes()).hasSize(3);
            }
        }
    }

    private static void configure(Node node, String scope, String settings) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:"
                        + node.address().managementPort() + "/management/v1/configuration/" + scope))
                .header("Content-Type", "text/plain")
                .method("PATCH", HttpRequest.BodyPublishers.ofString(settings))
                .build();
        HttpResponse<String> response = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    }
}
