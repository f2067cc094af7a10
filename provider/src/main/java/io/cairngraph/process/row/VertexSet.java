package io.cairngraph.process.row;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of ordinals: a small hash table at first, and one bit for each vertex of the graph once that is no larger. */
public final class VertexSet {
    private static final int FIRST_CAPACITY = 32;

    private final Run run;
    private final Run.Holding holding;
    /** Ordinals plus one. */
    private int[] table = new int[FIRST_CAPACITY];

    private long @Nullable [] bits;
    private int size;

    public VertexSet(Run run) {
        this.run = run;
        this.holding = run.new Holding();
    }

    /** Whether it was new. */
    public boolean add(int vertex) {
        long[] words = bits;
        if (words == null) {
            return addToTable(vertex);
        }
        if (vertex >>> 6 >= words.length) {
            words = Arrays.copyOf(words, (vertex >>> 6) + words.length);
            bits = words;
        }
        long word = words[vertex >>> 6];
        words[vertex >>> 6] = word | 1L << vertex;
        return (word & 1L << vertex) == 0;
    }

    /** Adds part of an array, and appends to a list those that were new. */
    public void addAll(int[] vertices, int from, int to, IntArrayList fresh) {
        int length = fresh.elementsCount;
        if (fresh.buffer.length < length + to - from) {
            fresh.buffer = Arrays.copyOf(
                    fresh.buffer, Math.max(length + to - from, length < 1 << 12 ? 4 * length : length + length / 2));
        }
        int[] list = fresh.buffer;
        for (int at = from; at < to; at++) {
            int vertex = vertices[at];
            // Written whether new or not: whether it is cannot be predicted, so a branch would cost more.
            list[length] = vertex;
            long[] words = bits;
            if (words != null && vertex >>> 6 < words.length) {
                long word = words[vertex >>> 6];
                words[vertex >>> 6] = word | 1L << vertex;
                length += (int) (~word >>> vertex) & 1;
            } else {
                length += add(vertex) ? 1 : 0;
            }
        }
        fresh.elementsCount = length;
    }

    public boolean contains(int vertex) {
        long[] words = bits;
        return words == null
                ? table[find(vertex)] != 0
                : vertex >>> 6 < words.length && (words[vertex >>> 6] & 1L << vertex) != 0;
    }

    public void clear() {
        if (table.length > FIRST_CAPACITY) {
            table = new int[FIRST_CAPACITY];
        } else if (size > 0) {
            Arrays.fill(table, 0);
        }
        bits = null;
        size = 0;
    }

    public static int spread(int vertex, int capacity) {
        return (vertex * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(capacity - 1);
    }

    private int find(int vertex) {
        int at = spread(vertex, table.length);
        while (table[at] != 0 && table[at] != vertex + 1) {
            at = (at + 1) & (table.length - 1);
        }
        return at;
    }

    private boolean addToTable(int vertex) {
        int at = find(vertex);
        if (table[at] != 0) {
            return false;
        }
        table[at] = vertex + 1;
        if (++size * 2 > table.length) {
            grow();
        }
        return true;
    }

    private void grow() {
        int[] old = table;
        int words = (run.catalog.ordinals().limit() >>> 6) + 1;
        // Zeroing a word is far cheaper than hashing an entry, so bits win before they are smaller.
        if (words <= old.length * 16L) {
            holding.reach(8L * words);
            bits = new long[words];
        } else {
            holding.reach(32L * old.length);
            table = new int[old.length * 8];
            size = 0;
        }
        for (int entry : old) {
            if (entry != 0) {
                add(entry - 1);
            }
        }
    }
}
