package io.cairngraph.loader.mapping;

import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.input.Times;
import io.cairngraph.loader.table.Column;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.Row;
import io.cairngraph.loader.table.ValueRow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/**
 * How a mapping has the cells of one column read.
 *
 * @param type null for the type that the table gives, or that is inferred
 * @param pattern of a date
 * @param epoch the unit of a date that is a number
 * @param separator what parts the items of a cell
 * @param several whether each item is a value of its own, and not part of one list value
 */
public record ColumnFormat(
        @Nullable TextType type,
        boolean json,
        @Nullable DateTimeFormatter pattern,
        @Nullable ChronoUnit epoch,
        boolean decimalComma,
        @Nullable String separator,
        boolean several) {
    static final ColumnFormat UNTYPED = new ColumnFormat(null, false, null, null, false, null, false);

    private static final Pattern WITH_COMMA =
            Pattern.compile("[-+]?(\\d+|[1-9]\\d{0,2}([. \u00a0\u202f']\\d{3}){1,20})(,\\d+)?([eE][-+]?\\d+)?");

    private enum Epoch {
        DAYS(ChronoUnit.DAYS),
        SECONDS(ChronoUnit.SECONDS),
        MILLISECONDS(ChronoUnit.MILLIS),
        MICROSECONDS(ChronoUnit.MICROS),
        NANOSECONDS(ChronoUnit.NANOS);

        private final ChronoUnit unit;

        Epoch(ChronoUnit unit) {
            this.unit = unit;
        }
    }

    private enum Into {
        LIST,
        VALUES
    }

    private enum Mark {
        POINT,
        COMMA
    }

    /** From a column's settings, as a mapping has them. */
    public static ColumnFormat of(Map<String, String> settings) {
        return of(Part.of(settings), Part.of(Map.of()).get("decimal"));
    }

    static ColumnFormat of(Part column, Part tablesDecimal) {
        Part name = column.isMap()
                ? column.having("name", "type", "nulls", "pattern", "epoch", "decimal", "split", "as")
                        .get("type")
                : column;
        boolean json = "json".equals(name.optionalText());
        TextType type = json || !name.isGiven() ? null : name.parsed(TextType::named);
        Part pattern = column.get("pattern");
        Part epoch = column.get("epoch");
        if (pattern.isGiven() || epoch.isGiven()) {
            if ((name.isGiven() && type != TextType.DATE_TIME) || (pattern.isGiven() && epoch.isGiven())) {
                throw column.error("may have a pattern or an epoch, and only as a datetime");
            }
            type = TextType.DATE_TIME;
        }
        boolean comma = column.get("decimal").or(tablesDecimal).choice(Mark.class, Mark.POINT) == Mark.COMMA;
        if (!name.isGiven() && type == null && comma && column.get("decimal").isGiven()) {
            type = TextType.DOUBLE;
        }
        String separator = column.get("split").optionalText();
        if ("".equals(separator)) {
            throw column.get("split").error("is empty. Put a separator in quotes, as in \";\"");
        }
        return new ColumnFormat(
                type,
                json,
                pattern.isGiven() ? pattern.parsed(ColumnFormat::formatter) : null,
                epoch.isGiven() ? epoch.choice(Epoch.class, Epoch.SECONDS).unit : null,
                comma && type != null && Number.class.isAssignableFrom(type.javaClass()),
                separator,
                column.get("as").choice(Into.class, Into.LIST) == Into.VALUES);
    }

    /** Strict, so that 31 February is refused; the era lets the usual yyyy stand for the year all the same. */
    private static DateTimeFormatter formatter(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    void addTo(Layout layout, int cell, String key, ZoneId zone) {
        if (!json && pattern == null && epoch == null && !decimalComma && separator == null && !several) {
            layout.addProperty(cell, key, type, zone);
        } else {
            layout.properties.add(new Formatted(cell, key, this, zone));
        }
    }

    /** Reads one item. Throws {@link IllegalArgumentException} with a message that says what was expected. */
    public Object parse(String text, ZoneId zone) {
        try {
            if (json) {
                return Json.plain(text);
            } else if (pattern != null) {
                TemporalAccessor parsed = pattern.parse(text.strip());
                if (parsed.query(TemporalQueries.localTime()) == null
                        && Stream.of(ChronoField.HOUR_OF_AMPM, ChronoField.MINUTE_OF_HOUR)
                                .anyMatch(parsed::isSupported)) {
                    throw new IllegalArgumentException(
                            "the column's pattern gives only part of a time. Write HH for hours up to 23, or hh with a");
                }
                return Times.dateTime(parsed, zone);
            } else if (epoch != null) {
                return sinceEpoch(text.strip(), epoch);
            }
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    TextType.quote(text) + " is not a date in the column's " + (pattern != null ? "pattern" : "unit"),
                    e);
        }
        if (decimalComma && !WITH_COMMA.matcher(text.strip()).matches()) {
            throw new IllegalArgumentException(TextType.quote(text) + " is not a number written like -1.234,5");
        }
        return Column.parse(
                type == null ? TextType.STRING : type,
                decimalComma ? StringUtils.replaceChars(text, ",. \u00a0\u202f'", ".") : text,
                zone);
    }

    private static OffsetDateTime sinceEpoch(String text, ChronoUnit unit) {
        BigDecimal units = (BigDecimal) TextType.BIG_DECIMAL.parse(text);
        // Rounding 1e999999999 would take minutes.
        if (Math.abs((long) units.scale()) > 40) {
            throw new ArithmeticException();
        }
        BigDecimal whole = units.setScale(0, RoundingMode.FLOOR);
        long nanoseconds = units.subtract(whole)
                .multiply(BigDecimal.valueOf(unit.getDuration().toNanos()))
                .longValue();
        return Instant.EPOCH
                .plus(whole.longValueExact(), unit)
                .plusNanos(nanoseconds)
                .atOffset(ZoneOffset.UTC);
    }

    private record Formatted(int cell, String key, ColumnFormat format, ZoneId zone) implements Column.Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (row.isEmpty(cell)) {
                return;
            }
            Object value = format.separator() == null
                    ? item(row.value(cell))
                    : Stream.of(StringUtils.splitByWholeSeparator(row.text(cell), format.separator()))
                            .map(String::strip)
                            .filter(text -> !text.isEmpty())
                            .map(this::item)
                            .toList();
            if (format.several() && value instanceof List<?> items) {
                items.stream()
                        .filter(Objects::nonNull)
                        .forEach(item -> values.add(new Value(key, item, Cardinality.list, Map.of())));
            } else {
                values.add(Value.single(key, value));
            }
        }

        private Object item(Object value) {
            if (value instanceof String text) {
                return format.parse(text, zone);
            } else if (format.type() == null) {
                return value;
            } else if (value instanceof List<?> items) {
                return items.stream().filter(Objects::nonNull).map(this::item).toList();
            }
            // A value that has a type is not written with a pattern or a decimal comma.
            return format.epoch() != null
                    ? format.parse(ValueRow.textOf(value), zone)
                    : format.type().parse(ValueRow.textOf(value), zone);
        }
    }
}
