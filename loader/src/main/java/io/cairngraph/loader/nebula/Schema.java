package io.cairngraph.loader.nebula;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.engine.bulk.RejectedException;
import java.nio.BufferUnderflowException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A tag or an edge type, in all its versions. */
final class Schema {
    /** @param type null if no release of NebulaGraph has its number */
    record Column(
            String name,
            int typeNumber,
            @Nullable PropertyType type,
            int length,
            boolean nullable,
            @Nullable Object fallback) {
        static Column of(Struct definition) {
            int number = definition.struct(2).integer(1);
            return new Column(
                    definition.text(1),
                    number,
                    PropertyType.numbered(number).orElse(null),
                    definition.struct(2).integer(2),
                    definition.flag(4),
                    Defaults.of(definition.bytes(3)));
        }
    }

    /** A row expires once the time in the column is more than the duration ago. */
    record TimeToLive(Column column, long duration) {}

    private record Version(List<Column> columns, Struct settings) {}

    /** How to read one version's rows as the latest version: for each of its columns the field, or -1. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Reading(RowLayout layout, List<PropertyType> storedTypes, int[] fields) {}

    private final NavigableMap<Long, Version> versions = new TreeMap<>();
    private final Map<Long, Reading> readings = new TreeMap<>();
    private String name = "";

    /** @param value the name with its length before it, then the Thrift struct */
    void addVersion(long version, byte[] value) {
        int length = Bytes.intLittle(value, 0);
        name = new String(value, Integer.BYTES, length, StandardCharsets.UTF_8);
        Struct schema = Struct.parse(value, Integer.BYTES + length);
        versions.put(
                version, new Version(schema.structs(1).stream().map(Column::of).toList(), schema.struct(2)));
    }

    String name() {
        return name;
    }

    List<Column> columns() {
        return versions.lastEntry().getValue().columns();
    }

    Optional<TimeToLive> timeToLive() {
        Struct settings = versions.lastEntry().getValue().settings();
        return columns().stream()
                .filter(column -> settings.number(1) > 0 && column.name().equals(settings.text(2)))
                .filter(column -> column.type() == PropertyType.INT64 || column.type() == PropertyType.TIMESTAMP)
                .map(column -> new TimeToLive(column, settings.number(1)))
                .findFirst();
    }

    /** @param now in the unit of the column and the duration */
    static boolean isExpired(TimeToLive rule, Map<String, Object> values, long now) {
        Object value = values.get(rule.column().name());
        Object since = value instanceof OffsetDateTime time ? (Object) time.toEpochSecond() : value;
        return since instanceof Long start && now - rule.duration() > start;
    }

    /**
     * The row as a query would see it, in the columns of the latest version, without its NULLs. Null if it has a version
     * that no longer exists. A value may be {@link Defaults#COMPUTED}.
     *
     * @throws RejectedException if the row is damaged
     */
    @Nullable
    Map<String, Object> read(byte[] row) {
        String column = null;
        try {
            long version = RowLayout.versionOf(row);
            if (!versions.containsKey(version)) {
                return null;
            }
            Reading reading = readings.computeIfAbsent(version, this::reading);
            Map<String, Object> values = new LinkedHashMap<>();
            List<Column> columns = columns();
            for (int i = 0; i < columns.size(); i++) {
                column = columns.get(i).name();
                Object value = value(columns.get(i), reading, reading.fields()[i], row);
                if (value != null) {
                    values.put(column, value);
                }
            }
            return values;
        } catch (StorageException e) {
            throw new RejectedException(
                    column,
                    column == null
                            ? "the row is not in the format of NebulaGraph 2 and 3"
                            : "the value is damaged: it points past the end of its row");
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw new RejectedException(column, "the value is damaged: " + e.getMessage());
        } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
            throw new RejectedException(column, "the row is damaged: it ends too soon");
        }
    }

    private static @Nullable Object value(Column column, Reading reading, int field, byte[] row) {
        Object value = field < 0
                ? column.fallback()
                : reading.layout().isNull(row, field)
                        ? null
                        : reading.storedTypes()
                                .get(field)
                                .decode(reading.layout().read(row, field), row);
        return value == null || column.type() == null ? value : column.type().adapt(value);
    }

    private Reading reading(long version) {
        List<Column> stored = Objects.requireNonNull(versions.get(version)).columns();
        List<RowLayout.Field> fields = new ArrayList<>();
        List<PropertyType> types = new ArrayList<>();
        for (Column column : stored) {
            if (column.type() == null) {
                throw new RejectedException(
                        column.name(),
                        "its type has the number " + column.typeNumber()
                                + ", which no release of NebulaGraph 3 defines");
            }
            types.add(column.type());
            fields.add(column.type().field(column.length(), column.nullable()));
        }
        List<String> names = stored.stream().map(Column::name).toList();
        int[] positions =
                columns().stream().map(Column::name).mapToInt(names::indexOf).toArray();
        return new Reading(new RowLayout(version, fields), types, positions);
    }
}
