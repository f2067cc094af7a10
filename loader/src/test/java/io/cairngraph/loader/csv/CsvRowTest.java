package io.cairngraph.loader.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.table.Row;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CsvRowTest {
    @Test
    void readsNumbersAsJavasOwnParsersDo() {
        Random random = new Random(11);
        CsvRow row = new CsvRow(',', true, false);
        int decimals = 0;
        for (int i = 0; i < 100_000; i++) {
            char[] cell = new char[random.nextInt(21)];
            for (int at = 0; at < cell.length; at++) {
                cell[at] = "00123456789012345678999..-e".charAt(random.nextInt(27));
            }
            String text = new String(cell);
            row.beginRecord(1);
            row.addField(cell, 0, cell.length, false);

            boolean shortLong =
                    TextType.isPrintedLong(text) && text.replace("-", "").length() <= 18;
            assertThat(row.printedLong(0)).as(text).isEqualTo(shortLong ? Long.parseLong(text) : Row.NOT_A_NUMBER);
            if (!Double.isNaN(row.shortDecimal(0))) {
                decimals++;
                assertThat(text).matches("-?(0|[1-9]\\d*)\\.\\d+");
                assertThat((Object) row.shortDecimal(0)).as(text).isEqualTo(Double.valueOf(text));
            }
        }
        assertThat(decimals).isGreaterThan(5000);
    }
}
