package io.cairngraph.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.codec.RowLayout.Field;
import io.cairngraph.codec.RowLayout.Slot;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.time.Year;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the bytes of docs/format.md. A change here is a change of format, which stored graphs would not survive. */
class FormatTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final long V42 = vid("v42");
    private static final long V99 = vid("v99");

    private final Keys keys = new Keys(1);

    @Test
    void aTagKeyAndRowAreThoseOfNebulaGraphsOwnEncoder() {
        RowLayout layout = new RowLayout(
                0,
                List.of(
                        new Field(Slot.FIXED_STRING, 8, false),
                        new Field(Slot.INT64, true),
                        new Field(Slot.BOOL, false),
                        new Field(Slot.STRING, false)));

        byte[] row =
                layout.encode(new Object[] {Values.utf8("Ada"), null, true, Values.utf8("graph")}, 1785305419121753L);

        assertBytes(Keys.tag(2, V42, 101), "01020000763432000000000065000000");
        assertBytes(row, "088041646100000000000000000000000000011b000000050000006772617068598452cfb9570600");
        assertThat(layout.read(row, 0)).isEqualTo(Values.utf8("Ada"));
        assertThat(layout.isNull(row, 1)).isTrue();
        assertThat(layout.read(row, 2)).isEqualTo(true);
        assertThat(ValueType.STRING.read(layout, row, 3)).isEqualTo("graph");
        assertThat(RowLayout.writeTime(row)).isEqualTo(1785305419121753L);
    }

    @Test
    void anEdgeKeyAndRowAreThoseOfNebulaGraphsOwnEncoder() {
        RowLayout layout = new RowLayout(1, List.of(new Field(Slot.DOUBLE, false), new Field(Slot.STRING, false)));

        byte[] key = Keys.edge(2, V42, 301, -7, V99);
        byte[] row = layout.encode(new Object[] {1.5, Values.utf8("knows")}, 1785305419121791L);

        assertBytes(key, "0202000076343200000000002d0100007ffffffffffffff9763939000000000001");
        assertBytes(row, "0901000000000000f83f12000000050000006b6e6f77737f8452cfb9570600");
        assertThat(List.of(Keys.partition(key), Keys.labelId(key), Keys.rank(key)))
                .containsExactly(2, 301, -7L);
        assertThat(RowLayout.versionOf(row)).isEqualTo(1);
        assertThat(layout.read(row, 0)).isEqualTo(1.5);
    }

    @ParameterizedTest
    @CsvSource({"0, 08", "1, 0901", "255, 09ff", "256, 0a0001", "65534, 0afeff", "65535, 0bffff00"})
    void theVersionTakesAsManyBytesAsInNebulaGraph(long version, String header) {
        byte[] row = new RowLayout(version, List.of()).encode(new Object[0], 0);

        assertBytes(row, header + "00".repeat(8));
        assertThat(RowLayout.versionOf(row)).isEqualTo(version);
    }

    @Test
    void cairnsOwnKeys() {
        EdgeKey edge = new EdgeKey(5, 2, 9, 6);
        String locator = "0000000000000005 8000000000000009 0000000000000006";

        assertBytes(keys.outCopy(edge), "02010000 0000000000000005 02000000 8000000000000009 0000000000000006 01");
        assertBytes(keys.inCopy(edge), "02010000 0000000000000006 feffffff 8000000000000009 0000000000000005 01");
        assertBytes(keys.vertexEntry(3, Sortable.encode("a"), 5), "03010000 03000000 406200 0000000000000005");
        assertBytes(keys.edgeEntry(3, Sortable.vertex(6), 6, edge), "03010000 03000000 700000000000000006" + locator);
        assertBytes(Keys.counter(Counters.elements(2)), "04000000 10000000 0100000020000000");
        assertBytes(Keys.counter(Counters.owners(2, 3)), "04000000 10000000 0200000020000003");
        assertBytes(Keys.counter(Counters.entries(3)), "04000000 10000000 0300000030000000");
        assertBytes(Keys.counter(Counters.joins(2, 1, 4)), "04000000 10000000 0400000200010004");
        assertBytes(Keys.variable("k"), "06000000 6b");
        assertBytes(keys.suppliedId(Keys.VERTEX_ID, "a"), "10010000 406200");
        assertBytes(keys.suppliedId(Keys.EDGE_ID, 1), "11010000 20bff000000000000080");
        assertBytes(Keys.edgeIdValue(edge), "02000000" + locator);
        assertBytes(keys.edgeSource(2, 5), "12010000 02000000 0000000000000005");
        assertBytes(keys.occurrence(5, 9, 16), "13010000 0000000000000005 0000000000000009 00000010");
        assertBytes(Keys.catalog(3, 2, 1), "14000000 03 00000002 00000001");
        assertBytes(Keys.feed(9, 1), "15000000 0000000000000009 00000001");
    }

    @Test
    void partitionsFollowNebulaGraphsRuleAndIdRowsTheirHash() {
        Keys seven = new Keys(7);

        // The vid's bytes read as little-endian: n << 56, and 2^56 is 4 modulo 7.
        assertThat(IntStream.range(0, 4).map(seven::partitionOf)).containsExactly(1, 5, 2, 6);
        // 31^3 + 31^2 * 0x40 + 31 * 0x62 is 94333, which is 1 modulo 7.
        assertBytes(seven.suppliedId(Keys.VERTEX_ID, "a"), "10020000 406200");
    }

    @Test
    void typeCodes() {
        assertThat(IntStream.rangeClosed(1, 35)
                        .mapToObj(code -> ValueType.ofCode(code).name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo("BOOLEAN BYTE SHORT INTEGER LONG FLOAT DOUBLE STRING CHARACTER BIG_INTEGER BIG_DECIMAL UUID"
                        + " OFFSET_DATE_TIME DATE TIMESTAMP INSTANT LOCAL_DATE LOCAL_TIME LOCAL_DATE_TIME"
                        + " ZONED_DATE_TIME OFFSET_TIME ZONE_OFFSET DURATION PERIOD YEAR YEAR_MONTH MONTH_DAY"
                        + " INET_ADDRESS BYTE_BUFFER LIST SET MAP ARRAY TOKEN DIRECTION");
        assertThat(ValueType.values()).allMatch(type -> ValueType.ofCode(type.code()) == type);
    }

    @Test
    void values() {
        assertBytes(Values.encode(Arrays.asList(1, null, "é")), "1e 00000003 04 00000001 00 08 00000002 c3a9");
        assertBytes(Values.encode(Map.of(true, 1.5)), "20 00000001 01 01 07 3ff8000000000000");
        assertBytes(Values.encode(new BigDecimal("1.50")), "0b 00000002 00000002 0096");
        assertBytes(Values.encode(new int[] {7}), "21 44 00000001 00000007");
        assertBytes(
                Values.encode(OffsetDateTime.parse("1970-01-01T01:00:02.000000003+01:00")),
                "0d 0000000000000002 00000003 00000e10");
    }

    @Test
    void sortableValues() {
        assertBytes(Sortable.encode(true), "10 01");
        assertBytes(Sortable.encode(-1.0), "20 400fffffffffffff 80");
        assertBytes(Sortable.encode((1L << 53) + 1), "20 c340000000000000 81 0001");
        assertBytes(
                Sortable.encode(OffsetDateTime.parse("1970-01-01T00:00:02Z")), "30 8000000000000002 00000000 80000000");
        assertBytes(Sortable.encode("a\0é"), "40 62 01 c3aa 00");
        assertBytes(Sortable.encode(new UUID(-1, 1)), "50 7fffffffffffffff 8000000000000001");
        assertBytes(Sortable.encode(List.of(true)), "60 1e 1001 00");
        assertBytes(Sortable.encode(Year.of(1)), "99 8000000000000001 1900000001");
    }

    private static long vid(String text) {
        return ByteBuffer.wrap(Arrays.copyOf(Values.utf8(text), 8)).getLong();
    }

    private static void assertBytes(byte[] bytes, String hex) {
        assertThat(HEX.formatHex(bytes)).isEqualTo(hex.replace(" ", ""));
    }
}
