package io.cairngraph.process.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.process.service.Columns;
import io.cairngraph.process.strategy.Scripts;
import io.cairngraph.process.strategy.StockStrategies;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnarRowsTest extends AlgorithmFixture {
    @Test
    void ranksAndGroupsAsAStableSortAndAMapDo() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 500; round++) {
            int[] values =
                    random.ints(random.nextInt(40), 0, 1 + random.nextInt(12)).toArray();
            Columns columns = new ColumnarRows(graph, values.length, row -> row, null, Values.of(values));
            boolean descending = random.nextBoolean();
            int count = random.nextInt(15);
            List<Integer> first = IntStream.range(0, values.length)
                    .boxed()
                    .sorted(Comparator.comparingInt(row -> descending ? -values[row] : values[row]))
                    .limit(count)
                    .toList();
            List<Integer> tied = IntStream.range(0, values.length)
                    .filter(row -> first.stream().anyMatch(other -> values[other] == values[row]))
                    .boxed()
                    .toList();
            Map<Integer, Integer> firstRows = new HashMap<>();
            Map<Integer, Integer> groups = new TreeMap<>();
            for (int row = 0; row < values.length; row++) {
                firstRows.putIfAbsent(values[row], row);
                groups.merge(firstRows.get(values[row]), 1, Integer::sum);
            }

            assertThat(visited(visitor -> columns.firstByValue(descending, count, false, visitor))
                            .keySet())
                    .containsExactlyElementsOf(first.stream().sorted().toList());
            assertThat(visited(visitor -> columns.firstByValue(descending, count, true, visitor))
                            .keySet())
                    .containsExactlyElementsOf(tied);
            assertThat(visited(columns::distinctValues)).containsExactlyEntriesOf(groups);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'cairn.algo.wcc'",
                "'cairn.algo.pageRank'",
                "'cairn.algo.bfs', [source: 0]",
                "'cairn.algo.triangles'",
                "'cairn.algo.jaccard', [top: 2]",
                "'cairn.algo.wcc', [vertexLabels: 'gone']"
            })
    void aPlanOnTheColumnsGivesWhatTheStepsGiveOnTheRows(String service) {
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 70; i++) {
            edge(i < 3 ? 0 : random.nextInt(60), random.nextInt(60)).inVertex().property("name", "n" + i % 7);
        }
        graph.addVertex("gone").remove();
        GraphTraversalSource plain =
                new GraphTraversalSource(graph, StockStrategies.sorted(StockStrategies.defaults()));

        for (String steps : List.of(
                "identity()",
                "count()",
                "limit(7).count()",
                "range(2, 5)",
                "constant(1).fold()",
                "V(0).count()",
                "select('value')",
                "select('value').sum()",
                "select('value').max()",
                "select('value').min()",
                "select('value').mean()",
                "select('value').dedup()",
                "select('value').groupCount().unfold()",
                "select('value').order().by(desc).limit(5)",
                "select('value').path()",
                "select('vertex').out().count()",
                "select('vertex').order().by(id, desc).limit(3)",
                "select('source')",
                "groupCount().by('value').unfold()",
                "group().by(select('value')).by(count())",
                "group().by('value').by(select('vertex').fold())",
                "groupCount().by('vertex')",
                "dedup().by('value')",
                "order().by('value').limit(0)",
                "order().by('value', desc).limit(5)",
                "order().by(select('value')).range(3, 9).select('vertex').id()",
                "order().by('value').by('vertex', desc).limit(4).path()",
                "order().by('value').by(select('vertex').id(), desc).limit(4)",
                "order().by('value').by(select('vertex').values('name')).limit(20)",
                "where(select('value').is(gt(1))).count()",
                "where(select('value').is(lt(3))).select('vertex')",
                "where(select('value').is(gt(0))).order().by('value').limit(3)",
                "as('row').select('vertex').has('name').select('row').limit(3)")) {
            String script = "g.call(" + service + ")." + steps;
            assertThat(Scripts.run(g.with("cairn.rewrites.off", List.of("AnyRowsUnderLimit")), script))
                    .as(script)
                    .isEqualTo(Scripts.run(plain, script));
        }
    }

    @Test
    void theTopTenAreTenRows() {
        ring(500, 2);

        TraversalMetrics metrics = call("pageRank")
                .order()
                .by("value", Order.desc)
                .limit(10)
                .profile()
                .next();

        assertThat(metrics.getMetrics(0).getName()).isEqualTo("call('cairn.algo.pageRank')");
        assertThat(metrics.getMetrics(0).getCount(TraversalMetrics.TRAVERSER_COUNT_ID))
                .isEqualTo(10);
    }

    private static Map<Integer, Integer> visited(Consumer<Columns.Visitor> visit) {
        Map<Integer, Integer> rows = new LinkedHashMap<>();
        visit.accept(rows::put);
        return rows;
    }
}
