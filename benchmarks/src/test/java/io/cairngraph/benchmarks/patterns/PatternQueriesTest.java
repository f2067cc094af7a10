package io.cairngraph.benchmarks.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.snb.SnbGenerator;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.benchmarks.workload.Row;
import io.cairngraph.benchmarks.workload.Workload;
import io.cairngraph.benchmarks.workload.Workloads;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatternQueriesTest {
    @TempDir
    Path folder;

    @Test
    void cairnCountsTheThirtyPatternsAsTinkerGraphDoes() throws Exception {
        Workload workload =
                PatternsCommand.workload(Workloads.write(folder, writer -> PatternsCommand.write(100, writer)), 100);

        assertThat(workload.rows().stream().map(Row::query).distinct()).hasSize(30);
        Workloads.assertOneAnswerEach(workload, folder, Engine.NEO4J, Engine.DUCKDB);
    }

    @Test
    void lsqbChainsAndMatchesCountAlike() throws Exception {
        Workload workload = LsqbCommand.workload(Workloads.write(folder, writer -> SnbGenerator.write(0.004, writer)));

        assertThat(workload.rows()).hasSize(2 * 9);
        Workloads.assertOneAnswerEach(workload, folder, Engine.NEO4J, Engine.DUCKDB);
    }

    @Test
    void everySpellingFindsTheSameDistances() throws Exception {
        SocialGraph data = new SocialGraph(300);
        Workload all =
                PathsCommand.workload(Workloads.write(folder, writer -> PatternsCommand.write(data, writer)), data, 3);
        // TinkerGraph would list every simple path of the graph.
        List<Row> rows = all.rows().stream()
                .filter(row -> !row.name().equals("no path, simplePath"))
                .toList();

        Workloads.assertOneAnswerEach(
                new Workload(all.dataset(), all.gremlin(), rows), folder, Engine.NEO4J, Engine.DUCKDB);
    }
}
