package io.cairngraph.loader.table;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a table's untyped columns their types. Text is read for that on another thread, ahead of the load. */
final class Inference {
    private record Guess(Layout layout, Layout.Untyped column, TypeGuess type) {}

    private final List<Table> parts;
    private final NullWords nulls;
    private final LoadOptions options;
    private final List<Guess> guesses = new ArrayList<>();
    private Workers.@Nullable Fork<?> reading;

    Inference(List<Table> parts, List<Layout> layouts, NullWords nulls, LoadOptions options) {
        this.parts = parts;
        this.nulls = nulls;
        this.options = options;
        for (Layout layout : layouts) {
            for (Layout.Untyped column : layout.untyped) {
                if (parts.get(0).isText()) {
                    guesses.add(new Guess(layout, column, new TypeGuess(parts.get(0), layout.infersJson)));
                } else {
                    layout.properties.add(new Column.Typed(column.cell(), column.key()));
                }
            }
        }
    }

    void start(Workers workers) {
        if (!guesses.isEmpty()) {
            reading = workers.fork(this::read);
        }
    }

    /** Looks at every row, since one cell such as 007 at the very end makes a column text. */
    private List<Guess> read() {
        Guess[] all = guesses.toArray(Guess[]::new);
        for (Table part : parts) {
            part.forEachRow(read -> Workers.checkCurrent(), row -> {
                if (!all[0].layout().fits(row)) {
                    return true;
                }
                nulls.applyTo(row);
                boolean allText = true;
                for (Guess guess : all) {
                    guess.type().see(row, guess.column().cell());
                    allText &= guess.type().isText();
                }
                return !allText;
            });
        }
        return guesses;
    }

    /** Completes the layouts. */
    void finish(Target target) {
        if (reading != null) {
            reading.join();
        }
        Set<String> chosen = new LinkedHashSet<>();
        for (Guess guess : guesses) {
            int cell = guess.column().cell();
            String key = guess.column().key();
            Layout layout = guess.layout();
            TextType declared = declaredType(layout, key, target);
            if (declared != TextType.STRING) {
                nulls.add(cell, guess.type().nullWords());
            }
            if (declared == null && guess.type().isJson()) {
                layout.properties.add(new Column.Converted(cell, key, Json::plain));
            } else {
                layout.addProperty(
                        cell, key, declared != null ? declared : guess.type().type(), options.zone());
            }
            chosen.add(key + " " + (declared != null ? declared + " (declared)" : guess.type()));
        }
        guesses.stream()
                .map(Guess::layout)
                .distinct()
                .forEach(layout -> layout.properties.sort(Comparator.comparingInt(Column.Property::cell)));
        if (!chosen.isEmpty()) {
            target.note("Types inferred for " + parts.get(0) + ": " + String.join(", ", chosen));
        }
    }

    /** A column has one type, so a schema decides it only where all rows have one label. */
    private static @Nullable TextType declaredType(Layout layout, String key, Target target) {
        ElementKind kind = layout.holdsEdges() ? ElementKind.EDGE : ElementKind.VERTEX;
        Class<?> declared = layout.labelCells.isEmpty() ? target.declaredClass(kind, layout.fallbackLabel, key) : null;
        return declared == null ? null : TextType.ofClass(declared);
    }
}
