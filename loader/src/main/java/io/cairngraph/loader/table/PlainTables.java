package io.cairngraph.loader.table;

import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.TextType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The tables of one load that were not made for any graph database, and come without a mapping. */
public final class PlainTables {
    static final String ADVICE = "For tables that each have their own ids, cairn load --suggest writes a mapping";

    private static final int MOST_NEIGHBOURS = 10_000;

    private final LoadOptions options;
    private final Set<String> columns = new HashSet<>();
    private final Set<String> tableNames = new HashSet<>();
    private boolean hasEdges;

    public PlainTables(LoadOptions options) {
        this.options = options;
    }

    /** Throws {@link IllegalArgumentException} if the header does not say what the rows are. */
    public Source source(InputFile file, Table table) {
        String name = table.isText() ? file.stem() : FileLabels.tableOf(file);
        Layout layout = PlainHeader.parse(name, table, options);
        tableNames.add(FileLabels.tableOf(file));
        if (layout.from != null && layout.to != null) {
            String from = layout.names.get(layout.from.cell());
            String to = layout.names.get(layout.to.cell());
            if (!PlainHeader.isUsualEnd(from)
                    && !PlainHeader.isUsualEnd(to)
                    && !kindOf(from).equals(kindOf(to))) {
                addNeighbours(file);
                layout.endNames = new EndNames(from, to, tableNames);
            }
        }
        return source(table, layout);
    }

    private static String kindOf(String column) {
        return Names.joined(column).replaceAll("\\d", "");
    }

    private void addNeighbours(InputFile file) {
        try (Stream<Path> beside =
                Files.list(file.path().toAbsolutePath().resolve("..").normalize())) {
            beside.limit(MOST_NEIGHBOURS)
                    .forEach(path -> tableNames.add(FileLabels.tableOf(new InputFile(path, 0, file.encoding()))));
        } catch (IOException e) {
            // A folder that cannot be listed gives no hint, and the load's own files still do.
        }
    }

    public Source headerless(Table table) {
        Layout layout = PlainHeader.headerless(table, options);
        layout.remarks.add("has no header, and was read as " + String.join(", ", layout.names));
        return source(table, layout);
    }

    private Source source(Table table, Layout layout) {
        hasEdges |= layout.holdsEdges();
        takeColumnsOf(layout);
        return TableSource.of(table, layout, options);
    }

    /** Lets options name these columns. */
    public void takeColumnsOf(Layout layout) {
        for (String name : layout.names) {
            columns.add(LoadOptions.simplified(name));
            columns.add(LoadOptions.simplified(StringUtils.substringBeforeLast(name, ":")));
        }
    }

    /** An option applies to the files that have its column, so a misspelt name would otherwise go unnoticed. */
    public void checkNamedColumns() {
        for (LoadOption<String> option :
                List.of(LoadOption.ID_COLUMN, LoadOption.LABEL_COLUMN, LoadOption.FROM_COLUMN, LoadOption.TO_COLUMN)) {
            Optional.ofNullable(options.get(option)).ifPresent(name -> checkColumn(option, name));
        }
        Optional.ofNullable(options.get(LoadOption.TYPES))
                .ifPresent(types -> types.byName().keySet().forEach(name -> checkColumn(LoadOption.TYPES, name)));
        if (!hasEdges && (options.get(LoadOption.FROM_COLUMN) != null || options.get(LoadOption.TO_COLUMN) != null)) {
            throw new LoadException(
                    "No file has columns for both ends of an edge. Pass both --from-column and --to-column.");
        }
    }

    private void checkColumn(LoadOption<?> option, String name) {
        if (!columns.contains(LoadOptions.simplified(name))) {
            throw new LoadException(
                    "--" + option.name() + " names " + TextType.quote(name) + ", but no plain table has that column.");
        }
    }
}
