package io.cairngraph.process.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.process.service.Columns;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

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

    private static Map<Integer, Integer> visited(Consumer<Columns.Visitor> visit) {
        Map<Integer, Integer> rows = new LinkedHashMap<>();
        visit.accept(rows::put);
        return rows;
    }
}
