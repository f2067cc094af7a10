package io.cairngraph.process.pattern;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.row.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Lists of neighbours, end to end: those of an extent as compressed sparse rows, or a single one. Those on a {@link Shelf}
 * are never written.
 *
 * @param values for each column of the list, one for each entry
 * @param edges one for each entry, if edges are kept
 * @param lacking a bit for each slot whose list is not the one here; null for none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Page(int[] offsets, int[] targets, ValueVector[] values, Slot[] edges, long @Nullable [] lacking) {
    static final int SLOTS = Ordinals.EXTENT_SIZE;
    static final ValueVector[] NO_VALUES = {};
    static final Slot[] NO_EDGES = {};
    private static final int[] NONE = {};
    static final Page EMPTY = of(NONE);

    static Page of(int[] vertices) {
        return new Page(NONE, vertices, NO_VALUES, NO_EDGES, null);
    }

    static int slot(int vertex) {
        return vertex & (SLOTS - 1);
    }

    boolean lacks(int slot) {
        return lacking != null && (lacking[slot >> 6] >>> slot & 1) != 0;
    }

    /** Reads the start of a list. */
    int touch(int slot) {
        int at = offsets[slot];
        return at >= targets.length ? 0 : targets[at] + (values.length == 0 ? 0 : (int) values[0].codes[at]);
    }
}
