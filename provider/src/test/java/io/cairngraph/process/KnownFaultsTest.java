package io.cairngraph.process;

import static io.cairngraph.process.strategy.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.CountStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.FilterRankingStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.InlineFilterStrategy;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Kinds of wrong answer that other Gremlin databases have shipped, through each way of running a traversal. */
class KnownFaultsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir(factory = Scratch.class)
    Path folder;

    static List<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        for (JsonNode each : JSON.readTree(KnownFaultsTest.class.getResource("known-faults.json"))) {
            cases.add(Arguments.of(Named.of(each.get("name").asText(), each), true));
            cases.add(Arguments.of(Named.of(each.get("name").asText(), each), false));
        }
        return cases;
    }

    @ParameterizedTest(name = "{0}, optimize {1}")
    @MethodSource("cases")
    @SuppressWarnings("unchecked") // TinkerPop's varargs are not marked safe.
    void givesTheRightAnswer(JsonNode fault, boolean optimize) {
        try (CairnGraph graph = TestGraphs.open(folder, Settings.OPTIMIZE, optimize)) {
            GraphTraversalSource g = graph.traversal();
            for (JsonNode line : fault.get("setup")) {
                run(g, line.asText());
                g.tx().commit();
            }
            fault.get("indexes")
                    .forEach(index -> g.call("cairn.index.create", JSON.convertValue(index, Map.class))
                            .iterate());

            // A strategy that a user asks for must not change the answer either.
            GraphTraversalSource asking = g.withStrategies(
                    CountStrategy.instance(), FilterRankingStrategy.instance(), InlineFilterStrategy.instance());
            for (GraphTraversalSource source : List.of(g, asking)) {
                assertThat(run(source, fault.get("query").asText()))
                        .hasToString(fault.get("expected").asText());
                g.tx().rollback();
            }
            TestGraphs.assertSound(graph);
        }
    }
}
