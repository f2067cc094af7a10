package io.cairngraph.codec;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Values as they stand in index entries: a class byte, then bytes that sort as Gremlin sorts that class. No encoding is
 * a prefix of another, and equal numbers of different classes have the same bytes.
 *
 * <p>The order is exact for booleans, date-times, strings and UUIDs. Numbers sort by true value, whereas Gremlin first
 * rounds a pair to a common class; other values sort only by {@link #coarse} position. A scan must allow for both.
 */
public final class Sortable {
    /** Stands for a trailing key that the element lacks. */
    public static final int ABSENT = 0x01;

    private static final int BOOLEAN = 0x10;
    private static final int NUMBER = 0x20;
    private static final int DATE_TIME = 0x30;
    private static final int STRING = 0x40;
    private static final int UUID_CLASS = 0x50;
    private static final int COLLECTION = 0x60;
    private static final int VERTEX = 0x70;
    private static final int OTHER = 0x80;

    private static final int BELOW = 0x7f;
    private static final int EXACT = 0x80;
    private static final int ABOVE = 0x81;
    private static final int DIGITS = 0x82;

    private Sortable() {}

    public static byte[] encode(Object value) {
        return write(new Bytes(24), value).finish();
    }

    /** An end of an edge, as the {@code ~from} or {@code ~to} key of a vertex-centric index. */
    public static byte[] vertex(int ordinal) {
        return new Bytes(9).put(VERTEX).putLongBig(ordinal).finish();
    }

    /** The first byte of every value that Gremlin can compare with this one. */
    public static byte[] classOf(Object value) {
        return new byte[] {(byte) classOf(ValueType.of(value))};
    }

    /** What all numbers start with whose nearest double is this one. */
    public static byte[] nearest(double value) {
        return putDouble(new Bytes(9).put(NUMBER), value).finish();
    }

    /** What all strings with this prefix start with. */
    public static byte[] textPrefix(String prefix) {
        return putChars(new Bytes(prefix.length() + 1).put(STRING), prefix).finish();
    }

    /**
     * For a value that has no exact order here: a prefix such that any greater value starts with the same prefix or
     * sorts after it, and any lesser one the same or before.
     */
    public static byte[] coarse(Object value) {
        ValueType type = ValueType.of(value);
        Bytes out = new Bytes(9).put(classOf(type));
        return (classOf(type) == COLLECTION ? out : out.putSortable(position(type, value))).finish();
    }

    /** Whether byte order and byte equality are Gremlin's own for this type. */
    public static boolean isExact(ValueType type) {
        int valueClass = classOf(type);
        return valueClass < COLLECTION && valueClass != NUMBER;
    }

    private static int classOf(ValueType type) {
        return switch (type) {
            case BOOLEAN -> BOOLEAN;
            case BYTE, SHORT, INTEGER, LONG, FLOAT, DOUBLE, BIG_INTEGER, BIG_DECIMAL -> NUMBER;
            case OFFSET_DATE_TIME -> DATE_TIME;
            case STRING -> STRING;
            case UUID -> UUID_CLASS;
            case LIST, SET, MAP, ARRAY -> COLLECTION;
            case TIMESTAMP -> OTHER + ValueType.DATE.code();
            default -> OTHER + type.code();
        };
    }

    private static Bytes write(Bytes out, @Nullable Object value) {
        if (value == null) {
            return out.put(ABSENT);
        }
        ValueType type = ValueType.of(value);
        out.put(classOf(type));
        return switch (classOf(type)) {
            case BOOLEAN -> out.put((Boolean) value ? 1 : 0);
            case NUMBER -> writeNumber(out, (Number) value);
            case DATE_TIME -> {
                OffsetDateTime time = (OffsetDateTime) value;
                yield out.putSortable(time.toEpochSecond())
                        .putIntBig(time.getNano())
                        .putIntBig(time.getOffset().getTotalSeconds() ^ Integer.MIN_VALUE);
            }
            case STRING -> putChars(out, (String) value).put(0);
            case UUID_CLASS ->
                out.putSortable(((UUID) value).getMostSignificantBits())
                        .putSortable(((UUID) value).getLeastSignificantBits());
            case COLLECTION -> writeCollection(out, type, value);
            default -> out.putSortable(position(type, value)).put(Values.encode(value));
        };
    }

    /** The nearest double, then whatever tells apart the numbers that round to it. */
    private static Bytes writeNumber(Bytes out, Number number) {
        double nearest = number.doubleValue();
        putDouble(out, nearest);
        if (number instanceof Double || number instanceof Float) {
            return out.put(EXACT);
        }
        if (number instanceof BigInteger || number instanceof BigDecimal) {
            BigDecimal exact = (number instanceof BigInteger whole ? new BigDecimal(whole) : (BigDecimal) number)
                    .stripTrailingZeros();
            boolean isLong = exact.scale() <= 0
                    && Math.abs(nearest) <= 0x1p63
                    && exact.toBigInteger().bitLength() < Long.SIZE;
            if (!isLong) {
                return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(exact) == 0
                        ? out.put(EXACT)
                        : putChars(out.put(DIGITS), exact.toString()).put(0);
            }
        }
        int rest = (int) (number.longValue() - (long) nearest);
        return rest == 0
                ? out.put(EXACT)
                : out.put(rest < 0 ? BELOW : ABOVE).put(rest >> 8).put(rest);
    }

    private static Bytes putDouble(Bytes out, double value) {
        long bits = Double.doubleToLongBits(value);
        return out.putLongBig(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
    }

    /** Each UTF-16 unit plus one, in UTF-8's pattern: Java's string order, with zero left free to end the text. */
    private static Bytes putChars(Bytes out, String text) {
        for (int i = 0; i < text.length(); i++) {
            int unit = text.charAt(i) + 1;
            if (unit < 0x80) {
                out.put(unit);
            } else if (unit < 0x800) {
                out.put(0xc0 | unit >> 6).put(0x80 | (unit & 0x3f));
            } else {
                out.put(0xe0 | unit >> 12).put(0x80 | (unit >> 6 & 0x3f)).put(0x80 | (unit & 0x3f));
            }
        }
        return out;
    }

    private static Bytes writeCollection(Bytes out, ValueType type, Object value) {
        List<byte[]> items = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) ->
                    items.add(write(write(new Bytes(24), key), item).finish()));
        } else if (value instanceof Collection<?> collection) {
            collection.forEach(item -> items.add(write(new Bytes(12), item).finish()));
        } else {
            for (int i = 0; i < Array.getLength(value); i++) {
                items.add(write(new Bytes(12), Array.get(value, i)).finish());
            }
        }
        if (type == ValueType.SET || type == ValueType.MAP) {
            items.sort(Arrays::compareUnsigned);
        }
        out.put(type.code());
        items.forEach(out::put);
        return out.put(0);
    }

    @SuppressWarnings("JavaUtilDate")
    private static long position(ValueType type, Object value) {
        return switch (type) {
            case CHARACTER -> (Character) value;
            // Whole seconds, because a Date and a Timestamp disagree on how to compare the rest.
            case DATE, TIMESTAMP -> Math.floorDiv(((Date) value).getTime(), 1000);
            case INSTANT -> ((Instant) value).getEpochSecond();
            case LOCAL_DATE -> ((LocalDate) value).toEpochDay();
            case LOCAL_TIME -> ((LocalTime) value).toNanoOfDay();
            case LOCAL_DATE_TIME -> ((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC);
            case ZONED_DATE_TIME -> ((ZonedDateTime) value).toEpochSecond();
            case DURATION -> ((Duration) value).toSeconds();
            case YEAR -> ((Year) value).getValue();
            default -> 0;
        };
    }
}
