package io.cairngraph.process.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.util.Date;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.junit.jupiter.api.Test;

@SuppressWarnings("JavaUtilDate") // Users store them.
class ValueVectorTest {
    private static final List<Object> VALUES = List.of(
            Long.MIN_VALUE,
            -1,
            0,
            0L,
            1,
            16_777_217,
            1L << 53,
            (1L << 53) + 1,
            Long.MAX_VALUE,
            Double.NEGATIVE_INFINITY,
            -2.5,
            -1.0,
            -0.0,
            0.0,
            Double.MIN_VALUE,
            1.0,
            Double.POSITIVE_INFINITY,
            Double.NaN,
            1f,
            16_777_216f,
            "",
            "Aa",
            "BB",
            true,
            new Date(0),
            new Date(1),
            OffsetDateTime.parse("1970-01-01T00:00:00Z"),
            OffsetDateTime.parse("1970-01-01T01:00:00+01:00"),
            OffsetDateTime.parse("1970-01-01T00:00:00.5Z"),
            OffsetDateTime.parse("1969-12-31T23:00:00-02:00"));

    private static ValueVector vectorOf(List<Object> values) {
        ValueVector vector = new ValueVector(values.size());
        for (int i = 0; i < values.size(); i++) {
            vector.set(i, values.get(i));
        }
        return vector;
    }

    @Test
    void codesCompareAsTheirValuesDo() {
        for (Object value : VALUES) {
            Page page =
                    new Page(new int[0], new int[1], new ValueVector[] {vectorOf(List.of(value))}, Page.NO_EDGES, null);
            for (Object other : VALUES) {
                ValueVector bounds = vectorOf(List.of(other));
                for (Compare test : Compare.values()) {
                    boolean expected = test.test(value, other);
                    assertThat(page.values()[0].test(0, test, bounds, 0))
                            .as("%s %s %s", value, test, other)
                            .isEqualTo(expected);
                    if (test != Compare.neq) {
                        ListFilter.Range range = new ListFilter.Range(0, test, 0);
                        range.bounds = bounds;
                        assertThat(List.of(
                                        range.count(0, page, 0, 1),
                                        range.select(0, page, 0, 1, new int[1], new long[1], 0)))
                                .as("%s %s %s", value, test, other)
                                .containsOnly(expected ? 1 : 0);
                    }
                }
            }
        }
    }

    @Test
    void valuesOfMixedClassesKeepThem() {
        for (Object first : VALUES) {
            for (Object last : VALUES) {
                ValueVector direct = vectorOf(List.of(first, first, last));
                ValueVector copied = vectorOf(List.of(first, first, first));
                copied.set(2, vectorOf(List.of(last)), 0);
                for (ValueVector vector : List.of(direct, copied)) {
                    assertThat(List.of(vector.get(0), vector.get(1), vector.get(2)))
                            .containsExactly(first, first, last);
                }
            }
        }
    }
}
