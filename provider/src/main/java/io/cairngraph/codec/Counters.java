package io.cairngraph.codec;

import org.jspecify.annotations.Nullable;

/** Names the exact counts that change in the same commit as the data, each as one number. */
public final class Counters {
    /** Elements whose supplied id looks like a generated one. While there are none, generating an id needs no check. */
    public static final long AMBIGUOUS_IDS = of(0, 0, 0);

    private Counters() {}

    public static long elements(int labelId) {
        return of(1, labelId, 0);
    }

    /** Elements of a label that have a value in a column. */
    public static long owners(int labelId, int columnId) {
        return of(2, labelId, columnId);
    }

    public static long entries(int indexId) {
        return of(3, indexId, 0);
    }

    /** Edges of a label that lead from one vertex label to another. */
    public static long joins(int edgeLabelId, int fromLabelId, int toLabelId) {
        return 4L << 56 | (long) edgeLabelId << 32 | (long) fromLabelId << 16 | toLabelId;
    }

    /** The edges' label in a counter of {@link #joins}. */
    public static int joinedBy(long counter) {
        return (int) (counter >>> 32) & 0xffff;
    }

    /** The source's label in a counter of {@link #joins}. */
    public static int joinedFrom(long counter) {
        return (int) (counter >>> 16) & 0xffff;
    }

    public static int joinedTo(long counter) {
        return (int) counter & 0xffff;
    }

    /** A counter's stored value. One at zero has no key. */
    public static long decode(byte @Nullable [] value) {
        return value == null ? 0 : Bytes.longLittle(value, 0);
    }

    public static byte[] encode(long count) {
        return new Bytes(8).putLongLittle(count).finish();
    }

    private static long of(long kind, long id, int subId) {
        return kind << 56 | id << 28 | subId;
    }
}
