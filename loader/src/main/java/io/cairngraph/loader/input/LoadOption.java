package io.cairngraph.loader.input;

import io.cairngraph.engine.bulk.OnExisting;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One option of a load. The Java API, the command line and the {@code cairn.load} service all take this one list. */
public final class LoadOption<T> {
    private static final List<LoadOption<?>> ALL = new ArrayList<>();

    public static final LoadOption<OnExisting> ON_EXISTING = choice(
            "on-existing",
            OnExisting.class,
            "What to do with an element whose id the graph has already. The default is fail.");
    public static final LoadOption<Boolean> SKIP_BAD_ROWS =
            flag("skip-bad-rows", "Go on after a bad row, and write it to the file of bad rows.");
    public static final LoadOption<Path> BAD_ROWS =
            path("bad-rows", "FILE", "Where skipped rows go. The default is bad-rows.jsonl in the current folder.");
    public static final LoadOption<Boolean> CREATE_MISSING_VERTICES =
            flag("create-missing-vertices", "Make a vertex for each end of an edge that matches none.");
    public static final LoadOption<InputFormat> FORMAT =
            choice("format", InputFormat.class, "The format of all files, if their content does not tell.");
    public static final LoadOption<Charset> ENCODING = new LoadOption<>(
            "encoding",
            "NAME",
            Charset.class,
            Charset::forName,
            "Such as windows-1252 or UTF-16. The default is UTF-8.");
    public static final LoadOption<Character> DELIMITER =
            character("delimiter", "What separates cells, if the first row does not tell: a character, tab or space.");
    public static final LoadOption<Character> ARRAY_DELIMITER =
            character("array-delimiter", "What separates the items in a cell. The default is a semicolon.");
    public static final LoadOption<Character> QUOTE =
            character("quote", "What encloses a cell: a character, or none. The default is a double quote.");
    public static final LoadOption<Boolean> NO_HEADER =
            flag("no-header", "The first row is data: the files are edge lists, or lists of vertex ids.");
    public static final LoadOption<Integer> SKIP_LINES = new LoadOption<>(
            "skip-lines",
            "N",
            Integer.class,
            text -> (Integer) TextType.INT.parse(text),
            "How many lines, such as a title, lie above the table.");
    public static final LoadOption<String> VERTEX_LABEL =
            text("vertex-label", "LABEL", "The label of vertices for which the input gives none.");
    public static final LoadOption<String> EDGE_LABEL =
            text("edge-label", "LABEL", "The label of edges for which the input gives none.");
    public static final LoadOption<String> LABELS_KEY = text(
            "labels-key", "KEY", "The property that lists a vertex's labels if it has several. The default is labels.");
    public static final LoadOption<String> ID_COLUMN =
            text("id-column", "NAME", "The column of ids in plain CSV. The default is id.");
    public static final LoadOption<String> LABEL_COLUMN =
            text("label-column", "NAME", "The column of labels in plain CSV. The default is label.");
    public static final LoadOption<String> FROM_COLUMN =
            text("from-column", "NAME", "The column of edges' sources in plain CSV, if not from, source or src.");
    public static final LoadOption<String> TO_COLUMN =
            text("to-column", "NAME", "The column of edges' targets in plain CSV, if not to, target or dst.");
    public static final LoadOption<Boolean> GENERATE_IDS = flag(
            "generate-ids",
            "For plain CSV without a column of ids, and for edges of plain CSV and GraphML, whose id becomes a property.");
    public static final LoadOption<IdType> ID_TYPE = choice(
            "id-type",
            IdType.class,
            "The type of ids that are written as text. The default is auto in plain CSV, else string.");
    public static final LoadOption<ColumnTypes> TYPES = new LoadOption<>(
            "types",
            "NAME=TYPE,...",
            ColumnTypes.class,
            ColumnTypes::parse,
            "Types for columns of plain CSV, in place of the inferred ones.");
    public static final LoadOption<String> NULLS =
            text("nulls", "WORD,...", "Cells that stand for no value, in every column of a table, such as NULL,NA.");
    public static final LoadOption<ZoneId> TIME_ZONE = new LoadOption<>(
            "time-zone", "ZONE", ZoneId.class, ZoneId::of, "The zone of dates that name none. The default is UTC.");
    public static final LoadOption<String> NEBULA_SPACE =
            text("nebula-space", "NAME", "The NebulaGraph space to import, if there are several.");
    public static final LoadOption<String> NEBULA_SNAPSHOT =
            text("nebula-snapshot", "NAME", "Import this NebulaGraph snapshot and not the live data.");
    public static final LoadOption<Boolean> NEBULA_TTL_MILLISECONDS =
            flag("nebula-ttl-milliseconds", "NebulaGraph's storage service ran with ttl_use_ms.");
    public static final LoadOption<Path> NEBULA_WAL =
            path("nebula-wal", "DIR", "NebulaGraph's rocksdb_wal_dir, if it was set.");
    public static final LoadOption<Path> JDBC_DRIVER =
            path("jdbc-driver", "JAR", "The database's driver, for a jdbc: address or a mapping of one.");
    public static final LoadOption<String> JDBC_USER =
            text("jdbc-user", "NAME", "The database's user. The password is taken from CAIRN_JDBC_PASSWORD.");
    public static final LoadOption<String> JDBC_SCHEMA =
            text("jdbc-schema", "NAME", "The database's schema, if not the user's default one.");
    public static final LoadOption<Integer> THREADS = new LoadOption<>(
            "threads",
            "N",
            Integer.class,
            text -> (Integer) TextType.INT.parse(text),
            "How many threads sort and write. The default is one for each core.");
    public static final LoadOption<Path> TEMP =
            path("temp", "DIR", "Where the load keeps its working file. The default is the data folder.");

