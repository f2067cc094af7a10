package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.table.Column;
import io.cairngraph.loader.table.FileLabels;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.Row;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** The header of neo4j-admin's CSV: {@code id:ID(Person){id-type:long},name,born:date,:LABEL}. */
final class Neo4jHeader {
    private static final Pattern FIELD = Pattern.compile(
            "(?s)(?<name>[^{]*?):(?<type>\\w+)(?<array>\\[])?(?:\\((?<space>[^()]*)\\))?\\s*(?:\\{(?<options>[^{}]*)})?");
    /** After a name, a label or a type counts only in capitals, since rdfs:label is an ordinary column. */
    private static final Pattern KEYWORD =
            Pattern.compile("(?i::(ID|START_ID|END_ID)|^:(LABEL|TYPE))\\b|:(LABEL|TYPE)\\b");

    private final Layout layout;
    private final LoadOptions options;
    private final char arrayDelimiter;
    private final List<Layout.Untyped> untyped = new ArrayList<>();
    private boolean declaresTypes;

    private Neo4jHeader(List<String> header, LoadOptions options) {
        this.layout = new Layout(header);
        this.options = options;
        this.arrayDelimiter = options.get(LoadOption.ARRAY_DELIMITER, ';');
    }

    static boolean matches(List<String> header) {
        return header.stream().anyMatch(name -> KEYWORD.matcher(name).find());
    }

    /** @param stem the name of the file, which gives the label if nothing else does */
    static Layout parse(String stem, List<String> header, LoadOptions options) {
        Neo4jHeader parser = new Neo4jHeader(header, options);
        Layout layout = parser.layout;
        for (int cell = 0; cell < header.size(); cell++) {
            parser.add(cell, header.get(cell));
        }
        parser.addUntyped();
        if (layout.from == null && layout.to == null) {
            layout.labelsOfCell = parser::items;
            String space = layout.id == null ? "" : spaceOf(layout.id);
            layout.fallbackLabel = FileLabels.of(space.isEmpty() ? stem : space, LoadOption.VERTEX_LABEL, options);
        } else if (layout.from == null || layout.to == null) {
            throw new IllegalArgumentException("the header needs both :START_ID and :END_ID");
        } else {
            String between = StringUtils.removeEndIgnoreCase(
                    StringUtils.removeStartIgnoreCase(FileLabels.withoutPart(stem), spaceOf(layout.from) + "_"),
                    "_" + spaceOf(layout.to));
            layout.fallbackLabel = FileLabels.of(between, LoadOption.EDGE_LABEL, options);
        }
        if (!layout.labelCells.isEmpty() && !layout.holdsEdges()) {
            layout.fallbackLabel = null;
        }
        return layout;
    }

    /**
     * A column without a type is text. But a header that names id spaces and no type is a plain table's, with just enough
     * added to keep its ids apart.
     */
    private void addUntyped() {
        boolean hasSpaces = Stream.of(layout.id, layout.from, layout.to)
                .anyMatch(id -> id != null && !id.prefix().isEmpty());
        layout.keepsEmptyText = true;
        List<String> leftAsText = new ArrayList<>();
        for (Layout.Untyped column : untyped) {
            TextType given = options.typeOf(column.key());
            if (given != null || (hasSpaces && !declaresTypes)) {
                layout.addProperty(column.cell(), column.key(), given, options.zone());
            } else {
                layout.addProperty(column.cell(), column.key(), TextType.STRING, options.zone());
                leftAsText.add(column.key());
            }
        }
        layout.properties.sort(Comparator.comparingInt(Column.Property::cell));
        if (!leftAsText.isEmpty()) {
            layout.remarks.add("gives no type for these columns, so they are text: " + String.join(", ", leftAsText));
        }
    }

    /** Where a relationship gives a composite id in one column, that holds the parts with nothing between them. */
    static void matchCompositeIds(List<Layout> layouts) {
        Set<String> inOneColumn = layouts.stream()
                .flatMap(layout -> Stream.of(layout.from, layout.to))
                .filter(end -> end != null && end.cells().size() == 1)
                .map(Column.Id::prefix)
                .collect(Collectors.toSet());
        UnaryOperator<Column.@Nullable Id> matched =
                id -> id != null && inOneColumn.contains(id.prefix()) ? id.unseparated() : id;
        for (Layout layout : layouts) {
            layout.id = matched.apply(layout.id);
            layout.from = matched.apply(layout.from);
            layout.to = matched.apply(layout.to);
            if (layout.id != null && !layout.id.separated() && layout.id.cells().size() > 1) {
                layout.adviceOnRepeats =
                        "To keep its parts apart, give relationships a :START_ID or :END_ID column for each";
            }
        }
    }

    /** The format has no escape for the delimiter. */
    private List<String> items(String text) {
        return List.of(StringUtils.splitPreserveAllTokens(text, arrayDelimiter));
    }

    private static String spaceOf(Column.Id id) {
        return StringUtils.chop(id.prefix());
    }

