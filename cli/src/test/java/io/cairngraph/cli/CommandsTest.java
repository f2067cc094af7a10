package io.cairngraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.server.CairnServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code query}, {@code user}, {@code console} and {@code demo}. Those that end their JVM run in one of their own. */
@Timeout(300)
class CommandsTest {
    private static final String PASSWORD = "correct horse";

    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path folder;

    private String data() {
        return folder.resolve("data").toString();
    }

    private static Outcome cairn(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Cairn.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        return new Outcome(status, out.toString(), err.toString());
    }

    private Process spawn(String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(
                List.of("-Duser.home=" + folder, "-cp", System.getProperty("java.class.path"), Cairn.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("CAIRN_PASSWORD", PASSWORD);
        return builder.start();
    }

    private String converse(String input, String... arguments) throws Exception {
        Process process = spawn(arguments);
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void aNodeBeyondLoopbackNeedsTlsOrPlainText() {
        Outcome refused = cairn(
                "cluster", "node", "--data", data(), "--address", "192.0.2.1:10800", "--nodes", "localhost:10800");

        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains("--plain-text", "cairn.ignite.trustStore");
        assertThat(Path.of(data())).doesNotExist();
    }

    private CairnServer serve() {
        return CairnServer.start(new MapConfiguration(Map.of("cairn.directory", data(), "cairn.server.port", "0")));
    }

    @Test
    void queryOnAFolderWaitsForADetachedAlgorithm() {
        cairn("query", "--data", data(), "g.addV().as('a').addV().addE('to').from('a')");

        Outcome started =
                cairn("query", "--data", data(), "g.call('cairn.algo.pageRank', [write:'rank', detach:true])");

        assertThat(started.status()).as(started.err()).isZero();
        assertThat(cairn("query", "--data", data(), "g.V().has('rank').count()")
                        .out()
                        .lines())
                .containsExactly("2");
    }

    @Test
    void queryCommitsAndPrintsOneResultALine() {
        cairn(
                "query",
                "--data",
                data(),
                "--parameters",
                "{\"names\": [\"ann\", \"bob\"]}",
                "g.inject(names).unfold().as('n').addV().property('name', select('n'))");

        Outcome names = cairn("query", "--data", data(), "g.V().values('name').order()");
        assertThat(names.out().lines()).containsExactly("ann", "bob");
        assertThat(names.err()).isEmpty();
    }

    @Test
    void aFailedQuerySaysWhyAndChangesNothing() {
        Outcome failed = cairn("query", "--data", data(), "g.addV().property(id, 1).addV().property(id, 1)");

        assertThat(failed.status()).isOne();
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("already exists");
        assertThat(cairn("query", "--data", data(), "g.V().count()").out().lines())
                .containsExactly("0");
    }

    @Test
    void readingAMistypedFolderDoesNotCreateIt() {
        assertThat(cairn("query", "--data", data(), "g.V().count()").err()).contains("There is no folder");
        assertThat(cairn("query", "g.V()").err()).contains("--data");
        assertThat(Path.of(data())).doesNotExist();
    }

    @Test
    void queryGoesThroughTheServerThatHoldsTheFolder() {
        String address;
        try (CairnServer server = serve()) {
            address = "ws://localhost:" + server.port() + "/gremlin";
            cairn("query", "--server", address, "g.addV('person').property('name', 'ann')");

            assertThat(cairn("query", "--data", data(), "g.V().valueMap()")
                            .out()
                            .lines())
                    .containsExactly("{name=[ann]}");
            assertThat(cairn("query", "--data", data(), "g.V().outt()").err()).contains("outt");
        }
        assertThat(cairn("query", "--server", address, "g.V()").status()).isOne();
        assertThat(cairn("query", "--data", data(), "g.V().valueMap()").out().lines())
                .containsExactly("{name=[ann]}");
    }

    @Test
    void usersAreManagedAndTheConsoleLogsIn() throws Exception {
        converse(PASSWORD, "user", "add", "--data", data(), "--role", "admin", "root");
        cairn("user", "grant", "--data", data(), "--space", "sales", "--role", "reader", "--properties", "a,b", "root");
        assertThat(cairn("user", "list", "--data", data()).out())
                .contains("\"sales\":{\"role\":\"reader\",\"properties\":[\"a\",\"b\"]}");
        assertThat(cairn("user", "remove", "--data", data(), "root").err()).contains("no admin");

        try (CairnServer server = serve()) {
            assertThat(cairn("query", "--data", data(), "g.V()").err()).contains("--user");
            Path remote = Files.writeString(folder.resolve("remote.yaml"), """
                    hosts: [localhost]
                    port: %d
                    username: root
                    password: %s
                    serializer: {className: org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1, config: {serializeResultToString: true}}
                    """.formatted(server.port(), PASSWORD));
            String output = converse(
                    """
                    g.addV('person').property('name', 'ann').iterate()
                    g.V().values('name').toUpper()
                    :remote connect tinkerpop.server %s
                    :> g.V().valueMap()
                    """.formatted(remote), "console", "--server", "localhost:" + server.port(), "--user", "root");

            assertThat(output).contains("==>ANN", "==>{name=[ann]}");
        }
    }

    @Test
    void theConsoleOpensAFolderWithThePluginActive() throws Exception {
        String output = converse("""
                g.addV('kept').iterate()
                g.tx().commit()
                g.addV('uncommitted').iterate()
                graph instanceof CairnGraph
                """, "console", "--data", data());

        assertThat(output).contains("plugin activated: cairn", "==>true");
        assertThat(cairn("query", "--data", data(), "g.V().label()").out().lines())
                .containsExactly("kept");
    }

    @Test
    void theDemoServesIndexedAirRoutesAndItsQueriesWork() throws Exception {
        Process demo = spawn("demo", "--data", data(), "--port", "0");
        try (BufferedReader output = demo.inputReader(UTF_8)) {
            assertThat(output.lines().anyMatch(line -> line.startsWith("Try"))).isTrue();
            List<String> answers = DemoCommand.QUERIES.stream()
                    .map(query -> cairn("query", "--data", data(), query).out().strip())
                    .toList();

            assertThat(answers.get(0)).isEqualTo("1044");
            assertThat(answers.get(1).lines()).hasSize(5).first().asString().contains("Bangda");
            assertThat(answers.get(2)).matches("path\\[AUS, \\w+, \\w+, WLG]");
            assertThat(answers.get(3).lines()).first().asString().contains("John F. Kennedy");
            assertThat(answers.get(4).lines())
                    .hasSizeBetween(4, 8)
                    .first()
                    .asString()
                    .contains("LCY");
            assertThat(cairn("query", "--data", data(), "g.call('cairn.index.list')")
                            .out())
                    .contains("airport(code)");
        } finally {
            demo.destroy();
            demo.waitFor();
        }
        assertThat(cairn("query", "--data", data(), "g.E().count()").out().strip())
                .isEqualTo("57645");
    }
}
