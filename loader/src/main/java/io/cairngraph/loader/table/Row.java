package io.cairngraph.loader.table;

import java.util.List;
import java.util.stream.IntStream;

/** The row that a {@link Table} stands on. It may be reused for the next one. */
public interface Row {
    /** What {@link #printedLong} gives for any other cell. */
    long NOT_A_NUMBER = Long.MIN_VALUE;

    /** The line on which it starts or, in a table without lines, its number. Both count from 1. */
    long line();

    int size();

    /** About the characters that it takes. */
    int weight();

    boolean isEmpty(int cell);

    /** With {@link #isEmpty}, tells the empty string from the absence of a value. */
    boolean isQuoted(int cell);

    String text(int cell);

    /** A cell that is not empty, in the type that its table gives it. */
    Object value(int cell);

    /** A cell that is not empty as an id: a Long, a UUID or a String. */
    Object id(int cell);

    /** The cell's whole number, where that is quick to tell. */
    long printedLong(int cell);

    /** The cell's decimal, where that is quick to tell, else NaN. */
    double shortDecimal(int cell);

    boolean holds(int cell, String text);

    /** Makes a cell empty. The row's {@code toString} still shows what it held. */
    void clear(int cell);

    /** A row that stays as it is when the table moves on. */
    Row copy();

    default List<String> texts() {
        return IntStream.range(0, size()).mapToObj(this::text).toList();
    }
}
