package io.cairngraph.loader.nebula;

import io.cairngraph.codec.RowLayout;
import io.cairngraph.codec.RowLayout.Slot;
import io.cairngraph.loader.input.Times;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Optional;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/** NebulaGraph's types of property: their numbers, their slots in a row, and the values that they become. */
enum PropertyType {
    BOOL(1, Slot.BOOL),
    INT64(2, Slot.INT64),
    VID(3, 8),
    FLOAT(4, Slot.FLOAT),
    DOUBLE(5, Slot.DOUBLE),
    STRING(6, Slot.STRING),
    FIXED_STRING(7, Slot.FIXED_STRING),
    INT8(8, Slot.INT8),
    INT16(9, Slot.INT16),
    INT32(10, Slot.INT32),
    TIMESTAMP(21, Slot.INT64),
    DURATION(23, 16),
    DATE(24, 4),
    DATETIME(25, 11),
    TIME(26, 7),
    GEOGRAPHY(31, Slot.STRING),
    LIST_STRING(32, 8),
    LIST_INT(33, 8),
    LIST_FLOAT(34, 8),
    SET_STRING(35, 8),
    SET_INT(36, 8),
    SET_FLOAT(37, 8);

    private static final int WRITE_TIME_LENGTH = 8;

    private final int number;
    private final Slot slot;
    private final int width;

    PropertyType(int number, Slot slot) {
        this.number = number;
        this.slot = slot;
        this.width = 0;
    }

    PropertyType(int number, int width) {
        this.number = number;
        this.slot = Slot.RAW;
        this.width = width;
    }

    static Optional<PropertyType> numbered(int number) {
        return Arrays.stream(values()).filter(type -> type.number == number).findFirst();
    }

    RowLayout.Field field(int declaredLength, boolean nullable) {
        return slot == Slot.RAW || slot == Slot.FIXED_STRING
                ? new RowLayout.Field(slot, slot == Slot.RAW ? width : declaredLength, nullable)
                : new RowLayout.Field(slot, nullable);
    }

    /** @param stored what {@link RowLayout#read} gives for this type's slot */
    Object decode(Object stored, byte[] row) {
        if (!(stored instanceof byte[] bytes)) {
            return adapt(stored);
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return switch (this) {
            case STRING, FIXED_STRING -> text(bytes);
            case VID -> in;
            case DURATION -> duration(in.getLong(), in.getInt(), in.getInt());
            case DATE -> dateTime(in.getShort(), in.get(), in.get(), time(0, 0, 0, 0));
            case DATETIME ->
                dateTime(in.getShort(), in.get(), in.get(), time(in.get(), in.get(), in.get(), in.getInt()));
            case TIME -> time(in.get(), in.get(), in.get(), in.getInt());
            case GEOGRAPHY -> geography(bytes);
            default -> items(row, in.getInt());
        };
    }

    /** A number of an older, narrower column, or a default's, as this type holds it. Any other value as it is. */
    Object adapt(Object value) {
        if (value instanceof Collection<?> items && itemType() != this) {
            Collection<Object> adapted = newCollection();
            items.forEach(item -> adapted.add(itemType().adapt(item)));
            return adapted;
        }
        if (!(value instanceof Number given)) {
            return value;
        }
        boolean whole = !(given instanceof Double || given instanceof Float);
        return switch (this) {
            case INT8 -> whole && given.longValue() == given.byteValue() ? (Object) given.byteValue() : value;
            case INT16 -> whole && given.longValue() == given.shortValue() ? (Object) given.shortValue() : value;
            case INT32 -> whole && given.longValue() == given.intValue() ? (Object) given.intValue() : value;
            case INT64 -> whole ? (Object) given.longValue() : value;
            case FLOAT -> given.floatValue();
            case DOUBLE -> given.doubleValue();
            case TIMESTAMP -> Instant.ofEpochSecond(given.longValue()).atOffset(ZoneOffset.UTC);
            default -> value;
        };
    }

    private PropertyType itemType() {
        return switch (this) {
            case LIST_STRING, SET_STRING -> STRING;
            case LIST_INT, SET_INT -> INT32;
            case LIST_FLOAT, SET_FLOAT -> FLOAT;
            default -> this;
        };
    }

    private Collection<Object> newCollection() {
        return this == SET_STRING || this == SET_INT || this == SET_FLOAT ? new LinkedHashSet<>() : new ArrayList<>();
    }

    private Collection<Object> items(byte[] row, int offset) {
        ByteBuffer in = ByteBuffer.wrap(row, 0, row.length - WRITE_TIME_LENGTH).order(ByteOrder.LITTLE_ENDIAN);
        if (offset <= 0 || offset > in.limit()) {
            throw new IllegalArgumentException("it points past the end of its row");
        }
        Collection<Object> items = newCollection();
        for (int left = length(in.position(offset)); left > 0; left--) {
            if (itemType() == STRING) {
                byte[] bytes = new byte[length(in)];
                in.get(bytes);
                items.add(text(bytes));
            } else {
                items.add(itemType() == INT32 ? (Object) in.getInt() : (Object) in.getFloat());
            }
        }
        return items;
    }

    private static int length(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new IllegalArgumentException("it runs past the end of its row");
        }
        return length;
    }

    /** NebulaGraph's strings are any bytes. Those that are not UTF-8 stay bytes. */
    static Object text(byte[] bytes) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException notText) {
            return ByteBuffer.wrap(bytes);
        }
    }

    static OffsetTime time(int hour, int minute, int second, int microseconds) {
        return OffsetTime.of(hour, minute, second, Math.multiplyExact(microseconds, 1000), ZoneOffset.UTC);
    }

    static OffsetDateTime dateTime(int year, int month, int day, OffsetTime time) {
        return time.atDate(LocalDate.of(year, month, day));
    }

    static Object duration(long seconds, int microseconds, int months) {
        return Times.duration(months, Duration.ofSeconds(seconds).plus(microseconds, ChronoUnit.MICROS));
    }

    private static String geography(byte[] wellKnownBinary) {
        try {
            return new WKBReader().read(wellKnownBinary).toText();
        } catch (ParseException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
