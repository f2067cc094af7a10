package io.cairngraph.process.expr;

import io.cairngraph.process.logical.SortKey;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of an order, and how two rows compare by them. */
public final class SortKeys {
    private final Run run;
    private final Value[] values;
    private final boolean[] descending;

    public SortKeys(List<SortKey> keys, Layout layout) {
        this.run = layout.run;
        this.values = new Value[keys.size()];
        this.descending = new boolean[keys.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = Expressions.of(keys.get(i).value(), layout);
            descending[i] = keys.get(i).descending();
        }
    }

    /**
     * The present row's keys. Null if it lacks one, or if it comes after the last row that is wanted, which mostly the
     * first key alone shows.
     */
    public @Nullable Object @Nullable [] read(@Nullable Object @Nullable [] last, boolean losesTies) {
        Object first = values[0].get();
        int order = first == Value.NONE ? 1 : last == null ? -1 : compare(0, first, last[0]);
        if (order > 0 || (order == 0 && losesTies && values.length == 1)) {
            return null;
        }
        @Nullable Object[] keys = new Object[values.length];
        keys[0] = first;
        for (int i = 1; i < keys.length; i++) {
            keys[i] = values[i].get();
            if (keys[i] == Value.NONE) {
                return null;
            }
        }
        return order == 0 && last != null && compare(keys, last) >= (losesTies ? 0 : 1) ? null : keys;
    }

    /** Whether a first key is lacking, or puts its row after another. */
    public boolean isAfter(@Nullable Object first, @Nullable Object[] other) {
        return first == Value.NONE || compare(0, first, other[0]) > 0;
    }

    public int compare(@Nullable Object[] first, @Nullable Object[] second) {
        run.tick();
        for (int i = 0; i < first.length; i++) {
            int order = compare(i, first[i], second[i]);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private int compare(int key, @Nullable Object first, @Nullable Object second) {
        return descending[key] ? Comparisons.order(second, first) : Comparisons.order(first, second);
    }

    /** How many rows may pile up before those past a limit are sorted out. */
    public static long pileFor(long limit) {
        return limit > Integer.MAX_VALUE ? Long.MAX_VALUE : limit + Math.max(limit, 4);
    }
}