    private void add(int cell, String text) {
        if (text.isEmpty()) {
            layout.nameless.add(cell);
            return;
        }
        if (!text.contains(":")) {
            untyped.add(new Layout.Untyped(cell, text));
            return;
        }
        Matcher field = FIELD.matcher(text);
        if (!field.matches()) {
            throw new IllegalArgumentException("the column " + TextType.quote(text) + " is not written as name:type");
        }
        String name = field.group("name");
        Map<String, String> settings = map(Objects.requireNonNullElse(field.group("options"), ""));
        switch (field.group("type").toUpperCase(Locale.ROOT)) {
            case "ID" -> {
                layout.id = id(layout.id, cell, field, settings);
                if (settings.containsKey("label")) {
                    layout.fixedLabels.add(settings.get("label"));
                }
                if (!name.isEmpty()) {
                    layout.properties.add(new Column.Converted(cell, name, idType(settings)::parse));
                }
            }
            case "START_ID" -> layout.from = id(layout.from, cell, field, settings);
            case "END_ID" -> layout.to = id(layout.to, cell, field, settings);
            case "LABEL", "TYPE" -> layout.labelCells.add(cell);
            case "IGNORE" -> layout.remarks.add("has :IGNORE in column " + (cell + 1) + ", which was left out");
            case "ACTION" ->
                throw new IllegalArgumentException(
                        ":ACTION is not supported. Load new and changed rows with --on-existing update");
            default -> {
                declaresTypes = true;
                layout.properties.add(property(cell, name, field, settings));
            }
        }
    }

    /** Ids are unique only within their space, so the space's name becomes part of them. */
    private Column.Id id(Column.@Nullable Id earlier, int cell, Matcher field, Map<String, String> settings) {
        List<Integer> cells = new ArrayList<>(earlier == null ? List.of() : earlier.cells());
        cells.add(cell);
        String space = field.group("space");
        List<IdType> types = new ArrayList<>(earlier == null ? List.of() : earlier.types());
        types.add(idType(settings));
        return new Column.Id(cells, types, StringUtils.isEmpty(space) ? "" : space + ":");
    }

    private IdType idType(Map<String, String> settings) {
        String declared = settings.get("id-type");
        if (declared == null) {
            return options.get(LoadOption.ID_TYPE, IdType.STRING);
        }
        return TextType.named(declared) == TextType.STRING ? IdType.STRING : IdType.LONG;
    }

    private Column.Property property(int cell, String name, Matcher field, Map<String, String> settings) {
        String typeName = field.group("type").toLowerCase(Locale.ROOT);
        ZoneId zone = settings.containsKey("timezone") ? ZoneId.of(settings.get("timezone")) : options.zone();
        boolean array = field.group("array") != null || typeName.equals("vector");
        Function<String, Object> item;
        if (typeName.equals("point")) {
            item = Neo4jHeader::point;
        } else {
            TextType type = TextType.named(
                    typeName.equals("vector") ? settings.getOrDefault("coordinatetype", "float") : typeName);
            if (!array) {
                // neo4j-admin widens every number that is not in an array to 64 bits.
                TextType stored = type == TextType.FLOAT ? TextType.DOUBLE : type.isWhole() ? TextType.LONG : type;
                return type == TextType.BOOLEAN
                        ? new Truth(cell, name)
                        : new Column.Scalar(cell, name, stored, zone, Cardinality.single, true);
            }
            item = type == TextType.BOOLEAN ? Neo4jHeader::isTrue : text -> Column.parse(type, text, zone);
        }
        Function<String, Object> list = text -> items(text).stream().map(item).toList();
        return new Column.Converted(cell, name, array ? list : item);
    }

    /** From {@code {latitude:55.6, longitude:12.9}} or {@code {x:1, y:2, z:3}} to WKT. */
    private static String point(String text) {
        Map<String, String> parts = map(StringUtils.strip(text, "{} "));
        String x = parts.getOrDefault("x", parts.get("longitude"));
        String y = parts.getOrDefault("y", parts.get("latitude"));
        String z = parts.getOrDefault("z", parts.get("height"));
        if (x == null || y == null) {
            throw new IllegalArgumentException(TextType.quote(text) + " is not a point, written like {x:1.5, y:2}");
        }
        return (z == null ? "POINT (" : "POINT Z (") + coordinate(x) + " " + coordinate(y)
                + (z == null ? "" : " " + coordinate(z)) + ")";
    }

    private static String coordinate(String text) {
        TextType.DOUBLE.parse(text);
        return text;
    }

    private static Map<String, String> map(String text) {
        Map<String, String> map = new HashMap<>();
        for (String pair : StringUtils.split(text, ',')) {
            map.put(
                    StringUtils.strip(StringUtils.substringBefore(pair, ':'), " '\"")
                            .toLowerCase(Locale.ROOT),
                    StringUtils.strip(StringUtils.substringAfter(pair, ':'), " '\""));
        }
        return map;
    }

    private static boolean isTrue(String text) {
        return text.strip().equals("true");
    }

    /** Only the exact text true is true. A cell that its writer may have meant as true is pointed out. */
    private static final class Truth implements Column.Property {
        private final int cell;
        private final String key;
        private volatile @Nullable String doubtful;

        Truth(int cell, String key) {
            this.cell = cell;
            this.key = key;
        }

        @Override
        public int cell() {
            return cell;
        }

        @Override
        public String key() {
            return key;
        }

        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell)) {
                String text = row.text(cell);
                values.add(Value.single(key, isTrue(text)));
                if (doubtful == null && !isTrue(text) && !StringUtils.equalsAnyIgnoreCase(text.strip(), "false", "0")) {
                    doubtful = text;
                }
            }
        }

        @Override
        public @Nullable String remark() {
            String text = doubtful;
            return text == null
                    ? null
                    : TextType.quote(text) + " under " + TextType.quote(key)
                            + " is false: for neo4j-admin only true is true";
        }
    }
}
