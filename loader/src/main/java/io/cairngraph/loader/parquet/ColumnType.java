package io.cairngraph.loader.parquet;

import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.output.Losses;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet type of one exported column, which settles as its values are surveyed. */
final class ColumnType {
    private static final int MOST_DIGITS = 38;
    private static final Set<Class<?>> CLASSES = Set.of(
            String.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            UUID.class,
            OffsetDateTime.class,
            LocalTime.class);

    /** What the values of one column have in common. Object stands for every class that Parquet lacks. */
    record Kind(Class<?> item, boolean isList) {
        static Kind of(Object value) {
            if (!(value instanceof List<?> items)) {
                return new Kind(classOf(value), false);
            }
            Set<Class<?>> classes = new HashSet<>();
            items.forEach(item -> classes.add(classOf(item)));
            boolean plain = classes.size() == 1 && !classes.contains(Object.class);
            return plain ? new Kind(classes.iterator().next(), true) : new Kind(Object.class, false);
        }

        private static Class<?> classOf(@Nullable Object value) {
            if (value instanceof BigDecimal number) {
                // Half of the digits on each side of the point, so that any two fit one column.
                return number.scale() <= MOST_DIGITS / 2
                                && (long) number.precision() - number.scale() <= MOST_DIGITS / 2
                        ? BigDecimal.class
                        : Object.class;
            } else if (value instanceof OffsetDateTime time && Math.abs(time.getYear()) > 200_000) {
                return Object.class;
            }
            return value instanceof ByteBuffer
                    ? ByteBuffer.class
                    : value != null && CLASSES.contains(value.getClass()) ? value.getClass() : Object.class;
        }
    }

    private final Kind kind;
    private final Set<Integer> scales = new HashSet<>();
    private boolean hasNanoseconds;
    private boolean hasFarDates;
    private boolean hasOffsets;

    ColumnType(Kind kind) {
        this.kind = kind;
    }

    void survey(Object value) {
        if (kind.isList()) {
            Json.array(value).forEach(this::surveyItem);
        } else if (kind.item() != Object.class) {
            surveyItem(value);
        }
    }

    private void surveyItem(Object item) {
        if (item instanceof BigDecimal number) {
            scales.add(number.scale());
        } else if (item instanceof OffsetDateTime time) {
            hasNanoseconds |= time.getNano() % 1000 != 0;
            hasFarDates |= time.getYear() < 1679 || time.getYear() > 2260;
            hasOffsets |= !time.getOffset().equals(ZoneOffset.UTC);
        }
    }

    void report(String key, Losses losses) {
        if (kind.item() == Object.class) {
            losses.changed(key, "a column holds GraphSON, which is text to other programs");
        }
        if (hasOffsets) {
            losses.changed(key, "a column's dates are written in UTC");
        }
        if (scales.size() > 1) {
            losses.changed(key, "a column's decimals are written with one scale");
        }
        if (hasNanoseconds && hasFarDates) {
            losses.lost(key, "nanoseconds, in a column that has dates before 1679 or after 2260");
        }
    }

    private int scale() {
        return Math.max(0, Collections.max(scales));
    }

    private boolean inNanoseconds() {
        return hasNanoseconds && !hasFarDates;
    }

    static Type listOf(Type element, String name) {
        return Types.optionalList().element(element).named(name);
    }

    Type type(String name) {
        return kind.isList() ? listOf(itemType("element"), name) : itemType(name);
    }

    private Type itemType(String name) {
        return (switch (kind.item().getSimpleName()) {
                    case "Boolean" -> Types.optional(PrimitiveTypeName.BOOLEAN);
                    case "Byte" -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.intType(8, true));
                    case "Short" -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.intType(16, true));
                    case "Integer" -> Types.optional(PrimitiveTypeName.INT32);
                    case "Long" -> Types.optional(PrimitiveTypeName.INT64);
                    case "Float" -> Types.optional(PrimitiveTypeName.FLOAT);
                    case "Double" -> Types.optional(PrimitiveTypeName.DOUBLE);
                    case "ByteBuffer" -> Types.optional(PrimitiveTypeName.BINARY);
                    case "BigDecimal" ->
                        Types.optional(PrimitiveTypeName.BINARY)
                                .as(LogicalTypeAnnotation.decimalType(scale(), MOST_DIGITS));
                    case "UUID" ->
                        Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                                .length(16)
                                .as(LogicalTypeAnnotation.uuidType());
                    case "OffsetDateTime" ->
                        Types.optional(PrimitiveTypeName.INT64)
                                .as(LogicalTypeAnnotation.timestampType(
                                        true, inNanoseconds() ? TimeUnit.NANOS : TimeUnit.MICROS));
                    case "LocalTime" ->
                        Types.optional(PrimitiveTypeName.INT64)
                                .as(LogicalTypeAnnotation.timeType(false, TimeUnit.NANOS));
                    default -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
                })
                .named(name);
    }

    /** A value of a class that Parquet lacks must come as its GraphSON. */
    void write(Group group, int field, Object value) {
        if (kind.isList()) {
            Group list = group.addGroup(field);
            Json.array(value).forEach(item -> writeItem(list.addGroup(0), 0, item));
        } else {
            writeItem(group, field, value);
        }
    }

    private void writeItem(Group group, int field, Object item) {
        if (item instanceof Boolean truth) {
            group.add(field, truth);
        } else if (item instanceof Long number) {
            group.add(field, number.longValue());
        } else if (item instanceof Float number) {
            group.add(field, number.floatValue());
        } else if (item instanceof Double number) {
            group.add(field, number.doubleValue());
        } else if (item instanceof BigDecimal number) {
            group.add(
                    field,
                    Binary.fromConstantByteArray(
                            number.setScale(scale()).unscaledValue().toByteArray()));
        } else if (item instanceof Number number) {
            group.add(field, number.intValue());
        } else if (item instanceof ByteBuffer bytes) {
            group.add(field, Binary.fromConstantByteBuffer(bytes.duplicate()));
        } else if (item instanceof UUID id) {
            group.add(
                    field,
                    Binary.fromConstantByteArray(ByteBuffer.allocate(16)
                            .putLong(id.getMostSignificantBits())
                            .putLong(id.getLeastSignificantBits())
                            .array()));
        } else if (item instanceof OffsetDateTime time) {
            long perSecond = inNanoseconds() ? 1_000_000_000 : 1_000_000;
            group.add(field, time.toEpochSecond() * perSecond + time.getNano() / (1_000_000_000 / perSecond));
        } else if (item instanceof LocalTime time) {
            group.add(field, time.toNanoOfDay());
        } else {
            group.add(field, item.toString());
        }
    }
}
