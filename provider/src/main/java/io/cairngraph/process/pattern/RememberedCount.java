package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntLongHashMap;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The count of a part of a pattern, worked out once for each vertex of one variable. That makes a tree of any depth cost a
 * pass over each of its edges.
 */
final class RememberedCount implements Factor {
    /** Zeroing so many entries of an array costs as much as one look into a hash table. */
    private static final int ZEROED_TO_A_LOOK = 128;

    private static final int TOO_LARGE = Integer.MAX_VALUE;

    private final int key;
    private final Factor count;
    private final int[] inputs;
    private final int[] inputsWere;

    /** The rows whose counts are not known, one for each vertex. */
    private final Batch unknown;

    /**
     * By ordinal, each count plus one; empty if few are expected. While one is being worked out it is the complement of its row
     * in {@link #unknown}. Threads share them unless they depend on the input, and a thread that misses one works it out again.
     */
    private int[] known;

    /** In the same form, what the array has no place for. */
    private final IntLongHashMap others = new IntLongHashMap(0);

    /** If whole extents are counted, whose lists lie together in memory: which vertices can match at all. Otherwise null. */
    private @Nullable IntPredicate swept;

    private final Batch extents;
    private long[] found = {};

    /**
     * @param boundary the variables on which the count depends, all but the key fixed by the input
     * @param name tells it from the other counts of the pattern
     */
    RememberedCount(
            Run run,
            JoinPlan plan,
            Match match,
            int key,
            long boundary,
            double runs,
            Object name,
            Factor count,
            @Nullable IntPredicate swept) {
        long fromInput = boundary & ~(1L << key) & plan.pattern.variablesOf(Pattern.Origin.INPUT);
        int limit = run.catalog.ordinals().limit();
        this.key = key;
        this.count = count;
        this.inputs = IntStream.range(0, match.slots.length)
                .filter(i -> (fromInput >> i & 1) != 0)
                .toArray();
        this.inputsWere = new int[inputs.length];
        Arrays.fill(inputsWere, -1);

        this.unknown = new Batch(match, 0, 0);
        this.extents = new Batch(match, 1L << key, 0);
        this.known = plan.shared(
                name,
                () -> new int
                        [run.tuning.isLarge((long) runs, limit / ZEROED_TO_A_LOOK + Batch.LARGEST)
                                        && plan.reserve(4L * limit)
                                ? limit
                                : 0]);
        this.swept = known.length > 0 ? swept : null;
    }

    /** The sum of the counts of some vertices; negative unless all are known. */
    long sum(int[] vertices, int from, int to) {
        int[] all = known;
        long sum = from - (long) to;
        int missing = 0;
        for (int at = from; at < to; at++) {
            int entry = vertices[at] < all.length ? all[vertices[at]] : 0;
            sum += entry;
            missing |= (entry - 1) | (entry + 1);
        }
        return missing < 0 ? -1 : sum;
    }

    /** Whether {@link #sum} is worth trying. */
    boolean hasArray() {
        return known.length > 0 && inputs.length == 0;
    }

    @Override
    public void weigh(Batch rows, long[] counts) {
        forgetIfInputHasChanged(rows);
        int[] vertices = rows.vertices(key);
        if (!lookUp(vertices, rows.size, counts)
                && !(sweep(vertices, rows.size) && lookUp(vertices, rows.size, counts))) {
            workOut(rows, vertices, counts);
        }
    }

    /** Leaves a negative number for each that the array lacks, and returns whether it had all. */
    private boolean lookUp(int[] vertices, int size, long[] counts) {
        int[] all = known;
        int missing = 0;
        for (int row = 0; row < size; row++) {
            int entry = vertices[row] < all.length ? all[vertices[row]] : 0;
            int lacks = (entry - 1) | (entry + 1);
            counts[row] = (entry - 1L) | (lacks >> (Integer.SIZE - 1));
            missing |= lacks;
        }
        return missing >= 0;
    }

    /** Counts the whole extents of those that are unknown; false if it does not sweep. */
    private boolean sweep(int[] vertices, int size) {
        IntPredicate wanted = swept;
        int[] all = known;
        for (int row = 0; row < size && wanted != null; ) {
            extents.clear(null, Batch.LARGEST);
            int[] taken = extents.vertices(key);
            for (; row < size && extents.size + Page.SLOTS <= taken.length; row++) {
                if (vertices[row] < all.length && all[vertices[row]] == 0) {
                    for (int each = vertices[row] & -Page.SLOTS, end = each + Page.SLOTS; each < end; each++) {
                        if (all[each] == 0) {
                            boolean isWanted = wanted.test(each);
                            all[each] = isWanted ? -1 : 1;
                            taken[extents.size] = each;
                            extents.size += isWanted ? 1 : 0;
                        }
                    }
                }
            }
            try {
                countAndRemember(extents);
            } catch (ArithmeticException overflow) {
                // It may be that of a vertex that no match reaches.
                swept = null;
                return false;
            }
        }
        return wanted != null;
    }

    private void workOut(Batch rows, int[] vertices, long[] counts) {
        unknown.clear(rows, rows.parents.length);
        int[] firsts = unknown.parents;
        for (int row = 0; row < rows.size; row++) {
            int vertex = vertices[row];
            if (counts[row] < 0) {
                long entry = vertex < known.length && known[vertex] != TOO_LARGE ? known[vertex] : others.get(vertex);
                if (entry == 0 || (entry < 0 && (~entry >= unknown.size || vertices[firsts[(int) ~entry]] != vertex))) {
                    entry = ~unknown.size;
                    firsts[unknown.size++] = row;
                    put(vertex, entry);
                }
                counts[row] = entry > 0 ? entry - 1 : entry;
            }
        }
        countAndRemember(unknown);
        for (int row = 0; row < rows.size; row++) {
            counts[row] = counts[row] < 0 ? found[(int) ~counts[row]] : counts[row];
        }
    }

    private void countAndRemember(Batch rows) {
        if (rows.size > 0) {
            found = found.length < rows.size ? new long[rows.parents.length] : found;
            count.weigh(rows, found);
            int[] vertices = rows.vertices(key);
            for (int row = 0; row < rows.size; row++) {
                put(vertices[row], found[row] == Long.MAX_VALUE ? 0 : found[row] + 1);
            }
            // What only saves time must not end the query.
            if (others.size() > Shelf.LARGEST_PAGE) {
                others.release();
            }
        }
    }

    private void put(int vertex, long entry) {
        if (vertex < known.length) {
            known[vertex] = (int) Math.min(entry, TOO_LARGE);
        }
        if (vertex >= known.length || entry >= TOO_LARGE) {
            others.put(vertex, entry);
        }
    }

    private void forgetIfInputHasChanged(Batch rows) {
        for (int i = 0; i < inputs.length; i++) {
            if (rows.vertices(inputs[i])[0] != inputsWere[i]) {
                inputsWere[i] = rows.vertices(inputs[i])[0];
                known = new int[known.length];
                others.release();
            }
        }
    }
}
