package io.cairngraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.access.User;
import io.cairngraph.server.access.Users;
import io.cairngraph.server.settings.ServerSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.apache.tinkerpop.gremlin.driver.exception.ResponseException;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A real server on a free loopback port, with the clients that tests need. */
final class TestServer implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final int PATIENCE_MILLISECONDS = 180_000;
    static final String PASSWORD = "correct horse";
    static final String PLAIN_JSON = "application/vnd.gremlin-v3.0+json;types=false";
    /** Runs until it is stopped, in constant memory. */
    static final String ENDLESS = "g.inject(0).repeat(constant(1)).until(is(2))";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final CairnServer server;
    final Path data;
    private final List<Cluster> clusters = new ArrayList<>();

    /** Each setting is {@code name=value}, with the name under {@code cairn.server} unless it has a dot. */
    TestServer(Path data, String... settings) {
        this.data = data;
        server = CairnServer.start(configuration(data, settings));
    }

    static Configuration configuration(Path data, String... settings) {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty("cairn.directory", data.toString());
        configuration.setProperty("cairn.sync", "false");
        configuration.setProperty("cairn.server.port", "0");
        configuration.setProperty("cairn.server.drainTime", "1ms");
        configuration.setProperty("cairn.server.queryTime", "5m");
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            configuration.setProperty(parts[0].contains(".") ? parts[0] : "cairn.server." + parts[0], parts[1]);
        }
        return configuration;
    }

    /** Adds the user {@code admin}, as the command line would. */
    static void addAdmin(Path data) {
        new Users(ServerFiles.createPrivate(ServerSettings.folderIn(data)))
                .create("admin", PASSWORD, Map.of(User.EVERY_SPACE, Grant.of(Role.ADMIN)));
    }

    Cluster cluster(UnaryOperator<Cluster.Builder> options) {
        Cluster cluster = options.apply(Cluster.build("localhost")
                        .port(server.port())
                        .minConnectionPoolSize(1)
                        .maxWaitForConnection(PATIENCE_MILLISECONDS)
                        .connectionSetupTimeoutMillis(PATIENCE_MILLISECONDS)
                        .nioPoolSize(1)
                        .workerPoolSize(2))
                .create();
        clusters.add(cluster);
        return cluster;
    }

    Client client() {
        return cluster(builder -> builder).connect();
    }

    Client client(String user) {
        return cluster(builder -> builder.credentials(user, PASSWORD)).connect();
    }

    GraphTraversalSource traversal() {
        return traversal(cluster(builder -> builder), "g");
    }

    static GraphTraversalSource traversal(Cluster cluster, String source) {
        return AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(cluster, source));
    }

    static List<Object> run(Client client, String script) {
        return run(client, script, Map.of());
    }

    static List<Object> run(Client client, String script, Map<String, Object> parameters) {
        return client.submit(script, parameters).all().join().stream()
                .map(Result::getObject)
                .toList();
    }

    /** Asserts that the server refused, with this status and a message that holds these words. */
    static void assertRefused(int status, String words, ThrowingCallable request) {
        Throwable failure = Assertions.catchThrowable(request);
        assertThat(failure).as("a refusal that says \"%s\"", words).isNotNull();
        ResponseException refusal = ExceptionUtils.throwableOfType(failure, ResponseException.class);
        assertThat(refusal).as("the server's reply in %s", failure).hasMessageContaining(words);
        assertThat(refusal.getResponseStatusCode().getValue())
                .as(refusal.getMessage())
                .isEqualTo(status);
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Headers come as name, value, name, value. */
    HttpResponse<String> http(String method, String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.address().resolve(path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Accept", PLAIN_JSON);
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpResponse<String> post(String script, String... headers) {
        return http(
                "POST", "/gremlin", JSON.valueToTree(Map.of("gremlin", script)).toString(), headers);
    }

    /** The results of a script that must succeed, as a JSON array. */
    JsonNode results(String script, String... headers) {
        HttpResponse<String> response = post(script, headers);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return json(response.body()).at("/result/data");
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    double metric(String series) {
        return http("GET", "/metrics", "")
                .body()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length() + 1)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No metric " + series));
    }

    String log(String name) {
        try {
            return Files.readString(ServerSettings.folderIn(data).resolve(name + ".0.log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLISECONDS);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline).as("waiting until " + what).isNegative();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A cluster idles for seconds before its threads end.
    public void close() {
        clusters.forEach(Cluster::closeAsync);
        server.close();
    }
}
