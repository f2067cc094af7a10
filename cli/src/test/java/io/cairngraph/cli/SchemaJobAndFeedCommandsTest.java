package io.cairngraph.cli;

import static io.cairngraph.cli.MaintenanceCommandsTest.cairn;
import static io.cairngraph.cli.MaintenanceCommandsTest.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.server.CairnServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaJobAndFeedCommandsTest {
    private static final String SCHEMA = """
            {"labels": [{"label": "person", "properties": [{"key": "name", "type": "string", "required": true}]}],
             "indexes": [{"label": "person", "keys": ["name"], "unique": true}]}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theyWorkOnAFolderAndThroughItsServer(boolean served) throws IOException {
        Path data = folder.resolve("data");
        Map<String, String> settings = Map.of("cairn.directory", data.toString(), "cairn.server.port", "0");
        try (CairnServer server = served ? CairnServer.start(new MapConfiguration(settings)) : null) {
            Path file = Files.writeString(folder.resolve("schema.json"), SCHEMA);
            assertThat(succeed("schema", "apply", "--data", data, file).lines())
                    .containsExactly("declared the vertex label person", "created the index person(name)");
            Files.writeString(file, succeed("schema", "export", "--data", data));
            assertThat(succeed("schema", "apply", "--data", data, file)).isEmpty();

            succeed("feed", "enable", "--data", data, 3600);
            succeed(
                    "query",
                    "--data",
                    data,
                    "g.addV('person').property('name','Ada').property('born',datetime('1815-12-10')).as('a')"
                            + ".addE('knows').to('a').property('n',1).outV().addE('knows').to('a').property('n',1)");
            assertThat(succeed("schema", "show", "--data", data).lines())
                    .containsExactly(
                            "vertex person: 1 (declared)",
                            "  name: 1 string (type string, required)",
                            "  born: 1 datetime",
                            "  index person(name): ready (keys [name], unique)",
                            "edge knows: 2",
                            "  n: 2 integer",
                            "  from person to person: 2");
            readTheFeed(data);
            runJobs(data);
        }
    }

    private static void readTheFeed(Path data) throws IOException {
        List<String> changes = succeed("feed", "read", "--data", data).lines().toList();
        assertThat(changes).hasSize(3);
        assertThat(changes.get(0)).contains("\"operation\":\"add\"", "\"born\":[\"1815-12-10T00:00Z\"]");
        String position = Json.MAPPER.readTree(changes.get(0)).get("position").asText();
        assertThat(succeed("feed", "read", "--data", data, "--after", position).lines())
                .isEqualTo(changes.subList(1, 3));
        succeed("feed", "disable", "--data", data);
        assertThat(succeed("feed", "status", "--data", data)).contains("\"enabled\":false");
    }

    private static void runJobs(Path data) {
        assertThat(cairn("job", "index", "--data", data, "--edge", "--unique", "knows", "n")
                        .err())
                .contains("more than one knows has n = 1");
        assertThat(succeed("job", "index", "--data", data, "--edge", "knows", "~to", "n"))
                .contains("done", "knows(~to,n)");
        succeed("job", "drop-index", "--data", data, "knows(~to,n)");
        assertThat(succeed("job", "empty-label", "--data", data, "--edge", "knows"))
                .contains("removed=2");
        assertThat(succeed("job", "drop-label", "--data", data, "person")).contains("removed=1");
        List.of("sweep", "compact", "clear").forEach(job -> succeed("job", job, "--data", data));
        assertThat(succeed("job", "list", "--data", data)).contains("failed", "Clear the graph");
        assertThat(succeed("job", "wait", "--data", data, 1)).contains("done");
        assertThat(cairn("job", "cancel", "--data", data, 999).err()).contains("no job 999");
    }

    @Test
    void aMalformedFileMakesNoGraph() throws IOException {
        Path file = Files.writeString(folder.resolve("schema.json"), "{\"labels\": [");

        assertThat(cairn("schema", "apply", "--data", folder.resolve("new"), file)
                        .err())
                .contains("not valid JSON at line 1");
        assertThat(folder.resolve("new")).doesNotExist();
    }
}
