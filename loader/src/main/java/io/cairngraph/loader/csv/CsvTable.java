package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.table.Row;
import io.cairngraph.loader.table.Table;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Delimited text as a table. */
public final class CsvTable implements Table {
    /** What the first row is. */
    enum Start {
        HEADER,
        /** The file is a bare list, which may have comments between its rows. */
        LIST,
        /** The header is in another file, so a row that starts with # is data like any other. */
        DATA
    }

    private final CsvFile file;
    private final List<String> columns;
    private final Start start;
    private final boolean trims;
    private final boolean joins;

    CsvTable(CsvFile file, List<String> columns, Start start, boolean trims, boolean joins) {
        this.file = file;
        this.columns = columns;
        this.start = start;
        this.trims = trims;
        this.joins = joins;
    }

    /** With {@code joins}, a delimiter that a space follows is text. */
    public static CsvTable open(InputFile input, LoadOptions options, boolean joins) {
        CsvFile file = CsvFile.of(input, options);
        List<String> first = file.firstRow(true);
        return options.is(LoadOption.NO_HEADER)
                ? list(file, first)
                : new CsvTable(file, first, Start.HEADER, true, joins);
    }

    static CsvTable list(CsvFile file, List<String> first) {
        int width = first.size();
        while (width > 2 && first.get(width - 1).isEmpty()) {
            width--;
        }
        return new CsvTable(file, Collections.nCopies(width, ""), Start.LIST, true, false);
    }

    /** Whether the header is one of those that say themselves what their columns mean. */
    public boolean describesItself() {
        return ApocHeader.matches(columns) || NeptuneHeader.matches(columns) || Neo4jHeader.matches(columns);
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public long work() {
        return file.file().size();
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public boolean hasSemicolons() {
        return file.delimiter() == ';';
    }

    @Override
    public void forEachRow(LongConsumer progress, Predicate<Row> visitor) {
        file.forEachRow(trims, joins, progress, new Predicate<>() {
            private boolean inHeader = start == Start.HEADER;

            @Override
            public boolean test(CsvRow row) {
                boolean skipped = inHeader || (start == Start.LIST && row.isComment());
                inHeader = false;
                return skipped || visitor.test(row);
            }
        });
    }

    @Override
    public String toString() {
        return file.file().toString();
    }
}