    /** Types by column name, in lower case. */
    public record ColumnTypes(Map<String, TextType> byName) {
        static ColumnTypes parse(String text) {
            Map<String, TextType> types = new LinkedHashMap<>();
            for (String pair : text.split(",", -1)) {
                int equals = pair.lastIndexOf('=');
                if (equals < 0) {
                    throw new IllegalArgumentException("write each as NAME=TYPE");
                }
                types.put(
                        pair.substring(0, equals).strip().toLowerCase(Locale.ROOT),
                        TextType.named(pair.substring(equals + 1)));
            }
            return new ColumnTypes(types);
        }
    }

    private final String name;
    private final String valueName;
    private final Class<T> type;
    private final Function<String, T> parser;
    private final String description;

    private LoadOption(String name, String valueName, Class<T> type, Function<String, T> parser, String description) {
        this.name = name;
        this.valueName = valueName;
        this.type = type;
        this.parser = parser;
        this.description = description;
        ALL.add(this);
    }

    public static List<LoadOption<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    private static LoadOption<Boolean> flag(String name, String description) {
        return new LoadOption<>(name, "", Boolean.class, TextType::bool, description);
    }

    private static LoadOption<String> text(String name, String valueName, String description) {
        return new LoadOption<>(name, valueName, String.class, text -> text, description);
    }

    private static LoadOption<Path> path(String name, String valueName, String description) {
        return new LoadOption<>(name, valueName, Path.class, Path::of, description);
    }

    private static LoadOption<Character> character(String name, String description) {
        Function<String, Character> parser = text -> switch (text) {
            case "tab", "TAB", "\\t" -> '\t';
            case "space" -> ' ';
            // Unicode sets this one aside, so that no text has it.
            case "none" -> Character.MAX_VALUE;
            default -> TextType.character(text);
        };
        return new LoadOption<>(name, "CHAR", Character.class, parser, description);
    }

    private static <E extends Enum<E>> LoadOption<E> choice(String name, Class<E> type, String description) {
        return new LoadOption<>(name, spellings(type), type, text -> choose(type, text), description);
    }

    /** The constant that users write in lower case with hyphens. */
    public static <E extends Enum<E>> E choose(Class<E> type, String text) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> spelling(constant).equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("choose one of " + spellings(type)));
    }

    public static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String spellings(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(LoadOption::spelling).collect(Collectors.joining("|"));
    }

    /** As on the command line, without the leading hyphens. */
    public String name() {
        return name;
    }

    public String valueName() {
        return valueName;
    }

    public Class<T> type() {
        return type;
    }

    public String description() {
        return description;
    }

    public T parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            String hint = type == Charset.class ? "no such encoding is known" : e.getMessage();
            throw new IllegalArgumentException("--" + name + " cannot be \"" + text + "\": " + hint, e);
        }
    }
}
