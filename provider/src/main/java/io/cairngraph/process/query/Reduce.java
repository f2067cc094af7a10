package io.cairngraph.process.query;

import java.util.function.Supplier;

/** One row, or none, that sums up all rows of the input. */
final class Reduce extends Stage {
    final Slot output = new Slot(Slot.Kind.VALUE);
    private final Supplier<Accumulator> accumulators;
    private final Accumulators.Budget budget;
    private boolean done;

    Reduce(Shape shape, Supplier<Accumulator> accumulators, Accumulators.Budget budget) {
        super(shape);
        this.accumulators = accumulators;
        this.budget = budget;
    }

    @Override
    boolean next() {
        if (done) {
            return false;
        }
        done = true;
        budget.clear();
        Accumulator accumulator = accumulators.get();
        accumulator.addAll(input);
        output.value = accumulator.result();
        return output.value != null;
    }

    @Override
    void forget() {
        done = false;
    }
}
