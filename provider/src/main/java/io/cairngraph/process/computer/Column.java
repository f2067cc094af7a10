package io.cairngraph.process.computer;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What programs have computed under one key, by vertex. Only the worker that has a vertex writes its cell. */
final class Column {
    private final @Nullable List<ComputedValue>[] cells;

    @SuppressWarnings("unchecked")
    Column(int size) {
        this.cells = (List<ComputedValue>[]) new List<?>[size];
    }

    Column(Column original) {
        this.cells = original.cells.clone();
    }

    /** Null where the stored values apply. Anything else, even an empty list, hides those. */
    @Nullable
    List<ComputedValue> get(int index) {
        return index < 0 ? null : cells[index];
    }

    /** The list must never change. */
    void set(int index, List<ComputedValue> values) {
        cells[index] = values;
    }

    void setValue(int index, Object value) {
        cells[index] = List.of(new ComputedValue(value));
    }

    boolean hasValue(int index) {
        List<ComputedValue> values = get(index);
        return values != null && !values.isEmpty();
    }

    boolean hasValues() {
        return IntStream.range(0, cells.length).anyMatch(this::hasValue);
    }
}
