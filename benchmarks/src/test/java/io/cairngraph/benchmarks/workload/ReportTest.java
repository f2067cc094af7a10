package io.cairngraph.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final List<Mode> EMBEDDED = List.of(Mode.EMBEDDED);
    private static final Row CHAIN = new Row("ring", "chain", Row.Kind.UNORDERED, List.of(Map.of()));
    private static final Row MATCH = new Row("ring", "match", Row.Kind.UNORDERED, List.of(Map.of()));

    @TempDir
    Path folder;

    @Test
    void eachSpellingIsSetAgainstTheFastestRival() throws IOException {
        keep(Engine.CAIRN, new Measurement(CHAIN.name(), 10, "7"), new Measurement(MATCH.name(), 40, "7"));
        keep(Engine.KUZU, new Measurement("ring", 80, "7"));
        keep(Engine.NEO4J, Outcome.CUT_OFF.on("ring", 1000, ""));

        assertThat(report().of(Mode.EMBEDDED))
                .contains("over 1,000", "against the fastest: geometric mean 4× over 2 rows;", "not on ring 4×")
                .contains("against Neo4j: geometric mean 50× over 2 rows, 2 of them counted at the cut-off");
        assertThat(report().isSound(EMBEDDED)).isTrue();
    }

    @Test
    void spellingsThatDifferAreReported() throws IOException {
        keep(Engine.CAIRN, new Measurement(CHAIN.name(), 10, "7"), new Measurement(MATCH.name(), 40, "8"));

        assertThat(report().isSound(EMBEDDED)).isFalse();
        assertThat(report().answers(EMBEDDED)).contains("ANSWERS DIFFER:", "ring, match, Cairn: 8");
    }

    @Test
    void aRowThatIsCutOffIsNotCountedAsCompared() throws IOException {
        keep(Engine.CAIRN, new Measurement(CHAIN.name(), 10, "7"), Outcome.CUT_OFF.on(MATCH.name(), 1000, ""));
        keep(Engine.KUZU, new Measurement("ring", 80, "7"));

        assertThat(report().of(Mode.EMBEDDED)).contains("< 0.08×");
        assertThat(report().answers(EMBEDDED).get(0)).contains("on 1 of 2 rows");
    }

    @Test
    void aRivalIsOutvotedOnlyByCairnAndTwoOthers() throws IOException {
        keep(Engine.CAIRN, new Measurement(CHAIN.name(), 10, "7"));
        keep(Engine.KUZU, new Measurement("ring", 80, "6"));
        keep(Engine.NEO4J, new Measurement("ring", 80, "7"));
        assertThat(report().isSound(EMBEDDED)).isFalse();

        keep(Engine.DUCKDB, new Measurement("ring", 80, "7"));
        assertThat(report().isSound(EMBEDDED)).isTrue();
        assertThat(report().answers(EMBEDDED).get(0)).startsWith("ring: Kuzu alone has another answer");

        keep(Engine.CAIRN, new Measurement(CHAIN.name(), 10, "6"));
        assertThat(report().isSound(EMBEDDED)).isFalse();
    }

    @Test
    void aFailureOfCairnIsUnsound() throws IOException {
        keep(Engine.CAIRN, Outcome.FAILED.on(CHAIN.name(), 0, "out of memory"));

        assertThat(report().isSound(EMBEDDED)).isFalse();
    }

    private void keep(Engine engine, Measurement... measurements) throws IOException {
        new Figures(folder).replace(engine, List.of(), List.of(measurements));
    }

    private Report report() throws IOException {
        return new Report(new Figures(folder), List.of(CHAIN, MATCH));
    }
}
