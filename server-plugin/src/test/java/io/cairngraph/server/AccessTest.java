package io.cairngraph.server;

import static io.cairngraph.server.TestServer.PASSWORD;
import static io.cairngraph.server.TestServer.assertRefused;
import static io.cairngraph.server.TestServer.await;
import static io.cairngraph.server.TestServer.basic;
import static io.cairngraph.server.TestServer.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cairngraph.server.access.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.exception.ResponseException;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each role against each operation, over WebSocket and HTTP. */
class AccessTest {
    /** In rising order of rights: no role here, the four roles in the default space, and admin of every space. */
    private static final List<String> USERS = List.of("outsider", "reader", "writer", "owner", "keeper", "admin");

    private static final Map<String, Client> CLIENTS = new HashMap<>();
    private static final AtomicInteger SERIAL = new AtomicInteger();
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        TestServer.addAdmin(data);
        server = new TestServer(data);
        USERS.forEach(user -> CLIENTS.put(user, server.client(user)));
        admin("g.call('cairn.space.create', [name: 'elsewhere'])");
        create("outsider", "admin", "elsewhere");
        create("keeper", "admin", "default");
        Stream.of(Role.READER, Role.WRITER, Role.OWNER).forEach(role -> create("" + role, "" + role, "default"));
        admin("g.addV('person').property(id, 'ann').property('name', 'ann').addE('knows').to(V('ann'))");
        admin("""
                g.call('cairn.index.create', [type: 'text', name: 'text', label: 'person', keys: ['name']]);
                g.call('cairn.index.create', [type: 'geo', name: 'geo', label: 'person', keys: ['home']]);
                g.call('cairn.index.create', [type: 'vector', name: 'vector', label: 'person', keys: ['taste'], dimensions: 2])""");
        admin("g.V('ann').property('home', 'POINT(0 0)').property('taste', [1, 0])");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static List<Object> admin(String script) {
        return run(CLIENTS.get("admin"), script);
    }

    private static void create(String user, String role, String space) {
        admin("g.call('cairn.user.create', [name: '%s', password: '%s', role: '%s', space: '%s'])"
                .formatted(user, PASSWORD, role, space));
    }

    /** The least user who may run a script, what to run before it, and the script. A # is a fresh number. */
    static Stream<Arguments> operations() {
        String vertex =
                "g.addV('t').property(id, 'v#').property('p', 1, 'meta', 1).addE('e').to(V('v#')).property('q', 1)";
        String index = "[on: 'vertex', label: 't', keys: ['k#'], name: 'i#']";
        return Stream.of(
                Arguments.of("reader", "g", "g.V().out().valueMap()"),
                Arguments.of("reader", "g", "g.V().count()"),
                Arguments.of("reader", "g", "g.mergeV([(T.id): 'ann'])"),
                Arguments.of("reader", "g", "g.with('idempotencyKey', 'k#').V().count()"),
                Arguments.of("reader", "g", "g.call()"),
                Arguments.of("reader", "g", "g.call('cairn.index.list')"),
                Arguments.of("reader", "g", "g.call('cairn.stats')"),
                Arguments.of("reader", "g", "g.call('cairn.query.list')"),
                Arguments.of("reader", "g", "g.call('cairn.transaction.list')"),
                Arguments.of("reader", "g", "g.call('cairn.space.list')"),
                Arguments.of("writer", "g", "g.addV('t')"),
                Arguments.of(
                        "writer", "g", "g.withoutStrategies(ReadOnlyStrategy, StandardVerificationStrategy).addV('t')"),
                Arguments.of("writer", "g", "g.inject(1).sideEffect(union(addV('t')))"),
                Arguments.of("writer", "g", "g.mergeV([(T.label): 't', key: #])"),
                Arguments.of("writer", vertex, "g.mergeV([(T.id): 'v#']).option(onMatch, [p: 2])"),
                Arguments.of(
                        "writer", vertex, "g.mergeE([(T.label): 'f', (Direction.from): 'v#', (Direction.to): 'v#'])"),
                Arguments.of("writer", vertex, "g.V('v#').addE('e').to(V('v#'))"),
                Arguments.of("writer", vertex, "g.V('v#').property('p', 2)"),
                Arguments.of("writer", vertex, "g.V('v#').properties('p').property('meta', 2)"),
                Arguments.of("writer", vertex, "g.V('v#').properties('p').properties().drop()"),
                Arguments.of("writer", vertex, "g.V('v#').properties('p').drop()"),
                Arguments.of("writer", vertex, "g.V('v#').outE().property('q', 2)"),
                Arguments.of("writer", vertex, "g.V('v#').outE().properties().drop()"),
                Arguments.of("writer", vertex, "g.V('v#').outE().drop()"),
                Arguments.of("writer", vertex, "g.V('v#').drop()"),
                Arguments.of("owner", "g", "g.call('cairn.index.create', " + index + ")"),
                Arguments.of(
                        "owner",
                        "g.call('cairn.index.create', " + index + ")",
                        "g.call('cairn.index.drop', [name: 'i#'])"),
                Arguments.of("reader", "g", "g.call('cairn.search.text', [index: 'text', query: 'ann']).next()"),
                Arguments.of("reader", "g", "g.V().call('cairn.search.geo', [index: 'geo', near: [1, 1]]).next()"),
                Arguments.of("reader", "g", "g.call('cairn.search.vector', [index: 'vector', vector: [1, 1]]).next()"),
                Arguments.of(
                        "writer",
                        "g",
                        "g.call('cairn.search.text', [index: 'text', query: 'ann']).select('element').property('seen', #)"),
                Arguments.of("owner", "g", "g.call('cairn.index.create', [type: 'text', label: 'u', keys: ['k']])"),
                Arguments.of("reader", "g", "g.call('cairn.job.list')"),
                Arguments.of("reader", "g", "g.call('cairn.algo.wcc')"),
                Arguments.of("reader", "g", "g.withComputer().V().pageRank().count()"),
                Arguments.of("writer", "g", "g.call('cairn.algo.wcc', [write: 'component#'])"),
                Arguments.of("keeper", "g", "g.call('cairn.verify')"),
                Arguments.of("keeper", "g", "g.call('cairn.export', [path: 'export#.json', format: 'graphson'])"),
                Arguments.of("keeper", "g", "g.call('cairn.backup', [path: 'backups'])"),
                Arguments.of(
                        "admin",
                        "g.call('cairn.backup', [path: 'kept'])",
                        "g.call('cairn.restore', [path: 'kept', from: 'default', name: 's#'])"),
                Arguments.of("admin", "g", "g.call('cairn.user.list')"),
                Arguments.of("admin", "g", "g.call('cairn.user.grant', [name: 'reader', space: 's#', role: 'reader'])"),
                Arguments.of("admin", "g", "g.call('cairn.user.create', [name: 'u#', password: 'long enough'])"),
                Arguments.of("admin", "g", "g.call('cairn.space.create', [name: 's#'])"),
                Arguments.of(
                        "admin",
                        "g.call('cairn.space.create', [name: 's#'])",
                        "g.call('cairn.space.drop', [name: 's#'])"));
    }

