package io.cairngraph.process.row;

/** Fills slots of its own from each row, and drops no row, so that counting need not run it. */
public final class Compute extends Stage {
    private final Runnable fill;

    public Compute(Layout layout, Runnable fill) {
        super(layout);
        this.fill = fill;
    }

    @Override
    public boolean next() {
        if (!input.next()) {
            return false;
        }
        fill.run();
        return true;
    }

    @Override
    public long count(Bulk bulk) {
        return input.count(bulk);
    }
}
