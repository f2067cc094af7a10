package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Source.MissingEnds;
import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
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

    /** The cells of an edge's source and target. */
    private record Ends(int from, int to) {}

    /** The usual names of a source's column, each with those of the target that go with it. */
    private static final Map<String, List<String>> END_NAMES = Map.of(
            "from",
            List.of("to"),
            "source",
            List.of("target", "destination"),
            "src",
            List.of("dst", "dest"),
            "fromid",
            List.of("toid"),
            "sourceid",
            List.of("targetid", "destinationid"),
            "srcid",
            List.of("dstid", "destid"),
            "fromnodeid",
            List.of("tonodeid"));

    private final List<String> header;
    private final List<String> names;
    private final List<String> simpleNames;
    private final LoadOptions options;

    private PlainHeader(List<String> header, LoadOptions options) {
        this.header = header;
        this.names = header.stream()
                .map(name -> declaredType(name) == null ? name : StringUtils.substringBeforeLast(name, ":"))
                .toList();
        this.simpleNames = names.stream().map(PlainHeader::simplified).toList();
        this.options = options;
    }

    /** Whether a first row is data: no header starts with two whole numbers, or is just one. */
    static boolean isData(List<String> firstRow) {
        return firstRow.stream().limit(2).allMatch(cell -> cell.matches("-?\\d+"));
    }

    /** Whether these names, taken as a header, would not put a source and a target first. */
    static boolean contradictsEdgeList(List<String> names, LoadOptions options) {
        PlainHeader parser = new PlainHeader(names, options);
        List<Ends> ends = parser.possibleEnds();
        return ends.isEmpty()
                ? names.size() > 1 && parser.find(LoadOption.ID_COLUMN, "id") != Layout.NONE
                : !ends.contains(new Ends(0, 1));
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
        List<Ends> possible = possibleEnds();
        if (possible.size() > 1) {
            throw new IllegalArgumentException("the edges' ends could be "
                    + possible.stream()
                            .map(ends -> TextType.quote(names.get(ends.from())) + " and "
                                    + TextType.quote(names.get(ends.to())))
                            .collect(Collectors.joining(", or "))
                    + ". Choose with --from-column and --to-column");
        }
        int id = find(LoadOption.ID_COLUMN, "id");
        boolean edges = !possible.isEmpty();
        Set<Integer> taken = new HashSet<>();
        if (edges) {
            Ends ends = possible.get(0);
            layout.from = id(ends.from());
            layout.to = id(ends.to());
            layout.missingEnds = MissingEnds.CREATE_IF_NO_VERTICES;
            taken.addAll(List.of(ends.from(), ends.to()));
            // The option names the vertices' key, which an edge file may well have as a property.
            id = options.is(LoadOption.GENERATE_IDS) ? Layout.NONE : simpleNames.indexOf("id");
        } else if (id == Layout.NONE && !options.is(LoadOption.GENERATE_IDS)) {
            throw new IllegalArgumentException("the first row, " + TextType.quote(String.join(",", header))
                    + ", names no column of ids and none of edges' ends. For vertices pass --id-column or"
                    + " --generate-ids, for edges --from-column and --to-column, and for a bare edge list --no-header."
                    + " If it is a title, put # before it");
        }
        if (id != Layout.NONE && !taken.contains(id)) {
            layout.id = id(id);
            layout.idRequired = !edges;
            layout.adviceOnRepeats = edges
                    ? Source.ADVICE_ON_REPEATED_EDGE_IDS
                    : "If each file counts its own ids, give them id spaces in the headers, such as id:ID(Person) and :START_ID(Person)";
            if (names.get(id).equalsIgnoreCase("id")) {
                taken.add(id);
            }
        }
        LoadOption<String> labelOption = edges ? LoadOption.EDGE_LABEL : LoadOption.VERTEX_LABEL;
        int label = options.get(labelOption) == null
                ? find(LoadOption.LABEL_COLUMN, "label")
                : named(LoadOption.LABEL_COLUMN);
        if (label != Layout.NONE) {
            layout.labelCells.add(label);
            layout.presumedLabels = options.get(LoadOption.LABEL_COLUMN) == null ? ConcurrentHashMap.newKeySet() : null;
            taken.add(label);
        }
        layout.fallbackLabel = FileLabels.of(stem, labelOption, options);
        return withProperties(layout, taken);
    }

    private Parsed withProperties(Layout layout, Set<Integer> taken) {

        List<Untyped> untyped = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int cell = 0; cell < names.size(); cell++) {
            String key = names.get(cell);
            TextType type = chosenType(cell);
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
        TextType declared = chosenType(cell);
        IdType type = declared == null
                ? options.get(LoadOption.ID_TYPE, IdType.AUTO)
                : LoadOption.choose(IdType.class, declared.toString());
        return new Column.Id(cell, type);
    }

    private static @Nullable TextType declaredType(String name) {
        return TextType.find(StringUtils.substringAfterLast(name, ':'));
    }

    /** The type that the option gives a column, or else its header. */
    private @Nullable TextType chosenType(int cell) {
        Map<String, TextType> given = options.get(LoadOption.TYPES, new LoadOption.ColumnTypes(Map.of()))
                .byName();
        return given.keySet().stream()
                .filter(name -> simplified(name).equals(simpleNames.get(cell)))
                .findFirst()
                .map(given::get)
                .orElse(declaredType(header.get(cell)));
    }

    /** Where several columns could be an end, those whose names go together are preferred. */
    private List<Ends> possibleEnds() {
        List<Ends> all = new ArrayList<>();
        for (int from : candidates(LoadOption.FROM_COLUMN, END_NAMES.keySet())) {
            for (int to : candidates(
                    LoadOption.TO_COLUMN,
                    END_NAMES.values().stream().flatMap(List::stream).toList())) {
                all.add(new Ends(from, to));
            }
        }
        List<Ends> paired = all.stream()
                .filter(ends -> END_NAMES
                        .getOrDefault(simpleNames.get(ends.from()), List.of())
                        .contains(simpleNames.get(ends.to())))
                .toList();
        return paired.isEmpty() ? all : paired;
    }

    /** The column that an option names or, in a file without it, those with a usual name. */
    private List<Integer> candidates(LoadOption<String> option, Collection<String> usualNames) {
        int given = named(option);
        return given != Layout.NONE
                ? List.of(given)
                : IntStream.range(0, names.size())
                        .filter(cell -> usualNames.contains(simpleNames.get(cell)))
                        .boxed()
                        .toList();
    }

    private int find(LoadOption<String> option, String usualName) {
        return candidates(option, List.of(usualName)).stream().findFirst().orElse(Layout.NONE);
    }

    private int named(LoadOption<String> option) {
        String given = options.get(option);
        return given == null ? Layout.NONE : simpleNames.indexOf(simplified(given));
    }

    static String simplified(String name) {
        return StringUtils.replaceChars(name, "_- ", "").toLowerCase(Locale.ROOT);
    }
}