    @ParameterizedTest(name = "{2} needs {0}")
    @MethodSource("operations")
    void anOperationNeedsItsRole(String least, String before, String script) {
        for (String user : USERS) {
            int expected = USERS.indexOf(user) >= USERS.indexOf(least) ? 200 : 403;
            assertOverWebSocket(user, prepare(before, script, expected), expected);

            var response = server.post(prepare(before, script, expected), "Authorization", basic(user, PASSWORD));
            assertThat(response.statusCode())
                    .as("%s over HTTP: %s", user, response.body())
                    .isEqualTo(expected);
        }
        assertThat(server.post(script).statusCode()).as("without a login").isEqualTo(401);
    }

    /** The least user who may call a service, by the first pattern that its name matches. */
    private static final List<Map.Entry<String, String>> SERVICE_ROLES = List.of(
            Map.entry("reader", "(algo|search|query|transaction)\\..*|stats|schema|schema.export|user.password"),
            Map.entry("reader", "(index|job|space).list|job.(status|wait)|feed.(read|status)|standby.(position|await)"),
            Map.entry("owner", "(index|schema|label|key)\\..*|job.cancel|sweep"),
            Map.entry("admin", "(user|space)\\..*|restore|standby.status"),
            Map.entry("keeper", ".*"));

    static Stream<Object> services() {
        return admin("g.call()").stream();
    }

    /** The unknown parameter keeps a call that is allowed from doing anything: it fails as a mistake, not as forbidden. */
    @ParameterizedTest
    @MethodSource("services")
    void everyServiceNeedsItsRole(String service) {
        String least = SERVICE_ROLES.stream()
                .filter(rule -> service.substring("cairn.".length()).matches(rule.getValue()))
                .findFirst()
                .orElseThrow()
                .getKey();
        String script = "g.call('" + service + "', [mistyped: 1])";
        for (String user : USERS) {
            boolean allowed = USERS.indexOf(user) >= USERS.indexOf(least);
            assertOverWebSocket(user, script, allowed ? 597 : 403);
            assertThat(server.post(script, "Authorization", basic(user, PASSWORD))
                            .statusCode())
                    .as("%s over HTTP", user)
                    .isEqualTo(allowed ? 400 : 403);
        }
    }

    private static void assertOverWebSocket(String user, String script, int status) {
        Throwable failure = catchThrowable(() -> run(CLIENTS.get(user), script));
        ResponseException refusal = ExceptionUtils.throwableOfType(failure, ResponseException.class);
        assertThat(failure == null ? 200 : refusal.getResponseStatusCode().getValue())
                .as("%s over WebSocket: %s", user, failure)
                .isEqualTo(status);
    }

    private static String prepare(String before, String script, int expected) {
        String number = Integer.toString(SERIAL.incrementAndGet());
        // A service is refused before it looks for its subject, and those are slow to make.
        if (expected == 200 || !before.contains("call")) {
            admin(before.replace("#", number));
        }
        return script.replace("#", number);
    }

