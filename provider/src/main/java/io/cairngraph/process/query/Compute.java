package io.cairngraph.process.query;

/** Fills slots of its own from each row, and drops no row, so that counting need not run it. */
final class Compute extends Stage {
    private final Runnable fill;

    Compute(Shape shape, Runnable fill) {
        super(shape);
        this.fill = fill;
    }

    @Override
    boolean next() {
        if (!input.next()) {
            return false;
        }
        fill.run();
        return true;
    }

    @Override
    long count(Bulk bulk) {
        return input.count(bulk);
    }
}
