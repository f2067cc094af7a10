package io.cairngraph.loader.csv;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.engine.bulk.LoadThreads;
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
    private Future<List<TypeGuess>> inferred = CompletableFuture.completedFuture(List.of());
    private @Nullable ExecutorService threads;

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
    public boolean hasTextIds() {
        return true;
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
        RowReader reader = new RowReader(table, layout);
        if (threads != null
                && layout.holdsEdges()
                && layout.id == null
                && target.takesBatches()
                && EdgeBatches.payOff(table.file().size(), options.threads())) {
            EdgeBatches batches = new EdgeBatches(reader, target, threads, options.threads());
            table.forEachRow(layout.trims, target::worked, dataRows(batches::add));
            batches.finish();
        } else {
            table.forEachRow(layout.trims, target::worked, dataRows(row -> {
                reader.load(row, target);
                return true;
            }));
        }
        reader.noteDoubts(target);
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
        this.threads = threads;
        if (!untyped.isEmpty()) {
            inferred = threads.submit(this::inferTypes);
        }
    }

    /** Looks at every row, since one cell such as 007 at the very end makes a column text. */
    private List<TypeGuess> inferTypes() {
        TypeGuess[] guesses =
                untyped.stream().map(column -> new TypeGuess(table.delimiter())).toArray(TypeGuess[]::new);
        int[] cells = untyped.stream().mapToInt(PlainHeader.Untyped::cell).toArray();
        table.forEachRow(layout.trims, read -> LoadThreads.checkInterrupt(), dataRows(row -> {
            boolean allText = layout.fits(row);
            for (int i = 0; i < guesses.length && layout.fits(row); i++) {
                guesses[i].see(row, cells[i]);
                allText &= guesses[i].isText();
            }
            return !allText;
        }));
        return List.of(guesses);
    }

    /** A column has one type, so a schema decides it only where all rows have one label. */
    private @Nullable TextType declaredType(String key, Target target) {
        ElementKind kind = layout.holdsEdges() ? ElementKind.EDGE : ElementKind.VERTEX;
        Class<?> declared = layout.labelCells.isEmpty() ? target.declaredClass(kind, layout.fallbackLabel, key) : null;
        return declared == null ? null : TextType.ofClass(declared);
    }

    private void addInferredColumns(Target target) {
        List<TypeGuess> types = LoadThreads.await(inferred);
        List<String> chosen = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            PlainHeader.Untyped column = untyped.get(i);
            TextType declared = declaredType(column.key(), target);
            layout.properties.add(PlainHeader.property(
                    column.cell(),
                    column.key(),
                    declared != null ? declared : types.get(i).type(),
                    options));
            chosen.add(column.key() + " " + (declared != null ? declared + " (declared)" : types.get(i)));
        }
        layout.properties.sort(Comparator.comparingInt(Column.Property::cell));
        target.note("Types inferred for " + table.file() + ": " + String.join(", ", chosen));
    }
}
