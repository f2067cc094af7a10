package io.cairngraph.process.query;

import java.util.function.BooleanSupplier;

/** The rows that pass a test. */
final class Filter extends Stage {
    private final BooleanSupplier test;

    Filter(Shape shape, BooleanSupplier test) {
        super(shape);
        this.test = test;
    }

    @Override
    boolean next() {
        while (input.next()) {
            if (test.getAsBoolean()) {
                return true;
            }
        }
        return false;
    }
}
