package io.cairngraph.engine.tx;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;

/** The names of the guards that commits take. Small numbers belong to the catalog. */
public final class Guards {
    /** Shared by commits that generate an id, and exclusive to those that supply one that could be generated. */
    public static final long GENERATED_IDS = 3;

    private static final int KIND_SHIFT = 60;
    private static final long VERTEX = 1L << KIND_SHIFT;
    private static final long EXISTENCE = 2L << KIND_SHIFT;
    private static final long EDGE = 3L << KIND_SHIFT;
    private static final long TIDYING = 4L << KIND_SHIFT;

    private Guards() {}

    /** Exclusive to a commit that changes or drops the vertex. */
    public static long vertex(int ordinal) {
        return VERTEX | ordinal;
    }

    /** Exclusive to a commit that drops the vertex, and shared by those that add, change or drop one of its edges. */
    public static long existence(int ordinal) {
        return EXISTENCE | ordinal;
    }

    /**
     * Shared, in place of {@link #existence}, by a sweep or a job that removes edges of the vertex. A commit that drops
     * the vertex and loses this guard is built again without those edges, so that tidying fails no transaction.
     */
    public static long tidying(int ordinal) {
        return TIDYING | ordinal;
    }

    public static boolean isTidying(long guard) {
        return guard == tidying((int) guard & Integer.MAX_VALUE);
    }

    /** Exclusive to a commit that changes or drops the edge. */
    public static long edge(EdgeKey edge) {
        return EDGE | edge.rank();
    }

    /** Two names that happen to hash alike cost one needless conflict, and nothing worse. */
    public static long named(byte[] name) {
        return Long.MIN_VALUE | Bytes.hash(name, 0, name.length);
    }
}
