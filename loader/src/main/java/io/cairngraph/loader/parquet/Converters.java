package io.cairngraph.loader.parquet;

import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.Times;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Turns Parquet's values into those of a property: a list into a List, and a map or a struct into a Map. */
record Converters(ZoneId zone) {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /** Gives the values of a group's fields, in a new array each time. A repeated field is a list. */
    GroupConverter fields(GroupType type, int width, Consumer<@Nullable Object[]> out) {
        return new Fields(type, width, out);
    }

    private final class Fields extends GroupConverter {
        private final Converter[] children;
        private final int[] repeated;
        private final List<List<Object>> lists;
        private final int width;
        private final Consumer<@Nullable Object[]> out;
        private @Nullable Object[] values = {};

        Fields(GroupType type, int width, Consumer<@Nullable Object[]> out) {
            this.width = width;
            this.out = out;
            this.children = new Converter[type.getFieldCount()];
            this.lists = new ArrayList<>(Collections.nCopies(children.length, List.of()));
            this.repeated = IntStream.range(0, children.length)
                    .filter(field -> type.getType(field).isRepetition(Type.Repetition.REPEATED))
                    .toArray();
            for (int i = 0; i < children.length; i++) {
                int field = i;
                Type child = type.getType(i);
                children[i] = child.isRepetition(Type.Repetition.REPEATED)
                        ? item(type, child, value -> lists.get(field).add(value))
                        : of(child, value -> values[field] = value);
            }
        }

        @Override
        public Converter getConverter(int field) {
            return children[field];
        }

        @Override
        public void start() {
            values = new Object[width];
            for (int field : repeated) {
                lists.set(field, new ArrayList<>());
                values[field] = lists.get(field);
            }
        }

        @Override
        public void end() {
            out.accept(values);
        }
    }

    /** Older writers put a list's items right in the repeated field. Newer ones wrap each in a group, so it can be null. */
    private Converter item(GroupType parent, Type repeated, Consumer<@Nullable Object> out) {
        if (isMap(parent)) {
            return fields(repeated.asGroupType(), 2, pair -> out.accept(Arrays.asList(pair)));
        }
        boolean wraps = parent.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation
                && !repeated.isPrimitive()
                && repeated.asGroupType().getFieldCount() == 1
                && !repeated.getName().equals("array")
                && !repeated.getName().endsWith("_tuple");
        return wraps ? fields(repeated.asGroupType(), 1, wrapped -> out.accept(wrapped[0])) : of(repeated, out);
    }

    private static boolean isMap(GroupType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        return logical instanceof MapLogicalTypeAnnotation || logical instanceof MapKeyValueTypeAnnotation;
    }

    private Converter of(Type type, Consumer<@Nullable Object> out) {
        if (type.isPrimitive()) {
            return new Primitive(meaning(type.asPrimitiveType()), out);
        }
        GroupType group = type.asGroupType();
        return fields(group, group.getFieldCount(), values -> {
            if (group.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation) {
                out.accept(values[0]);
                return;
            }
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            if (isMap(group)) {
                Json.array(values[0])
                        .forEach(pair -> map.put(
                                Json.array(pair).get(0), Json.array(pair).get(1)));
            } else {
                for (int field = 0; field < values.length; field++) {
                    map.put(group.getFieldName(field), values[field]);
                }
            }
            out.accept(map);
        });
    }

    private static final class Primitive extends PrimitiveConverter {
        private final UnaryOperator<Object> meaning;
        private final Consumer<@Nullable Object> out;

        Primitive(UnaryOperator<Object> meaning, Consumer<@Nullable Object> out) {
            this.meaning = meaning;
            this.out = out;
        }

        @Override
        public void addBoolean(boolean value) {
            out.accept(meaning.apply(value));
        }

        @Override
        public void addInt(int value) {
            out.accept(meaning.apply(value));
        }

        @Override
        public void addLong(long value) {
            out.accept(meaning.apply(value));
        }

