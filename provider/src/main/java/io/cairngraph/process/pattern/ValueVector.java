package io.cairngraph.process.pattern;

import io.cairngraph.engine.cache.EdgeColumn;
import io.cairngraph.process.expr.Comparisons;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Date;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/** Values that are compared. While they are of one class they are held as longs, so that comparing them reads no object. */
final class ValueVector {
    private static final Object[] NO_OBJECTS = {};

    /** What the codes are. */
    enum Kind {
        INT(true),
        LONG(true),
        /** In the order of {@link Double#compare}. */
        DOUBLE(true),
        DATE(false),
        /** Whole seconds. */
        DATE_TIME(false),
        /** Hash codes, which can only rule out equality. */
        TEXT(false),
        /** There are none. */
        OTHER(false);

        /** Whether the code is the whole value. */
        final boolean isExact;

        Kind(boolean isExact) {
            this.isExact = isExact;
        }

        /** Whether two different codes of these kinds settle a comparison. */
        boolean settles(Compare test, Kind other) {
            return this == other
                    ? this != OTHER && (this != TEXT || test == Compare.eq || test == Compare.neq)
                    : (this == INT && other == LONG) || (this == LONG && other == INT);
        }
    }

    Kind kind = Kind.OTHER;
    long[] codes;

    /** Unless the kind is exact. */
    private Object[] objects = NO_OBJECTS;

    ValueVector(int capacity) {
        this.codes = new long[capacity];
    }

    /** Of a column of numbers; null for any other. With no positions it has them all, and may share the column's array. */
    static @Nullable ValueVector of(EdgeColumn column, int @Nullable [] positions, int size) {
        if (column.form == EdgeColumn.Form.OBJECTS) {
            return null;
        }
        ValueVector vector = new ValueVector(0);
        vector.kind = column.form == EdgeColumn.Form.INTS
                ? Kind.INT
                : column.form == EdgeColumn.Form.LONGS ? Kind.LONG : Kind.DOUBLE;
        vector.codes = column.codes(positions, size);
        return vector;
    }

    /** Keeps the values that fit. */
    void resize(int capacity) {
        codes = Arrays.copyOf(codes, capacity);
        objects = objects.length == 0 ? objects : Arrays.copyOf(objects, capacity);
    }

    ValueVector copy(int size) {
        ValueVector copy = new ValueVector(0);
        copy.kind = kind;
        copy.codes = codes;
        copy.objects = kind.isExact ? NO_OBJECTS : objects;
        copy.resize(size);
        return copy;
    }

    Object get(int at) {
        return switch (kind) {
            case INT -> (Object) (int) codes[at];
            case LONG -> (Object) codes[at];
            case DOUBLE -> (Object) EdgeColumn.doubleOf(codes[at]);
            default -> objects[at];
        };
    }

    /** Positions are set in ascending order, with no gap. Setting the first forgets all others. */
    void set(int at, Object value) {
        Kind own = kindOf(value);
        if (at > 0 && own != kind && kind.isExact) {
            for (int i = 0; i < at; i++) {
                keep(i, get(i));
            }
        }
        kind = at == 0 || own == kind ? own : Kind.OTHER;
        codes[at] = codeOf(value);
        if (!kind.isExact) {
            keep(at, value);
        }
    }

    /** As {@link #set(int, Object)}. */
    void set(int at, ValueVector from, int position) {
        if (at == 0) {
            kind = from.kind;
        }
        if (kind != from.kind) {
            set(at, from.get(position));
        } else {
            codes[at] = from.codes[position];
            if (!kind.isExact) {
                keep(at, from.objects[position]);
            }
        }
    }

    /** For a position that will never be read. */
    void skip(int at) {
        if (at == 0) {
            set(0, 0);
        } else {
            set(at, this, at - 1);
        }
    }

    /** Becomes some positions of a vector, which may be itself if they ascend. */
    void gather(ValueVector from, int[] positions, int size) {
        long[] source = from.codes;
        long[] own = codes;
        kind = from.kind;
        for (int i = 0; i < size; i++) {
            own[i] = source[positions[i]];
        }
        for (int i = 0; i < size && !kind.isExact; i++) {
            keep(i, from.objects[positions[i]]);
        }
    }

    private void keep(int at, Object value) {
        if (objects.length == 0) {
            objects = new Object[codes.length];
        }
        objects[at] = value;
    }

    /** Whether a comparison holds between one of these values and one of another vector. */
    boolean test(int at, Compare test, ValueVector other, int position) {
        int order = Long.compare(codes[at], other.codes[position]);
        boolean isSettled = kind.settles(test, other.kind) && (order != 0 || kind.isExact);
        return isSettled ? Comparisons.accepts(test, order) : Comparisons.test(test, get(at), other.get(position));
    }

    private static Kind kindOf(Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return value instanceof Long ? Kind.LONG : Kind.INT;
        }
        if (value instanceof Double number) {
            return number.isNaN() ? Kind.OTHER : Kind.DOUBLE;
        }
        if (value instanceof String) {
            return Kind.TEXT;
        }
        return value instanceof OffsetDateTime
                ? Kind.DATE_TIME
                : value.getClass() == Date.class ? Kind.DATE : Kind.OTHER;
    }

    @SuppressWarnings("JavaUtilDate") // Users store them.
    private static long codeOf(Object value) {
        if (value instanceof String text) {
            return text.hashCode();
        }
        if (value instanceof Number number) {
            return value instanceof Double ? EdgeColumn.codeOf(number.doubleValue()) : number.longValue();
        }
        return value instanceof OffsetDateTime time
                ? time.toEpochSecond()
                : value instanceof Date date ? date.getTime() : 0;
    }
}
