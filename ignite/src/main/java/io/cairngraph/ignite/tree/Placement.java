package io.cairngraph.ignite.tree;

import io.cairngraph.codec.Keys;

/** Keeps a vertex's row, values and edges in one partition of the cluster. No leaf holds keys of two groups. */
final class Placement {
    /** The group of all keys that no vertex owns, whose pages are spread evenly. */
    static final int ANYWHERE = -1;

    /** Enough vertices to fill pages, and few enough to spread a small graph. */
    private static final int GROUP_BITS = 10;

    private Placement() {}

    static int groupOf(byte[] key) {
        if (key.length < Keys.VERTEX_PREFIX_LENGTH) {
            return ANYWHERE;
        }
        return switch (Keys.type(key)) {
            case Keys.TAG, Keys.EDGE, Keys.OCCURRENCE -> Keys.vertex(key) >>> GROUP_BITS;
            default -> ANYWHERE;
        };
    }
}
