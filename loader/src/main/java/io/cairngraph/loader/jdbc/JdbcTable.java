package io.cairngraph.loader.jdbc;

import io.cairngraph.loader.input.Times;
import io.cairngraph.loader.table.Row;
import io.cairngraph.loader.table.Table;
import io.cairngraph.loader.table.ValueRow;
import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The result of a query as a table. */
public final class JdbcTable implements Table {
    private static final int ROWS_BETWEEN_REPORTS = 1024;

    private final Database database;
    private final String name;
    private final String query;
    private final ZoneId zone;
    private final List<String> columns = new ArrayList<>();
    private final List<String> typeNames = new ArrayList<>();
    private final BitSet padded = new BitSet();
    private final boolean hasRows;

    public JdbcTable(Database database, String name, String query, ZoneId zone) {
        this.database = database;
        this.name = name;
        this.query = StringUtils.removeEnd(query.strip(), ";");
        this.zone = zone;
        try (Statement statement = database.connection().createStatement()) {
            statement.setMaxRows(1);
            try (ResultSet rows = statement.executeQuery(this.query)) {
                ResultSetMetaData metadata = rows.getMetaData();
                for (int column = 1; column <= metadata.getColumnCount(); column++) {
                    columns.add(metadata.getColumnLabel(column));
                    typeNames.add(
                            String.valueOf(metadata.getColumnTypeName(column)).toLowerCase(Locale.ROOT));
                    padded.set(
                            column - 1,
                            metadata.getColumnType(column) == Types.CHAR
                                    || metadata.getColumnType(column) == Types.NCHAR);
                }
                hasRows = rows.next();
            }
        } catch (SQLException e) {
            throw Database.failure("Cannot read " + this, e);
        }
    }

    /** The same rows in an order that holds from one reading to the next. */
    public JdbcTable orderedBy(List<Integer> cells) {
        String positions = cells.stream().map(cell -> String.valueOf(cell + 1)).collect(Collectors.joining(", "));
        return new JdbcTable(database, name, "SELECT * FROM (" + query + "\n) t ORDER BY " + positions, zone);
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    public boolean hasRows() {
        return hasRows;
    }

    /** As the database calls it. */
    public String typeName(int cell) {
        return typeNames.get(cell);
    }

    /** Its size is not known without reading it, so every table counts the same. */
    @Override
    public long work() {
        return 1 << 20;
    }

    @Override
    public void forEachRow(LongConsumer progress, Predicate<Row> visitor) {
        try (Statement statement = database.streaming();
                ResultSet rows = statement.executeQuery(query)) {
            for (long line = 1; rows.next(); line++) {
                @Nullable Object[] cells = new Object[columns.size()];
                for (int cell = 0; cell < cells.length; cell++) {
                    Object value = value(rows, cell + 1, typeNames.get(cell));
                    // CHAR(n) pads its text, and the database itself compares it without the padding.
                    cells[cell] =
                            value instanceof String text && padded.get(cell) ? StringUtils.stripEnd(text, " ") : value;
                }
                if (!visitor.test(new ValueRow(line, cells))) {
                    return;
                }
                if (line % ROWS_BETWEEN_REPORTS == 0) {
                    progress.accept(0);
                }
            }
            progress.accept(work());
        } catch (SQLException e) {
            throw Database.failure("Cannot read " + this, e);
        }
    }

    /** A type that a property cannot have, such as json or inet, becomes the database's text for it. */
    private @Nullable Object value(ResultSet rows, int column, String typeName) throws SQLException {
        // PostgreSQL's driver fails to read money as a number.
        Object value = typeName.equals("money") && database.product().equals("PostgreSQL")
                ? rows.getString(column)
                : rows.getObject(column);
        if (value == null
                || value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof UUID) {
            return value;
        } else if (value instanceof Timestamp) {
            return Times.normalized(
                    typeName.endsWith("tz")
                            ? rows.getObject(column, OffsetDateTime.class)
                            : rows.getObject(column, LocalDateTime.class),
                    zone);
        } else if (value instanceof Date) {
            return Times.normalized(rows.getObject(column, LocalDate.class), zone);
        } else if (value instanceof Time) {
            return typeName.endsWith("tz")
                    ? rows.getObject(column, OffsetTime.class)
                    : rows.getObject(column, LocalTime.class);
        } else if (value instanceof Temporal) {
            return Times.normalized(value, zone);
        } else if (value instanceof byte[] || value instanceof Blob) {
            return ByteBuffer.wrap(rows.getBytes(column));
        } else if (value instanceof Array array) {
            List<@Nullable Object> items = new ArrayList<>();
            try (ResultSet each = array.getResultSet()) {
                while (each.next()) {
                    items.add(value(each, 2, typeName));
                }
            }
            return items;
        }
        return rows.getString(column);
    }

    @Override
    public String toString() {
        return "the table " + name;
    }
}
