package io.cairngraph.process.query;

import io.cairngraph.catalog.Ordinals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operator that reads all of its input into a state which can be merged. If that input comes row by row from a large
 * scan, twins of the whole pipeline read equal parts of the scan on the other cores. The parts are merged in order, so the
 * answer does not depend on timing.
 */
abstract class Gathering<S> extends Stage {
    private static final int WORTH_DIVIDING = 8192;

    private final @Nullable Workers<S> workers;

    /** @param divisible the scan that starts the pipeline, if nothing since has looked beyond one row */
    Gathering(Shape shape, @Nullable Scan divisible) {
        super(shape);
        this.workers = divisible == null || Workers.COUNT == 1 ? null : new Workers<>();
        if (divisible != null && workers != null) {
            run.gathering = this;
            divisible.divideWith(this::divide);
        }
    }

    /** Reads this pipeline's rows. */
    abstract S gatherOwn();

    /** Adds a later part to an earlier one. */
    abstract void merge(S into, S part);

    final S gather() {
        if (workers == null) {
            return gatherOwn();
        }
        List<S> own = new ArrayList<>(1);
        workers.alongside(() -> own.add(gatherOwn())).forEach(part -> merge(own.get(0), part));
        return own.get(0);
    }

    @SuppressWarnings("unchecked") // A twin is compiled from the same steps.
    private List<Ordinals.Range> divide(List<Ordinals.Range> ranges) {
        long total =
                ranges.stream().mapToLong(range -> range.to() - range.from()).sum();
        if (total < WORTH_DIVIDING || run.staysOnItsThread) {
            return ranges;
        }
        for (int part = 1; part < Workers.COUNT; part++) {
            Run twin = run.twin(slice(ranges, total * part / Workers.COUNT, total * (part + 1) / Workers.COUNT));
            Objects.requireNonNull(workers)
                    .start(twin, ((Gathering<S>) Objects.requireNonNull(twin.gathering))::gatherOwn);
        }
        return slice(ranges, 0, total / Workers.COUNT);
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
