package io.cairngraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadAndExportCommandTest {
    @TempDir
    Path folder;

    @Test
    void loadsWithOptionsExportsAndLoadsAgain() throws IOException {
        Path people = Files.writeString(folder.resolve("person.csv"), "code;zip\nada;007\nada;008\nbob;1\n");
        Path bad = folder.resolve("bad.jsonl");
        Path export = folder.resolve("out.graphml.gz");

        assertThat(cairn("load", "first", "--id-column", "code", people))
                .startsWith("1 cairn: ")
                .contains("line 3");
        assertThat(cairn("load", "first", "--id-column", "code", "--skip-bad-rows", "--bad-rows", bad, people))
                .startsWith("0 Loaded 2 vertices and 0 edges")
                .contains("zip string");
        assertThat(bad).content().contains("ada;008");
        assertThat(cairn("export", "first", export)).startsWith("0 Exported 2 vertices");
        assertThat(cairn("load", "second", export)).startsWith("0 Loaded 2 vertices");
        assertThat(cairn("query", "second", "g.V('ada').values('zip')")).isEqualToIgnoringNewLines("0 007");
    }

    @Test
    void loadsTheMappingThatItSuggests() throws IOException {
        Path items = Files.writeString(folder.resolve("items.csv"), "itemID,shelfID\n1,2\n2,2\n");
        Path shelves = Files.writeString(folder.resolve("shelves.csv"), "shelfID\n1\n2\n");

        String suggested = cairn("load", "data", "--suggest", items, shelves);
        assertThat(folder.resolve("data")).doesNotExist();
        Path mapping = Files.writeString(folder.resolve("shop.yaml"), suggested.substring("0 ".length()));

        assertThat(cairn("load", "data", "--mapping", mapping)).startsWith("0 Loaded 4 vertices and 2 edges");
    }

    @Test
    void makesNoDataFolderForACommandThatIsWrong() {
        assertThat(cairn("load", "data", folder.resolve("absent.csv"))).contains("absent.csv does not exist");
        assertThat(cairn("load", "data", "--on-existing", "merge", folder)).contains("fail|skip|update");
        assertThat(cairn("export", "data", folder.resolve("out.json"))).contains("There is no folder");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void drawsTheBarOnlyOnATerminalAndWipesIt() {
        StringWriter screen = new StringWriter();
        for (boolean terminal : new boolean[] {false, true}) {
            try (ProgressBar bar = new ProgressBar(new PrintWriter(screen), terminal)) {
                bar.update(0.5, "reading");
            }
        }

        assertThat(Stream.of(screen.toString().split("\r", -1)).map(String::strip))
                .containsExactly("[##########..........]  50% reading", "", "");
    }

    /** The exit status, a space, and all that was printed. */
    private String cairn(String command, String data, Object... rest) {
        StringWriter printed = new StringWriter();
        String[] arguments = Stream.concat(Stream.of(command, "--data", folder.resolve(data)), Stream.of(rest))
                .map(String::valueOf)
                .toArray(String[]::new);
        int status = Cairn.commandLine()
                .setOut(new PrintWriter(printed))
                .setErr(new PrintWriter(printed))
                .execute(arguments);
        return status + " " + printed;
    }
}
