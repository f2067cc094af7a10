package io.cairngraph.process.exec;

import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Value;
import java.util.function.Supplier;

/** One row, or none, that sums up all rows of the input. */
public final class Aggregate extends Gather<Accumulator> {
    private final Slot output = new Slot(Slot.Kind.VALUE);
    private final Accumulators.Budget budget;
    private final Supplier<Accumulator> accumulators;
    private final boolean isOneValue;
    private boolean done;

    private Aggregate(Layout layout, Reducer reducer) {
        super(layout);
        this.budget = new Accumulators.Budget(run);
        this.accumulators = Accumulators.of(reducer, layout, budget);
        this.isOneValue =
                reducer == Reducer.Simple.COUNT || reducer == Reducer.Simple.MIN || reducer == Reducer.Simple.MAX;
    }

    public static Aggregate append(Layout layout, Node.Aggregate node) {
        Aggregate aggregate = new Aggregate(layout, node.reducer());
        layout.startAnew(aggregate, aggregate.output);
        return aggregate;
    }

    @Override
    public boolean next() {
        Accumulator all;
        if (!done) {
            done = true;
            all = gather();
        } else if (input.next()) {
            budget.clear();
            all = accumulators.get();
            all.add();
            all.addAll(input);
        } else {
            return false;
        }
        output.value = all.result();
        return output.value != Value.NONE;
    }

    @Override
    protected Accumulator gatherOwn() {
        budget.clear();
        Accumulator accumulator = accumulators.get();
        accumulator.addAll(input);
        return accumulator;
    }

    @Override
    protected void merge(Accumulator into, Accumulator part) {
        into.absorb(part);
    }

    @Override
    protected boolean hasSmallState() {
        return isOneValue;
    }

    @Override
    protected void forget() {
        done = false;
    }
}
