package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.engine.cache.Memory;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpacesTest {
    @TempDir(factory = Scratch.class)
    Path folder;

    @Test
    void spacesHoldSeparateGraphsAndSurviveReopening() {
        try (Spaces spaces = open()) {
            add(spaces.create("orders"), "order");
            add(spaces.get("default"), "user");
            assertThat(spaces.create("orders")).isSameAs(spaces.get("orders"));
            assertThat(spaces.get("missing")).isNull();
        }
        try (Spaces spaces = open()) {
            assertThat(spaces.names()).containsExactly("default", "orders");
            assertThat(spaces.get("orders").traversal().V().label().toList()).containsExactly("order");
        }
        try (CairnGraph graph = TestGraphs.open(folder, Settings.SPACE, "orders")) {
            assertThat(graph.traversal().V().label().toList()).containsExactly("order");
        }
    }

    @Test
    void droppingDeletesTheFilesAndFailsOpenTransactions() {
        try (Spaces spaces = open()) {
            CairnGraph orders = spaces.create("orders");
            add(orders, "order");
            CairnGraph threaded = orders.tx().createThreadedTx();
            threaded.addVertex();

            assertThat(spaces.drop("orders")).isTrue();

            assertThatThrownBy(() -> threaded.tx().commit()).isInstanceOf(IllegalStateException.class);
            assertThat(folder.resolve("spaces/orders")).doesNotExist();
            assertThat(spaces.drop("orders")).isFalse();
            assertThat(spaces.create("orders").vertices()).isExhausted();
        }
    }

    @Test
    void badNamesAndDroppingTheDefaultAreRefused() {
        try (Spaces spaces = open()) {
            assertThatThrownBy(() -> spaces.create("../up")).hasMessageContaining("cannot name a space");
            assertThatThrownBy(() -> spaces.create("Default")).hasMessageContaining("more than case");
            assertThatThrownBy(() -> spaces.drop("default")).hasMessageContaining("cannot be dropped");
            assertThat(spaces.names()).containsExactly("default");
        }
    }

    @Test
    void aSpaceThatIsOpenedAloneMustAlsoDifferByMoreThanCase() {
        TestGraphs.open(folder, Settings.SPACE, "orders").close();

        assertThatThrownBy(() -> TestGraphs.open(folder, Settings.SPACE, "Orders"))
                .hasMessageContaining("The space orders exists");
    }

    @Test
    void servicesCreateListAndDrop() {
        try (Spaces spaces = open()) {
            GraphTraversalSource g = spaces.get("default").traversal();
            g.call("cairn.space.create", Map.of("name", "orders")).iterate();
            assertThat(g.call("cairn.space.list").select("name").toList()).containsExactly("default", "orders");
            assertThatThrownBy(() -> spaces.get("orders")
                            .traversal()
                            .call("cairn.space.drop", Map.of("name", "orders"))
                            .iterate())
                    .hasMessageContaining("cannot drop itself");
            assertThat(g.call("cairn.space.drop", Map.of("name", "orders"))
                            .select("dropped")
                            .next())
                    .isEqualTo(true);
        }
    }

    @Test
    void aDamagedSpaceDoesNotStopTheOthersAndCanBeDropped() throws IOException {
        try (Spaces spaces = open()) {
            spaces.create("broken");
        }
        Files.delete(folder.resolve("spaces/broken/CURRENT"));
        try (Spaces spaces = open()) {
            add(spaces.get("default"), "user");
            assertThatThrownBy(() -> spaces.get("broken"))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("damaged");
            assertThat(spaces.drop("broken")).isTrue();
        }
    }

    @Test
    void aClosedGraphOpensAgainWhenAskedFor() {
        try (Spaces spaces = open()) {
            add(spaces.create("orders"), "order");
            spaces.get("orders").close();
            assertThat(spaces.get("orders").vertices()).hasNext();
        }
    }

    @Test
    void aHundredBusySpacesStayWithinOneBudget() {
        long budget = 32 << 20;
        try (Spaces spaces = Spaces.open(TestGraphs.configuration(folder, Settings.MEMORY, "32m"))) {
            Memory memory = Internals.of(spaces.get("default")).engine().memory();
            long peak = 0;
            for (int space = 0; space < 100; space++) {
                CairnGraph graph = spaces.create("space" + space);
                for (int i = 0; i < 600; i++) {
                    Vertex vertex = graph.addVertex("text", "x".repeat(900) + i);
                    vertex.addEdge("self", vertex);
                    if (i % 50 == 49) {
                        graph.tx().commit();
                    }
                }
                assertThat(graph.traversal().V().out().values("text").toList()).hasSize(600);
                graph.tx().commit();
                peak = Math.max(peak, memory.heapUsed() + memory.nativeMemory().used());
            }
            assertThat(peak).isBetween(budget / 2, budget);
        }
    }

    private Spaces open() {
        return Spaces.open(TestGraphs.configuration(folder));
    }

    private static void add(CairnGraph graph, String label) {
        graph.addVertex(label);
        graph.tx().commit();
    }
}
