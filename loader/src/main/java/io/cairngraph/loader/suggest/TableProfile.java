package io.cairngraph.loader.suggest;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.loader.table.NullWords;
import io.cairngraph.loader.table.Sample;
import io.cairngraph.loader.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One reading of all the rows of a table, and the draft that follows from it. */
final class TableProfile {
    final Draft draft;
    final List<ColumnProfile> columns;
    final Sample sample;
    private final List<Table> parts;
    private long misfits;
    private String firstMisfit = "";

    TableProfile(String name, List<Table> parts, List<String> nullWords) {
        Table first = parts.get(0);
        this.parts = parts;
        this.draft = new Draft(name, first.columns());
        this.columns =
                first.columns().stream().map(column -> new ColumnProfile(first)).toList();
        this.sample = Sample.of(first);
        draft.sample = sample.rows();
        draft.rows = 0;
        NullWords nulls = new NullWords();
        IntStream.range(0, columns.size()).forEach(cell -> nulls.add(cell, nullWords));
        for (Table part : parts) {
            part.forEachRow(read -> Workers.checkCurrent(), row -> {
                draft.rows++;
                if (Table.fits(row, columns.size())) {
                    nulls.applyTo(row);
                    for (int cell = 0; cell < columns.size(); cell++) {
                        columns.get(cell).see(row, cell);
                    }
                } else if (misfits++ == 0) {
                    firstMisfit = "line " + row.line() + " of "
                            + Path.of(part.toString()).getFileName();
                }
                return true;
            });
        }
        if (misfits > 0) {
            draft.remarks.add("Unsure: " + misfits + " of " + draft.rows + " rows do not have the header's "
                    + columns.size() + " cells, first on " + firstMisfit + ". The load will stop there");
        }
    }

    /** How many rows have too few or too many cells. */
    long misfits() {
        return misfits;
    }

    ColumnProfile key() {
        return columns.get(draft.key.get(0));
    }

    /** Adds to {@code found} those of the values that are keys of this table. A large one is read again for it. */
    void findKeys(ValueSample values, LongHashSet found) {
        int cell = draft.key.get(0);
        ValueSample keys = Objects.requireNonNull(key().values());
        if (keys.isWhole() || values.isFarFrom(keys)) {
            values.findIn(keys, found);
            return;
        }
        for (Table part : parts) {
            part.forEachRow(read -> Workers.checkCurrent(), row -> {
                if (Table.fits(row, columns.size())) {
                    long hash = ValueSample.hash(row, cell);
                    if (values.contains(hash)) {
                        found.add(hash);
                    }
                }
                return found.size() < values.size();
            });
        }
    }
}
