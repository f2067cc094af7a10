package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.LoadThreads;
import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a file in which each row is one vertex or one edge. */
final class TableSource implements Source {
    private final Table table;
    private final Layout layout;
    private final List<PlainHeader.Untyped> untyped;
    private final LoadOptions options;
    private final List<Value> values = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private Future<List<TypeGuess>> inferred = CompletableFuture.completedFuture(List.of());
    private boolean hasNumericId;
    private @Nullable String firstTextId;
    /** The cell being read, for the report if it is bad. */
    private int cell;

    TableSource(Table table, Layout layout, List<PlainHeader.Untyped> untyped, LoadOptions options) {
        this.table = table;
        this.layout = layout;
        this.untyped = untyped;
        this.options = options;
    }

    @Override
    public long work() {
        return table.file().size();
    }

    @Override
    public boolean mergesRepeatedIds() {
        return layout.mergesRepeatedIds;
    }

    @Override
    public MissingEnds missingEnds() {
        return layout.missingEnds;
    }

    /** A vertex takes its label from its first row, so files that only add properties come last. */
    @Override
    public int rank() {
        return layout.mergesRepeatedIds && layout.labelCells.isEmpty() ? 1 : 0;
    }

    @Override
    public void readVertices(Target target) {
        if (!layout.holdsEdges()) {
            read(target);
        }
    }

    @Override
    public void readEdges(Target target) {
        if (layout.holdsEdges()) {
            read(target);
        }
    }

    private void read(Target target) {
        if (!untyped.isEmpty()) {
            addInferredColumns(target);
        }
        table.forEachRow(layout.trims, target::worked, dataRows(row -> {
            load(row, target);
            return true;
        }));
        if (hasNumericId && firstTextId != null) {
            target.note("Some ids in " + table.file() + " are numbers and some are text, such as " + firstTextId + ".");
        }
    }

    private Predicate<Row> dataRows(Predicate<Row> visitor) {
        return new Predicate<>() {
            private boolean inHeader = layout.hasHeader;

            @Override
            public boolean test(Row row) {
                boolean skipped = inHeader || (layout.allowsComments && row.isComment());
                inHeader = false;
                return skipped || visitor.test(row);
            }
        };
    }

    @Override
    public void prepare(ExecutorService threads) {
        if (!untyped.isEmpty()) {
            inferred = threads.submit(this::inferTypes);
        }
    }

    /** Looks at every row, since one cell such as 007 at the very end makes a column text. */
    private List<TypeGuess> inferTypes() {
        TypeGuess[] guesses = untyped.stream().map(column -> new TypeGuess()).toArray(TypeGuess[]::new);
        int[] cells = untyped.stream().mapToInt(PlainHeader.Untyped::cell).toArray();
        table.forEachRow(layout.trims, read -> LoadThreads.checkInterrupt(), dataRows(row -> {
            boolean allText = fits(row);
            for (int i = 0; i < guesses.length && fits(row); i++) {
                guesses[i].see(row, cells[i]);
                allText &= guesses[i].isText();
            }
            return !allText;
        }));
        return List.of(guesses);
    }

    private void addInferredColumns(Target target) {
        List<TypeGuess> types = LoadThreads.await(inferred);
        List<String> chosen = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            PlainHeader.Untyped column = untyped.get(i);
            layout.properties.add(PlainHeader.property(
                    column.cell(), column.key(), types.get(i).type(), options));
            chosen.add(column.key() + " " + types.get(i));
        }
        layout.properties.sort(Comparator.comparingInt(Column.Property::cell));
        target.note("Types inferred for " + table.file() + ": " + String.join(", ", chosen));
    }

    /** Empty cells past the header's end are what a spreadsheet leaves behind, and harmless. */
    private boolean fits(Row row) {
        int width = layout.names.size();
        for (int extra = width; extra < row.size(); extra++) {
            if (!row.isEmpty(extra)) {
                return false;
            }
        }
        return row.size() >= width;
    }

    private void load(Row row, Target target) {
        try {
            cell = Layout.NONE;
            checkShape(row);
            Object id = layout.id == null ? null : layout.idRequired ? required(layout.id, row) : id(layout.id, row);
            readLabels(row);
            values.clear();
            for (int i = 0; i < layout.properties.size(); i++) {
                Column.Property property = layout.properties.get(i);
                cell = property.cell();
                property.read(row, values);
            }
            if (layout.from == null || layout.to == null) {
                target.vertex(id, labels, values);
            } else {
                String label = labels.isEmpty() ? null : labels.get(0);
                target.edge(id, label, required(layout.from, row), required(layout.to, row), values);
            }
        } catch (RejectedException e) {
            reject(row, layout.cellOf(e.part()), e, target);
        } catch (IllegalArgumentException e) {
            reject(row, cell, e, target);
        }
    }

    private void checkShape(Row row) {
        if (!fits(row)) {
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

    private void reject(Row row, int badCell, RuntimeException cause, Target target) {
        String column = badCell == Layout.NONE
                ? null
                : ((badCell + 1) + " " + TextType.quote(layout.names.get(badCell))).replace(" \"\"", "");
        target.reject(new BadRow(
                table.file().toString(), row.line(), column, String.valueOf(cause.getMessage()), row.toString()));
    }
}
