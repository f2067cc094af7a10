package io.cairngraph.codec;

import io.cairngraph.StorageException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * Any value as a type code and its content. Unlike GraphBinary it keeps arrays, a timestamp's nanoseconds and a time's
 * zone, so that what comes back is what went in.
 */
public final class Values {
    public static final int MAX_BYTES = 64 << 20;
    public static final int MAX_NESTING = 64;

    private static final int NULL = 0;
    private static final int PRIMITIVE = 0x40;
    private static final Map<Class<?>, ValueType> PRIMITIVES = Map.of(
            boolean.class, ValueType.BOOLEAN,
            byte.class, ValueType.BYTE,
            short.class, ValueType.SHORT,
            int.class, ValueType.INTEGER,
            long.class, ValueType.LONG,
            float.class, ValueType.FLOAT,
            double.class, ValueType.DOUBLE,
            char.class, ValueType.CHARACTER);

    private Values() {}

    /** Throws {@link IllegalArgumentException} for a value that cannot be stored whole. */
    public static byte[] encode(Object value) {
        Bytes out = new Bytes(32);
        write(out, value, 0);
        return out.finish();
    }

    public static Object decode(byte[] bytes) {
        return Objects.requireNonNull(read(ByteBuffer.wrap(bytes)));
    }

    /** The value itself if it is immutable, else a deep copy. */
    @SuppressWarnings("unchecked")
    public static <V> V copy(V value) {
        return ValueType.of(value).isImmutable() ? value : (V) decode(encode(value));
    }

