package io.cairngraph.loader.files;

import io.cairngraph.loader.csv.CsvTable;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.json.JsonFormats;
import io.cairngraph.loader.json.JsonTable;
import io.cairngraph.loader.parquet.ParquetTable;
import io.cairngraph.loader.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells a file's format by its name or its start, and names those that are not read. */
public final class Formats {
    private static final Set<String> TABLE_EXTENSIONS =
            Set.of("csv", "tsv", "psv", "tab", "txt", "edges", "edgelist", "el", "e", "v", "mtx");
    private static final Set<String> PACKED_EXTENSIONS =
            Set.of("zip", "tar", "tgz", "bz2", "xz", "zst", "7z", "xls", "xlsx", "ods");
    private static final int START = 4096;

    /** A format that is not read, with the pattern of its start and the way to one that is. */
    private record Foreign(String name, Set<String> extensions, Pattern start, String wayOut) {
        Foreign(String name, Set<String> extensions, String start, String wayOut) {
            this(name, extensions, Pattern.compile(start), wayOut);
        }

        String refusal(InputFile file) {
            return file + " is " + name + ", which Cairn does not read. " + wayOut + ".";
        }
    }

    private static final List<Foreign> FOREIGN = List.of(
            new Foreign("GML", Set.of("gml"), "(?m)^graph\\s*\\[", throughNetworkX("read_gml(FILE, label='id')")),
            new Foreign(
                    "GEXF",
                    Set.of("gexf"),
                    "(?s)\\A\\s*<.*<gexf\\b|\\A\\s*<gexf\\b",
                    throughNetworkX("read_gexf(FILE)")),
            new Foreign(
                    "Pajek",
                    Set.of("net", "paj", "pajek"),
                    "(?im)^\\*vertices +\\d",
                    throughNetworkX("read_pajek(FILE)")),
            new Foreign(
                    "Graphviz's DOT",
                    Set.of("dot", "gv"),
                    "(?m)^(strict )?(di)?graph\\b[^\\n{,;]*\\{",
                    throughNetworkX("nx_pydot.read_dot(FILE)")),
            new Foreign(
                    "RDF",
                    Set.of("ttl", "nt", "nq", "rdf", "owl"),
                    "\\A(@prefix |<http\\S+> <http)",
                    "Write its triples as CSV, and pass --format triples"),
            new Foreign(
                    "a Cypher script",
                    Set.of("cypher", "cql"),
                    "\\A:begin\\b",
                    "Export again with apoc.export.csv.all, apoc.export.json.all or apoc.export.graphml.all"),
            new Foreign(
                    "an SQLite database",
                    Set.of("sqlite", "sqlite3"),
                    "\\ASQLite format 3",
                    "Run cairn load --suggest jdbc:sqlite:FILE --jdbc-driver JAR"));

    private Formats() {}

    private static String throughNetworkX(String reading) {
        return "Open it in Gephi and export GraphML, or in NetworkX run nx.write_graphml(nx." + reading
                + ", 'graph.graphml')";
    }

    /** Throws {@link LoadException} for a format that is not read. */
    public static InputFormat of(InputFile file, LoadOptions options) {
        InputFormat given = options.get(LoadOption.FORMAT);
        if (given != null) {
            return given;
        }
        String refusal = refusalByName(file);
        if (refusal != null) {
            throw new LoadException(refusal);
        }
        if (file.extension().equals("kryo")) {
            throw new LoadException(
                    file + " is Gryo, which can run code as it is read. If you trust it, use g.io(file).read().");
        }
        if (PACKED_EXTENSIONS.contains(file.extension())) {
            throw new LoadException(file + " is not text. Unpack an archive, and save a spreadsheet as CSV.");
        }
        InputFormat named = byName(file);
        InputFormat format =
                named == null || List.of("txt", "xml").contains(file.extension()) ? byContent(file, named) : named;
        return format == InputFormat.GRAPHSON ? JsonFormats.of(file) : format;
    }

    static @Nullable String refusalByName(InputFile file) {
        return FOREIGN.stream()
                .filter(format -> format.extensions().contains(file.extension()))
                .map(format -> format.refusal(file))
                .findFirst()
                .orElse(null);
    }

    /** GraphSON stands for any JSON here. */
    static @Nullable InputFormat byName(InputFile file) {
        return switch (file.extension()) {
            case "graphml", "xml" -> InputFormat.GRAPHML;
            case "json", "jsonl", "ndjson", "graphson" -> InputFormat.GRAPHSON;
            case "parquet", "pq" -> InputFormat.PARQUET;
            default -> TABLE_EXTENSIONS.contains(file.extension()) ? InputFormat.CSV : null;
        };
    }

    private static InputFormat byContent(InputFile file, @Nullable InputFormat named) {
        String start;
        try (InputStream bytes = file.bytes(read -> {})) {
            start = StringUtils.removeStart(new String(bytes.readNBytes(START), file.encoding()), "\uFEFF");
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        for (Foreign format : FOREIGN) {
            if (format.start().matcher(start).find()) {
                throw new LoadException(format.refusal(file));
            }
        }
        if (named != null) {
            return named;
        } else if (start.startsWith("PAR1")) {
            return InputFormat.PARQUET;
        } else if (start.strip().startsWith("<")) {
            return InputFormat.GRAPHML;
        }
        return start.isBlank() || StringUtils.startsWithAny(start.strip(), "{", "[")
                ? InputFormat.GRAPHSON
                : InputFormat.CSV;
    }

    public static boolean isTable(InputFormat format) {
        return format == InputFormat.CSV || format == InputFormat.JSON_LINES || format == InputFormat.PARQUET;
    }

    /**
     * Opens the parts of one table, which must have the same columns.
     *
     * @param joins whether, in delimited text, a delimiter that a space follows is text
     */
    public static List<Table> openTable(List<InputFile> files, LoadOptions options, boolean joins) {
        List<Table> parts = new ArrayList<>();
        List<InputFile> json = new ArrayList<>();
        for (InputFile file : files) {
            switch (of(file, options)) {
                case CSV, TRIPLES -> parts.add(CsvTable.open(file, options, joins));
                case PARQUET -> parts.add(new ParquetTable(file, options.zone()));
                case JSON_LINES, GRAPHSON -> json.add(file);
                default -> throw new LoadException(file + " is a graph and no table. Load it without a mapping.");
            }
        }
        parts.addAll(JsonTable.open(json));
        List<Table> filled =
                parts.stream().filter(part -> !part.columns().isEmpty()).toList();
        for (Table part : filled) {
            if (!part.columns().equals(filled.get(0).columns())
                    || part.isText() != filled.get(0).isText()) {
                throw new LoadException(part + " and " + filled.get(0)
                        + " differ in their columns, so they are not parts of one table.");
            }
        }
        return filled;
    }
}
