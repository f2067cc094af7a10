package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.input.LoadOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Which files a load reads. */
class InputsTest extends LoadFixture {
    @Test
    void tellsATableOfLicencesFromALicence() {
        file("in/LICENSE.txt", "Permission is hereby granted");
        file("in/README", "Hello");
        file("in/license.csv", "id\nMIT\n");
        file("in/Notice.tsv", "id\n1\n");
        loader.load(folder.resolve("in"));
        assertThat(g.V().label().toList()).containsExactlyInAnyOrder("license", "Notice");
    }

    @Test
    void followsALinkToAFolderAndRefusesOneThatLeadsNowhere() throws IOException {
        file("in/a.csv", "id\n1\n");
        file("elsewhere/b.csv", "id\n2\n");
        Files.createSymbolicLink(folder.resolve("in/more"), folder.resolve("elsewhere"));
        Path broken = Files.createSymbolicLink(folder.resolve("in/c.csv"), folder.resolve("gone.csv"));
        assertRefused(loader, folder.resolve("in")).hasMessageContaining("c.csv does not exist");
        Files.delete(broken);
        assertThat(loader.load(folder.resolve("in")).vertices()).isEqualTo(2);
    }

    @Test
    void namesOnlyTheFirstOfManyFilesThatItLeavesOut() {
        file("in/a.csv", "id\n1\n");
        for (int i = 0; i < 147; i++) {
            file("in/photo" + i + ".jpg", "");
        }
        assertThat(loader.load(folder.resolve("in")).toString())
                .contains("photo0.jpg", "47 more")
                .hasLineCount(3);
    }

    @Test
    void doesNotTakeAnArchiveForTextInAnotherEncoding() {
        assertRefused(loader, file("people.xlsx", new byte[] {'P', 'K', 3, 4, -1}))
                .hasMessageContaining("save a spreadsheet as CSV");
    }

    @Test
    void saysWhichFolderOfNebulaGraphsToName() {
        file("nebula/1/data/CURRENT", "MANIFEST-000005\n");
        assertRefused(loader, folder.resolve("nebula/1/data")).hasMessageContaining("above meta and storage");
    }

    @Test
    void doesNotWriteBadRowsOverItsInput() {
        Path people = file("person.csv", "id\n1\n1\n");
        assertRefused(loader.with(LoadOption.SKIP_BAD_ROWS, true).with(LoadOption.BAD_ROWS, people), people)
                .hasMessageContaining("--bad-rows");
        assertThat(people).hasContent("id\n1\n1\n");
    }
}
