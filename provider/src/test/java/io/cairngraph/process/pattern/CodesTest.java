package io.cairngraph.process.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.junit.jupiter.api.Test;

class CodesTest {
    private static final List<Object> VALUES = List.of(
            Long.MIN_VALUE,
            -1,
            0,
            0L,
            1,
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
            "",
            "Aa",
            "BB",
            true);

    @Test
    void aRangeOfCodesAgreesWithTheComparison() {
        Codes.Range range = new Codes.Range();
        int answered = 0;
        for (Compare test : List.of(Compare.eq, Compare.lt, Compare.lte, Compare.gt, Compare.gte)) {
            for (Object value : VALUES) {
                Codes codes = Codes.of(new Object[] {value}, 0, 1);
                for (Object other : VALUES) {
                    if (codes != null && range.set(codes, test, other)) {
                        boolean within = codes.values()[0] >= range.least && codes.values()[0] <= range.most;
                        assertThat(within && (range.isExact || test.test(value, other)))
                                .as("%s %s %s", value, test, other)
                                .isEqualTo(test.test(value, other));
                        answered++;
                    }
                }
            }
        }
        assertThat(answered).isGreaterThan(500);
    }

    @Test
    void aColumnOfMixedKindsHasNoCodes() {
        assertThat(Codes.of(new Object[] {1, "a", 2.0, "b"}, 0, 2)).isNull();
        assertThat(Codes.of(new Object[] {1, "a", 2.0, "b"}, 1, 2)).isNotNull();
    }
}
