package io.cairngraph.benchmarks.social;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
    @TempDir
    Path folder;

    @Test
    void cairnAndTinkerGraphAgreeOnEveryRow() throws Exception {
        Figures figures = new Figures(folder);
        SocialGraph data = new SocialGraph(300);
        for (Engine engine : List.of(Engine.CAIRN, Engine.TINKERGRAPH)) {
            Path database = Files.createDirectory(folder.resolve(engine.name()));
            if (engine.usesDisk()) {
                Contenders.load(engine, database, data).close();
            }
            List<Measurement> measurements = new ArrayList<>();
            new RowRunner(engine, database, data, 0, measurements::add).run(EnumSet.allOf(Row.class));
            figures.replace(engine, List.of(), measurements);
        }

        assertThat(new Comparison(figures, List.of(Row.values())).disagreements())
                .isEmpty();
        assertThat(EnumSet.range(Row.OPEN, Row.BULK_LOAD))
                .allMatch(row -> figures.get(Engine.CAIRN, row).isPresent());
    }

    @Test
    void theVerdictIsAgainstTheFastestRival() throws IOException {
        keep(Engine.CAIRN, Row.THREE_HOPS, 100, "7");
        keep(Engine.TINKERGRAPH, Row.THREE_HOPS, 800, "7");
        keep(Engine.KUZU, Row.THREE_HOPS, 400, "7");

        assertThat(comparison(Row.THREE_HOPS).table().toString()).containsPattern("8× \\| +4× \\| +5× missed");
    }

    @Test
    void anEngineWithoutADiskIsNoRivalAtWriting() throws IOException {
        keep(Engine.CAIRN, Row.COMMIT, 100, "");
        keep(Engine.TINKERGRAPH, Row.COMMIT, 10, "");
        keep(Engine.JANUSGRAPH, Row.COMMIT, 2000, "");

        assertThat(comparison(Row.COMMIT).table().toString()).contains("(10)", "20×", "10× met");
    }

    @Test
    void aDifferentAnswerIsNamed() throws IOException {
        keep(Engine.CAIRN, Row.COUNT, 1, "7");
        keep(Engine.KUZU, Row.COUNT, 1, "8");

        assertThat(comparison(Row.COUNT).disagreements()).containsExactly("count, Cairn: 7", "count, Kuzu: 8");
    }

    private void keep(Engine engine, Row row, double time, String answer) throws IOException {
        new Figures(folder).replace(engine, List.of(row), List.of(new Measurement(row.toString(), time, answer)));
    }

    private Comparison comparison(Row row) throws IOException {
        return new Comparison(new Figures(folder), List.of(row));
    }
}
