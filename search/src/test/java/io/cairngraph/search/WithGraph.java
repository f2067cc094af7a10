package io.cairngraph.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A new graph for each test, which must be sound at the end. */
abstract class WithGraph {
    @TempDir
    Path folder;

    CairnGraph graph;
    GraphTraversalSource g;

    static CairnGraph open(Path data, Object... settings) {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(Settings.DIRECTORY, data.toString());
        configuration.setProperty(Settings.MEMORY, "64m");
        configuration.setProperty(Settings.SYNC, false);
        for (int i = 0; i < settings.length; i += 2) {
            configuration.setProperty((String) settings[i], settings[i + 1]);
        }
        return CairnGraph.open(configuration);
    }

    static List<Object> ids(List<Hit> hits) {
        return hits.stream().map(hit -> hit.element().id()).toList();
    }

    Path data() {
        return folder.resolve("data");
    }

    @BeforeEach
    void openGraph() {
        use(open(data()));
    }

    void use(CairnGraph opened) {
        graph = opened;
        g = graph.traversal();
    }

    void reopen() {
        graph.close();
        openGraph();
    }

    /** Adds a vertex of the label doc, and leaves it uncommitted. */
    Vertex add(Object id, Object... keyValues) {
        List<Object> all = new ArrayList<>(List.of(T.id, id, T.label, "doc"));
        all.addAll(Arrays.asList(keyValues));
        return graph.addVertex(all.toArray());
    }

    /** Reads the arguments of {@code call()} as a driver's script would give them. */
    @SuppressWarnings("unchecked")
    List<Object> run(String script) {
        return ((Traversal<?, Object>) GremlinQueryParser.parse(script, new GremlinAntlrToJava(g))).toList();
    }

    @AfterEach
    void isSound() {
        try {
            assertThat(graph.verify().violations()).isEmpty();
        } finally {
            graph.close();
        }
    }
}