    /** Refuses half of a surrogate pair, which UTF-8 would silently turn into a question mark. */
    public static byte[] utf8(String text) {
        checkSize(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                    throw new IllegalArgumentException(
                            "Text cannot be stored: it has half of a surrogate pair at position " + i);
                }
                i++;
            }
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        checkSize(bytes.length);
        return bytes;
    }

    private static void checkSize(int bytes) {
        if (bytes > MAX_BYTES) {
            throw new IllegalArgumentException("A value may take at most " + (MAX_BYTES >> 20) + " MB");
        }
    }

    private static void write(Bytes out, @Nullable Object value, int depth) {
        if (value == null) {
            out.put(NULL);
            return;
        }
        if (depth > MAX_NESTING) {
            throw new IllegalArgumentException("A value may nest at most " + MAX_NESTING + " levels deep");
        }
        ValueType type = ValueType.of(value);
        writeContent(out.put(type.code()), type, value, depth);
        checkSize(out.size());
    }

    @SuppressWarnings({"JavaUtilDate", "JavaDurationGetSecondsGetNano", "JavaInstantGetSecondsGetNano"})
    private static void writeContent(Bytes out, ValueType type, Object value, int depth) {
        switch (type) {
            case BOOLEAN -> out.put((Boolean) value ? 1 : 0);
            case BYTE -> out.put((Byte) value);
            case SHORT, INTEGER -> out.putIntBig(((Number) value).intValue());
            case LONG -> out.putLongBig((Long) value);
            case FLOAT -> out.putIntBig(Float.floatToRawIntBits((Float) value));
            case DOUBLE -> out.putLongBig(Double.doubleToRawLongBits((Double) value));
            case CHARACTER -> out.putIntBig((Character) value);
            case BIG_INTEGER -> sized(out, ((BigInteger) value).toByteArray());
            case BIG_DECIMAL -> {
                BigDecimal decimal = (BigDecimal) value;
                sized(out.putIntBig(decimal.scale()), decimal.unscaledValue().toByteArray());
            }
            case UUID -> {
                UUID uuid = (UUID) value;
                out.putLongBig(uuid.getMostSignificantBits()).putLongBig(uuid.getLeastSignificantBits());
            }
            case OFFSET_DATE_TIME -> {
                OffsetDateTime time = (OffsetDateTime) value;
                instant(out, time.toInstant()).putIntBig(time.getOffset().getTotalSeconds());
            }
            case DATE -> out.putLongBig(((Date) value).getTime());
            case TIMESTAMP -> instant(out, ((Timestamp) value).toInstant());
            case INSTANT -> instant(out, (Instant) value);
            case LOCAL_DATE -> out.putLongBig(((LocalDate) value).toEpochDay());
            case DURATION -> out.putLongBig(((Duration) value).toSeconds()).putIntBig(((Duration) value).getNano());
            case YEAR -> out.putIntBig(((Year) value).getValue());
            case YEAR_MONTH -> out.putIntBig(((YearMonth) value).getYear()).put(((YearMonth) value).getMonthValue());
            case STRING, LOCAL_TIME, LOCAL_DATE_TIME, ZONED_DATE_TIME, OFFSET_TIME, ZONE_OFFSET, PERIOD, MONTH_DAY ->
                sized(out, utf8(value.toString()));
            case TOKEN, DIRECTION -> sized(out, utf8(((Enum<?>) value).name()));
            case INET_ADDRESS -> sized(out, ((InetAddress) value).getAddress());
            case BYTE_BUFFER -> {
                ByteBuffer buffer = ((ByteBuffer) value).duplicate();
                byte[] bytes = new byte[buffer.remaining()];
                buffer.get(bytes);
                sized(out, bytes);
            }
            case LIST, SET -> {
                Collection<?> items = (Collection<?>) value;
                out.putIntBig(items.size());
                items.forEach(item -> write(out, item, depth + 1));
            }
            case MAP -> {
                Map<?, ?> map = (Map<?, ?>) value;
                out.putIntBig(map.size());
                map.forEach((key, item) -> {
                    write(out, key, depth + 1);
                    write(out, item, depth + 1);
                });
            }
            case ARRAY -> writeArray(out, value, depth);
        }
    }

    private static void writeArray(Bytes out, Object array, int depth) {
        Class<?> component = array.getClass().getComponentType();
        writeClass(out, component, array);
        if (array instanceof byte[] bytes) {
            sized(out, bytes);
            return;
        }
        int length = Array.getLength(array);
        out.putIntBig(length);
        ValueType primitive = PRIMITIVES.get(component);
        for (int i = 0; i < length; i++) {
            if (primitive == null) {
                write(out, Array.get(array, i), depth + 1);
            } else {
                writeContent(out, primitive, Array.get(array, i), depth);
            }
        }
    }

    private static void writeClass(Bytes out, Class<?> type, Object array) {
        ValueType primitive = PRIMITIVES.get(type);
        ValueType boxed = ValueType.ofClass(type);
        if (type == Object.class) {
            out.put(NULL);
        } else if (primitive != null) {
            out.put(PRIMITIVE | primitive.code());
        } else if (type.isArray()) {
            writeClass(out.put(ValueType.ARRAY.code()), type.getComponentType(), array);
        } else if (boxed != null && boxed.javaClass() == type) {
            out.put(boxed.code());
        } else {
            throw Property.Exceptions.dataTypeOfPropertyValueNotSupported(array);
        }
    }

    private static Bytes instant(Bytes out, Instant instant) {
        return out.putLongBig(instant.getEpochSecond()).putIntBig(instant.getNano());
    }

    private static void sized(Bytes out, byte[] bytes) {
        out.putIntBig(bytes.length).put(bytes);
    }

    static @Nullable Object read(ByteBuffer in) {
        int code = in.get();
        return code == NULL ? null : readContent(in, ValueType.ofCode(code));
    }

    @SuppressWarnings("JavaUtilDate")
    private static Object readContent(ByteBuffer in, ValueType type) {
        return switch (type) {
            case BOOLEAN -> in.get() != 0;
            case BYTE -> in.get();
            case SHORT -> (short) in.getInt();
            case INTEGER -> in.getInt();
            case LONG -> in.getLong();
            case FLOAT -> in.getFloat();
            case DOUBLE -> in.getDouble();
            case STRING -> text(in);
            case CHARACTER -> (char) in.getInt();
            case BIG_INTEGER -> new BigInteger(bytes(in));
            case BIG_DECIMAL -> {
                int scale = in.getInt();
                yield new BigDecimal(new BigInteger(bytes(in)), scale);
            }
            case UUID -> new UUID(in.getLong(), in.getLong());
            case OFFSET_DATE_TIME -> instant(in).atOffset(ZoneOffset.ofTotalSeconds(in.getInt()));
            case DATE -> new Date(in.getLong());
            case TIMESTAMP -> Timestamp.from(instant(in));
            case INSTANT -> instant(in);
            case LOCAL_DATE -> LocalDate.ofEpochDay(in.getLong());
            case LOCAL_TIME -> LocalTime.parse(text(in));
            case LOCAL_DATE_TIME -> LocalDateTime.parse(text(in));
            case ZONED_DATE_TIME -> ZonedDateTime.parse(text(in));
            case OFFSET_TIME -> OffsetTime.parse(text(in));
            case ZONE_OFFSET -> ZoneOffset.of(text(in));
            case DURATION -> Duration.ofSeconds(in.getLong(), in.getInt());
            case PERIOD -> Period.parse(text(in));
            case YEAR -> Year.of(in.getInt());
            case YEAR_MONTH -> YearMonth.of(in.getInt(), in.get());
            case MONTH_DAY -> MonthDay.parse(text(in));
            case INET_ADDRESS -> address(bytes(in));
            case BYTE_BUFFER -> ByteBuffer.wrap(bytes(in));
            case LIST -> readItems(in, new ArrayList<>());
            case SET -> readItems(in, new LinkedHashSet<>());
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int left = length(in); left > 0; left--) {
                    map.put(read(in), read(in));
                }
                yield map;
            }
            case ARRAY -> readArray(in);
            case TOKEN -> T.valueOf(text(in));
            case DIRECTION -> Direction.valueOf(text(in));
        };
    }

    private static Object readItems(ByteBuffer in, Collection<@Nullable Object> items) {
        for (int left = length(in); left > 0; left--) {
            items.add(read(in));
        }
        return items;
    }

    private static Object readArray(ByteBuffer in) {
        Class<?> component = readClass(in);
        if (component == byte.class) {
            return bytes(in);
        }
        int length = length(in);
        Object array = Array.newInstance(component, length);
        ValueType primitive = PRIMITIVES.get(component);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, primitive == null ? read(in) : readContent(in, primitive));
        }
        return array;
    }

    private static Class<?> readClass(ByteBuffer in) {
        int code = in.get();
        if (code == NULL) {
            return Object.class;
        }
        ValueType type = ValueType.ofCode(code & ~PRIMITIVE);
        if (type == ValueType.ARRAY) {
            return readClass(in).arrayType();
        }
        return (code & PRIMITIVE) == 0
                ? type.javaClass()
                : MethodType.methodType(type.javaClass()).unwrap().returnType();
    }

    private static Instant instant(ByteBuffer in) {
        return Instant.ofEpochSecond(in.getLong(), in.getInt());
    }

    private static InetAddress address(byte[] bytes) {
        try {
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new StorageException("A stored address is damaged", e);
        }
    }

    private static String text(ByteBuffer in) {
        return new String(bytes(in), StandardCharsets.UTF_8);
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[length(in)];
        in.get(bytes);
        return bytes;
    }

    private static int length(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new StorageException("A stored value is damaged: its length of " + length + " runs past its end");
        }
        return length;
    }
}
