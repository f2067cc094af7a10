package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static io.cairngraph.server.RawSocket.status;
import static io.cairngraph.server.TestServer.PASSWORD;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.await;
import static io.cairngraph.server.TestServer.basic;
import static io.cairngraph.server.TestServer.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
    @TempDir
    Path data;

    private TestServer startWithAdmin(String... settings) {
        TestServer.addAdmin(data);
        return new TestServer(data, settings);
    }

    @Test
    void aDriverLogsInOnceForAllItsWaitingRequests() {
        try (TestServer server = startWithAdmin()) {
            Client client = server.client("admin");
            var requests = IntStream.range(0, 3)
                    .mapToObj(i -> client.submitAsync("g.inject(" + i + ")"))
                    .toList();

            assertThat(requests.stream().map(results -> results.join().one().getInt()))
                    .containsExactly(0, 1, 2);
            assertRefused(401, "Wrong user name or password", () -> run(server.client("nobody"), "g.V()"));
        }
    }

    @Test
    void aLargeFirstRequestDoesNotKeepTheLoginFromBeingRead() throws IOException {
        String credentials = Base64.getEncoder().encodeToString(("\0admin\0" + PASSWORD).getBytes(UTF_8));
        var large =
                request("g.inject(text).length()").addArg(Tokens.ARGS_BINDINGS, Map.of("text", "x".repeat(5 << 20)));
        try (TestServer server = startWithAdmin();
                RawSocket socket = new RawSocket(server.server.port())) {
            assertThat(status(socket.ask(large))).isEqualTo(407);
            socket.send(large);
            assertThat(socket.ask(large).getStatus().getMessage()).contains("Log in");

            socket.send(RequestMessage.build(Tokens.OPS_AUTHENTICATION).addArg(Tokens.ARGS_SASL, credentials));

            assertThat(List.of(status(socket.read()), status(socket.read()))).containsOnly(200);
        }
    }

    @Test
    void aSpaceWithoutARoleIsAMistake() {
        try (TestServer server = startWithAdmin()) {
            String create = "g.call('cairn.user.create', [name: 'ann', password: 'long enough', space: 'sales'])";
            assertRefused(597, "role", () -> run(server.client("admin"), create));
        }
    }

    @Test
    void aWebSocketMayLogInWithItsHandshake() throws IOException {
        try (TestServer server = startWithAdmin();
                RawSocket right = new RawSocket(server.server.port(), "Authorization", basic("admin", PASSWORD));
                RawSocket wrong = new RawSocket(server.server.port(), "Authorization", basic("admin", "guess"))) {
            assertThat(status(right.ask(request("g.inject(1)")))).isEqualTo(200);
            assertThat(status(wrong.ask(request("g.inject(1)")))).isEqualTo(401);
            assertThat(status(wrong.ask(request("g.inject(1)")))).isEqualTo(407);
        }
    }

    @Test
    void failedLoginsAreLimitedEvenForTheRightPassword() {
        try (TestServer server = startWithAdmin("loginFailures=2")) {
            List<Integer> statuses = List.of(PASSWORD, "guess 1", "guess 2", "guess 3", PASSWORD).stream()
                    .map(password -> server.post("g.V()", "Authorization", basic("admin", password))
                            .statusCode())
                    .toList();

            assertThat(statuses).containsExactly(200, 401, 401, 429, 429);
            assertRefused(429, "Too many failed logins", () -> run(server.client("admin"), "g.V()"));
        }
    }

    @Test
    void thePagesCookieLastsUntilLogout() {
        try (TestServer server = startWithAdmin()) {
            assertThat(server.http("GET", "/session", "").body())
                    .isEqualTo("{\"loginRequired\":true,\"user\":null,\"spaces\":[]}");
            var login = server.http("POST", "/login", "{\"user\": \"admin\", \"password\": \"" + PASSWORD + "\"}");
            String header = login.headers().firstValue("Set-Cookie").orElseThrow();
            String[] cookie = {"Cookie", header.substring(0, header.indexOf(';'))};

            assertThat(header).containsIgnoringCase("HttpOnly").contains("SameSite=Strict");
            assertThat(server.http("GET", "/session", "", cookie).body()).contains("\"user\":\"admin\"", "default");
            assertThat(server.post("g.V()", cookie).statusCode()).isEqualTo(200);
            server.http("POST", "/logout", "", cookie);
            assertThat(server.post("g.V()", cookie).statusCode()).isEqualTo(401);
        }
    }

    @Test
    void theFirstUserClosesARunningServerAndLosingTheFileDoesNotOpenIt() throws IOException {
        try (TestServer server = new TestServer(data)) {
            assertThat(server.post("g.call('cairn.user.create', [name: 'r', password: 'long enough', role: 'reader'])")
                            .body())
                    .contains("first user must be an admin");
            TestServer.addAdmin(data);
            await("a login is needed", () -> server.post("g.V()").statusCode() == 401);

            Files.delete(data.resolve("server/users.json"));
            await(
                    "the user is gone",
                    () -> server.post("g.V()", "Authorization", basic("admin", PASSWORD))
                                    .statusCode()
                            != 200);
            assertThat(server.post("g.V()").statusCode()).isEqualTo(401);
        }
    }

    @Test
    void aDamagedListOfUsersStopsTheServerFromStarting() throws IOException {
        TestServer.addAdmin(data);
        Files.writeString(data.resolve("server/users.json"), "[{");

        assertThatThrownBy(() -> new TestServer(data)).hasMessageContaining("users.json is damaged");
    }

    @Test
    void theLastAdminStays() {
        try (TestServer server = startWithAdmin()) {
            Client admin = server.client("admin");
            assertRefused(597, "no admin", () -> run(admin, "g.call('cairn.user.drop', [name: 'admin'])"));
            assertRefused(
                    597, "no admin", () -> run(admin, "g.call('cairn.user.grant', [name: 'admin', role: 'owner'])"));
        }
    }

    @Test
    void loginsAndAdministrationAreAuditedWithoutSecrets() throws IOException {
        try (TestServer server = startWithAdmin("slowQueryTime=1ms")) {
            String[] admin = {"Authorization", basic("admin", PASSWORD)};
            server.results(
                    "g.call('cairn.user.create', [name: 'ann', password: 'first secret', role: 'reader'])", admin);
            server.results("g.call('cairn.index.create', [on: 'vertex', label: 'person', keys: ['name']])", admin);
            String[] ann = {"Authorization", basic("ann", "first secret")};
            assertThat(server.post("g.call('cairn.user.password', [name: 'admin', password: 'stolen secret'])", ann)
                            .statusCode())
                    .isEqualTo(403);
            server.results("g.call('cairn.user.password', [password: 'second secret'])", ann);
            assertThat(server.post("g.V()", ann).statusCode()).isEqualTo(401);
            server.post("g.V()", "Authorization", basic("mistyped secret", "x"));

            assertThat(server.log("audit"))
                    .contains("\"login\"", "login failed", "user created", "password changed", "cairn.index.create");
            await("the slow log has it", () -> server.log("slow-queries").contains("cairn.user.create"));
            assertThat(server.log("audit")
                            + server.log("slow-queries")
                            + Files.readString(data.resolve("server/users.json")))
                    .doesNotContain("secret", PASSWORD);
        }
    }

    @Test
    void tlsCarriesBothProtocols(@TempDir Path keys) throws Exception {
        String store = keys.resolve("server.p12").toString();
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-keystore",
                        store,
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        try (TestServer server = startWithAdmin("keyStore=" + store, "keyStorePassword=" + PASSWORD)) {
            for (String channelizer : List.of("WebSocketChannelizer", "HttpChannelizer")) {
                Client client = server.cluster(builder -> builder.enableSsl(true)
                                .trustStore(store)
                                .trustStorePassword(PASSWORD)
                                .channelizer("org.apache.tinkerpop.gremlin.driver.Channelizer$" + channelizer)
                                .requestInterceptor(request -> {
                                    request.headers().set("Authorization", basic("admin", PASSWORD));
                                    return request;
                                }))
                        .connect();
                assertThat(run(client, "g.inject(1)")).containsExactly(1);
            }
            assertThatThrownBy(() -> new RawSocket(server.server.port())).isInstanceOf(IOException.class);
        }
    }
}
