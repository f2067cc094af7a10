package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealDataTest extends LoadFixture {
    @ParameterizedTest
    @CsvSource({
        "air-routes/small.graphml, 47, 1390",
        "snb-sample, 31524, 49680",
        "wiki-vote, 7116, 103689",
        "graphalytics/example/example-directed.e, 10, 17"
    })
    void loadsWithTheKnownCounts(String name, long vertices, long edges) {
        LoadSummary summary = loader.load(sharedData(name));

        assertThat(summary.vertices())
                .isEqualTo(vertices)
                .isEqualTo(g.V().count().next());
        assertThat(summary.edges()).isEqualTo(edges).isEqualTo(g.E().count().next());
    }

    @Test
    void loadsAirRoutesFromItsFolder() {
        LoadSummary summary = loader.load(sharedData("air-routes"));

        assertThat(summary.toString())
                .startsWith("Loaded 3,749 vertices and 57,645 edges")
                .contains("small.graphml");
        assertThat(g.V().has("code", "AUS").out("route").count().next()).isEqualTo(98);
    }
}
