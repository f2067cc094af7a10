package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CairnGraphTest {
    @TempDir
    Path folder;

    @Test
    void committedDataAndIndexesSurviveReopening() {
        try (CairnGraph graph = CairnGraph.open(folder)) {
            Vertex ada = graph.addVertex(T.id, "ada", T.label, "person", "name", "Ada", "tag", 1, "tag", 2L);
            ada.addEdge("knows", graph.addVertex(T.label, "person", "name", "Bo"), "since", 2020);
            graph.tx().commit();
            graph.schema().createIndex(Index.onVertices("person", "name").asUnique());
            graph.addVertex("name", "never committed");
        }
        try (CairnGraph graph = CairnGraph.open(folder)) {
            GraphTraversalSource g = graph.traversal();
            assertThat(g.V().values("name").toList()).containsExactly("Ada", "Bo");
            assertThat(g.V("ada").values("tag").toList()).containsExactly(1, 2L);
            assertThat(g.V("ada")
                            .outE("knows")
                            .has("since", 2020)
                            .inV()
                            .values("name")
                            .toList())
                    .containsExactly("Bo");

            g.addV("person").property("name", "Ada").iterate();
            assertThatThrownBy(g.tx()::commit)
                    .isInstanceOf(ConstraintException.class)
                    .hasMessageContaining("name = Ada");

            g.V("ada").drop().iterate();
            g.tx().commit();
            assertThat(g.E().toList()).isEmpty();
            assertThat(g.V().both().toList()).isEmpty();
        }
    }
}
