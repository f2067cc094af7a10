package io.cairngraph.process.query;

import java.util.function.Supplier;

/** One row, or none, that sums up all rows of the input. */
final class Reduce extends Gathering<Accumulator> {
    final Slot output = new Slot(Slot.Kind.VALUE);
    private final Supplier<Accumulator> accumulators;
    private final Accumulators.Budget budget;
    private boolean done;

    Reduce(Shape shape, Supplier<Accumulator> accumulators, Accumulators.Budget budget) {
        super(shape, shape.takeDivisible());
        this.accumulators = accumulators;
        this.budget = budget;
    }

    @Override
    boolean next() {
        if (done) {
            return false;
        }
        done = true;
        output.value = gather().result();
        return output.value != null;
    }

    @Override
    Accumulator gatherOwn() {
        budget.clear();
        Accumulator accumulator = accumulators.get();
        accumulator.addAll(input);
        return accumulator;
    }

    @Override
    void merge(Accumulator into, Accumulator part) {
        into.absorb(part);
    }

    @Override
    void forget() {
        done = false;
    }
}
