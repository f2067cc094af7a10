package io.cairngraph.benchmarks.book;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.benchmarks.workload.Row;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BookCommandTest {
    @Test
    void onlyTraversalsBecomeRowsAndKeepTheirLines() throws IOException {
        List<Row> rows = BookCommand.rows(
                List.of("\"x = 1\"", "", "\"g.V().count().next()\"", "\"g.V().map{it}\"", "\"g.V().explain()\""));

        assertThat(rows).map(Row::name).containsExactly("3: g.V().count().next()");
    }

    @Test
    void answersAreComparedAsFarAsGremlinFixesThem() throws IOException {
        List<Row> rows = BookCommand.rows(
                List.of("\"g.V().out()\"", "\"g.V().limit(5).path().by('code')\"", "\"g.V().limit(5).out()\""));

        assertThat(rows).map(Row::kind).containsExactly(Row.Kind.UNORDERED, Row.Kind.COUNTED, Row.Kind.UNCOMPARED);
    }
}
