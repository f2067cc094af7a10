package io.cairngraph.process.exec;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An operator that reads all of its input into a state which can be merged. If that input comes row by row from a large
 * scan, copies of the pipeline read parts of the scan on all cores. The parts are merged in order, so the answer does not
 * depend on timing.
 */
public abstract class Gather<S> extends Stage {
    /** Parts for each core, where merging them costs nothing. With more, a skewed part holds up less. */
    private static final int SMALL_PARTS = 16;

    /** A pipeline from its scan up to an operator of this class. */
    public record Copy(Divisible source, Gather<?> end) {}

    private @Nullable Divisible source;
    private @Nullable Supplier<Copy> copies;

    protected Gather(Layout layout) {
        super(layout);
    }

    public final void divideAmong(Divisible own, Supplier<Copy> others) {
        source = own;
        copies = others;
    }

    /** Reads this pipeline's rows. */
    protected abstract S gatherOwn();

    /** Adds a later part to an earlier one. */
    protected abstract void merge(S into, S part);

    protected abstract boolean hasSmallState();

    @SuppressWarnings("unchecked") // A copy is built from the same plan.
    protected final S gather() {
        Divisible own = source;
        Supplier<Copy> others = copies;
        List<Ordinals.Range> ranges = own == null || Workers.CORES == 1 ? null : own.divide();
        if (own == null || others == null || ranges == null) {
            return gatherOwn();
        }
        int parts = Workers.CORES * (hasSmallState() ? SMALL_PARTS : 1);
        long total = Ordinals.size(ranges);
        List<S> states = new ArrayList<>(Collections.nCopies(parts, null));
        Workers workers = new Workers();
        IntFunction<Copy> pipelines = workers.each(others);
        workers.run(parts, 1, (worker, part, end) -> {
            Copy copy = pipelines.apply(worker);
            states.set(part, run.internals.within(run.transaction, () -> {
                copy.source.read(own, slice(ranges, total * part / parts, total * end / parts));
                return ((Gather<S>) copy.end).gatherOwn();
            }));
        });
        states.stream().skip(1).forEach(part -> merge(states.get(0), part));
        return states.get(0);
    }

    private static List<Ordinals.Range> slice(List<Ordinals.Range> ranges, long from, long to) {
        List<Ordinals.Range> slice = new ArrayList<>();
        long before = 0;
        for (Ordinals.Range range : ranges) {
            long first = Math.max(0, from - before);
            long end = Math.min(range.to() - range.from(), to - before);
            if (first < end) {
                slice.add(new Ordinals.Range(range.from() + (int) first, range.from() + (int) end));
            }
            before += range.to() - range.from();
        }
        return slice;
    }
}
