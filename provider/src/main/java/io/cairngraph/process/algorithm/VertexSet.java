package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.VertexScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Some vertices of one snapshot, numbered from 0 in the order of their ordinals. */
public final class VertexSet {
    /** A table finds numbers quickest, but only pays where at least one ordinal in this many belongs. */
    private static final int SPARSEST_TABLE = 4;

    private static final int ORDINALS_TO_A_TASK = 32 * Ordinals.EXTENT_SIZE;

    private final int[] ordinals;
    private final int first;
    private final int span;

    /** By ordinal from the first; empty if the set has no gaps, or is mostly gaps. */
    private final int[] table;

    /** @param ordinals ascending and distinct */
    public VertexSet(int[] ordinals) {
        this.ordinals = ordinals;
        this.first = ordinals.length == 0 ? 0 : ordinals[0];
        this.span = ordinals.length == 0 ? 0 : ordinals[ordinals.length - 1] - first + 1;
        this.table = new int[span > ordinals.length && span / SPARSEST_TABLE < ordinals.length ? span : 0];
        Arrays.fill(table, -1);
        for (int index = 0; table.length > 0 && index < ordinals.length; index++) {
            table[ordinals[index] - first] = index;
        }
    }

    /** Every vertex of some labels. */
    static VertexSet scan(Workers workers, Transaction transaction, List<Label> labels) {
        record Piece(Ordinals.Range range, boolean full) {}
        List<Piece> pieces = new ArrayList<>();
        for (Label label : labels) {
            List<Ordinals.Range> ranges = transaction.catalog().ordinals().ranges(label);
            long handedOut = ranges.stream()
                    .mapToLong(range -> range.to() - range.from())
                    .sum();
            // Where every ordinal that was handed out is in use, no row need be read.
            boolean full = transaction.count(label).equals(OptionalLong.of(handedOut));
            for (Ordinals.Range range : ranges) {
                for (long from = range.from(); from < range.to(); from += ORDINALS_TO_A_TASK) {
                    int to = (int) Math.min(range.to(), from + ORDINALS_TO_A_TASK);
                    pieces.add(new Piece(new Ordinals.Range((int) from, to), full));
                }
            }
        }
        pieces.sort(Comparator.comparingInt(piece -> piece.range().from()));
        int[][] found = new int[pieces.size()][];
        workers.runReporting(pieces.size(), 1, (worker, index, end) -> {
            Ordinals.Range range = pieces.get(index).range();
            found[index] = pieces.get(index).full()
                    ? IntStream.range(range.from(), range.to()).toArray()
                    : existing(transaction, range);
        });
        IntArrayList all = new IntArrayList(
                Arrays.stream(found).mapToInt(piece -> piece.length).sum());
        Arrays.stream(found).forEach(all::add);
        return new VertexSet(all.toArray());
    }

    private static int[] existing(Transaction transaction, Ordinals.Range range) {
        VertexScan scan = new VertexScan(() -> transaction, List.of(range));
        return IntStream.generate(scan::next).takeWhile(ordinal -> ordinal >= 0).toArray();
    }

    /** The vertices whose ordinals pass a test, of which each worker gets its own. */
    public VertexSet where(Workers workers, Supplier<IntPredicate> test) {
        IntFunction<IntPredicate> tests = workers.each(test);
        int[] kept = new int[ordinals.length];
        workers.runReporting(ordinals.length, ORDINALS_TO_A_TASK, (worker, from, to) -> {
            for (int index = from; index < to; index++) {
                kept[index] = tests.apply(worker).test(ordinals[index]) ? ordinals[index] : -1;
            }
        });
        return new VertexSet(Arrays.stream(kept).filter(ordinal -> ordinal >= 0).toArray());
    }

    public int size() {
        return ordinals.length;
    }

    public int ordinal(int index) {
        return ordinals[index];
    }

    /** -1 for a vertex that does not belong. */
    public int indexOf(int ordinal) {
        int offset = ordinal - first;
        if (offset < 0 || offset >= span) {
            return -1;
        }
        if (span == ordinals.length) {
            return offset;
        }
        return table.length > 0 ? table[offset] : Math.max(-1, Arrays.binarySearch(ordinals, ordinal));
    }

    long bytes() {
        return 4L * (ordinals.length + table.length);
    }
}
