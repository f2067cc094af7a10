package io.cairngraph.loader.table;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Rows that can be read any number of times. Its {@code toString} names it in messages. */
public interface Table {
    /** The names that its header gives, some perhaps empty or repeated. Without a header, one empty name a column. */
    List<String> columns();

    /** About how much a reading of all rows reports as progress. */
    long work();

    /** Whether all cells are text, so that their types have to be inferred. */
    default boolean isText() {
        return false;
    }

    /** Whether it is written as spreadsheets do where a decimal has a comma. */
    default boolean hasSemicolons() {
        return false;
    }

    /** Visits the rows below the header until the visitor returns false. */
    void forEachRow(LongConsumer progress, Predicate<Row> visitor);

    /** Empty cells past the header's end are what a spreadsheet leaves behind, and harmless. */
    static boolean fits(Row row, int width) {
        for (int extra = width; extra < row.size(); extra++) {
            if (!row.isEmpty(extra)) {
                return false;
            }
        }
        return row.size() >= width;
    }
}
