package io.cairngraph.process.pattern;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Slot;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some partial matches, a column to a variable. A batch holds what its step has bound, and for each row the row of the
 * batch before that it extends. The other columns are fetched through those when they are asked for.
 */
final class Batch {
    static final int LARGEST = 1024;

    int size;
    int[] parents = {};

    /** How many matches each row stands for. */
    long[] weights = {};

    private final long ownVariables;
    private final long ownOperands;
    private final List<Pattern.Operand> operands;
    private final int[] @Nullable [] vertices;
    private final Slot[] @Nullable [] edges;
    private final @Nullable ValueVector[] values;
    private @Nullable Batch before;

    /** The columns that have been written or fetched for the present rows. */
    private long present;

    private final BitSet presentValues = new BitSet();
    private int[] kept = {};
    private long[] numbers = {};

    /**
     * @param ownVariables those whose elements its step writes
     * @param ownOperands the variables whose values its step writes
     */
    Batch(Match match, long ownVariables, long ownOperands) {
        this.ownVariables = ownVariables;
        this.ownOperands = ownOperands;
        this.operands = match.operands;
        this.vertices = new int[match.slots.length][];
        this.edges = new Slot[match.slots.length][];
        this.values = new ValueVector[operands.size()];
    }

    /** Empties it, for so many rows that extend another batch's. Arrays that it has given out may no longer be its own. */
    void clear(@Nullable Batch extended, int capacity) {
        if (capacity > parents.length) {
            parents = new int[capacity];
            weights = new long[capacity];
            Arrays.fill(vertices, null);
            Arrays.fill(edges, null);
            Arrays.fill(values, null);
            size = capacity;
        }
        Arrays.fill(weights, 0, size, 1);
        before = extended;
        size = 0;
        present = 0;
        presentValues.clear();
    }

    int[] vertices(int variable) {
        int[] column = vertices[variable];
        if (column == null) {
            column = new int[parents.length];
            vertices[variable] = column;
        }
        if (mustFetch(variable)) {
            gather(Objects.requireNonNull(before).vertices(variable), parents, column, size);
        }
        return column;
    }

    Slot[] edges(int variable) {
        Slot[] column = edges[variable];
        if (column == null) {
            column = new Slot[parents.length];
            edges[variable] = column;
        }
        if (mustFetch(variable)) {
            gather(Objects.requireNonNull(before).edges(variable), parents, column, size);
        }
        return column;
    }

    ValueVector values(int operand) {
        ValueVector column = values[operand];
        if (column == null) {
            column = new ValueVector(parents.length);
            values[operand] = column;
        }
        if (!presentValues.get(operand)) {
            presentValues.set(operand);
            if ((ownOperands >> operands.get(operand).variable() & 1) == 0) {
                column.gather(Objects.requireNonNull(before).values(operand), parents, size);
            }
        }
        return column;
    }

    private boolean mustFetch(int variable) {
        boolean must = ((present | ownVariables) >> variable & 1) == 0;
        present |= 1L << variable;
        return must;
    }

    /** Multiplies the weights by each factor in turn, up to the most that matters, and drops the rows that have none left. */
    void multiply(List<Factor> factors, long most) {
        for (int i = 0; i < factors.size() && size > 0; i++) {
            numbers = numbers.length < size ? new long[parents.length] : numbers;
            factors.get(i).weigh(this, numbers);
            multiply(numbers, most);
        }
    }

    private void multiply(long[] factors, long most) {
        long[] own = weights;
        int all = size;
        long bits = 0;
        long lessOne = 0;
        for (int row = 0; row < all; row++) {
            bits |= own[row] | factors[row];
            lessOne |= factors[row] - 1;
        }
        if (bits >>> (Integer.SIZE - 1) == 0 && most == Demand.ANY_NUMBER) {
            for (int row = 0; row < all; row++) {
                own[row] *= factors[row];
            }
        } else {
            for (int row = 0; row < all; row++) {
                own[row] = times(own[row], factors[row], most);
            }
        }
        if (lessOne < 0) {
            dropEmpty();
        }
    }

    private void dropEmpty() {
        kept = kept.length < size ? new int[parents.length] : kept;
        int[] rows = kept;
        long[] own = weights;
        int left = 0;
        for (int row = 0, all = size; row < all; row++) {
            long weight = own[row];
            own[left] = weight;
            rows[left] = row;
            left += (int) (-weight >>> (Long.SIZE - 1));
        }
        Arrays.fill(own, left, size, 1);
        size = left;
        keep(rows);
    }

    private static long times(long first, long second, long most) {
        return most == Demand.ANY_NUMBER || (double) first * second < most ? Bulk.multiply(first, second) : most;
    }

    private void keep(int[] rows) {
        gather(parents, rows, parents, size);
        present &= ownVariables;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            int[] column = vertices[Long.numberOfTrailingZeros(rest)];
            Slot[] slots = edges[Long.numberOfTrailingZeros(rest)];
            if (column != null) {
                gather(column, rows, column, size);
            } else if (slots != null) {
                gather(slots, rows, slots, size);
            }
        }
        for (int operand = presentValues.nextSetBit(0); operand >= 0; operand = presentValues.nextSetBit(operand + 1)) {
            ValueVector column = Objects.requireNonNull(values[operand]);
            column.gather(column, rows, size);
        }
    }

    private static void gather(int[] from, int[] positions, int[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = from[positions[i]];
        }
    }

    private static void gather(Slot[] from, int[] positions, Slot[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = from[positions[i]];
        }
    }
}
