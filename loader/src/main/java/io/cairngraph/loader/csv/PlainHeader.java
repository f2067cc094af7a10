package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source.MissingEnds;
import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** A table that was not made for any graph database, or a bare list of edges. */
final class PlainHeader {
    /** A column whose type the header does not give, so that it is inferred from all rows. */
    record Untyped(int cell, String key) {}

    /** The layout is whole once the untyped columns have been added to it. */
    record Parsed(Layout layout, List<Untyped> untyped) {}

    private static final List<String> FROM_NAMES =
            List.of("from", "source", "src", "fromid", "sourceid", "srcid", "fromnodeid");
    private static final List<String> TO_NAMES =
            List.of("to", "target", "dst", "toid", "targetid", "dstid", "tonodeid");

    private final List<String> header;
    private final List<String> names;
    private final LoadOptions options;

    private PlainHeader(List<String> header, LoadOptions options) {
        this.header = header;
        this.names = header.stream()
                .map(name -> declaredType(name) == null ? name : StringUtils.substringBeforeLast(name, ":"))
                .toList();
        this.options = options;
    }

    /** Whether a first row is data: no header starts with two whole numbers, or is just one. */
    static boolean isData(List<String> firstRow) {
        return firstRow.stream().limit(2).allMatch(cell -> cell.matches("-?\\d+"));
    }

    static Parsed parse(String stem, List<String> header, LoadOptions options) {
        return new PlainHeader(header, options).table(stem);
    }

    /** A source, a target, and perhaps a weight and more; or one vertex id a row. */
    static Parsed headerless(int columns, LoadOptions options) {
        List<String> names = IntStream.range(0, columns)
                .mapToObj(cell -> switch (cell) {
                    case 0 -> columns == 1 ? "id" : "from";
                    case 1 -> "to";
                    case 2 -> "weight";
                    default -> "column" + (cell + 1);
                })
                .toList();
        Layout layout = new Layout(names);
        layout.hasHeader = false;
        layout.allowsComments = true;
        layout.missingEnds = MissingEnds.CREATE;
        PlainHeader parser = new PlainHeader(names, options);
        if (columns == 1) {
            layout.id = parser.id(0);
        } else {
            layout.from = parser.id(0);
            layout.to = parser.id(1);
        }
        return parser.withProperties(layout, Set.of(0, 1));
    }

    private Parsed table(String stem) {
        Layout layout = new Layout(header);
        int from = find(LoadOption.FROM_COLUMN, FROM_NAMES);
        int to = find(LoadOption.TO_COLUMN, TO_NAMES);
        int id = find(LoadOption.ID_COLUMN, List.of("id"));
        boolean edges = from != Layout.NONE && to != Layout.NONE;
        Set<Integer> taken = new HashSet<>();
        if (edges) {
            layout.from = id(from);
            layout.to = id(to);
            layout.missingEnds = MissingEnds.CREATE_IF_NO_VERTICES;
            taken.addAll(List.of(from, to));
            // The option names the vertices' key, which an edge file may well have as a property.
            id = indexOf(List.of("id"));
        } else if (id == Layout.NONE && !options.is(LoadOption.GENERATE_IDS)) {
            throw new IllegalArgumentException("the first row, " + TextType.quote(String.join(",", header))
                    + ", names no column of ids and none of edges' ends. For vertices pass --id-column or"
                    + " --generate-ids, for edges --from-column and --to-column, and for a bare edge list --no-header."
                    + " If it is a title, put # before it");
        }
        if (id != Layout.NONE && !taken.contains(id)) {
            layout.id = id(id);
            layout.idRequired = !edges;
            if (names.get(id).equalsIgnoreCase("id")) {
                taken.add(id);
            }
        }
        LoadOption<String> labelOption = edges ? LoadOption.EDGE_LABEL : LoadOption.VERTEX_LABEL;
        int label = find(LoadOption.LABEL_COLUMN, options.get(labelOption) == null ? List.of("label") : List.of());
        if (label != Layout.NONE) {
            layout.labelCells.add(label);
            layout.presumedLabels = options.get(LoadOption.LABEL_COLUMN) == null ? ConcurrentHashMap.newKeySet() : null;
            taken.add(label);
        }
        layout.fallbackLabel = FileLabels.of(stem, labelOption, options);
        return withProperties(layout, taken);
    }

    private Parsed withProperties(Layout layout, Set<Integer> taken) {
        Map<String, TextType> given = options.get(LoadOption.TYPES, new LoadOption.ColumnTypes(Map.of()))
                .byName();
        List<Untyped> untyped = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int cell = 0; cell < names.size(); cell++) {
            String key = names.get(cell);
            TextType type = given.getOrDefault(key.toLowerCase(Locale.ROOT), declaredType(header.get(cell)));
            if (key.isEmpty()) {
                layout.nameless.add(cell);
            } else if (!seen.add(key)) {
                throw new IllegalArgumentException("the header has " + TextType.quote(key) + " twice");
            } else if (!taken.contains(cell) && type == null) {
                untyped.add(new Untyped(cell, key));
            } else if (!taken.contains(cell) && type != null) {
                layout.properties.add(property(cell, key, type, options));
            }
        }
        return new Parsed(layout, untyped);
    }

    static Column.Property property(int cell, String key, TextType type, LoadOptions options) {
        return new Column.Scalar(cell, key, type, options.zone(), Cardinality.single, false);
    }

    private Column.Id id(int cell) {
        TextType declared = declaredType(header.get(cell));
        IdType type = declared == null
                ? options.get(LoadOption.ID_TYPE, IdType.AUTO)
                : LoadOption.choose(IdType.class, declared.toString());
        return new Column.Id(cell, type);
    }

    private static @Nullable TextType declaredType(String name) {
        return TextType.find(StringUtils.substringAfterLast(name, ':'));
    }

    /** The column that an option names or, in a file without it, one with a usual name. */
    private int find(LoadOption<String> option, List<String> usualNames) {
        String given = options.get(option);
        int cell = given == null ? Layout.NONE : indexOf(List.of(simplified(given)));
        return cell != Layout.NONE ? cell : indexOf(usualNames);
    }

    private int indexOf(List<String> candidates) {
        List<String> simple = names.stream().map(PlainHeader::simplified).toList();
        return candidates.stream()
                .mapToInt(simple::indexOf)
                .filter(cell -> cell >= 0)
                .findFirst()
                .orElse(Layout.NONE);
    }

    static String simplified(String name) {
        return StringUtils.replaceChars(name, "_- ", "").toLowerCase(Locale.ROOT);
    }
}
