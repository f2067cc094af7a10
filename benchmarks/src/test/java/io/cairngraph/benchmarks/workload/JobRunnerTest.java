package io.cairngraph.benchmarks.workload;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.has;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobRunnerTest {
    /** On a ring of two vertices. */
    public static final class Queries extends GremlinQueries {
        public Queries() {
            add("endless", (g, p) -> g.V().repeat(out()).until(has("never")));
            add("failing", (g, p) -> g.V().fail("on purpose"));
            add("edges", (g, p) -> g.E().count());
        }
    }

    @TempDir
    Path folder;

    @Test
    void anEndlessRowIsCutOffAtTheBudget() throws Exception {
        Map<String, Measurement> measured =
                Workloads.run(Engine.TINKERGRAPH, Mode.EMBEDDED, workload("endless"), folder, 0.3);

        assertThat(Outcome.of(measured.get("endless"))).isEqualTo(Outcome.CUT_OFF);
        assertThat(measured.get("endless").value()).isEqualTo(300_000);
    }

    @Test
    void aRowThatFailsDoesNotStopTheOthers() throws Exception {
        Map<String, Measurement> measured =
                Workloads.run(Engine.TINKERGRAPH, Mode.EMBEDDED, workload("failing", "unknown", "edges"), folder, 600);

        assertThat(measured.values())
                .map(Outcome::of)
                .containsExactly(Outcome.FAILED, Outcome.ABSENT, Outcome.MEASURED);
        assertThat(measured.get("failing").answer()).contains("on purpose");
    }

    @Test
    void theWriterLeavesTheGraphAsItWas() throws Exception {
        Map<String, Measurement> measured = Workloads.run(Engine.CAIRN, Mode.WRITER, workload("edges"), folder, 600);

        assertThat(measured.get("edges (writer)").answer()).startsWith("[2] ");
    }

    private Workload workload(String... names) throws IOException {
        Path files = Workloads.write(folder, writer -> {
            for (int id = 0; id < 2; id++) {
                writer.vertex("stop", id);
                writer.edge("stop", id, "next", "stop", 1 - id);
            }
        });
        return new Workload(
                new Dataset(files.toString(), Map.of(), Map.of()),
                Queries.class.getName(),
                Stream.of(names)
                        .map(name -> new Row(name, "", Row.Kind.UNORDERED, List.of(Map.of())))
                        .toList());
    }
}
