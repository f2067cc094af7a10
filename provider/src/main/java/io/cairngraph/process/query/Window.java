package io.cairngraph.process.query;

/** {@code range()}: counts by bulk, and stops reading at the end. */
final class Window extends Stage {
    final Bulk bulk = new Bulk();
    private final Bulk inputBulk;
    private final long low;
    private final long high;
    private long seen;

    Window(Shape shape, long low, long high) {
        super(shape);
        this.inputBulk = shape.bulk;
        this.low = low;
        this.high = high;
    }

    @Override
    boolean next() {
        if (high == 0) {
            // TinkerPop asks for a row even then, and so an aggregate() before it fills its side effect.
            input.next();
        }
        while (seen < high && input.next()) {
            long first = Math.max(seen, low);
            seen += Math.min(inputBulk.value, high - seen);
            if (seen > first) {
                bulk.value = seen - first;
                return true;
            }
        }
        return false;
    }

    @Override
    void forget() {
        seen = 0;
    }
}
