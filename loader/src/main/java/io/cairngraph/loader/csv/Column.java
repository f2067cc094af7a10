package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.TextType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** The ways of reading a row's cells. Each throws {@link IllegalArgumentException} for a cell that it cannot read. */
final class Column {
    private Column() {}

    /** One or more cells that together are an id; the prefix is that of an id space. */
    record Id(List<Integer> cells, IdType type, String prefix, boolean mayBeEmpty) {
        Id(int cell, IdType type) {
            this(List.of(cell), type, "", false);
        }

        int cell() {
            return cells.get(0);
        }

        /** Null if the cell is blank. */
        @Nullable
        Object read(Row row) {
            int cell = cell();
            if (row.isEmpty(cell) && !(mayBeEmpty && row.isQuoted(cell))) {
                return null;
            }
            if (cells.size() > 1) {
                return prefix + String.join("", cells.stream().map(row::text).toList());
            }
            long number = type == IdType.AUTO || type == IdType.LONG ? row.printedLong(cell) : Row.NOT_A_NUMBER;
            Object id = number != Row.NOT_A_NUMBER ? (Object) number : type.parse(row.text(cell));
            return prefix.isEmpty() ? id : prefix + id;
        }
    }

    /** Gives the values of one key. */
    interface Property {
        int cell();

        String key();

        void read(Row row, List<Value> values);
    }

    /** @param keepsEmptyText whether a quoted empty cell is the empty string, and not the absence of a value */
    record Scalar(int cell, String key, TextType type, ZoneId zone, Cardinality cardinality, boolean keepsEmptyText)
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

    /** A cell of items, each a value of its own. */
    record Members(int cell, String key, TextType type, ZoneId zone, char delimiter) implements Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell) || (type == TextType.STRING && row.isQuoted(cell))) {
                for (String item : split(row.text(cell), delimiter)) {
                    values.add(Value.member(key, parse(type, item, zone)));
                }
            }
        }
    }

    /** A cell that one function turns into one value. */
    record Converted(int cell, String key, Function<String, Object> conversion) implements Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell)) {
                values.add(Value.single(key, conversion.apply(row.text(cell))));
            }
        }
    }

    static Object parse(TextType type, String text, ZoneId zone) {
        return type.parse(type == TextType.STRING || type == TextType.CHAR ? text : text.strip(), zone);
    }

    /** A backslash before the delimiter makes it part of an item. */
    static List<String> split(String text, char delimiter) {
        if (text.indexOf(delimiter) < 0) {
            return List.of(text);
        }
        List<String> items = new ArrayList<>();
        StringBuilder item = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next != delimiter) {
                item.append(next);
            } else if (i > 0 && text.charAt(i - 1) == '\\') {
                item.setCharAt(item.length() - 1, delimiter);
            } else {
                items.add(item.toString());
                item.setLength(0);
            }
        }
        items.add(item.toString());
        return items;
    }
}
