package io.cairngraph.loader.table;

import io.cairngraph.engine.bulk.BulkLoad.Outcome;
import io.cairngraph.engine.bulk.EdgeBatch;
import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one file into elements. For one thread. */
final class RowReader {
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("\"-?\\d+\\.0+\"");

    private static final int MOST_PRESUMED_LABELS = 1000;

    private final Table table;
    private final Layout layout;
    private final List<Value> values = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private boolean hasGoodRow;
    private boolean hasBadRow;
    private boolean sharesRows;
    private boolean hasNumericId;
    private @Nullable String firstTextId;
    /** The cell being read, for the report if it is bad. */
    private int cell;

    RowReader(Table table, Layout layout) {
        this.table = table;
        this.layout = layout;
    }

    /** Says that other readers make other elements of the same rows, which may be good where all of this one's are bad. */
    RowReader sharingRows(boolean shares) {
        sharesRows = shares;
        return this;
    }

    boolean hasBadRow() {
        return hasBadRow;
    }

    /** A reader for another thread, to {@link #join} afterwards. */
    RowReader fork() {
        return new RowReader(table, layout);
    }

    void join(RowReader fork) {
        hasNumericId |= fork.hasNumericId;
        firstTextId = firstTextId != null ? firstTextId : fork.firstTextId;
    }

    /**
     * Returns what became of the row's vertex; null if it was bad, or makes none.
     *
     * @param ownId the id of the row's vertex, if its table has no key
     */
    @Nullable
    Outcome load(Row row, @Nullable Object ownId, Target target) {
        Object id = null;
        try {
            if (layout.fits(row) && !layout.takes.test(row)) {
                return null;
            }
            read(row);
            id = layout.id == null ? null : layout.idRequired ? required(layout.id, row) : id(layout.id, row);
            if (!layout.holdsEdges()) {
                return target.vertex(id != null ? id : ownId, labels, values);
            }
            edge(row, id, end(layout.from, row, ownId), end(layout.to, row, ownId), target);
            hasGoodRow = true;
        } catch (RejectedException e) {
            boolean collides = layout.sharesIds && id != null && RejectedException.ID.equals(e.part());
            String cause = collides
                    ? collision(row, Objects.requireNonNull(id), e, target)
                    : e.describe(layout.adviceOnRepeats);
            reject(row, layout.cellOf(e.part()), cause, target);
        } catch (IllegalArgumentException e) {
            reject(row, cell, String.valueOf(e.getMessage()), target);
        }
        return null;
    }

    private Object end(Column.@Nullable Id column, Row row, @Nullable Object ownId) {
        return column == null ? Objects.requireNonNull(ownId) : required(column, row);
    }

    private void edge(Row row, @Nullable Object id, Object from, Object to, Target target) {
        try {
            target.edge(id, edgeLabel(), from, to, values);
        } catch (RejectedException e) {
            boolean atSource = RejectedException.FROM.equals(e.part());
            Layout.End end =
                    atSource ? layout.fromTable : RejectedException.TO.equals(e.part()) ? layout.toTable : null;
            if (end == null) {
                throw e;
            }
            Object key =
                    Objects.requireNonNull(atSource ? layout.from : layout.to).key(row);
            if (end.label() != null) {
                Object missing = atSource ? from : to;
                target.vertex(
                        missing,
                        List.of(end.label()),
                        missing.equals(key) ? List.of() : List.of(Value.single("id", key)));
                target.count("vertices made for the ends of edges");
                edge(row, id, from, to, target);
            } else if (layout.skipsMissingEnds) {
                target.count("edges of " + table + " left out, since " + end.table() + " has no such id");
            } else {
                throw new RejectedException(e.part(), TextType.quote(key) + " is no id of the table " + end.table());
            }
            return;
        }
        if (layout.endNames != null) {
            layout.endNames.check(table, row.line(), List.of(from, to), target);
        }
    }

    /** Skipping the rows of one table whose ids another has would leave their edges at the other's vertices. */
    private String collision(Row row, Object id, RejectedException refusal, Target target) {
        int other = target.find(id);
        if (other < 0 || labels.isEmpty() || target.labelOf(other).equals(labels.get(0))) {
            return String.valueOf(refusal.getMessage());
        }
        String cause = "the id " + TextType.quote(id) + " is that of a vertex labelled "
                + TextType.quote(target.labelOf(other)) + " too";
        if (layout.labelCells.isEmpty()) {
            throw new LoadException(table + " line " + row.line() + ": " + cause + ". Nothing was loaded. "
                    + PlainTables.ADVICE + ". For parts of one table, pass --vertex-label.");
        }
        return cause + ". " + PlainTables.ADVICE;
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

    /** Mentions what was legal, but may not be what the file meant. */
    void noteDoubts(Target target) {
        if (layout.endNames != null) {
            layout.endNames.noteDoubts(table, target);
        }
        for (Column.Property property : layout.properties) {
            Optional.ofNullable(property.remark())
                    .ifPresent(remark -> target.note("In " + table + ", " + remark + "."));
        }
        if (hasNumericId && firstTextId != null) {
            target.note("Some ids in " + table + " are numbers and some are text, such as " + firstTextId + ".");
        } else if (firstTextId != null && WHOLE_WITH_POINT.matcher(firstTextId).lookingAt()) {
            target.note("The ids in " + table + " have a decimal point and so are text, such as " + firstTextId + ".");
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
            String hint = !layout.hasHeader && layout.missingEnds == Source.MissingEnds.CREATE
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
        if (layout.hasHeader && table.isText() && repeatsHeader(row)) {
            throw new IllegalArgumentException("the row repeats the header");
        }
    }

    private boolean repeatsHeader(Row row) {
        for (int i = 0; i < layout.names.size(); i++) {
            if (!row.holds(i, layout.names.get(i))) {
                return false;
            }
        }
        return true;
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
                    throw new LoadException("The label column of " + table + " gives over " + MOST_PRESUMED_LABELS
                            + " labels. To keep it as a property, pass --" + (layout.holdsEdges() ? "edge" : "vertex")
                            + "-label. If they are labels, pass --label-column.");
                }
                labels.addAll(layout.labelsOfCell.apply(text));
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
        } else if (id != null
                && firstTextId == null
                && column.types().get(0) == IdType.AUTO
                && column.prefix().isEmpty()
                && table.isText()) {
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
        if (sharesRows && !hasGoodRow && !hasBadRow) {
            target.judgeApart();
        }
        hasBadRow = true;
        target.reject(new BadRow(table.toString(), row.line(), column, cause, row.toString()));
    }
}
