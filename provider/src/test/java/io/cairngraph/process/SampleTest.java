package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cairngraph.WithGraph;
import io.cairngraph.process.strategy.Scripts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.junit.jupiter.api.Test;

/** Which rows a weighted {@code sample()} takes, which {@link DifferentialTest} cannot compare. */
class SampleTest extends WithGraph {
    private static final int DRAWS = 10_000;

    @Test
    void takesEachRowAsOftenAsTheStepDoes() {
        Map<Object, Long> planned = draw(g);
        Map<Object, Long> written = draw(Oracle.asWritten(graph));

        // More than six standard deviations, and far less than one without weights or bulks is off.
        assertThat(planned).containsOnlyKeys(1, 2, 6);
        written.forEach((weight, count) -> assertThat(planned.get(weight)).isCloseTo(count, within(600L)));
    }

    private static Map<Object, Long> draw(GraphTraversalSource source) {
        return source.<Object>inject(Collections.nCopies(DRAWS, List.of(1, 1, 1, 2, 6)))
                .unfold()
                .local(__.unfold().barrier().sample(2).by(__.identity()))
                .groupCount()
                .next();
    }

    @Test
    void takesRowsOfNoWeightLast() {
        assertThat(Scripts.run(g, "g.inject(0, 3, -1, 0).sample(1).by(identity())"))
                .isEqualTo(List.of(3));
        assertThat(Scripts.run(g, "g.inject(0, 3, 0).sample(2).by(identity())")).isEqualTo(List.of(0, 3));
    }

    @Test
    void refusesAWeightThatIsNoNumber() {
        assertThatThrownBy(() -> Scripts.run(g, "g.inject(1, 'a').sample(1).by(identity())"))
                .hasMessage("The weights of sample() must be numbers, but by() gave a");
    }
}
