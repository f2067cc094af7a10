package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.TextType;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tells the kinds of delimited text apart by their first rows. */
public final class CsvSources {
    private static final Pattern HEADER_FILE = Pattern.compile("(?i)(.+?)[-_.]?headers?");

    /** A file with its first row. */
    private record Opened(Table table, List<String> first) {}

    /** A header of neo4j-admin's in a file of its own, for the files whose names start with the prefix. */
    private record SeparateHeader(String prefix, Opened opened) {
        boolean serves(InputFile file) {
            return file.stem().startsWith(prefix)
                    && Objects.equals(
                            file.path().getParent(),
                            opened.table().file().path().getParent());
        }
    }

    private final LoadOptions options;
    private final Consumer<String> notes;
    private final List<SeparateHeader> separateHeaders = new ArrayList<>();
    private final Set<String> plainColumns = new HashSet<>();
    private boolean hasPlainEdges;

    private CsvSources(LoadOptions options, Consumer<String> notes) {
        this.notes = notes;
        this.options = options;
    }

    /** Reads the start of every file, so that a bad header stops the load before its long part. */
    public static List<Source> of(List<InputFile> files, LoadOptions options, Consumer<String> notes) {
        CsvSources sources = new CsvSources(options, notes);
        List<Opened> tables = new ArrayList<>();
        for (InputFile file : files) {
            Table table = Table.of(file, options);
            Opened opened = new Opened(table, table.firstRow(true));
            Matcher header = HEADER_FILE.matcher(file.stem());

            if (header.matches() && Neo4jHeader.matches(opened.first())) {
                sources.separateHeaders.add(new SeparateHeader(header.group(1), opened));
            }
            tables.add(opened);
        }
        List<Source> all = new ArrayList<>();
        for (Opened opened : tables) {
            InputFile file = opened.table().file();
            if (opened.first().isEmpty() && sources.separateHeaderOf(file).isEmpty()) {
                notes.accept(file + " has no rows.");
            } else {
                all.add(sources.source(opened));
            }
        }
        sources.checkNamedColumns();
        return all;
    }

    private Source source(Opened opened) {
        Table table = opened.table();
        try {
            return options.get(LoadOption.FORMAT) == InputFormat.ADJACENCY_LIST
                    ? new AdjacencySource(
                            opened.first().size() == 1
                                    ? table.withDelimiter(options.get(LoadOption.DELIMITER, ' '))
                                    : table,
                            options.get(LoadOption.ID_TYPE, IdType.AUTO))
                    : tableSource(table, opened.first());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new LoadException(
                    table.file() + " line " + (table.skippedLines() + 1) + ": " + e.getMessage() + ".", e);
        }
    }

    private Source tableSource(Table table, List<String> first) {
        InputFile file = table.file();
        boolean noHeader = options.is(LoadOption.NO_HEADER);
        if (!noHeader && NeptuneHeader.matches(first)) {
            return new TableSource(table, NeptuneHeader.parse(file, first, options), List.of(), options);
        }
        if (!noHeader && Neo4jHeader.matches(first)) {
            Layout layout = Neo4jHeader.parse(file.stem(), first, options);
            // The format keeps spaces, but those of a file whose very header has them are only its layout.
            layout.trims = table.hasSpacesAround(first);
            return new TableSource(table, layout, List.of(), options);
        }
        Optional<SeparateHeader> separate = separateHeaderOf(file);
        if (separate.isPresent()) {
            Opened header = separate.get().opened();
            Layout layout = Neo4jHeader.parse(separate.get().prefix(), header.first(), options);
            layout.hasHeader = false;
            // Without a header above it, a first row that starts with # is data like any other.
            return new TableSource(header.table().likewise(file), layout, List.of(), options);
        }
        boolean headerless = noHeader || PlainHeader.isData(first);
        if (headerless) {
            checkEdgeList(table, first);
        }
        PlainHeader.Parsed plain = headerless
                ? PlainHeader.headerless(widthOf(first), options)
                : PlainHeader.parse(file.stem(), first, options);
        hasPlainEdges |= plain.layout().holdsEdges();
        if (!plain.layout().hasHeader) {
            notes.accept(file + " has no header, and was read as " + String.join(", ", plain.layout().names) + ".");
        }
        for (String name : plain.layout().names) {
            plainColumns.add(PlainHeader.simplified(name));
            plainColumns.add(PlainHeader.simplified(StringUtils.substringBeforeLast(name, ":")));
        }
        return new TableSource(table, plain.layout(), plain.untyped(), options);
    }

    /** Refuses the files that only look like a list of sources, targets and weights. */
    private void checkEdgeList(Table table, List<String> first) {
        List<String> commented = table.commentedCells();
        if (!options.is(LoadOption.NO_HEADER)
                && commented.size() == first.size()
                && PlainHeader.contradictsEdgeList(commented, options)) {
            throw new LoadException(
                    table.file() + " line " + table.skippedLines() + " looks like a header, but starts like a comment."
                            + " Remove the # or %, or for a list of sources and targets pass --no-header.");
        }
        if (first.size() > 2 && first.get(2).startsWith("{")) {
            throw new IllegalArgumentException(
                    "the edges' values are a Python dictionary. In NetworkX, write the list with data=False or data=['weight'], or write GraphML");
        }
    }

    private Optional<SeparateHeader> separateHeaderOf(InputFile file) {
        return separateHeaders.stream()
                .filter(header -> header.serves(file))
                .max(Comparator.comparingInt(header -> header.prefix().length()));
    }

    private static int widthOf(List<String> row) {
        int width = row.size();
        while (width > 2 && row.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** An option applies to the files that have its column, so a misspelt name would otherwise go unnoticed. */
    private void checkNamedColumns() {
        for (LoadOption<String> option :
                List.of(LoadOption.ID_COLUMN, LoadOption.LABEL_COLUMN, LoadOption.FROM_COLUMN, LoadOption.TO_COLUMN)) {
            Optional.ofNullable(options.get(option)).ifPresent(name -> checkColumn(option, name));
        }
        Optional.ofNullable(options.get(LoadOption.TYPES))
                .ifPresent(types -> types.byName().keySet().forEach(name -> checkColumn(LoadOption.TYPES, name)));
        if (!hasPlainEdges
                && (options.get(LoadOption.FROM_COLUMN) != null || options.get(LoadOption.TO_COLUMN) != null)) {
            throw new LoadException(
                    "No file has columns for both ends of an edge. Pass both --from-column and --to-column.");
        }
    }

    private void checkColumn(LoadOption<?> option, String name) {
        if (!plainColumns.contains(PlainHeader.simplified(name))) {
            throw new LoadException("--" + option.name() + " names " + TextType.quote(name)
                    + ", but no plain CSV file has that column.");
        }
    }
}
