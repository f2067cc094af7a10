package io.cairngraph.loader.table;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Source.MissingEnds;
import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A table that was not made for any graph database, or a bare list of edges. */
public final class PlainHeader {
    private static final int USUAL_LABELS = 10;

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
            List.of("tonodeid"),
            "subject",
            List.of("object"),
            "head",
            List.of("tail"));

    private final List<String> header;
    private final List<String> names;
    private final List<String> simpleNames;
    private final LoadOptions options;

    private PlainHeader(List<String> header, LoadOptions options) {
        this.header = header;
        this.names = header.stream()
                .map(name -> declaredType(name) == null ? name : StringUtils.substringBeforeLast(name, ":"))
                .toList();
        this.simpleNames = names.stream().map(LoadOptions::simplified).toList();
        this.options = options;
    }

    /** Whether a first row is data: no header starts with two whole numbers, or is just one. */
    public static boolean isData(List<String> firstRow) {
        return firstRow.stream().limit(2).allMatch(cell -> cell.matches("-?\\d+"));
    }

    /** Whether these names, taken as a header, would not put a source and a target first. */
    public static boolean contradictsEdgeList(List<String> names, LoadOptions options) {
        PlainHeader parser = new PlainHeader(names, options);
        List<Ends> ends = parser.possibleEnds();
        return ends.isEmpty()
                ? names.size() > 1 && parser.find(LoadOption.ID_COLUMN, "id") != Layout.NONE
                : !ends.contains(new Ends(0, 1));
    }

    /** Whether these names, taken as a header, say what the rows are. */
    public static boolean namesIdsOrEnds(List<String> names, LoadOptions options) {
        PlainHeader parser = new PlainHeader(names, options);
        return !parser.possibleEnds().isEmpty() || parser.find(LoadOption.ID_COLUMN, "id") != Layout.NONE;
    }

    /** The cells of the source and the target, if the names leave no doubt of them; else none. */
    public static List<Integer> ends(List<String> names, LoadOptions options) {
        List<Ends> possible = new PlainHeader(names, options).possibleEnds();
        return possible.size() == 1
                ? List.of(possible.get(0).from(), possible.get(0).to())
                : List.of();
    }

    static boolean isUsualEnd(String name) {
        return END_NAMES.containsKey(LoadOptions.simplified(name))
                || END_NAMES.values().stream().anyMatch(names -> names.contains(LoadOptions.simplified(name)));
    }

    static Layout parse(String stem, Table table, LoadOptions options) {
        return new PlainHeader(table.columns(), options).table(stem, table);
    }

    /** A source, a target, and perhaps a weight and more; a source, a label and a target; or one vertex id a row. */
    static Layout headerless(Table table, LoadOptions options) {
        int columns = table.columns().size();
        InputFormat format = options.get(LoadOption.FORMAT);
        boolean triples = format == InputFormat.TRIPLES
                || (format == null && columns == 3 && Sample.of(table).holdsTriples());
        if (triples && columns < 3) {
            throw new IllegalArgumentException(
                    "a triple is a source, a label and a target, but the row has only " + columns + " cells");
        }
        List<String> usual = columns == 1
                ? List.of("id")
                : triples ? List.of("from", "label", "to") : List.of("from", "to", "weight");
        List<String> names = IntStream.range(0, columns)
                .mapToObj(cell -> cell < usual.size() ? usual.get(cell) : "column" + (cell + 1))
                .toList();
        Layout layout = new Layout(names);
        layout.hasHeader = false;
        layout.missingEnds = MissingEnds.CREATE;
        PlainHeader parser = new PlainHeader(names, options);
        if (columns == 1) {
            layout.id = parser.id(0);
        } else {
            layout.from = parser.id(0);
            layout.to = parser.id(names.indexOf("to"));
        }
        if (triples) {
            layout.labelCells.add(1);
        }
        return parser.withProperties(layout, triples ? Set.of(0, 1, 2) : Set.of(0, 1));
    }

    /** Whether the column is the one in which pandas or R number the rows. */
    public static boolean numbersRows(Sample sample, int cell) {
        String name = sample.header().get(cell);
        return ((cell == 0 && name.isEmpty()) || name.equals("__index_level_0__"))
                && !sample.column(cell).isEmpty()
                && sample.column(cell).stream().allMatch(TextType::isPrintedLong);
    }

    /** Some programs, such as Gephi, keep each element's caption in a column named Label. */
    public static boolean holdsCaptions(Sample sample, int cell) {
        List<String> texts = sample.column(cell);
        long distinct = texts.stream().distinct().count();
        return distinct * 2 > texts.size()
                && (distinct > USUAL_LABELS
                        || (sample.header().get(cell).equals("Label")
                                && sample.header().contains("Id")
                                && distinct == texts.size()));
    }

    /** The column that names the edges between a subject and an object, or a head and a tail. */
    public static int predicateOf(List<String> names) {
        List<String> simple = names.stream().map(LoadOptions::simplified).toList();
        return simple.contains("subject")
                ? simple.indexOf("predicate")
                : simple.contains("head") ? simple.indexOf("relation") : Layout.NONE;
    }

    /** Offers an option only where the rows show that it gives the right graph. */
    private IllegalArgumentException unknownRows(Table table) {
        Sample sample = Sample.of(table);
        List<List<String>> all = new ArrayList<>(sample.rows());
        all.add(header);
        String advice;
        if (table.isText() && sample.rows().isEmpty()) {
            advice = "If it is a title, pass --skip-lines";
        } else if (table.isText() && sample.headerIsData() && new Sample(header, all).holdsTriples()) {
            advice = "If each row is a source, a label and a target, pass --format triples";
        } else if (table.isText()
                && sample.headerIsData()
                && (header.size() == 2 || (header.size() == 3 && sample.holdsNumbers(2)))
                && sample.holdsNumbers(0) == sample.holdsNumbers(1)) {
            advice = "If each row is a source and a target, pass --no-header";
        } else {
            advice = "Run cairn load --suggest on the files for a mapping that says what their rows are";
        }
        return new IllegalArgumentException((table.isText() ? "the first row, " : "the list of columns, ")
                + TextType.quote(String.join(",", header)) + ", names no column of ids and none of edges' ends. "
                + advice);
    }

    private Layout table(String stem, Table table) {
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
            throw unknownRows(table);
        }
        if (id != Layout.NONE && !taken.contains(id)) {
            layout.id = id(id);
            layout.idRequired = !edges;
            layout.sharesIds = !edges;
            layout.adviceOnRepeats = edges ? Source.ADVICE_ON_REPEATED_EDGE_IDS : null;
            if (names.get(id).equalsIgnoreCase("id")) {
                taken.add(id);
            }
        }
        LoadOption<String> labelOption = edges ? LoadOption.EDGE_LABEL : LoadOption.VERTEX_LABEL;
        int label = options.get(labelOption) == null
                ? find(LoadOption.LABEL_COLUMN, "label")
                : named(LoadOption.LABEL_COLUMN);
        if (label == Layout.NONE && edges && options.get(labelOption) == null) {
            label = predicateOf(names);
        }
        boolean presumed = label != Layout.NONE
                && options.get(LoadOption.LABEL_COLUMN) == null
                && simpleNames.get(label).equals("label");
        if (presumed && holdsCaptions(Sample.of(table), label)) {
            layout.remarks.add("has captions under " + TextType.quote(names.get(label))
                    + ", so that is a property. If they are labels, pass --label-column");
        } else if (label != Layout.NONE) {
            layout.labelCells.add(label);
            layout.presumedLabels = presumed ? ConcurrentHashMap.newKeySet() : null;
            taken.add(label);
        }
        for (int cell = 0; cell < names.size(); cell++) {
            boolean isIndex =
                    (cell == 0 && names.get(0).isEmpty()) || names.get(cell).equals("__index_level_0__");
            if (isIndex && taken.add(cell)) {
                if (numbersRows(Sample.of(table), cell)) {
                    layout.remarks.add("numbers its rows in column " + (cell + 1) + ", which was left out");
                } else {
                    layout.untyped.add(
                            new Layout.Untyped(cell, names.contains("index") ? "column" + (cell + 1) : "index"));
                }
            }
        }
        layout.fallbackLabel = FileLabels.of(stem, labelOption, options);
        return withProperties(layout, taken);
    }

    private Layout withProperties(Layout layout, Set<Integer> taken) {
        Set<String> seen = new HashSet<>();
        for (int cell = 0; cell < names.size(); cell++) {
            String key = names.get(cell);
            if (!key.isEmpty() && !seen.add(key)) {
                throw new IllegalArgumentException(
                        "the header has " + TextType.quote(key)
                                + " twice. Run cairn load --suggest on the files for a mapping, which chooses columns by position");
            } else if (taken.contains(cell)) {
                continue;
            }
            if (key.isEmpty()) {
                layout.nameless.add(cell);
            } else {
                layout.addProperty(cell, key, chosenType(cell), options.zone());
            }
        }
        return layout;
    }

    private Column.Id id(int cell) {
        TextType declared = chosenType(cell);
        IdType type = declared == null
                ? options.get(LoadOption.ID_TYPE, IdType.AUTO)
                : LoadOption.choose(IdType.class, declared.toString());
        return new Column.Id(cell, type);
    }

    /** The type in a name such as {@code zip:string}. */
    public static @Nullable TextType declaredType(String name) {
        return TextType.find(StringUtils.substringAfterLast(name, ':'));
    }

    /** The type that the option gives a column, or else its header. */
    private @Nullable TextType chosenType(int cell) {
        TextType given = options.typeOf(names.get(cell));
        return given != null ? given : declaredType(header.get(cell));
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
        List<Ends> found = paired.isEmpty() ? all : paired;
        // A subject or a head is an ordinary column, unless a predicate comes with it.
        return found.stream()
                .filter(ends -> ends.from() != ends.to())
                .filter(ends -> isEnd(ends.from(), LoadOption.FROM_COLUMN) && isEnd(ends.to(), LoadOption.TO_COLUMN))
                .toList();
    }

    private boolean isEnd(int cell, LoadOption<String> option) {
        return cell == named(option)
                || !List.of("subject", "object", "head", "tail").contains(simpleNames.get(cell))
                || (predicateOf(names) != Layout.NONE && !simpleNames.contains("id"));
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
        return given == null ? Layout.NONE : simpleNames.indexOf(LoadOptions.simplified(given));
    }
}
