package io.cairngraph.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.server.CairnServer;
import io.cairngraph.server.execution.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The requests of {@code cairn mcp}. The protocol itself is tried with a real client, in {@code .ci/checks/agents.sh}. */
class SharedFolderTest {
    private static final Map<String, Object> READ_TWO = Map.of(Request.READ_ONLY, true, Request.RESULT_LIMIT, 2);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRequestCanBeReadOnlyAndCappedWithOrWithoutAServer(boolean served, @TempDir Path data) throws IOException {
        GraphOptions graph =
                GraphOptions.of(null, Map.of("cairn.directory", data.toString(), "cairn.server.port", "0"));
        try (CairnServer server = served ? CairnServer.start(graph.allSettings()) : null;
                SharedFolder requests = new SharedFolder(graph, new ServerOptions())) {
            assertThat(requests.run(
                            "g.inject(1..5).unfold().addV().property('n', n).values('n')",
                            Map.of("n", 7),
                            Map.of(Request.RESULT_LIMIT, 2)))
                    .containsExactly(7L, 7L);
            assertThat(requests.run("g.V().count()", Map.of(), READ_TWO)).containsExactly(5L);
            assertThat(requests.run("g.inject(0).repeat(constant(1)).emit()", Map.of(), READ_TWO))
                    .containsExactly(1, 1);
            assertThatThrownBy(() -> requests.run("g.V().drop()", Map.of(), READ_TWO))
                    .hasMessageContaining("A reader cannot");
            assertThatThrownBy(() -> requests.run("g.call('cairn.algo.pageRank', [write: 'rank'])", Map.of(), READ_TWO))
                    .hasMessageContaining("A reader cannot");
        }
    }
}
