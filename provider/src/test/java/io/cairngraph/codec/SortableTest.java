package io.cairngraph.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.util.GremlinValueComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What index scans rely on, checked against TinkerPop's own comparisons on seeded random pairs. */
class SortableTest {
    private static final long SEED = Long.getLong("cairn.seed", 1);
    private static final int PAIRS = 20_000;

    private final RandomValues values = new RandomValues(SEED);

    @Test
    void exactTypesSortAsGremlinSortsThemAlsoAmongEachOther() {
        List<ValueType> exact =
                Stream.of(ValueType.values()).filter(Sortable::isExact).toList();
        assertThat(exact).hasSize(4);
        for (int i = 0; i < PAIRS; i++) {
            Object first = i % 17 == 0 ? values.number() : values.of(exact.get(i % 4));
            Object second = values.of(exact.get(i / 4 % 4));

            check(
                    byteOrder(first, second)
                            == Integer.signum(GremlinValueComparator.ORDERABILITY.compare(first, second)),
                    first,
                    second);
        }
    }

    @Test
    void numbersSortByTheirNearestDoubleAndLongsExactly() {
        for (int i = 0; i < PAIRS; i++) {
            Number first = values.number();
            Number second = values.number();
            int nearest = Double.compare(first.doubleValue(), second.doubleValue());
            long one = (Long) values.of(ValueType.LONG);
            long other = (Long) values.of(ValueType.LONG);

            check(nearest == 0 || byteOrder(first, second) == nearest, first, second);
            check(startsWith(Sortable.encode(first), Sortable.nearest(first.doubleValue())), first, second);
            check(byteOrder(one, other) == Long.compare(one, other), one, other);
        }
    }

    @Test
    void equalNumbersHaveTheSameBytesWhateverTheirClass() {
        for (int i = 0; i < PAIRS; i++) {
            long whole = (Long) values.of(ValueType.LONG);
            short small = (short) whole;
            for (Object same :
                    List.of(BigInteger.valueOf(whole), BigDecimal.valueOf(whole).setScale(2))) {
                check(byteOrder(whole, same) == 0, whole, same);
            }
            for (Object same : List.of((int) small, (long) small, (float) small, (double) small)) {
                check(byteOrder(small, same) == 0, small, same);
            }
        }
    }

    @Test
    void noEncodingIsAPrefixOfAnother() {
        List<byte[]> sorted = Stream.generate(values::any)
                .limit(PAIRS)
                .map(Sortable::encode)
                .sorted(Arrays::compareUnsigned)
                .toList();
        for (int i = 1; i < sorted.size(); i++) {
            byte[] shorter = sorted.get(i - 1);
            byte[] longer = sorted.get(i);

            check(Arrays.equals(shorter, longer) || !startsWith(longer, shorter), shorter, longer);
        }
    }

    @Test
    void aTextPrefixCoversExactlyTheStringsThatStartWithIt() {
        for (int i = 0; i < PAIRS; i++) {
            String text = (String) values.of(ValueType.STRING);
            String prefix = (String) values.of(ValueType.STRING);

            check(
                    startsWith(Sortable.encode(text), Sortable.textPrefix(prefix)) == text.startsWith(prefix),
                    text,
                    prefix);
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "CHARACTER",
                "DATE",
                "TIMESTAMP",
                "INSTANT",
                "LOCAL_DATE",
                "LOCAL_TIME",
                "LOCAL_DATE_TIME",
                "ZONED_DATE_TIME",
                "OFFSET_TIME",
                "DURATION",
                "YEAR",
                "YEAR_MONTH",
                "MONTH_DAY",
                "LIST"
            })
    void aCoarsePositionNeverContradictsGremlin(ValueType type) {
        for (int i = 0; i < PAIRS / 20; i++) {
            Object first = values.of(type);
            Object second = values.of(type);
            int coarse = Arrays.compareUnsigned(Sortable.coarse(first), Sortable.coarse(second));

            check(startsWith(Sortable.encode(first), Sortable.coarse(first)), first, second);
            check(coarse >= 0 || P.lt(second).test(first), first, second);
        }
    }

    private static int byteOrder(Object first, Object second) {
        return Integer.signum(Arrays.compareUnsigned(Sortable.encode(first), Sortable.encode(second)));
    }

    private static boolean startsWith(byte[] bytes, byte[] prefix) {
        return Arrays.equals(bytes, 0, Math.min(bytes.length, prefix.length), prefix, 0, prefix.length);
    }

    private static void check(boolean holds, Object first, Object second) {
        if (!holds) {
            fail("Seed %d: %s", SEED, Arrays.deepToString(new Object[] {first, second}));
        }
    }
}
