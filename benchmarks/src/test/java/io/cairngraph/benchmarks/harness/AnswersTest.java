package io.cairngraph.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.MutablePath;
import org.junit.jupiter.api.Test;

class AnswersTest {
    @Test
    void aNumbersClassAndTheLastDigitsOfASumDoNotCount() {
        assertThat(unordered(Map.of("a", 1), 0.1 + 0.2)).isEqualTo(unordered(Map.of("a", 1L), 0.3));
    }

    @Test
    void theOrderOfResultsCountsOnlyWhenAsked() {
        assertThat(unordered(1, 2)).isEqualTo(unordered(2, 1));
        assertThat(Answers.fingerprint(List.of(List.of(1, 2)), true))
                .isNotEqualTo(Answers.fingerprint(List.of(List.of(2, 1)), true));
    }

    @Test
    void duplicatesAndTheOrderOfAPathCount() {
        assertThat(unordered(1, 1)).isNotEqualTo(unordered(1));
        assertThat(unordered(path("a", "b"))).isNotEqualTo(unordered(path("b", "a")));
    }

    @Test
    void aDifferenceFarIntoALongAnswerCounts() {
        assertThat(unordered(IntStream.range(0, 998).boxed().toArray()))
                .isNotEqualTo(unordered(IntStream.range(0, 999).boxed().toArray()));
    }

    @Test
    void anAnswerWithTabsAndLineBreaksSurvivesTheTripBetweenJvms() {
        Measurement measurement = new Measurement("row", 1.5, unordered("a\tb\nc"));

        assertThat(measurement.toLine()).hasLineCount(1);
        assertThat(Measurement.parse(measurement.toLine())).contains(measurement);
    }

    private static String unordered(Object... results) {
        return Answers.fingerprint(List.of(List.of(results)), false);
    }

    private static Path path(String first, String second) {
        return MutablePath.make().extend(first, Set.of()).extend(second, Set.of());
    }
}
