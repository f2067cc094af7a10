package io.cairngraph.search;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.TestFiles;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.search.SearchModule;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;

/**
 * Makes the stored graph of {@link SearchFixtureTest}: a zip of a data folder with each type of search index on vertices
 * and on edges, whose files lack the last commit. Run it with the zip's path when the format gets a new number.
 */
public final class SearchFixtureMaker {
    private SearchFixtureMaker() {}

    public static void main(String[] arguments) throws IOException {
        make(Files.createTempDirectory(Scratch.ROOT, "fixture"), Path.of(arguments[0]));
    }

    static void make(Path folder, Path zip) throws IOException {
        try (CairnGraph graph = WithGraph.open(folder)) {
            add(graph, "kept", "foxes running", "POLYGON((0 0, 2 0, 2 2, 0 2, 0 0))", 1);
            add(graph, "changed", "foxes asleep", "POINT(1 1)", 2);
            add(graph, "removed", "foxes hunting", "POINT(1 1)", 3);
            graph.tx().commit();
            Model.createIndexes(graph);
            graph.schema()
                    .createIndex(
                            Index.onVertices("doc", "text").asText("english").named("stems"));
        }
        try (CairnGraph graph = WithGraph.open(folder)) {
            for (IndexDefinition index :
                    Internals.of(graph).engine().catalog().indexes().all()) {
                SearchModule.Follower follower =
                        Internals.of(graph).engine().searchIndexes().follower(index);
                follower.awaitCurrent(null);
                follower.stop(false);
                follower.hasStopped(true);
            }
            graph.vertices("removed").next().remove();
            for (Element changed : List.of(
                    graph.vertices("changed").next(), graph.edges("changed").next())) {
                fill(changed, "hens asleep", "POINT(50 1)", 9);
            }
            add(graph, "added", "foxes hiding", "LINESTRING(10 0, 10 5)", 4);
            graph.tx().commit();
        }
        TestFiles.zip(folder, zip);
    }

    /** A vertex, and a loop with the same id and values. */
    private static void add(CairnGraph graph, String id, String text, String place, int position) {
        Vertex vertex = graph.addVertex(T.label, "doc", T.id, id);
        fill(vertex, text, place, position);
        fill(vertex.addEdge("link", vertex, T.id, id), text, place, position);
    }

    private static void fill(Element element, String text, String place, float position) {
        ElementHelper.attachProperties(element, "text", text, "place", place, "vector", List.of(position, 0f, 0f));
    }
}
