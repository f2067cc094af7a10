package io.cairngraph.process.query;

import io.cairngraph.engine.record.MultiValue;
import java.util.List;

/** A row for each of the values that a read gives: none for null, many for {@link MultiValue}. */
final class Spread extends Stage {
    final Slot output = new Slot(Slot.Kind.VALUE);
    private final Value read;
    private List<Object> rest = List.of();
    private int position;

    Spread(Shape shape, Value read) {
        super(shape);
        this.read = read;
    }

    @Override
    boolean next() {
        while (position >= rest.size()) {
            if (!input.next()) {
                return false;
            }
            Object value = read.get();
            if (value instanceof MultiValue several) {
                rest = several.values();
                position = 0;
            } else if (value != null) {
                output.value = value;
                return true;
            }
        }
        output.value = rest.get(position++);
        return true;
    }

    @Override
    void forget() {
        position = rest.size();
    }
}