        @Override
        public void addFloat(float value) {
            out.accept(meaning.apply(value));
        }

        @Override
        public void addDouble(double value) {
            out.accept(meaning.apply(value));
        }

        @Override
        public void addBinary(Binary value) {
            out.accept(meaning.apply(value));
        }
    }

    /** From the stored number or bytes to the value. */
    private UnaryOperator<Object> meaning(PrimitiveType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (logical instanceof StringLogicalTypeAnnotation
                || logical instanceof EnumLogicalTypeAnnotation
                || logical instanceof JsonLogicalTypeAnnotation) {
            return stored -> ((Binary) stored).toStringUsingUTF8();
        } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            return stored -> stored instanceof Binary bytes
                    ? new BigDecimal(new BigInteger(bytes.getBytes()), decimal.getScale())
                    : BigDecimal.valueOf(number(stored), decimal.getScale());
        } else if (logical instanceof DateLogicalTypeAnnotation) {
            return stored -> Times.normalized(LocalDate.ofEpochDay(number(stored)), zone);
        } else if (logical instanceof TimeLogicalTypeAnnotation time) {
            return stored -> LocalTime.MIDNIGHT.plus(number(stored), unit(time.getUnit()));
        } else if (logical instanceof TimestampLogicalTypeAnnotation stamp) {
            return stored -> {
                OffsetDateTime utc = Instant.EPOCH
                        .plus(number(stored), unit(stamp.getUnit()))
                        .atOffset(ZoneOffset.UTC);
                return stamp.isAdjustedToUTC() ? utc : Times.normalized(utc.toLocalDateTime(), zone);
            };
        } else if (logical instanceof IntLogicalTypeAnnotation whole) {
            return integer(whole);
        } else if (logical instanceof UUIDLogicalTypeAnnotation) {
            return stored -> {
                ByteBuffer bytes = bytes(stored);
                return new UUID(bytes.getLong(), bytes.getLong());
            };
        } else if (logical instanceof IntervalLogicalTypeAnnotation) {
            return stored -> {
                ByteBuffer bytes = bytes(stored).order(ByteOrder.LITTLE_ENDIAN);
                return Times.duration(
                        bytes.getInt(),
                        Duration.ofDays(bytes.getInt()).plusMillis(Integer.toUnsignedLong(bytes.getInt())));
            };
        } else if (logical instanceof Float16LogicalTypeAnnotation) {
            return stored -> Float.valueOf(type.stringifier().stringify((Binary) stored));
        } else if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96) {
            return stored -> {
                ByteBuffer bytes = bytes(stored).order(ByteOrder.LITTLE_ENDIAN);
                long nanoseconds = bytes.getLong();
                return LocalDate.ofEpochDay(bytes.getInt() - JULIAN_DAY_OF_1970)
                        .atStartOfDay()
                        .plusNanos(nanoseconds)
                        .atOffset(ZoneOffset.UTC);
            };
        }
        return stored -> stored instanceof Binary ? bytes(stored) : stored;
    }

    /** An unsigned number takes the next wider class. */
    private static UnaryOperator<Object> integer(IntLogicalTypeAnnotation type) {
        return switch (type.isSigned() ? type.getBitWidth() : -type.getBitWidth()) {
            case 8 -> stored -> (byte) number(stored);
            case 16, -8 -> stored -> (short) number(stored);
            case -32 -> stored -> Integer.toUnsignedLong((Integer) stored);
            case -64 -> stored -> number(stored) >= 0 ? stored : new BigInteger(Long.toUnsignedString(number(stored)));
            default -> stored -> stored;
        };
    }

    private static long number(Object stored) {
        return ((Number) stored).longValue();
    }

    private static ByteBuffer bytes(Object stored) {
        return ByteBuffer.wrap(((Binary) stored).getBytes());
    }

    private static ChronoUnit unit(TimeUnit unit) {
        return ChronoUnit.valueOf(unit.name());
    }
}
