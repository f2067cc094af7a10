package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.loader.input.Source.MissingEnds;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the columns of a file mean. The class that understands its header fills this in. */
final class Layout {
    static final int NONE = -1;

    /** The columns' names as messages give them. */
    final List<String> names;

    final List<Column.Property> properties = new ArrayList<>();
    /** Columns without a name, which may hold nothing. */
    final List<Integer> nameless = new ArrayList<>();

    Column.@Nullable Id id;
    Column.@Nullable Id from;
    Column.@Nullable Id to;
    boolean idRequired;
    final List<Integer> labelCells = new ArrayList<>();
    /** The labels met so far, if it was only the column's name that suggested them; else null. */
    @Nullable
    Set<String> presumedLabels;
    /** What separates the labels in a cell; null if it holds one. */
    @Nullable
    Character labelDelimiter;
    /** The labels of every row, before those in its cells. */
    final List<String> fixedLabels = new ArrayList<>();
    /** For a row that has no other label. */
    @Nullable
    String fallbackLabel;

    /** What a user can do about a row with the id of an earlier one. */
    @Nullable
    String adviceOnRepeats;

    boolean hasHeader = true;
    boolean trims = true;
    boolean allowsComments;
    boolean mergesRepeatedIds;
    MissingEnds missingEnds = MissingEnds.REJECT;

    Layout(List<String> names) {
        this.names = names;
    }

    boolean holdsEdges() {
        return from != null;
    }

    /** Empty cells past the header's end are what a spreadsheet leaves behind, and harmless. */
    boolean fits(Row row) {
        int width = names.size();
        for (int extra = width; extra < row.size(); extra++) {
            if (!row.isEmpty(extra)) {
                return false;
            }
        }
        return row.size() >= width;
    }

    /** The cell that a {@link RejectedException#part} came from, or {@link #NONE}. */
    int cellOf(@Nullable String part) {
        if (part == null) {
            return NONE;
        }
        return switch (part) {
            case RejectedException.ID -> id == null ? NONE : id.cell();
            case RejectedException.FROM -> from == null ? NONE : from.cell();
            case RejectedException.TO -> to == null ? NONE : to.cell();
            case RejectedException.LABEL -> labelCells.isEmpty() ? NONE : labelCells.get(0);
            default ->
                properties.stream()
                        .filter(property -> property.key().equals(part))
                        .mapToInt(Column.Property::cell)
                        .findFirst()
                        .orElse(NONE);
        };
    }
}
