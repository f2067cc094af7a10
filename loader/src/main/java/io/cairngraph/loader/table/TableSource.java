package io.cairngraph.loader.table;

import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.bulk.BulkLoad.Outcome;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a table, which may come in several parts. Each row makes a vertex, edges, or both. */
public final class TableSource implements Source {
    private final List<Table> parts;
    private final List<Layout> layouts;
    private final @Nullable Layout vertices;
    private final List<Layout> edges;

    private final NullWords nulls;
    private final boolean skipsBadRows;
    private final Inference inference;

    /** By their numbers, the rows whose vertices were skipped, and whose edges therefore are too. */
    private final BitSet skipped = new BitSet();

    private @Nullable Workers workers;

    public TableSource(List<Table> parts, List<Layout> layouts, LoadOptions options) {
        this(parts, layouts, new NullWords(), options);
        for (int cell = 0; cell < layouts.get(0).names.size(); cell++) {
            nulls.add(cell, options.nulls());
        }
    }

    /** @param layouts at most one of them for a vertex */
    public TableSource(List<Table> parts, List<Layout> layouts, NullWords nulls, LoadOptions options) {
        this.parts = parts;
        this.layouts = layouts;
        this.vertices = layouts.stream()
                .filter(layout -> !layout.holdsEdges())
                .findFirst()
                .orElse(null);
        this.edges = layouts.stream().filter(Layout::holdsEdges).toList();

        this.nulls = nulls;
        this.skipsBadRows = options.is(LoadOption.SKIP_BAD_ROWS);
        this.inference = new Inference(parts, layouts, nulls, options);
    }

    public static TableSource of(Table table, Layout layout, LoadOptions options) {
        return new TableSource(List.of(table), List.of(layout), options);
    }

    /** Nothing can refer to a vertex without an id, so it is made at the same time as its edges. */
    private boolean readsOnce() {
        return vertices == null || edges.isEmpty() || vertices.id == null;
    }

    @Override
    public long work() {
        return parts.stream().mapToLong(Table::work).sum() * (readsOnce() ? 1 : 2);
    }

    @Override
    public boolean hasTextIds() {
        return true;
    }

    @Override
    public boolean mergesRepeatedIds() {
        return layouts.get(0).mergesRepeatedIds;
    }

    @Override
    public MissingEnds missingEnds() {
        return layouts.get(layouts.size() - 1).missingEnds;
    }

    /** A vertex takes its label from its first row, so files that only add properties come last. */
    @Override
    public int rank() {
        return mergesRepeatedIds() && layouts.get(0).labelCells.isEmpty() ? 1 : 0;
    }

    @Override
    public void prepare(Workers workers) {
        this.workers = workers;
        inference.start(workers);
    }

    @Override
    public void readVertices(Target target) {
        Layout layout = vertices;
        if (layout == null || (readsOnce() && !edges.isEmpty())) {
            return;
        }
        begin(target);
        boolean ownsEdges = edges.stream().anyMatch(edge -> edge.fromOwnVertex || edge.toOwnVertex);
        boolean edgesLackIds = ownsEdges && edges.stream().anyMatch(edge -> edge.id == null);
        int[] number = {0};
        for (Table part : parts) {
            RowReader reader = new RowReader(part, layout);
            forEachRow(part, target, row -> {
                Outcome outcome = reader.load(row, null, target);
                if (ownsEdges && (outcome == null || outcome == Outcome.SKIPPED)) {
                    skipped.set(number[0]);
                } else if (edgesLackIds && outcome == Outcome.UPDATED) {
                    throw new LoadException(
                            part + " line " + row.line() + " updates a vertex, and its edges would be added"
                                    + " a second time. Nothing was loaded. Give the table's edges an id in the mapping, or map only its vertex.");
                }
                number[0]++;
            });
            reader.noteDoubts(target);
        }
    }

    @Override
    public void readEdges(Target target) {
        if (edges.isEmpty()) {
            return;
        }
        if (readsOnce()) {
            begin(target);
        }
        int[] number = {0};
        for (Table part : parts) {
            List<RowReader> readers = edges.stream()
                    .map(layout -> new RowReader(part, layout).sharingRows(edges.size() > 1))
                    .toList();
            if (workers != null
                    && isOneEdgeARow()
                    && target.takesBatches()
                    && EdgeBatches.payOff(part.work(), workers.count())) {
                EdgeBatches batches = new EdgeBatches(readers.get(0), target, workers);
                forEachRow(part, target, batches::add);
                batches.finish();
            } else if (vertices != null && vertices.id == null) {
                RowReader keyless = new RowReader(part, vertices);
                forEachRow(part, target, row -> {
                    UUID id = UUID.randomUUID();
                    if (keyless.load(row, id, target) != null) {
                        readers.forEach(reader -> reader.load(row, id, target));
                    }
                });
            } else {
                forEachRow(part, target, row -> {
                    if (skipped.isEmpty() || !skipped.get(number[0]++)) {
                        loadEdges(row, readers, target);
                    }
                });
            }
            readers.forEach(reader -> reader.noteDoubts(target));
        }
    }

    private void loadEdges(Row row, List<RowReader> readers, Target target) {
        // A row of the wrong shape is reported once, by the first layout that meets it.
        int count = layouts.size() == 1 || layouts.get(0).fits(row) ? readers.size() : vertices == null ? 1 : 0;
        for (int i = 0; i < count; i++) {
            if (count == 1 || skipsBadRows || isStillRead(readers.get(i), readers)) {
                readers.get(i).load(row, null, target);
            }
        }
    }

    /** After a bad edge the load only looks for a good one of the same kind, before it stops. */
    private static boolean isStillRead(RowReader reader, List<RowReader> readers) {
        boolean noneIsBad = true;
        for (int i = 0; i < readers.size(); i++) {
            noneIsBad &= !readers.get(i).hasBadRow();
        }
        return noneIsBad || reader.hasBadRow();
    }

    private boolean isOneEdgeARow() {
        return layouts.size() == 1 && edges.get(0).id == null && edges.get(0).endNames == null;
    }

    private void begin(Target target) {
        layouts.forEach(layout -> layout.remarks.forEach(remark -> target.note(parts.get(0) + " " + remark + ".")));
        inference.finish(target);
    }

    private void forEachRow(Table part, Target target, Consumer<Row> visitor) {
        part.forEachRow(target::worked, row -> {
            visitor.accept(nulls.applyTo(row));
            return true;
        });
    }
}
