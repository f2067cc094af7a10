package io.cairngraph.server;

import static io.cairngraph.server.TestServer.PASSWORD;
import static io.cairngraph.server.TestServer.await;
import static io.cairngraph.server.TestServer.basic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.User;
import io.cairngraph.server.access.Users;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two servers in this process, with a proxy on the standby's way to the primary. */
class StandbyTest {
    private static final String NAMES = "g.V().id().order()";

    @TempDir
    Path root;

    private final List<TestServer> open = new ArrayList<>();
    private Proxy link;
    private TestServer primary;

    @BeforeEach
    void startPrimary() throws IOException {
        primary = start("a");
        link = new Proxy(primary.server.port());
        add(primary, "ada");
    }

    @AfterEach
    void stopAll() throws IOException {
        List.copyOf(open).forEach(this::stop);
        link.close();
    }

    @Test
    void itAnswersReadsSearchesAndAlgorithmsAndRefusesWrites() throws IOException {
        primary.results("g.call('cairn.index.create', [label:'person', keys:['name'], type:'text', name:'names'])");
        TestServer standby = follow("b");
        add(primary, "bo");
        primary.results("g.addE('knows').from(V('ada')).to(V('bo'))");
        Files.writeString(
                Files.createDirectories(primary.data.resolve("server/files")).resolve("more.csv"),
                "~id,~label,name\ncy,person,cy\n");
        primary.results("g.call('cairn.load', [files:['more.csv']])");
        primary.results("g.call('cairn.index.create', [label:'person', keys:['age']])");
        primary.results("g.V('bo').property('age', 7).property('name', 'robert')");
        catchUp(standby, primary);

        for (String query : List.of(
                "g.V().order().by(id).elementMap()",
                "g.E().elementMap()",
                "g.V().has('person', 'age', 7).in().id()",
                "g.call('cairn.search.text', [index:'names', query:'robert cy bo']).select('element').id().order()",
                "g.call('cairn.algo.pageRank').count()",
                "g.call('cairn.job.list').select('state')",
                "g.call('cairn.verify').select('violations')")) {
            assertThat(standby.results(query))
                    .as(query)
                    .isEqualTo(primary.results(query))
                    .isNotEmpty();
        }
        for (String write : List.of(
                "g.addV('person')",
                "g.V('ada').drop()",
                "g.call('cairn.index.create', [label:'person', keys:['x']])",
                "g.call('cairn.space.create', [name:'x'])",
                "g.call('cairn.user.create', [name:'x', password:'correct horse', role:'admin'])")) {
            assertThat(standby.post(write).body())
                    .as(write)
                    .contains("Send writes to the primary at http://" + link.address());
        }
        assertThat(standby.metric("cairn_standby_lag_commits{space=\"default\"}"))
                .isNotNegative();
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "copy", "piece"})
    void aLostReplyDoesNotEndTheFirstStart(String operation) {
        link.cutOnce("/replication/" + operation, "");
        assertThat(follow("b").results(NAMES)).hasSize(1);
    }

    @Test
    void norDoesAPrimaryThatHasGivenTheCopyUp() {
        link.cutOnce(
                "/replication/piece",
                "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
        assertThat(follow("b").results(NAMES)).hasSize(1);
    }

    @Test
    void aCommitOfManyRepliesArrivesWhole() {
        TestServer standby = follow("b");
        byte[] noise = new byte[7 << 20];
        new Random(1).nextBytes(noise);
        CairnGraph graph = primary.server.graph("g");
        graph.addVertex(T.id, "large", "noise", noise);
        graph.tx().commit();
        catchUp(standby, primary);

        CairnGraph copy = standby.server.graph("g");
        assertThat(copy.vertices("large").next().<byte[]>value("noise")).isEqualTo(noise);
        copy.tx().close();
    }

    @Test
    void spacesComeAndGoAndARestoreIsCopiedAfresh() {
        TestServer standby = follow("b");
        primary.results("g.call('cairn.backup', [path:'nightly'])");
        primary.results("g.call('cairn.space.create', [name:'orders'])");
        await(
                "the space is copied",
                () -> standby.results("g.call('cairn.space.list')").size() == 2);

        primary.results("g.call('cairn.restore', [path:'nightly', name:'orders', from:'default', overwrite:true])");
        await("the restore is copied", () -> positions(standby).equals(positions(primary)));
        assertThat(standby.server.graph("orders").verify().vertices()).isEqualTo(1);

        primary.results("g.call('cairn.space.drop', [name:'orders'])");
        await(
                "the space is dropped",
                () -> standby.results("g.call('cairn.space.list')").size() == 1);
    }

    @Test
    void itResumesAfterEitherSideRestartsAndCopiesAfreshWhenTooFarBehind() throws IOException {
        TestServer standby = follow("b");
        catchUp(standby, primary);
        Path witness = Files.createFile(root.resolve("b/spaces/default/witness"));
        stop(standby);
        add(primary, "bo");
        stop(primary);

        TestServer alone = follow("b");
        assertThat(alone.results(NAMES)).hasSize(1);
        await("it says so", () -> alone.http("GET", "/health", "").body().contains("cannotFollow"));
        restartPrimary();
        add(primary, "cy");
        catchUp(alone, primary);
        assertThat(alone.results(NAMES)).hasSize(3);
        assertThat(witness).exists();

        link.cut();
        add(primary, "di");
        stop(primary);
        Folders.delete(root.resolve("a/spaces/default/stream"));
        CairnGraph.open(root.resolve("a")).close();
        restartPrimary();
        await("it has a new copy", () -> Files.notExists(witness));
        catchUp(alone, primary);
        assertThat(alone.results(NAMES)).hasSize(4);
        assertThat(root.resolve("b/server/diverged")).doesNotExist();
    }

    @Test
    void aPromotionDemotesTheOldPrimaryWhichCanThenFollowWithoutACopy() throws IOException {
        primary.results("g.call('cairn.feed.enable', [seconds:3600])");
        TestServer standby = follow("b");
        add(primary, "bo");
        String position = primary.results("g.call('cairn.feed.status').select('newest')")
                .get(0)
                .asText();

        assertThat(promote(standby).path("demoted").asBoolean()).isTrue();
        add(standby, "cy");
        assertThat(standby.results(NAMES)).hasSize(3);
        assertThat(standby.results("g.call('cairn.feed.read', [after:'" + position + "']).select('id')")
                        .toString())
                .isEqualTo("[\"cy\"]");
        assertThat(primary.post("g.addV()").body()).contains("primary at " + standby.server.address());

        stop(primary);
        try (CairnGraph embedded = CairnGraph.open(root.resolve("a"))) {
            assertThatThrownBy(() -> {
                        embedded.addVertex();
                        embedded.tx().commit();
                    })
                    .hasMessageContaining("This is a standby");
        }
        Path witness = Files.createFile(root.resolve("a/spaces/default/witness"));
        link.leadTo(standby.server.port());
        TestServer former = follow("a");
        catchUp(former, standby);
        assertThat(former.results(NAMES)).hasSize(3);
        assertThat(witness).exists();
        assertThat(former.server.graph("g").verify().violations()).isEmpty();
    }

    @Test
    void aPrimaryThatIsSlowToGiveUpItsRoleIsWaitedFor() {
        TestServer standby = follow("b");
        add(primary, "bo");
        link.swallowOnce("/replication/demote");
        CompletableFuture<JsonNode> promotion = CompletableFuture.supplyAsync(() -> promote(standby));
        assertThat(promotion.join().path("demoted").asBoolean()).isTrue();
        assertThat(standby.results(NAMES)).hasSize(2);
    }

    @Test
    void aPrimaryThatComesBackSaysWhichCommitsOnlyItHadAndKeepsThem() throws IOException {
        TestServer standby = follow("b");
        link.cut();
        JsonNode lostId = primary.results("g.addV('person').id()");
        String lost = primary.results("g.call('cairn.standby.position')").get(0).asText();
        JsonNode promotion = promote(standby);
        assertThat(promotion.path("demoted").asBoolean()).isFalse();
        assertThat(standby.results("g.addV('person').id()")).isNotEqualTo(lostId);
        assertThat(standby.post("g.call('cairn.standby.await', [position:'" + lost + "'])")
                        .body())
                .contains("will never have");

        stop(standby);
        link.leadTo(primary.server.port());
        assertThatThrownBy(() -> follow("b")).hasMessageContaining("comes from a promotion");
        TestServer promoted = start("b");
        stop(primary);
        link.leadTo(promoted.server.port());
        TestServer former = follow("a");

        assertThat(former.results("g.call('cairn.standby.status').select('diverged')")
                        .toString())
                .contains("Only this server had the commits "
                        + (promotion.at("/commits/default").asLong() + 1) + " to");
        assertThat(former.results("g.V().id().fold()")).isEqualTo(promoted.results("g.V().id().fold()"));
        new Backups(root.resolve("a/server/diverged"), "default")
                .restore(OptionalInt.empty(), root.resolve("c"), "default", false);
        try (CairnGraph kept = CairnGraph.open(root.resolve("c"))) {
            assertThat(kept.vertices(lostId.get(0).asLong())).hasNext();
        }
    }

    @Test
    void anotherGraphIsNeverReplaced() throws IOException {
        TestServer other = start("c");
        assertThatThrownBy(() -> follow("c")).hasMessageContaining("locked");
        stop(other);
        assertThatThrownBy(() -> follow("c")).hasMessageContaining("holds another graph");

        TestServer standby = follow("b");
        link.leadTo(start("c").server.port());
        await(
                "it says so",
                () -> standby.results("g.call('cairn.standby.status')")
                        .toString()
                        .contains("holds another graph"));
        assertThat(standby.results(NAMES)).hasSize(1);
    }

    @Test
    void aWaitingCommitIsSeenOnlyOnceAStandbyHasIt() throws IOException {
        primary.results("g.call('cairn.index.create', [label:'person', keys:['name'], type:'text', name:'names'])");
        stop(primary);
        restartPrimary("waitForStandby=true", "standbyTimeout=300ms");
        assertThat(primary.post("g.addV('person').property(id, 'bo')").body()).contains("No standby has confirmed");
        assertThat(primary.post("g.V('ada').property('name', 'x')").body()).contains("none is following");
        assertThat(primary.results(NAMES)).hasSize(1);
        assertThat(primary.results("g.call('cairn.search.text', [index:'names', query:'ada']).select('element').id()"))
                .hasSize(1);
        assertThat(primary.http("GET", "/health", "").statusCode()).isEqualTo(503);

        TestServer standby = follow("b");
        await("the commit takes effect", () -> primary.results(NAMES).size() == 2);
        await(
                "a commit is confirmed",
                () -> primary.post("g.mergeV([(T.id):'cy'])").statusCode() == 200);
        link.cut();
        promote(standby);
        assertThat(standby.results(NAMES)).hasSize(3);
    }

    @Test
    void itFollowsOverTlsWithAnAdminsLoginAndGetsTheUsers() throws Exception {
        stop(primary);
        TestServer.addAdmin(root.resolve("a"));
        String keys = root.resolve("keys.p12").toString();
        String certificate = root.resolve("certificate.pem").toString();
        keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-keystore", keys);
        keytool("-exportcert", "-rfc", "-file", certificate, "-keystore", keys);
        restartPrimary("keyStore=" + keys, "keyStorePassword=" + PASSWORD);
        String follow = "follow=https://" + link.address();

        assertThatThrownBy(() -> start("b", follow)).hasMessageContaining("--certificate");
        assertThatThrownBy(() -> start("b", follow, "followCertificate=" + certificate))
                .hasMessageContaining("--user");
        TestServer standby = start(
                "b", follow, "followCertificate=" + certificate, "followUser=admin", "followPassword=" + PASSWORD);
        assertThat(standby.post(NAMES).statusCode()).isEqualTo(401);
        assertThat(standby.results(NAMES, "Authorization", basic("admin", PASSWORD)))
                .hasSize(1);

        new Users(root.resolve("a/server")).create("reader", PASSWORD, Map.of(User.EVERY_SPACE, Grant.of(Role.READER)));
        await(
                "the user is copied",
                () -> new Users(root.resolve("b/server")).all().size() == 2);
        assertThat(standby.http("POST", "/replication/state", "", "Authorization", basic("reader", PASSWORD))
                        .statusCode())
                .isEqualTo(403);
    }

    private static void keytool(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-storepass", PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }

    private TestServer start(String folder, String... settings) {
        TestServer server = new TestServer(
                root.resolve(folder),
                Stream.concat(Stream.of("cairn.memory=64m"), Stream.of(settings))
                        .toArray(String[]::new));
        open.add(server);
        return server;
    }

    private TestServer follow(String folder) {
        return start(folder, "follow=" + link.address());
    }

    private void restartPrimary(String... settings) throws IOException {
        primary = start("a", settings);
        link.leadTo(primary.server.port());
    }

    private void stop(TestServer server) {
        open.remove(server);
        server.close();
    }

    private static void add(TestServer server, String name) {
        server.results("g.addV('person').property(id, '" + name + "').property('name', '" + name + "')");
    }

    private static JsonNode positions(TestServer server) {
        return server.results("g.call('cairn.standby.status').select('positions')");
    }

    private static void catchUp(TestServer standby, TestServer primary) {
        String position =
                primary.results("g.call('cairn.standby.position')").get(0).asText();
        standby.results("g.call('cairn.standby.await', [position:'" + position + "', seconds:120])");
    }

    private static JsonNode promote(TestServer standby) {
        HttpResponse<String> response =
                standby.http("POST", "/replication/promote", "{\"address\":\"" + standby.server.address() + "\"}");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return TestServer.json(response.body());
    }
}