    @Test
    void bytecodeAndTransactionsObeyTheRoleToo() {
        GraphTraversalSource g = TestServer.traversal(CLIENTS.get("reader").getCluster(), "g");
        assertRefused(403, "reader", () -> g.addV().iterate());

        Transaction tx = g.tx();
        GraphTraversalSource inside = tx.begin();
        assertThat(inside.V("ann").values("name").next()).isEqualTo("ann");
        assertRefused(403, "reader", () -> inside.V("ann").drop().iterate());
        tx.rollback();
    }

    @Test
    void onlyAnOwnerCanOutrunTheQueryTimeWithADetachedJob() {
        assertRefused(
                403, "owner", () -> run(CLIENTS.get("writer"), "g.call('cairn.algo.wcc', [write: 'c', detach: true])"));
    }

    @Test
    void aSpaceWithoutAGrantLooksTheSameWhetherOrNotItExists() {
        Client reader = CLIENTS.get("reader");
        assertRefused(403, "no role in the space elsewhere", () -> run(reader.alias("elsewhere"), "g.V()"));
        assertRefused(403, "no role in the space nowhere", () -> run(reader.alias("nowhere"), "g.V()"));
        assertThat(run(reader, "g.call('cairn.space.list').select('name')")).containsExactly("default");
        assertThat(run(CLIENTS.get("outsider").alias("elsewhere"), "g.V().count()"))
                .containsExactly(0L);
    }

    @Test
    void aChangeOfRoleReachesOpenConnectionsAndTransactions() {
        create("moved", "writer", "default");
        Client client = server.client("moved");
        Transaction tx = TestServer.traversal(client.getCluster(), "g").tx();
        GraphTraversalSource inside = tx.begin();
        inside.addV("uncommitted").iterate();
        run(client, "g.addV('t')");

        admin("g.call('cairn.user.grant', [name: 'moved', space: 'default', role: 'reader'])");
        assertRefused(403, "reader", () -> run(client, "g.addV('t')"));
        assertRefused(596, "role changed", tx::commit);
        tx.rollback();
        admin("g.call('cairn.user.drop', [name: 'moved'])");
        assertRefused(401, "removed", () -> run(client, "g.V()"));
        assertThat(admin("g.V().hasLabel('uncommitted')")).isEmpty();
    }

    @Test
    void usersSeeAndCancelOnlyTheirOwnQueriesUnlessTheyAdministerTheSpace() {
        var endless = CLIENTS.get("writer").submit(TestServer.ENDLESS).all();
        String ids = "g.call('cairn.query.list').where(select('query').is(startingWith('g.inject(0)'))).select('id')";
        await("it runs", () -> !admin(ids).isEmpty());
        String cancel = "g.call('cairn.query.cancel', [id: " + admin(ids).get(0) + "])";

        for (Client other :
                List.of(CLIENTS.get("owner"), CLIENTS.get("outsider").alias("elsewhere"))) {
            assertThat(run(other, ids)).isEmpty();
            assertRefused(597, "no query", () -> run(other, cancel));
        }
        run(CLIENTS.get("keeper"), cancel);
        assertRefused(500, "cancelled by keeper", endless::join);
    }

    @Test
    void filesAreForAdminsAndStayInTheirFolder(@TempDir Path outside) throws IOException {
        String[] admin = {"Authorization", basic("admin", PASSWORD)};
        String[] keeper = {"Authorization", basic("keeper", PASSWORD)};
        Files.writeString(outside.resolve("secret.txt"), "secret");
        Files.createSymbolicLink(server.data.resolve("server/files/link"), outside);

        assertThat(server.http("PUT", "/files/a/b.txt", "one", admin).statusCode())
                .isEqualTo(200);
        assertThat(server.http("PUT", "/files/a/b.txt?offset=3", "two", admin).statusCode())
                .isEqualTo(200);
        assertThat(server.http("GET", "/files/a/b.txt?offset=1", "", admin).body())
                .isEqualTo("netwo");
        assertThat(server.http("GET", "/files/a/b.txt", "", keeper).statusCode())
                .isEqualTo(404);
        assertThat(server.http("GET", "/files/a/b.txt", "", "Authorization", basic("owner", PASSWORD))
                        .statusCode())
                .isEqualTo(403);
        for (String name : List.of("%2e%2e/users.json", "link/secret.txt", "link/new.txt", outside + "/secret.txt")) {
            assertThat(server.http("GET", "/files/" + name, "", admin).statusCode())
                    .as(name)
                    .isEqualTo(403);
            assertThat(server.http("PUT", "/files/" + name, "", admin).statusCode())
                    .as(name)
                    .isEqualTo(403);
        }
    }

    @Test
    void metricsNeedALoginAndHealthDoesNot() {
        assertThat(server.http("GET", "/health", "").statusCode()).isEqualTo(200);
        assertThat(server.http("GET", "/metrics", "").statusCode()).isEqualTo(401);
        assertThat(server.http("GET", "/metrics", "", "Authorization", basic("keeper", PASSWORD))
                        .statusCode())
                .isEqualTo(403);
        assertThat(server.http("GET", "/metrics", "", "Authorization", basic("admin", PASSWORD))
                        .statusCode())
                .isEqualTo(200);
    }
}
