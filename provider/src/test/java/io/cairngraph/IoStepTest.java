package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.util.Attachable;
import org.apache.tinkerpop.gremlin.structure.util.detached.DetachedFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default cardinality is single, yet what is copied in keeps all its values. */
class IoStepTest extends WithGraph {
    private final Graph crew = TinkerFactory.createTheCrew();

    @ParameterizedTest
    @ValueSource(strings = {"crew.json", "crew.kryo"})
    void readingAFileKeepsMultiValuesAndMetaProperties(String name, @TempDir Path files) {
        String file = files.resolve(name).toString();
        crew.traversal().io(file).write().iterate();

        g.io(file).read().iterate();
        g.tx().commit();

        assertThat(locations(g)).hasSize(14).isEqualTo(locations(crew.traversal()));
        g.V(1).property("location", "home").iterate();
        assertThat(g.V(1).values("location").toList()).containsExactly("home");
    }

    @Test
    void attachingADetachedVertexKeepsThemToo() {
        crew.vertices()
                .forEachRemaining(
                        vertex -> DetachedFactory.detach(vertex, true).attach(Attachable.Method.create(graph)));

        assertThat(locations(g)).isEqualTo(locations(crew.traversal()));
    }

    private static List<Map<String, Object>> locations(GraphTraversalSource source) {
        return source.V()
                .order()
                .by(T.id)
                .properties("location")
                .project("value", "meta")
                .by(T.value)
                .by(__.valueMap())
                .toList();
    }
}
