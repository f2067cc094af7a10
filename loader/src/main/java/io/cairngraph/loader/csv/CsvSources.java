package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.table.FileLabels;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.PlainHeader;
import io.cairngraph.loader.table.PlainTables;
import io.cairngraph.loader.table.Table;
import io.cairngraph.loader.table.TableSource;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the kinds of delimited text apart by their first rows. */
public final class CsvSources {
    private static final Pattern HEADER_FILE = Pattern.compile("(?i)(.+?)[-_.]?headers?");

    /** A file with its first row. */
    private record Opened(CsvFile csv, List<String> first) {
        CsvTable withHeader(boolean trims) {
            return new CsvTable(csv, first, CsvTable.Start.HEADER, trims, false);
        }
    }

    /** A header of neo4j-admin's in a file of its own, for the files whose names start with the prefix. */
    private record SeparateHeader(String prefix, Opened opened) {
        boolean serves(InputFile file) {
            return file.stem().startsWith(prefix)
                    && Objects.equals(
                            file.path().getParent(), opened.csv().file().path().getParent());
        }
    }

    private final LoadOptions options;
    private final PlainTables plain;

    private final List<SeparateHeader> separateHeaders = new ArrayList<>();

    private final List<Layout> neo4jLayouts = new ArrayList<>();

    /** Files that hold a header of neo4j-admin's and no rows, and that no other file has taken it from. */
    private final List<Opened> unusedHeaders = new ArrayList<>();

    private CsvSources(LoadOptions options, PlainTables plain) {
        this.plain = plain;
        this.options = options;
    }

    /** Reads the start of every file, so that a bad header stops the load before its long part. */
    public static List<Source> of(
            List<InputFile> files, LoadOptions options, PlainTables plain, Consumer<String> notes) {
        CsvSources sources = new CsvSources(options, plain);
        List<Opened> tables = files.stream().map(sources::open).toList();
        for (Opened opened : tables) {
            if (!Neo4jHeader.matches(opened.first())) {
                sources.separateHeaderOf(opened.csv().file())
                        .ifPresent(header -> sources.unusedHeaders.remove(header.opened()));
            }
        }
        List<Source> all = new ArrayList<>();
        for (Opened opened : tables) {
            InputFile file = opened.csv().file();
            if (opened.first().isEmpty() && sources.separateHeaderOf(file).isEmpty()) {
                notes.accept(file + " has no rows.");
            } else {
                all.add(sources.source(opened));
            }
        }
        Neo4jHeader.matchCompositeIds(sources.neo4jLayouts);
        sources.unusedHeaders.forEach(
                header -> notes.accept(header.csv().file() + " has only a header, and went unused."));
        return all;
    }

    private Opened open(InputFile file) {
        CsvFile csv = CsvFile.of(file, options);
        Opened opened = new Opened(csv, csv.firstRow(true));
        if (Neo4jHeader.matches(opened.first())) {
            Matcher header = HEADER_FILE.matcher(file.stem());
            if (header.matches()) {
                separateHeaders.add(new SeparateHeader(header.group(1), opened));
            }
            boolean[] hasRows = {false};
            opened.withHeader(true).forEachRow(read -> {}, row -> {
                hasRows[0] = true;
                return false;
            });
            if (!hasRows[0]) {
                unusedHeaders.add(opened);
            }
        }
        return opened;
    }

    private Source source(Opened opened) {
        CsvFile csv = opened.csv();
        try {
            return options.get(LoadOption.FORMAT) == InputFormat.ADJACENCY_LIST
                    ? new AdjacencySource(
                            opened.first().size() == 1
                                    ? csv.withDelimiter(options.get(LoadOption.DELIMITER, ' '))
                                    : csv,
                            options.get(LoadOption.ID_TYPE, IdType.AUTO))
                    : tableSource(opened);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new LoadException(csv.file() + " line " + (csv.skippedLines() + 1) + ": " + e.getMessage() + ".", e);
        }
    }

    private Source tableSource(Opened opened) {
        CsvFile csv = opened.csv();
        InputFile file = csv.file();
        List<String> first = opened.first();
        boolean noHeader = options.is(LoadOption.NO_HEADER) || options.get(LoadOption.FORMAT) == InputFormat.TRIPLES;
        if (!noHeader && ApocHeader.matches(first)) {
            return new TableSource(List.of(opened.withHeader(true)), ApocHeader.parse(first, options), options);
        }
        if (!noHeader && NeptuneHeader.matches(first)) {
            return TableSource.of(opened.withHeader(true), NeptuneHeader.parse(file, first, options), options);
        }
        if (!noHeader && Neo4jHeader.matches(first)) {
            // The format keeps spaces, but those of a file whose very header has them are only its layout.
            return neo4j(opened.withHeader(csv.hasSpacesAround(first)), Neo4jHeader.parse(file.stem(), first, options));
        }
        Optional<SeparateHeader> separate = separateHeaderOf(file);
        if (separate.isPresent()) {
            Opened header = separate.get().opened();
            return neo4j(
                    new CsvTable(header.csv().likewise(file), header.first(), CsvTable.Start.DATA, false, false),
                    Neo4jHeader.parse(separate.get().prefix(), header.first(), options));
        }
        boolean headerless = noHeader || PlainHeader.isData(first);
        if (headerless || !PlainHeader.namesIdsOrEnds(first, options)) {
            checkNoHeaderIsMeantFor(opened);
        }
        if (headerless) {
            checkEdgeList(csv, first);
            return plain.headerless(CsvTable.list(csv, first));
        }
        return plain.source(file, opened.withHeader(true));
    }

    private Source neo4j(Table table, Layout layout) {
        neo4jLayouts.add(layout);
        plain.takeColumnsOf(layout);
        return TableSource.of(table, layout, options);
    }

    private void checkNoHeaderIsMeantFor(Opened headerless) {
        InputFile file = headerless.csv().file();
        for (Opened header : unusedHeaders) {
            if (header.first().size() == headerless.first().size()) {
                throw new LoadException(file + " has no header, and the header in "
                        + header.csv().file()
                        + " serves no file. A header serves the files beside it that start with its name: if these"
                        + " belong together, rename it to " + FileLabels.withoutPart(file.stem()) + "_header.csv.");
            }
        }
    }

    /** Refuses the files that only look like a list of sources, targets and weights. */
    private void checkEdgeList(CsvFile csv, List<String> first) {
        List<String> commented = csv.commentedCells();
        if (!options.is(LoadOption.NO_HEADER)
                && commented.size() == first.size()
                && PlainHeader.contradictsEdgeList(commented, options)) {
            throw new LoadException(
                    csv.file() + " line " + csv.skippedLines() + " looks like a header, but starts like a comment."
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
}
