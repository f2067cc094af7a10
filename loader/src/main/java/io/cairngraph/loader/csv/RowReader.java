package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.EdgeBatch;
import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one file into elements. For one thread. */
final class RowReader {
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("\"-?\\d+\\.0+\"");
    private static final int USUAL_LABELS = 10;
    private static final int MOST_PRESUMED_LABELS = 1000;

    private final Table table;
    private final Layout layout;
    private final List<Value> values = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private boolean hasNumericId;
    private @Nullable String firstTextId;
    /** The cell being read, for the report if it is bad. */
    private int cell;

    RowReader(Table table, Layout layout) {
        this.table = table;
        this.layout = layout;
    }

    /** A reader for another thread, to {@link #join} afterwards. */
    RowReader fork() {
        return new RowReader(table, layout);
    }

    void join(RowReader fork) {
        hasNumericId |= fork.hasNumericId;
        firstTextId = firstTextId != null ? firstTextId : fork.firstTextId;
    }

    void load(Row row, Target target) {
        try {
            read(row);
            Object id = layout.id == null ? null : layout.idRequired ? required(layout.id, row) : id(layout.id, row);
            if (layout.from == null || layout.to == null) {
                target.vertex(id, labels, values);
            } else {
                target.edge(id, edgeLabel(), required(layout.from, row), required(layout.to, row), values);
            }
        } catch (RejectedException e) {
            reject(row, layout.cellOf(e.part()), e.describe(layout.adviceOnRepeats), target);
        } catch (IllegalArgumentException e) {
            reject(row, cell, String.valueOf(e.getMessage()), target);
        }
    }

    /** Adds the rows that it can, and returns the positions of those that are left to {@link #load}. */
    BitSet tryEdges(List<Row> rows, EdgeBatch batch) {
        @Nullable Object[] ends = new Object[2 * rows.size()];
        for (int i = 0; i < rows.size(); i++) {
            ends[2 * i] = tryId(layout.from, rows.get(i));
            ends[2 * i + 1] = tryId(layout.to, rows.get(i));
        }
        int[] vertices = batch.find(ends);
        BitSet left = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            if (!tryRead(rows.get(i)) || !batch.tryAdd(i, edgeLabel(), vertices[2 * i], vertices[2 * i + 1], values)) {
                left.set(i);
            }
        }
        return left;
    }

    private @Nullable Object tryId(Column.@Nullable Id column, Row row) {
        try {
            return column != null && layout.fits(row) ? id(column, row) : null;
        } catch (IllegalArgumentException toBeReportedInOrder) {
            return null;
        }
    }

    private boolean tryRead(Row row) {
        try {
            read(row);
            return true;
        } catch (IllegalArgumentException toBeReportedInOrder) {
            return false;
        }
    }

    /** Some programs, such as Gephi, keep each element's caption in a column named label. */
    private String labelAdvice(String count) {
        return "The label column of " + table.file() + " gives " + count + " labels. To keep it as a property, pass --"
                + (layout.holdsEdges() ? "edge" : "vertex") + "-label.";
    }

    /** Mentions what was legal, but may not be what the file meant. */
    void noteDoubts(Target target) {
        if (layout.presumedLabels != null && layout.presumedLabels.size() > USUAL_LABELS) {
            target.note(labelAdvice(String.valueOf(layout.presumedLabels.size())));
        }
        if (hasNumericId && firstTextId != null) {
            target.note("Some ids in " + table.file() + " are numbers and some are text, such as " + firstTextId + ".");
        } else if (firstTextId != null && WHOLE_WITH_POINT.matcher(firstTextId).lookingAt()) {
            target.note("The ids in " + table.file() + " have a decimal point and so are text, such as " + firstTextId
                    + ".");
        }
    }

    private void read(Row row) {
        cell = Layout.NONE;
        checkShape(row);
        readLabels(row);
        values.clear();
        for (int i = 0; i < layout.properties.size(); i++) {
            Column.Property property = layout.properties.get(i);
            cell = property.cell();
            property.read(row, values);
        }
    }

    private @Nullable String edgeLabel() {
        return labels.isEmpty() ? null : labels.get(0);
    }

    private void checkShape(Row row) {
        if (!layout.fits(row)) {
            String hint = !layout.hasHeader
                    ? "If each row lists a vertex and its neighbours, pass --format adjacency-list"
                    : row.size() > layout.names.size()
                            ? "Quote a cell that holds the delimiter"
                            : "Leave a cell empty if it has no value";
            throw new IllegalArgumentException("the row has " + row.size() + (row.size() == 1 ? " cell" : " cells")
                    + " where the " + (layout.hasHeader ? "header" : "first row") + " has " + layout.names.size() + ". "
                    + hint);
        }
        for (int i = 0; i < layout.nameless.size(); i++) {
            cell = layout.nameless.get(i);
            if (!row.isEmpty(cell)) {
                throw new IllegalArgumentException(TextType.quote(row.text(cell)) + " is in a column that has no name");
            }
        }
        if (layout.hasHeader && row.spells(layout.names)) {
            throw new IllegalArgumentException("the row repeats the header");
        }
    }

    private void readLabels(Row row) {
        labels.clear();
        if (!layout.fixedLabels.isEmpty()) {
            labels.addAll(layout.fixedLabels);
        }
        for (int i = 0; i < layout.labelCells.size(); i++) {
            cell = layout.labelCells.get(i);
            if (!row.isEmpty(cell)) {
                String text = row.text(cell);
                Set<String> presumed = layout.presumedLabels;
                if (presumed != null
                        && !presumed.contains(text)
                        && presumed.add(text)
                        && presumed.size() > MOST_PRESUMED_LABELS) {
                    throw new LoadException(
                            labelAdvice("over " + MOST_PRESUMED_LABELS) + " If they are labels, pass --label-column.");
                }
                labels.addAll(
                        layout.labelDelimiter == null ? List.of(text) : Column.split(text, layout.labelDelimiter));
            }
        }
        if (labels.isEmpty() && layout.fallbackLabel != null) {
            labels.add(layout.fallbackLabel);
        }
    }

    private @Nullable Object id(Column.Id column, Row row) {
        cell = column.cell();
        Object id = column.read(row);
        if (id instanceof Long) {
            hasNumericId = true;
        } else if (id != null && firstTextId == null && column.type() == IdType.AUTO) {
            firstTextId = TextType.quote(id) + " on line " + row.line();
        }
        return id;
    }

    private Object required(Column.Id column, Row row) {
        Object id = id(column, row);
        if (id == null) {
            throw new IllegalArgumentException("the cell is empty, but must hold an id");
        }
        return id;
    }

    private void reject(Row row, int badCell, String cause, Target target) {
        String column = badCell == Layout.NONE
                ? null
                : ((badCell + 1) + " " + TextType.quote(layout.names.get(badCell))).replace(" \"\"", "");
        target.reject(new BadRow(table.file().toString(), row.line(), column, cause, row.toString()));
    }
}
