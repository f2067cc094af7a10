package io.cairngraph.loader.table;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.TextType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of a table whose cells have types. */
public final class ValueRow implements Row {
    private static final double LARGEST_EXACT = 0x1p53;
    private static final int LARGEST_PLAIN_SCALE = 1000;
    private static final int WEIGHT_OF_A_VALUE = 16;

    private final long line;
    private final @Nullable Object[] read;
    private @Nullable Object[] cells;

    public ValueRow(long line, @Nullable Object[] cells) {
        this.line = line;
        this.read = cells;
        this.cells = cells;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public int size() {
        return cells.length;
    }

    @Override
    public int weight() {
        int weight = 0;
        for (Object cell : cells) {
            weight += WEIGHT_OF_A_VALUE
                    + (cell instanceof String text
                            ? text.length()
                            : cell instanceof ByteBuffer bytes
                                    ? bytes.remaining()
                                    : cell instanceof List<?> items ? WEIGHT_OF_A_VALUE * items.size() : 0);
        }
        return weight;
    }

    @Override
    public boolean isEmpty(int cell) {
        return cells[cell] == null || isQuoted(cell);
    }

    @Override
    public boolean isQuoted(int cell) {
        return cells[cell] instanceof String text && text.isEmpty();
    }

    @Override
    public String text(int cell) {
        return textOf(cells[cell]);
    }

    /** Text that {@link TextType} reads back. Equal numbers of different scales give the same text. */
    public static String textOf(@Nullable Object value) {
        if (value instanceof BigDecimal number && Math.abs((long) number.scale()) < LARGEST_PLAIN_SCALE) {
            return number.stripTrailingZeros().toPlainString();
        } else if (value instanceof Double number && isWhole(number)) {
            return Long.toString(number.longValue());
        } else if (value instanceof ByteBuffer bytes) {
            byte[] copy = new byte[bytes.remaining()];
            bytes.duplicate().get(copy);
            return HexFormat.of().formatHex(copy);
        } else if (value instanceof List || value instanceof Map) {
            return Json.write(value);
        }
        return Objects.toString(value, "");
    }

    private static boolean isWhole(double number) {
        return number == Math.rint(number) && Math.abs(number) < LARGEST_EXACT;
    }

    @Override
    public Object value(int cell) {
        return Objects.requireNonNull(cells[cell]);
    }

    @Override
    public Object id(int cell) {
        return idOf(value(cell));
    }

    public static Object idOf(Object value) {
        return value instanceof String || value instanceof UUID ? value : IdType.AUTO.parse(textOf(value));
    }

    @Override
    public long printedLong(int cell) {
        Object value = cells[cell];
        return value instanceof Long number ? number : value instanceof Integer number ? number : NOT_A_NUMBER;
    }

    @Override
    public double shortDecimal(int cell) {
        return cells[cell] instanceof Double number ? number : Double.NaN;
    }

    @Override
    public boolean holds(int cell, String text) {
        return cells[cell] != null && text.equals(text(cell));
    }

    @Override
    public void clear(int cell) {
        cells = cells == read ? read.clone() : cells;
        cells[cell] = null;
    }

    @Override
    public Row copy() {
        return this;
    }

    @Override
    public String toString() {
        return Json.write(Arrays.stream(read).map(ValueRow::textOf).toList());
    }
}
