package io.cairngraph.codec;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.concurrent.TimeUnit;

/** Changes of a value's class that lose nothing, and the reading of a value as a time. */
public final class Conversions {
    /** Longer numbers would take long to expand, and fit no class but their own. */
    private static final int MOST_DIGITS = 400;

    private Conversions() {}

    /** The same number in another numeric class, if that class can hold it; otherwise the value as it is. */
    public static Object convert(Object value, ValueType type) {
        if (!(value instanceof Number number) || type.javaClass().isInstance(value) || !isNumber(type)) {
            return value;
        }
        if ((number instanceof Double || number instanceof Float) && !Double.isFinite(number.doubleValue())) {
            return switch (type) {
                case FLOAT -> number.floatValue();
                case DOUBLE -> number.doubleValue();
                default -> value;
            };
        }
        // By their decimal digits, so that a driver's 0.1 fits a float and a double alike.
        BigDecimal exact = new BigDecimal(number.toString());
        if (Math.abs((long) exact.scale()) > MOST_DIGITS) {
            return value;
        }
        Object converted = switch (type) {
            case BYTE -> exact.byteValue();
            case SHORT -> exact.shortValue();
            case INTEGER -> exact.intValue();
            case LONG -> exact.longValue();
            case FLOAT -> exact.floatValue();
            case DOUBLE -> exact.doubleValue();
            case BIG_INTEGER -> exact.toBigInteger();
            default -> exact;
        };
        boolean overflows = (type == ValueType.FLOAT || type == ValueType.DOUBLE)
                && Double.isInfinite(((Number) converted).doubleValue());
        return !overflows && new BigDecimal(converted.toString()).compareTo(exact) == 0 ? converted : value;
    }

    public static boolean isNumber(ValueType type) {
        return Number.class.isAssignableFrom(type.javaClass());
    }

    /** Whether {@link #micros} reads values of this type. */
    public static boolean isTime(ValueType type) {
        return switch (type) {
            case OFFSET_DATE_TIME, DATE, TIMESTAMP, INSTANT, ZONED_DATE_TIME, LOCAL_DATE_TIME, LOCAL_DATE -> true;
            default -> isNumber(type);
        };
    }

    /**
     * Microseconds since the epoch, within the range of a long; its greatest for what is no time.
     *
     * @param unit what a number counts; a date or time without a zone is read as UTC
     */
    @SuppressWarnings("JavaUtilDate")
    public static long micros(Object value, TimeUnit unit) {
        return switch (ValueType.of(value)) {
            case BYTE, SHORT, INTEGER, LONG -> unit.toMicros(((Number) value).longValue());
            case FLOAT, DOUBLE, BIG_INTEGER, BIG_DECIMAL -> {
                double micros = ((Number) value).doubleValue() * (unit.toNanos(1) / 1000.0);
                yield Double.isNaN(micros) ? Long.MAX_VALUE : (long) micros;
            }
            case OFFSET_DATE_TIME -> micros(((OffsetDateTime) value).toInstant());
            case DATE, TIMESTAMP -> TimeUnit.MILLISECONDS.toMicros(((Date) value).getTime());
            case INSTANT -> micros((Instant) value);
            case ZONED_DATE_TIME -> micros(((ZonedDateTime) value).toInstant());
            case LOCAL_DATE_TIME -> micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
            case LOCAL_DATE -> TimeUnit.DAYS.toMicros(((LocalDate) value).toEpochDay());
            default -> Long.MAX_VALUE;
        };
    }

    private static long micros(Instant instant) {
        return TimeUnit.MICROSECONDS.convert(Duration.ofSeconds(instant.getEpochSecond(), instant.getNano()));
    }
}
