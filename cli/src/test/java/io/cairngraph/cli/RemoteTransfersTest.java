package io.cairngraph.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.loader.ExportFormat;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.suggest.Suggestion;
import io.cairngraph.server.CairnServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteTransfersTest {
    @TempDir
    Path folder;

    private CairnServer server;
    private RemoteServer remote;

    @BeforeEach
    void start() {
        server = CairnServer.start(new MapConfiguration(
                Map.of("cairn.directory", folder.resolve("data").toString(), "cairn.server.port", "0")));
        remote = new RemoteServer(server.address(), "g", null, null);
    }

    @AfterEach
    void nothingIsLeftOnTheServer() {
        server.close();
        assertThat(folder.resolve("data/server/files")).isEmptyDirectory();
    }

    @Test
    void aGraphOfSeveralPiecesGoesUpAndComesBackAsAFolder() throws IOException {
        Stream<String> rows = IntStream.range(0, 5_000).mapToObj(i -> "p" + i + "," + "x".repeat(1_000));
        Path people = Files.write(
                folder.resolve("my people.csv"),
                Stream.concat(Stream.of("id,text"), rows).toList());
        RemoteTransfers.load(remote, List.of(people), null, Map.of());
        Path export = folder.resolve("export");
        RemoteTransfers.export(remote, ExportFormat.NEPTUNE_CSV, export, false, false);
        remote.call("cairn.space.create", Map.of("name", "copy"));
        RemoteServer copy = new RemoteServer(server.address(), "copy", null, null);
        RemoteTransfers.load(copy, List.of(export), null, Map.of());

        assertThat(copy.query("g.V().values('text').length().sum()", Map.of())).isEqualTo(List.of("5000000"));
        assertThatThrownBy(() -> RemoteTransfers.export(remote, ExportFormat.NEPTUNE_CSV, export, false, false))
                .hasMessageContaining("--overwrite");
    }

    @Test
    void badRowsAreReportedInTheCallersOwnFiles() throws IOException {
        Path edges = Files.writeString(folder.resolve("knows.csv"), "from,to\nann,bob\nann,nobody\n");
        List<Path> files = List.of(Files.writeString(folder.resolve("person.csv"), "id,age\nann,1\nbob,2\n"), edges);
        Path badRows = folder.resolve("bad.jsonl");

        assertThatThrownBy(() -> RemoteTransfers.load(remote, files, null, Map.of()))
                .hasMessageContaining("knows.csv line 3")
                .hasMessageNotContaining("transfer-");
        RemoteTransfers.load(
                remote, files, null, Map.of(LoadOption.SKIP_BAD_ROWS, "true", LoadOption.BAD_ROWS, badRows.toString()));
        assertThat(badRows).content().contains("nobody");
        assertThat(remote.query("g.E().count()", Map.of())).isEqualTo(List.of("1"));
    }

    @Test
    void servicesCannotNameFilesOutsideTheServersFolder() throws IOException {
        Path outside = Files.writeString(folder.resolve("person.csv"), "id,age\nann,1\n");

        assertThatThrownBy(() -> remote.call("cairn.load", Map.of("files", List.of(outside.toString()))))
                .hasMessageContaining("not inside the server's files folder");
        assertThatThrownBy(() -> remote.query(
                        "g.call('cairn.export', [format: 'graphson']).with('path', constant('../out.json'))", Map.of()))
                .hasMessageContaining("not inside the server's files folder");
        assertThat(folder.resolve("data/server/out.json")).doesNotExist();
    }

    @Test
    void aMappingGoesUpWithTheFilesThatItNames() throws IOException {
        Path tables = Files.createDirectory(folder.resolve("tables"));
        Files.writeString(tables.resolve("items.csv"), "itemID,shelfID\n1,2\n2,2\n");
        Files.writeString(tables.resolve("shelves.csv"), "shelfID\n1\n2\n");

        String report = RemoteTransfers.load(
                remote, List.of(), Suggestion.forFiles(tables).mapping(), Map.of());

        assertThat(report).contains("Edges: shelf 2");
        assertThat(remote.query("g.V('shelves:2').in().count()", Map.of())).isEqualTo(List.of("2"));
    }
}
