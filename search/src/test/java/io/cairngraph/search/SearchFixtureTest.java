package io.cairngraph.search;

import static org.apache.tinkerpop.gremlin.process.traversal.TextP.containing;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every release must answer from the search indexes that the earlier ones stored. It may build their files again. */
class SearchFixtureTest extends WithGraph {
    private static final Path STORED = Path.of("src/test/resources/io/cairngraph/search/search-1.zip");

    @Test
    void storedIndexesAnswerAndTakeWrites() throws IOException {
        check(STORED);
    }

    @Test
    void soDoThoseThatThisReleaseWouldStore() throws IOException {
        Path zip = folder.resolve("new.zip");
        SearchFixtureMaker.make(folder.resolve("new"), zip);
        check(zip);
    }

    private void check(Path zip) throws IOException {
        graph.close();
        TestFiles.unzip(zip, folder.resolve("stored"));
        use(open(folder.resolve("stored")));

        for (String label : List.of("doc", "link")) {
            assertThat(ids(Search.text(label + "-text", "Foxes").in(graph))).containsExactlyInAnyOrder("kept", "added");
            assertThat(ids(Search.text(label + "-text", "hens").in(graph))).containsExactly("changed");
            assertThat(ids(Search.geo(label + "-place").near(1, 1).in(graph)))
                    .containsExactly("kept", "added", "changed");
            assertThat(Search.vector(label + "-vector", List.of(3, 0, 0)).in(graph))
                    .extracting(Hit::distance)
                    .containsExactly(1.0, 2.0, 6.0);
        }
        assertThat(ids(Search.text("stems", "runs").in(graph))).containsExactly("kept");
        assertThat(ids(Search.text("stems", "runni").prefix(true).in(graph))).containsExactly("kept");
        assertThat(g.V().has("doc", "text", containing("ens as")).id().toList()).containsExactly("changed");

        g.V().drop().iterate();
        Model model = new Model(1);
        model.write(graph, 50);
        graph.tx().commit();
        model.check(graph);
    }
}
