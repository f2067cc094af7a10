package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntLongHashMap;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The count of a part of a pattern, worked out once for each vertex of one variable. That makes a tree of any depth cost a
 * pass over each of its edges.
 */
final class RememberedCount implements Factor {
    private static final int[] @Nullable [] NO_ROOM = {};

    private final int key;
    private final Factor count;
    private final int[] inputs;
    private final int[] inputsWere;

    /** The rows whose counts are not known, one for each vertex. */
    private final Batch unknown;

    /**
     * By extent, each count plus one, if that fits an int. While one is being worked out it is the negated row of {@link #unknown},
     * less one. Threads share them unless they depend on the input, and a thread that misses one works it out again.
     */
    private int[] @Nullable [] known;

    /** The counts that do not fit. */
    private final IntLongHashMap large = new IntLongHashMap(0);

    private long[] found = {};

    /** @param name tells it from the other counts of the pattern */
    RememberedCount(Run run, JoinPlan plan, JoinOrder.Part part, Object name, Match match, Factor count) {
        long fromInput = part.boundary() & plan.pattern.variablesOf(Pattern.Origin.INPUT);
        int limit = run.catalog.ordinals().limit();
        this.key = part.key();
        this.count = count;
        this.inputs = IntStream.range(0, match.slots.length)
                .filter(i -> (fromInput >> i & 1) != 0)
                .toArray();
        this.inputsWere = new int[inputs.length];
        Arrays.fill(inputsWere, -1);
        this.unknown = new Batch(match, 0, 0);
        this.known = plan.shared(
                List.of(name, part.first().binds(), part.first().bound(), part.key()),
                () -> plan.reserve(4L * limit) ? new int[limit / Page.SLOTS + 1][] : NO_ROOM);
    }

    @Override
    public void weigh(Batch rows, long[] counts) {
        forgetIfInputHasChanged(rows);
        int[] vertices = rows.vertices(key);
        int missing = 0;
        for (int row = 0; row < rows.size; row++) {
            int[] page = pageOf(vertices[row]);
            int entry = page == null ? 0 : page[Page.slot(vertices[row])];
            counts[row] = entry - 1L;
            missing |= entry - 1 | Integer.MAX_VALUE - 1 - entry;
        }
        if (missing < 0) {
            workOut(rows, vertices, counts);
        }
    }

    private void workOut(Batch rows, int[] vertices, long[] counts) {
        unknown.clear(rows, rows.parents.length);
        int[] firsts = unknown.parents;
        int size = 0;
        for (int row = 0; row < rows.size; row++) {
            int vertex = vertices[row];
            if (counts[row] == Integer.MAX_VALUE - 1L) {
                counts[row] = large.getOrDefault(vertex, -1);
            }
            if (counts[row] < 0) {
                int[] page = pageOf(vertex);
                int at = page == null ? -1 : ~page[Page.slot(vertex)];
                if (at < 0 || at >= size || vertices[firsts[at]] != vertex) {
                    at = size++;
                    firsts[at] = row;
                    remember(vertex, ~at);
                }
                counts[row] = ~at;
            }
        }
        unknown.size = size;
        found = found.length < size ? new long[firsts.length] : found;
        if (size > 0) {
            count.weigh(unknown, found);
        }
        for (int i = 0; i < size; i++) {
            remember(vertices[firsts[i]], (int) Math.min(found[i], Integer.MAX_VALUE - 1L) + 1);
            if (found[i] >= Integer.MAX_VALUE - 1L && known.length > 0) {
                large.put(vertices[firsts[i]], found[i]);
            }
        }
        for (int row = 0; row < rows.size; row++) {
            counts[row] = counts[row] < 0 ? found[(int) ~counts[row]] : counts[row];
        }
    }

    private void forgetIfInputHasChanged(Batch rows) {
        for (int i = 0; i < inputs.length; i++) {
            if (rows.vertices(inputs[i])[0] != inputsWere[i]) {
                inputsWere[i] = rows.vertices(inputs[i])[0];
                known = new int[known.length][];
                large.release();
            }
        }
    }

    private int @Nullable [] pageOf(int vertex) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        return extent < known.length ? known[extent] : null;
    }

    private void remember(int vertex, int entry) {
        int extent = vertex >>> Ordinals.EXTENT_BITS;
        if (extent < known.length) {
            int[] page = known[extent];
            if (page == null) {
                page = new int[Page.SLOTS];
                known[extent] = page;
            }
            page[Page.slot(vertex)] = entry;
        }
    }
}
