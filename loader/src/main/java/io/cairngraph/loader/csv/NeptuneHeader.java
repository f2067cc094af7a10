package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.table.Column;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.Row;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/** The header of Neptune's Gremlin CSV: {@code ~id,~label,name:String,tags:String[],age:Int(single)}. */
final class NeptuneHeader {
    private static final List<String> SYSTEM_COLUMNS = List.of("~id", "~label", "~from", "~to");
    private static final Pattern PROPERTY =
            Pattern.compile("(?is)(.*[^\\\\]):\\s*(\\w+)(?:\\((single|set)\\))?(\\[])?");
    private static final Pattern UNESCAPED_COLON = Pattern.compile("(?<!\\\\):");
    /** The format has only text ids, so an export says in a file's name what they were. */
    private static final Pattern ID_TYPE_IN_NAME = Pattern.compile(".*\\.(long|int|uuid)-ids");

    private NeptuneHeader() {}

    static boolean matches(List<String> header) {
        return header.stream().anyMatch(name -> SYSTEM_COLUMNS.contains(name.toLowerCase(Locale.ROOT)));
    }

    static String nameSuffix(IdType type) {
        return type == IdType.STRING ? "" : "." + LoadOption.spelling(type) + "-ids";
    }

    static Layout parse(InputFile file, List<String> header, LoadOptions options) {
        List<String> lower =
                header.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        Layout layout = new Layout(header);
        layout.mergesRepeatedIds = true;
        boolean edges = lower.contains("~from") || lower.contains("~to");
        for (String required : edges ? List.of("~from", "~to") : List.of("~id")) {
            if (!lower.contains(required)) {
                throw new IllegalArgumentException("the header has no " + required + " column");
            }
        }
        Matcher inName = ID_TYPE_IN_NAME.matcher(file.stem());
        IdType endType = options.get(LoadOption.ID_TYPE, IdType.STRING);
        IdType idType = inName.matches() ? LoadOption.choose(IdType.class, inName.group(1)) : endType;
        char arrayDelimiter = options.get(LoadOption.ARRAY_DELIMITER, ';');
        layout.idRequired = lower.contains("~id");
        if (!edges) {
            layout.labelsOfCell = text -> split(text, arrayDelimiter);
        }
        for (int cell = 0; cell < header.size(); cell++) {
            String name = header.get(cell);
            if (name.startsWith("~") && lower.indexOf(lower.get(cell)) < cell) {
                throw new IllegalArgumentException("the header has " + name + " twice");
            }
            switch (lower.get(cell)) {
                case "~id" -> layout.id = new Column.Id(cell, idType).allowingEmptyText();
                case "~from" -> layout.from = new Column.Id(cell, endType).allowingEmptyText();
                case "~to" -> layout.to = new Column.Id(cell, endType).allowingEmptyText();
                case "~label" -> layout.labelCells.add(cell);
                case "" -> layout.nameless.add(cell);
                default -> layout.properties.add(property(cell, name, edges, arrayDelimiter, options));
            }
        }
        return layout;
    }

    private static Column.Property property(int cell, String name, boolean edges, char delimiter, LoadOptions options) {
        if (name.startsWith("~")) {
            throw new IllegalArgumentException(
                    "the column " + TextType.quote(name) + " starts with ~, but is none of " + SYSTEM_COLUMNS);
        }
        Matcher parts = PROPERTY.matcher(UNESCAPED_COLON.matcher(name).find() ? name : name + " :String");
        if (!parts.matches()) {
            throw new IllegalArgumentException("the column " + TextType.quote(name)
                    + " is not written as name:Type, name:Type[] or name:Type(single)");
        }
        String key = StringUtils.stripEnd(parts.group(1), " \t").replace("\\:", ":");
        TextType type = TextType.named(parts.group(2));
        boolean single = "single".equalsIgnoreCase(parts.group(3));
        boolean array = parts.group(4) != null;
        if (edges ? array || "set".equalsIgnoreCase(parts.group(3)) : single && array) {
            throw new IllegalArgumentException("the column " + TextType.quote(name) + " holds several values, but "
                    + (edges ? "an edge's property" : "a single property") + " has one");
        }
        return array
                ? new Members(cell, key, type, options.zone(), delimiter)
                : new Column.Scalar(
                        cell, key, type, options.zone(), single || edges ? Cardinality.single : Cardinality.set, true);
    }

    /** A cell of items, each a value of its own. */
    private record Members(int cell, String key, TextType type, ZoneId zone, char delimiter)
            implements Column.Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell) || (type == TextType.STRING && row.isQuoted(cell))) {
                for (String item : split(row.text(cell), delimiter)) {
                    values.add(Value.member(key, Column.parse(type, item, zone)));
                }
            }
        }
    }

    /** A backslash before the delimiter makes it part of an item. */
    private static List<String> split(String text, char delimiter) {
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
