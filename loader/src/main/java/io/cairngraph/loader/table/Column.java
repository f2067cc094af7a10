package io.cairngraph.loader.table;

import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.TextType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** The ways of reading a row's cells. Each throws {@link IllegalArgumentException} for a cell that it cannot read. */
public final class Column {
    private Column() {}

    /**
     * One or more cells that together are an id.
     *
     * @param types one for each cell
     * @param prefix that of an id space
     * @param separated whether the cells are joined by colons, or simply follow each other
     */
    public record Id(List<Integer> cells, List<IdType> types, String prefix, boolean separated, boolean mayBeEmpty) {
        public Id(int cell, IdType type) {
            this(List.of(cell), List.of(type), "");
        }

        public Id(List<Integer> cells, List<IdType> types, String prefix) {
            this(List.copyOf(cells), List.copyOf(types), prefix, true, false);
        }

        public Id allowingEmptyText() {
            return new Id(cells, types, prefix, separated, true);
        }

        public Id unseparated() {
            return new Id(cells, types, prefix, false, mayBeEmpty);
        }

        public int cell() {
            return cells.get(0);
        }

        /** Whether any of its cells is blank. */
        public boolean isMissing(Row row) {
            for (int i = 0; i < cells.size(); i++) {
                int cell = cells.get(i);
                if (row.isEmpty(cell) && !(mayBeEmpty && row.isQuoted(cell))) {
                    return true;
                }
            }
            return false;
        }

        /** Null if it is missing. */
        @Nullable
        Object read(Row row) {
            if (isMissing(row)) {
                return null;
            }
            Object key = key(row);
            return prefix.isEmpty() ? key : prefix + key;
        }

        /** The id without its prefix. */
        Object key(Row row) {
            if (cells.size() == 1) {
                return part(row, 0);
            }
            StringJoiner joined = new StringJoiner(separated ? ":" : "");
            for (int i = 0; i < cells.size(); i++) {
                String part = part(row, i).toString();
                joined.add(separated ? part.replace("\\", "\\\\").replace(":", "\\:") : part);
            }
            return joined.toString();
        }

        private Object part(Row row, int index) {
            int cell = cells.get(index);
            IdType type = types.get(index);
            long number = type == IdType.AUTO || type == IdType.LONG ? row.printedLong(cell) : Row.NOT_A_NUMBER;
            return number != Row.NOT_A_NUMBER
                    ? (Object) number
                    : type == IdType.AUTO ? row.id(cell) : type.parse(row.text(cell));
        }
    }

    /** Gives the values of one key. */
    public interface Property {
        int cell();

        String key();

        void read(Row row, List<Value> values);

        /** What the summary should say of the cells read so far, if anything. */
        default @Nullable String remark() {
            return null;
        }
    }

    /** A cell that has its type already. */
    public record Typed(int cell, String key) implements Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell) || row.isQuoted(cell)) {
                values.add(Value.single(key, row.value(cell)));
            }
        }
    }

    /**
     * A cell of text that is one value of a known type.
     *
     * @param keepsEmptyText whether a quoted empty cell is the empty string, and not the absence of a value
     */
    public record Scalar(
            int cell, String key, TextType type, ZoneId zone, Cardinality cardinality, boolean keepsEmptyText)
            implements Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell) || (keepsEmptyText && type == TextType.STRING && row.isQuoted(cell))) {
                values.add(new Value(key, value(row), cardinality, Map.of()));
            }
        }

        private Object value(Row row) {
            long number = type == TextType.INT || type == TextType.LONG ? row.printedLong(cell) : Row.NOT_A_NUMBER;
            if (number != Row.NOT_A_NUMBER && (type == TextType.LONG || number == (int) number)) {
                return type == TextType.LONG ? (Object) number : (Object) (int) number;
            }
            double decimal = type == TextType.DOUBLE ? row.shortDecimal(cell) : Double.NaN;
            return Double.isNaN(decimal) ? parse(type, row.text(cell), zone) : (Object) decimal;
        }
    }

    /** A cell that one function turns into one value. */
    public record Converted(int cell, String key, Function<String, Object> conversion) implements Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell)) {
                values.add(Value.single(key, conversion.apply(row.text(cell))));
            }
        }
    }

    public static Object parse(TextType type, String text, ZoneId zone) {
        return type.parse(type == TextType.STRING || type == TextType.CHAR ? text : text.strip(), zone);
    }
}
