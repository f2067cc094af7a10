package io.cairngraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.codec.Keys;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.server.CairnServer;
import io.cairngraph.store.Commit;
import io.cairngraph.store.rocks.Watermark;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaintenanceCommandsTest {
    record Result(int status, String out, String err) {}

    @TempDir
    Path folder;

    private Path data;
    private Path backups;

    @BeforeEach
    void aGraph() {
        data = folder.resolve("data");
        backups = folder.resolve("backups");
        try (CairnGraph graph = CairnGraph.open(data)) {
            graph.addVertex(T.id, "ada", T.label, "person")
                    .addEdge("knows", graph.addVertex(T.id, "bo", T.label, "person"));
            graph.tx().commit();
        }
    }

    @Test
    void verifyFailsOnDamageUntilItIsRepaired() {
        assertThat(succeed("verify", "--data", data)).contains("Sound. Checked 2 vertices and 1 edges.");
        try (CairnGraph graph = CairnGraph.open(data)) {
            Commit commit = new Commit();
            commit.writes().delete(Internals.of(graph).engine().catalog().keys().suppliedId(Keys.VERTEX_ID, "ada"));
            Internals.of(graph).engine().store().ingest(List.of(), newest -> commit);
        }

        Result damaged = cairn("verify", "--data", data);
        assertThat(damaged.status()).isEqualTo(1);
        assertThat(damaged.out()).contains("the id row of person vertex ada is missing", "Violations: id row 1");
        assertThat(damaged.err()).contains("--repair");
        assertThat(succeed("verify", "--data", data, "--repair")).contains("After the repair:", "Sound");
    }

    @Test
    void aDamagedLogIsGivenUpOnlyWhenAsked() throws IOException {
        // As after a kill, when the log holds a commit that was synced.
        Path synced = data.resolve("spaces/default/SYNCED");
        try (Watermark watermark = new Watermark(synced)) {
            watermark.set(new Watermark.Level(Watermark.read(synced).number() + 1, 0));
        }
        try (Stream<Path> files = Files.list(data.resolve("spaces/default"))) {
            Files.writeString(
                    files.filter(file -> file.toString().endsWith(".log"))
                            .findFirst()
                            .orElseThrow(),
                    "abcd\1\0\1x".repeat(20));
        }

        assertThat(cairn("verify", "--data", data, "--repair").err()).contains("damaged");
        assertThat(succeed("verify", "--data", data, "--repair", "--discard-damaged"))
                .contains("log was damaged", "Checked 2 vertices");
    }

    @Test
    void aMistypedFolderOrSpaceIsAnErrorAndIsNotMade() {
        Path typo = folder.resolve("dtaa");

        assertThat(cairn("verify", "--data", typo).err()).contains("no Cairn graph");
        assertThat(cairn("backup", "--data", typo, backups).err()).contains("no Cairn graph");
        assertThat(cairn("space", "drop", "--data", typo, "x").err()).contains("no Cairn graph");
        assertThat(cairn("stats", "--data", data, "--space", "other").err()).contains("has no space other");
        assertThat(typo).doesNotExist();
        assertThat(backups).doesNotExist();
    }

    @Test
    void statsPrintsTablesOrJson() throws IOException {
        assertThat(succeed("stats", "--data", data))
                .contains("2 vertices, 1 edges")
                .containsPattern("person ada +1 +0");
        assertThat(Json.MAPPER
                        .readTree(succeed("stats", "--data", data, "--json"))
                        .at("/edgeLabels/knows")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aBackupRestoresElsewhereButOverwritesOnlyWhenAsked() {
        Path copy = folder.resolve("copy");
        succeed("backup", "--data", data, backups);
        assertThat(succeed("backup", "--data", data, "--keep", 1, backups)).startsWith("Backup 2 of default");
        assertThat(succeed("backup", "--check", backups)).hasLineCount(1).contains("intact");

        succeed("restore", "--data", copy, backups);
        assertThat(cairn("restore", "--data", copy, backups).err()).contains("already has the space default");
        succeed("restore", "--data", copy, "--overwrite", backups);
        assertThat(succeed("query", "--data", copy, "g.V('ada').out().id()")).isEqualToIgnoringNewLines("bo");
    }

    @Test
    void anArchiveUndoesAMistake() {
        Path archive = data.resolve("server/files/archive");
        try (CairnServer server = CairnServer.start(new MapConfiguration(Map.of(
                "cairn.directory", data.toString(), "cairn.server.port", "0", "cairn.archive", archive.toString())))) {
            succeed("query", "--server", server.address(), "g.addV('person').property(id, 'cy')");
            Instant before = Instant.now();
            succeed("query", "--server", server.address(), "g.V().drop()");
            Instant after = Instant.now();
            while (new Archive(archive, "default").spans().get(0).until().isBefore(after)) {
                LockSupport.parkNanos(5_000_000);
            }

            assertThat(succeed("backup", "--list", archive)).contains("Backup 1 of", "Archive of default from");
            assertThat(succeed("backup", "--server", server.address(), "--check", "archive"))
                    .containsPattern("Archive of default .*: intact");
            succeed(
                    "restore",
                    "--server",
                    server.address(),
                    "--from",
                    "default",
                    "--space",
                    "far",
                    "--until",
                    before,
                    "archive");
            succeed("restore", "--data", folder.resolve("then"), "--until", before, archive);
            succeed("restore", "--data", folder.resolve("now"), archive);

            assertThat(succeed("verify", "--data", data, "--space", "far")).contains("Checked 3 vertices");
            assertThat(succeed("verify", "--data", folder.resolve("then"))).contains("Checked 3 vertices");
            assertThat(succeed("verify", "--data", folder.resolve("now"))).contains("Checked 0 vertices");
        }
        Path never = folder.resolve("never");
        assertThat(cairn("restore", "--data", never, "--until", "2001-01-01 12:00", archive)
                        .err())
                .contains("It spans");
        assertThat(cairn("restore", "--data", never, "--until", "noon", archive).err())
                .contains("neither a commit");
        assertThat(never).doesNotExist();
    }

    @Test
    void aStandbyIsPromoted() {
        Path copy = folder.resolve("copy");
        try (CairnServer primary = CairnServer.start(
                        new MapConfiguration(Map.of("cairn.directory", data.toString(), "cairn.server.port", "0")));
                CairnServer standby = CairnServer.start(new MapConfiguration(Map.of(
                        "cairn.directory",
                        copy.toString(),
                        "cairn.server.port",
                        "0",
                        "cairn.server.follow",
                        "localhost:" + primary.port())))) {
            assertThat(cairn("promote", "--server", primary.address()).err()).contains("the primary already");
            assertThat(cairn("query", "--data", copy, "g.addV()").err()).contains("Send writes to the primary");

            assertThat(succeed("promote", "--server", standby.address()))
                    .contains("is the primary", "no commit was lost");
            succeed("query", "--data", copy, "g.addV()");
            assertThat(succeed("verify", "--data", copy)).contains("Checked 3 vertices");
        }
    }

    @Test
    void spacesAreCreatedListedAndDropped() {
        succeed("space", "create", "--data", data, "orders");
        assertThat(succeed("space", "list", "--data", data).lines()).containsExactly("default", "orders");
        succeed("space", "drop", "--data", data, "orders");
        assertThat(cairn("space", "drop", "--data", data, "orders").err()).contains("no space orders");
    }

    @Test
    void everythingWorksWhileAServerHasTheFolder() {
        try (CairnServer server = CairnServer.start(
                new MapConfiguration(Map.of("cairn.directory", data.toString(), "cairn.server.port", "0")))) {
            assertThat(succeed("verify", "--data", data)).contains("Sound");
            assertThat(succeed("stats", "--server", server.address())).contains("2 vertices");

            succeed("backup", "--data", data, backups);
            succeed("restore", "--data", data, "--from", "default", "--space", "near", backups);
            assertThat(cairn("restore", "--data", data, "--overwrite", backups).err())
                    .contains("locked");

            succeed("backup", "--server", server.address(), "nightly");
            assertThat(succeed("backup", "--server", server.address(), "--check", "nightly"))
                    .contains("intact");
            succeed("restore", "--server", server.address(), "--from", "default", "--space", "far", "nightly");

            assertThat(succeed("space", "list", "--server", server.address()).lines())
                    .containsExactly("default", "far", "near");
            for (String space : List.of("near", "far")) {
                assertThat(succeed("verify", "--data", data, "--space", space)).contains("Checked 2 vertices");
            }
        }
    }

    static String succeed(Object... arguments) {
        Result result = cairn(arguments);
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    static Result cairn(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Cairn.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }
}
