package io.cairngraph.engine.cache;

import io.cairngraph.catalog.RowFormat;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.record.VertexRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One key's decoded values, by the position of an edge in an {@link EdgeExtent}. Immutable. */
public final class EdgeColumn {
    /** The first three hold if every edge has a value of that class, and none is NaN. */
    public enum Form {
        INTS,
        LONGS,
        DOUBLES,
        OBJECTS
    }

    public final Form form;

    /** How the rows were read. Once a label has another format, they may read otherwise. */
    final RowFormat format;

    /** Exactly one of the three is set. Doubles are among the longs, as their codes. */
    private final int @Nullable [] ints;

    private final long @Nullable [] longs;
    private final @Nullable Object @Nullable [] objects;
    private final boolean allShared;
    final long weight;

    private EdgeColumn(
            Form form,
            RowFormat format,
            int @Nullable [] ints,
            long @Nullable [] longs,
            @Nullable Object @Nullable [] objects,
            long weight) {
        this.form = form;
        this.format = format;
        this.ints = ints;
        this.longs = longs;
        this.objects = objects;
        this.allShared = objects == null || !Arrays.asList(objects).contains(VertexExtent.NOT_SHARED);
        this.weight = 48 + weight;
    }

    /** Takes over the array. */
    static EdgeColumn of(RowFormat format, @Nullable Object[] values) {
        int size = values.length;
        if (areAll(values, Integer.class)) {
            int[] ints = new int[size];
            for (int i = 0; i < size; i++) {
                ints[i] = values[i] instanceof Integer value ? value : 0;
            }
            return new EdgeColumn(Form.INTS, format, ints, null, null, 4L * size);
        }
        boolean areLongs = areAll(values, Long.class);
        if (areLongs || (areAll(values, Double.class) && !Arrays.asList(values).contains(Double.NaN))) {
            long[] longs = new long[size];
            for (int i = 0; i < size; i++) {
                longs[i] =
                        values[i] instanceof Double value ? codeOf(value) : values[i] instanceof Long value ? value : 0;
            }
            return new EdgeColumn(areLongs ? Form.LONGS : Form.DOUBLES, format, null, longs, null, 8L * size);
        }
        Map<Object, Object> distinct = new HashMap<>();
        long weight = 4L * size;
        for (int i = 0; i < size; i++) {
            Object value = values[i];
            if (value != null && !ValueType.of(value).isImmutable()) {
                values[i] = VertexExtent.NOT_SHARED;
            } else if (value != null) {
                Object earlier = distinct.putIfAbsent(value, value);
                values[i] = earlier == null ? value : earlier;
                weight += earlier == null ? VertexRecord.weigh(value) : 0;
            }
        }
        return new EdgeColumn(Form.OBJECTS, format, null, null, values, weight);
    }

    private static boolean areAll(@Nullable Object[] values, Class<?> type) {
        for (Object value : values) {
            if (!type.isInstance(value)) {
                return false;
            }
        }
        return true;
    }

    /** Null if the edge has no value, and {@link VertexExtent#NOT_SHARED} if it must be read from the row. */
    public @Nullable Object get(int position) {
        if (ints != null) {
            return ints[position];
        }
        if (longs != null) {
            return form == Form.LONGS ? (Object) longs[position] : (Object) doubleOf(longs[position]);
        }
        return objects == null ? null : objects[position];
    }

    public boolean isAllShared() {
        return allShared;
    }

    /** A long that is ordered as {@link Double#compare} orders the number. */
    public static long codeOf(double number) {
        long bits = Double.doubleToLongBits(number);
        return bits ^ (bits >> 63 & Long.MAX_VALUE);
    }

    public static double doubleOf(long code) {
        return Double.longBitsToDouble(code ^ (code >> 63 & Long.MAX_VALUE));
    }

    /** For a column of numbers: those at some positions, or with none at all of them, and doubles as codes. Never to be written. */
    public long[] codes(int @Nullable [] positions, int size) {
        if (longs != null && positions == null) {
            return longs;
        }
        long[] codes = new long[size];
        for (int i = 0; i < size; i++) {
            int position = positions == null ? i : positions[i];
            codes[i] = longs != null ? longs[position] : Objects.requireNonNull(ints)[position];
        }
        return codes;
    }

    /** For a column of numbers: moves the positions with a code in a closed range to the front, and returns their number. */
    public int retainBetween(long least, long most, int[] positions, int size) {
        int kept = 0;
        // With no branch on the outcome, which the processor cannot foresee.
        if (ints != null) {
            for (int i = 0; i < size; i++) {
                int position = positions[i];
                positions[kept] = position;
                kept += isBetween(ints[position], least, most);
            }
        } else if (longs != null) {
            for (int i = 0; i < size; i++) {
                int position = positions[i];
                positions[kept] = position;
                kept += isBetween(longs[position], least, most);
            }
        }
        return least <= most ? kept : 0;
    }

    /** 1 or 0, for a range that is not empty. */
    private static int isBetween(long value, long least, long most) {
        return value - least + Long.MIN_VALUE <= most - least + Long.MIN_VALUE ? 1 : 0;
    }
}
