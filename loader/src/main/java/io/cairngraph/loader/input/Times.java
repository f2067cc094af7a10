package io.cairngraph.loader.input;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;

/**
 * Dates and times on their way in. Every date becomes an {@link OffsetDateTime}: that is what drivers send, and Gremlin
 * finds it equal to no other class.
 */
public final class Times {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .parseLenient()
            .optionalStart()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT);

    private static final DateTimeFormatter DATE_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendPattern("['T'][' ']")
            .append(TIME)
            .optionalStart()
            .appendLiteral('[')
            .appendZoneRegionId()
            .appendLiteral(']')
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    /** ISO 8601 with as much of a time as is known, and perhaps a region in brackets. */
    static OffsetDateTime dateTime(String text, ZoneId zone) {
        return dateTime(DATE_TIME.parse(text), zone);
    }

    /** A parsed date, at midnight and in the given zone unless it says otherwise. */
    public static OffsetDateTime dateTime(TemporalAccessor parsed, ZoneId zone) {
        LocalDateTime local = LocalDate.from(parsed)
                .atTime(Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        return offset != null
                ? local.atOffset(offset)
                : local.atZone(Objects.requireNonNullElse(parsed.query(TemporalQueries.zoneId()), zone))
                        .toOffsetDateTime();
    }

    static OffsetTime time(String text, ZoneId zone) {
        TemporalAccessor parsed = TIME.parse(text);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        return LocalTime.from(parsed)
                .atOffset(offset != null ? offset : OffsetDateTime.now(zone).getOffset());
    }

    @SuppressWarnings("JavaPeriodGetDays") // The months are taken separately.
    static Object duration(String text) {
        int timeStart = text.indexOf('T');
        String days = timeStart < 0 ? text : text.substring(0, timeStart);
        if (days.equals("P") || days.equals("-P")) {
            return Duration.parse(text);
        }
        Period period = Period.parse(days);
        String sign = text.startsWith("-") ? "-P" : "P";
        Duration time = timeStart < 0 ? Duration.ZERO : Duration.parse(sign + text.substring(timeStart));
        return duration(period.toTotalMonths(), time.plusDays(period.getDays()));
    }

    /** A Duration if there are no months, a Period if the rest is whole days, and else ISO 8601 text: Java has no such class. */
    public static Object duration(long months, Duration rest) {
        if (months == 0) {
            return rest;
        }
        Period period = Period.ofMonths(Math.toIntExact(months));
        return rest.equals(Duration.ofDays(rest.toDays()))
                ? period.plusDays(rest.toDays())
                : period + rest.toString().substring(1);
    }

    /** Any other class of date as an OffsetDateTime; a value that is no date as it is. */
    public static Object normalized(Object value, ZoneId zone) {
        if (value instanceof Date date) {
            return date.toInstant().atOffset(ZoneOffset.UTC);
        } else if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay(zone).toOffsetDateTime();
        } else if (value instanceof LocalDateTime local) {
            return local.atZone(zone).toOffsetDateTime();
        }
        return value instanceof ZonedDateTime zoned ? zoned.toOffsetDateTime() : value;
    }
}
