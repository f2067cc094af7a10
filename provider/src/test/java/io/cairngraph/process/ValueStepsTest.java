package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.WithGraph;
import io.cairngraph.process.strategy.Scripts;
import java.time.OffsetDateTime;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The steps on strings, dates and lists, and groups in side effects, are part of the plan. */
class ValueStepsTest extends WithGraph {
    @BeforeEach
    void addPeople() {
        OffsetDateTime day = OffsetDateTime.parse("2020-01-01T00:00Z");
        for (int i = 0; i < 9; i++) {
            graph.addVertex("name", "a b" + "c".repeat(i % 4), "n", i, "born", day.plusDays(i));
        }
        graph.tx().commit();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            values('name').toUpper().max()                                 | toUpper()
            order().by(values('name').length()).id()                       | order().by(values('name').length())
            as('a').values('name').concat(select('a').label()).fold()      | concat()
            as('a').values('born').dateAdd(DT.day, 1).dateDiff(select('a').values('born')).sum() | dateDiff()
            values('name').split(' ').intersect(['a', 'bc']).conjoin('-').fold() | intersect()
            values('name').split(' ').any(eq('bc')).tail(local, 1).fold()  | tail(local)
            values('n').asString().asNumber().asDate().min()               | asDate()
            map(values('n').is(gt(3)).fold()).sum(local).fold()            | sum(local)
            group('x').by('name').by(values('n').sum()).cap('x')           | group('x').by('name').by(...)
            groupCount('x').by('name').limit(1).select('x')                | groupCount('x').by('name')
            """)
    void givesWhatTheStepsGiveUnderItsOwnName(String steps, String name) {
        List<?> expected = Scripts.run(Oracle.asWritten(graph), "g.V()." + steps);
        TraversalMetrics profile = (TraversalMetrics)
                Scripts.run(g, "g.V()." + steps + ".profile()").get(0);

        assertThat(Scripts.run(g, "g.V()." + steps)).isNotEmpty().isEqualTo(expected);
        assertThat(Scripts.run(g.with("cairn.grain", 1), "g.V()." + steps)).isEqualTo(expected);
        assertThat(profile.getMetrics()).extracting(Metrics::getName).contains(name);
    }
}
