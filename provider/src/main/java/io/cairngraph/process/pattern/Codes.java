package io.cairngraph.process.pattern;

import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/** A column of values of one kind as longs, so that comparing them with a value reads no object. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Codes(Kind kind, long[] values) {
    enum Kind {
        /** The numbers themselves. */
        WHOLE,
        /** In the order of {@link Double#compare}. */
        DOUBLE,
        /** Hash codes, which can only rule out equality. */
        TEXT
    }

    /** The codes that may pass a comparison. */
    static final class Range {
        long least;
        long most;

        /** Whether all of them do. */
        boolean isExact;

        /** False if these codes say nothing about the comparison of their values with another. */
        boolean set(Codes codes, Compare test, Object other) {
            if (kindOf(other) != codes.kind || (codes.kind == Kind.TEXT && test != Compare.eq)) {
                return false;
            }
            long code = codeOf(other);
            least = test == Compare.lt || test == Compare.lte ? Long.MIN_VALUE : test == Compare.gt ? code + 1 : code;
            most = test == Compare.gt || test == Compare.gte ? Long.MAX_VALUE : test == Compare.lt ? code - 1 : code;
            isExact = codes.kind != Kind.TEXT;
            return code != Long.MIN_VALUE && code != Long.MAX_VALUE;
        }
    }

    /** Of one column among interleaved ones; null unless its values are of one kind. */
    static @Nullable Codes of(Object[] all, int column, int columns) {
        Kind kind = all.length == 0 ? null : kindOf(all[column]);
        long[] codes = new long[all.length / columns];
        for (int i = 0; i < codes.length && kind != null; i++) {
            Object value = all[i * columns + column];
            if (kindOf(value) != kind) {
                return null;
            }
            codes[i] = codeOf(value);
        }
        return kind == null ? null : new Codes(kind, codes);
    }

    private static @Nullable Kind kindOf(Object value) {
        if (value instanceof Long || value instanceof Integer) {
            return Kind.WHOLE;
        }
        if (value instanceof Double number) {
            return number.isNaN() ? null : Kind.DOUBLE;
        }
        return value instanceof String ? Kind.TEXT : null;
    }

    private static long codeOf(Object value) {
        if (value instanceof Double number) {
            long bits = Double.doubleToLongBits(number);
            return bits ^ (bits >> 63 & Long.MAX_VALUE);
        }
        return value instanceof Number number ? number.longValue() : value.hashCode();
    }
}
