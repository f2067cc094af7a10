package io.cairngraph.process.pattern;

import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The count of a part of a pattern, worked out once for each vertex of one variable. That makes a tree of any depth cost a
 * pass over each of its edges.
 */
final class RememberedCount implements LongSupplier {
    private final Run run;
    private final Slot key;
    private final LongSupplier count;
    private final Slot[] others;
    private final int[] othersWere;

    /** Each count plus one. Threads share them unless they depend on the input, and a thread that misses one works it out again. */
    private @Nullable Pages<AtomicLongArray> counts;

    /** @param name tells it from the other counts of the pattern */
    RememberedCount(
            Run run, JoinPlan plan, JoinOrder.Part part, Object name, JoinStep.Match match, LongSupplier count) {
        long inputs = part.boundary() & plan.pattern.variablesOf(Pattern.Origin.INPUT);
        this.run = run;
        this.key = match.slots[part.key()];
        this.count = count;
        this.others = IntStream.range(0, match.slots.length)
                .filter(i -> (inputs >> i & 1) != 0)
                .mapToObj(i -> match.slots[i])
                .toArray(Slot[]::new);
        this.othersWere = new int[others.length];
        Arrays.fill(othersWere, -1);
        this.counts = plan.shared(
                        List.of(name, part.first().binds(), part.first().bound(), part.key()),
                        () -> plan.reserve(8L * run.catalog.ordinals().limit())
                                ? Optional.of(empty())
                                : Optional.<Pages<AtomicLongArray>>empty())
                .orElse(null);
    }

    private Pages<AtomicLongArray> empty() {
        return new Pages<>(run, () -> new AtomicLongArray(Pages.SIZE));
    }

    @Override
    public long getAsLong() {
        for (int i = 0; i < others.length && counts != null; i++) {
            if (others[i].vertex != othersWere[i]) {
                othersWere[i] = others[i].vertex;
                counts = empty();
            }
        }
        AtomicLongArray page = counts == null ? null : counts.of(key.vertex);
        if (page == null) {
            return count.getAsLong();
        }
        int slot = Pages.slot(key.vertex);
        long known = page.getOpaque(slot);
        if (known == 0) {
            known = count.getAsLong() + 1;
            page.setOpaque(slot, known);
        }
        return known - 1;
    }
}
