package io.cairngraph.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.GraphChange;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EpochTest {
    @TempDir(factory = Scratch.class)
    Path root;

    @Test
    void afterEachRestoreOlderPositionsAreErrorsAndNoIdIsGivenAgain() {
        Path data = root.resolve("graph");
        Backups backups = new Backups(root.resolve("backups"), "default");
        List<String> positions = new ArrayList<>();
        List<Object> ids = new ArrayList<>();
        Object hub;
        try (CairnGraph graph = TestGraphs.open(data)) {
            graph.feed().enable(Duration.ofDays(1));
            // A key's first value has its id from the vertex and the key, however often it is set.
            hub = graph.addVertex(T.label, "item", "tag", -1).id();
            graph.tx().commit();
            positions.add(graph.feed().newestPosition());
        }
        try (CairnGraph graph = TestGraphs.open(data)) {
            graph.maintenance().backUp(root.resolve("backups"));
            write(graph, hub, ids);
            positions.add(graph.feed().newestPosition());
        }
        for (int restore = 0; restore < 3; restore++) {
            backups.restore(OptionalInt.empty(), data, "default", true);
            try (CairnGraph graph = TestGraphs.open(data)) {
                String start = graph.feed().newestPosition();
                write(graph, hub, ids);
                for (String position : positions) {
                    assertThatThrownBy(() -> graph.feed().read(position, 10)).hasMessageContaining("another epoch");
                }
                GraphChange first = graph.feed().read(start, 1).get(0);
                assertThat(graph.feed().read(first.position(), 1000))
                        .hasSize(graph.feed().read(start, 1000).size() - 1);
                assertThat(graph.feed().read(null, 1).get(0).id()).isEqualTo(hub);
                positions.addAll(List.of(start, first.position()));
                TestGraphs.assertSound(graph);
            }
        }
        assertThat(ids).doesNotHaveDuplicates();
    }

    private static void write(CairnGraph graph, Object hubId, List<Object> ids) {
        for (int i = 0; i < 20; i++) {
            Vertex hub = graph.vertices(hubId).next();
            Vertex added = graph.addVertex("item");
            ids.add(added.id());
            ids.add(added.property("name", "new").id());
            ids.add(hub.addEdge("to", added).id());
            ids.add(hub.addEdge("to", hub).id());
            ids.add(hub.property(Cardinality.list, "tag", i).id());
            graph.tx().commit();
        }
    }
}
