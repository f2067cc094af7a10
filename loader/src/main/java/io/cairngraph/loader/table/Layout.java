package io.cairngraph.loader.table;

import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.loader.input.Source.MissingEnds;
import io.cairngraph.loader.input.TextType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** How the columns of a table make one vertex or one edge. The class that understands its header fills this in. */
public final class Layout {
    public static final int NONE = -1;

    /** A column whose type is not given, so that it is the table's own or is inferred from all rows. */
    public record Untyped(int cell, String key) {}

    /**
     * What a mapping says of an edge's end.
     *
     * @param label that of a vertex which is made for it; null if none is
     */
    public record End(String table, @Nullable String label) {}

    /** The columns' names as messages give them. */
    public final List<String> names;

    public final List<Column.Property> properties = new ArrayList<>();
    public final List<Untyped> untyped = new ArrayList<>();

    /** Columns without a name, which may hold nothing. */
    public final List<Integer> nameless = new ArrayList<>();

    /** Lines for the summary, each to follow the table's name. */
    public final List<String> remarks = new ArrayList<>();

    /** Chooses the rows, of those that have the right number of cells. */
    public Predicate<Row> takes = row -> true;

    public Column.@Nullable Id id;
    public Column.@Nullable Id from;
    public Column.@Nullable Id to;
    public boolean idRequired;

    /** Whether the edge starts, or else ends, at the vertex that the same row makes. */
    public boolean fromOwnVertex;

    public boolean toOwnVertex;
    public @Nullable End fromTable;
    public @Nullable End toTable;
    public boolean skipsMissingEnds;

    public final List<Integer> labelCells = new ArrayList<>();
    public Function<String, List<String>> labelsOfCell = List::of;

    /** The labels of every row, before those in its cells. */
    public final List<String> fixedLabels = new ArrayList<>();

    /** For a row that has no other label. */
    public @Nullable String fallbackLabel;

    /** What a user can do about a row with the id of an earlier one. */
    public @Nullable String adviceOnRepeats;

    public boolean hasHeader = true;
    public boolean infersJson;
    public boolean keepsEmptyText;
    public boolean mergesRepeatedIds;
    public MissingEnds missingEnds = MissingEnds.REJECT;

    /** The labels met so far, if it was only the column's name that suggested them; else null. */
    @Nullable
    Set<String> presumedLabels;

    /** Whether its ids are in one set with those of other tables, which may well count from 1 too. */
    boolean sharesIds;

    @Nullable
    EndNames endNames;

    public Layout(List<String> names) {
        this.names = names;
    }

    public boolean holdsEdges() {
        return from != null || to != null;
    }

    /** A single value, whose type is null if it is not given. */
    public void addProperty(int cell, String key, @Nullable TextType type, ZoneId zone) {
        if (type == null) {
            untyped.add(new Untyped(cell, key));
        } else {
            properties.add(new Column.Scalar(cell, key, type, zone, Cardinality.single, keepsEmptyText));
        }
    }

    boolean fits(Row row) {
        return Table.fits(row, names.size());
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
