package io.cairngraph.ignite.node;

import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Security;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** The REST interface of a node on this machine. For one thread at a time. */
final class Management {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int UNAUTHORIZED = 401;

    /** A node that is starting may not know its users yet. */
    private static final int MOST_REFUSALS = 60;

    /** The shortest that Ignite allows. No partition gets a new primary before the old one's lease has run out. */
    private static final String LEASES = "ignite.replication.leaseExpirationIntervalMillis: 2000\n";

    private final NodeAddress address;
    private final Security.@Nullable Login login;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private int refusals;

    Management(NodeAddress address, Security.@Nullable Login login) {
        this.address = address;
        this.login = login;
    }

    /** Also what Ignite reads as HOCON. */
    static String json(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean hasJoined() throws IOException, InterruptedException {
        return send(request("node/state")).orElse("").contains("STARTED")
                && members().orElse(Set.of()).contains(address.name());
    }

    /** The names of the nodes that this one has a link to, itself included. Empty if it does not say. */
    Optional<Set<String>> inReach() throws IOException, InterruptedException {
        return names("cluster/topology/physical");
    }

    /** The names of the nodes that the cluster counts on. Empty if it does not say. */
    Optional<Set<String>> members() throws IOException, InterruptedException {
        return names("cluster/topology/logical");
    }

    private Optional<Set<String>> names(String path) throws IOException, InterruptedException {
        Optional<String> nodes = send(request(path));
        return nodes.isEmpty()
                ? Optional.empty()
                : Optional.of(Set.copyOf(JSON.readTree(nodes.get()).findValuesAsText("name")));
    }

    /** Says whether it made the cluster, which then asks for the login. */
    boolean found(List<NodeAddress> founders) throws IOException, InterruptedException {
        List<String> names = founders.stream().map(NodeAddress::name).toList();
        String configuration = LEASES;
        if (login != null) {
            configuration += "ignite.security { enabled: true, authentication.providers.default { type: basic, users: "
                    + json(List.of(Map.of("username", login.user(), "password", login.password()))) + " } }";
        }
        Map<String, Object> order = Map.of(
                "clusterName",
                "cairn",
                "metaStorageNodes",
                names,
                "cmgNodes",
                names,
                "clusterConfiguration",
                configuration);
        return send(request("cluster/init")
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json(order))))
                .isPresent();
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + address.managementPort() + "/management/v1/" + path))
                .timeout(Duration.ofSeconds(30));
        if (login != null) {
            byte[] credentials = (login.user() + ":" + login.password()).getBytes(StandardCharsets.UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        return request;
    }

    /** Empty until the node is far enough to answer it. */
    private Optional<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response;
        try {
            response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException notListening) {
            return Optional.empty();
        }
        refusals = response.statusCode() == UNAUTHORIZED ? refusals + 1 : 0;
        if (refusals > MOST_REFUSALS) {
            throw new IOException("The cluster refuses the login of the node " + address + ". Give it a --config with "
                    + Security.USER + " and " + Security.PASSWORD + " as its founders had them.");
        }
        return response.statusCode() == 200 ? Optional.of(response.body()) : Optional.empty();
    }
}
