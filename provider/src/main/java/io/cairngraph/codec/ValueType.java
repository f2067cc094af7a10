package io.cairngraph.codec;

import io.cairngraph.StorageException;
import io.cairngraph.codec.RowLayout.Slot;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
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
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** The classes that a property value may have. A type's code is stored, and never changes. */
public enum ValueType {
    BOOLEAN(1, Boolean.class, Slot.BOOL),
    BYTE(2, Byte.class, Slot.INT8),
    SHORT(3, Short.class, Slot.INT16),
    INTEGER(4, Integer.class, Slot.INT32),
    LONG(5, Long.class, Slot.INT64),
    FLOAT(6, Float.class, Slot.FLOAT),
    DOUBLE(7, Double.class, Slot.DOUBLE),
    STRING(8, String.class),
    CHARACTER(9, Character.class),
    BIG_INTEGER(10, BigInteger.class),
    BIG_DECIMAL(11, BigDecimal.class),
    UUID(12, java.util.UUID.class),
    OFFSET_DATE_TIME(13, OffsetDateTime.class),
    DATE(14, Date.class),
    TIMESTAMP(15, Timestamp.class),
    INSTANT(16, Instant.class),
    LOCAL_DATE(17, LocalDate.class),
    LOCAL_TIME(18, LocalTime.class),
    LOCAL_DATE_TIME(19, LocalDateTime.class),
    ZONED_DATE_TIME(20, ZonedDateTime.class),
    OFFSET_TIME(21, OffsetTime.class),
    ZONE_OFFSET(22, ZoneOffset.class),
    DURATION(23, Duration.class),
    PERIOD(24, Period.class),
    YEAR(25, Year.class),
    YEAR_MONTH(26, YearMonth.class),
    MONTH_DAY(27, MonthDay.class),
    INET_ADDRESS(28, InetAddress.class),
    BYTE_BUFFER(29, ByteBuffer.class),
    LIST(30, List.class),
    SET(31, Set.class),
    MAP(32, Map.class),
    ARRAY(33, Object[].class),
    /** With {@link #DIRECTION}, the keys of what {@code elementMap()} returns. */
    TOKEN(34, T.class),
    DIRECTION(35, Direction.class);

    private static final ValueType[] ALL = values();

    private static final ClassValue<Optional<ValueType>> BY_CLASS = new ClassValue<>() {
        @Override
        protected Optional<ValueType> computeValue(Class<?> type) {
            return Arrays.stream(ALL).filter(candidate -> candidate.holds(type)).findFirst();
        }
    };

    private final int code;
    private final Class<?> javaClass;
    private final Slot slot;

    ValueType(int code, Class<?> javaClass) {
        this(code, javaClass, Slot.STRING);
    }

    ValueType(int code, Class<?> javaClass, Slot slot) {
        this.code = code;
        this.javaClass = javaClass;
        this.slot = slot;
    }

    /** Null if values of this class cannot be stored. */
    public static @Nullable ValueType ofClass(Class<?> type) {
        return BY_CLASS.get(type).orElse(null);
    }

    /** Throws {@link IllegalArgumentException} if the value cannot be stored. */
    public static ValueType of(Object value) {
        ValueType type = value instanceof String ? STRING : ofClass(value.getClass());
        if (type == null) {
            throw Property.Exceptions.dataTypeOfPropertyValueNotSupported(value);
        }
        return type;
    }

    public static ValueType ofCode(int code) {
        if (code < 1 || code > ALL.length) {
            throw new StorageException("A stored value is damaged: it has the unknown type " + code);
        }
        return ALL[code - 1];
    }

    private boolean holds(Class<?> type) {
        return switch (this) {
            case ARRAY -> type.isArray();
            // A BulkSet has repeats, which a set would lose.
            case LIST -> List.class.isAssignableFrom(type) || type == BulkSet.class;
            case SET, MAP, INET_ADDRESS, BYTE_BUFFER, TOKEN -> javaClass.isAssignableFrom(type);
            default -> javaClass == type;
        };
    }

    /** The name that schemas and messages use, such as {@code bigDecimal}. Gremlin's own date and time is {@code datetime}. */
    public String title() {
        return switch (this) {
            case OFFSET_DATE_TIME -> "datetime";
            case UUID, ARRAY, TOKEN -> name().toLowerCase(Locale.ROOT);
            default -> {
                String name = javaClass.getSimpleName();
                yield Character.toLowerCase(name.charAt(0)) + name.substring(1);
            }
        };
    }

    public int code() {
        return code;
    }

    public Class<?> javaClass() {
        return javaClass;
    }

    public Slot slot() {
        return slot;
    }

    /** Whether one decoded value may be handed to many callers. */
    public boolean isImmutable() {
        return switch (this) {
            case DATE, TIMESTAMP, BYTE_BUFFER, LIST, SET, MAP, ARRAY -> false;
            default -> true;
        };
    }

    /** The value as {@link RowLayout#encode} takes it. */
    public Object toSlot(Object value) {
        if (slot != Slot.STRING) {
            return value;
        }
        return this == STRING ? Values.utf8((String) value) : Values.encode(value);
    }

    /** A field of this type that is not null. */
    public Object read(RowLayout layout, byte[] row, int field) {
        if (slot != Slot.STRING) {
            return layout.read(row, field);
        }
        int from = layout.variableOffset(row, field);
        int length = layout.variableLength(row, field);
        return this == STRING
                ? new String(row, from, length, StandardCharsets.UTF_8)
                : Objects.requireNonNull(Values.read(ByteBuffer.wrap(row, from, length)));
    }
}
