package io.cairngraph.process.pattern;

import io.cairngraph.concurrent.Workers;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Extends each row of a batch by each entry of its list, a batch at a time and in order. For one thread. */
final class Candidates {
    private static final int PREFETCHED = 32;

    /** Where the lists come from. */
    interface Source {
        /** Before the lists of a batch's rows are opened. */
        void prepare(Batch rows);

        /** Sets the range of the candidates in the page that it returns. */
        Page open(int row, Candidates into);

        default void prefetch(int from, int to) {}
    }

    interface ListCount {
        long of(int row, Page page, int from, int to);
    }

    /**
     * What an entry binds.
     *
     * @param variables all that the step binds
     * @param vertex a variable, or -1
     * @param edge a variable, or -1
     * @param operands one for each column of the list
     */
    record Binding(long variables, int vertex, int edge, List<Integer> operands) {}

    final Batch rows;

    /** What is left of the present list. */
    int position;

    int end;

    private final Run run;
    private final Source source;
    private final @Nullable ListFilter filter;
    private final Binding binding;
    private int capacity;
    private int[] positions = {};
    private int[] unused = {};

    private @Nullable Batch input;
    private int row;
    private Page page = Page.EMPTY;

    /** The window of each list that is read. */
    private int skipped;

    private int most;

    /** A row whose count has reached a number needs no more candidates. */
    private long @Nullable [] counts;

    private long enough;

    /** @param isLazy whether the first rows may be the last that are wanted */
    Candidates(Run run, Match match, Source source, @Nullable ListFilter filter, Binding binding, boolean isLazy) {
        this.run = run;
        this.source = source;
        this.filter = filter;
        this.binding = binding;
        this.rows = new Batch(
                match,
                (binding.vertex < 0 ? 0 : 1L << binding.vertex) | (binding.edge < 0 ? 0 : 1L << binding.edge),
                binding.variables);
        this.capacity = Math.min(isLazy ? 2 : 32, run.tuning.threshold(Batch.LARGEST));
    }

    void start(Batch extended) {
        start(extended, 0, Integer.MAX_VALUE, null, 0);
    }

    /** Takes a window of each list, and none for a row whose count is enough by then. */
    void start(Batch extended, int first, int length, long @Nullable [] found, long wanted) {
        input = extended;
        row = -1;
        position = end;
        skipped = first;
        most = length;
        counts = found;
        enough = wanted;
        source.prepare(extended);
        if (filter != null) {
            filter.prepare(extended);
        }
    }

    void stop() {
        input = null;
    }

    /** Fills the batch anew; false if the input has no candidates left. */
    boolean next() {
        Batch in = input;
        if (in == null) {
            return false;
        }
        Workers.checkCurrent();
        rows.clear(in, capacity);
        if (positions.length < capacity) {
            positions = new int[capacity];
            unused = binding.vertex < 0 ? new int[capacity] : unused;
        }
        int[] vertices = binding.vertex < 0 ? unused : rows.vertices(binding.vertex);
        int[] parents = rows.parents;
        boolean takesMore = binding.edge >= 0 || !binding.operands.isEmpty();
        Sources.Adjacent plain =
                filter == null && !takesMore && counts == null && source instanceof Sources.Adjacent own ? own : null;
        Page present = page;
        int size = 0;
        // Filling the last quarter would cut long lists into ever smaller pieces.
        while (size < capacity - capacity / 4) {
            if (position == end || hasEnough()) {
                if (plain != null && (row + 1) % PREFETCHED != 0) {
                    rows.size = size;
                    row = plain.list.expand(
                                    plain.starts,
                                    row + 1,
                                    Math.min(in.size, (row | (PREFETCHED - 1)) + 1),
                                    rows,
                                    vertices)
                            - 1;
                    size = rows.size;
                }
                if (++row == in.size) {
                    input = null;
                    break;
                }
                present = open(in.size);
                row = position == end && source instanceof Sources.Adjacent adjacent
                        ? adjacent.lastEmpty(row, in.size, present)
                        : row;
                continue;
            }
            int from = position;
            int to = from + Math.min(end - from, capacity - size);
            int[] targets = present.targets();
            int first = size;
            position = to;
            if (filter == null) {
                for (int at = from; at < to; at++, size++) {
                    parents[size] = row;
                    vertices[size] = targets[at];
                }
            } else {
                size = filter.select(row, present, from, to, positions, rows.weights, size);
                for (int i = first; i < size; i++) {
                    parents[i] = row;
                    vertices[i] = targets[positions[i]];
                }
            }
            if (takesMore && size > first) {
                takeColumns(present, from, first, size);
            }
        }
        page = present;
        rows.size = size;
        capacity = input == null ? capacity : Math.min(4 * capacity, run.tuning.threshold(Batch.LARGEST));
        return size > 0;
    }

    private boolean hasEnough() {
        return counts != null && counts[row] >= enough;
    }

    private Page open(int rowsInAll) {
        if (row % PREFETCHED == 0) {
            source.prefetch(row, Math.min(rowsInAll, row + PREFETCHED));
        }
        if (hasEnough()) {
            position = end;
            return Page.EMPTY;
        }
        // Most steps follow edges, and a call that names the class is inlined.
        Page opened = source instanceof Sources.Adjacent adjacent ? adjacent.open(row, this) : source.open(row, this);
        position += Math.min(skipped, end - position);
        end = position + Math.min(most, end - position);
        return opened;
    }

    private void takeColumns(Page list, int from, int first, int size) {
        for (int i = first; i < size && filter == null; i++) {
            positions[i] = from + i - first;
        }
        for (int column = 0; column < binding.operands.size(); column++) {
            ValueVector values = rows.values(binding.operands.get(column));
            for (int i = first; i < size; i++) {
                values.set(i, list.values()[column], positions[i]);
            }
        }
        if (binding.edge >= 0) {
            Slot[] edges = rows.edges(binding.edge);
            for (int i = first; i < size; i++) {
                edges[i] = list.edges()[positions[i]];
            }
        }
    }

    /** Gives a number for each row's list, and makes no rows of it. */
    Factor counting(ListCount count) {
        return (in, found) -> {
            start(in);
            for (row = 0; row < in.size; row++) {
                Page opened = open(in.size);
                found[row] = position == end ? 0 : count.of(row, opened, position, end);
            }
            stop();
        };
    }
}
