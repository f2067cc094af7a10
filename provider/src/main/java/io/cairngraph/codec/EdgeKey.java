package io.cairngraph.codec;

/** What names an edge. The type is positive, and the rank alone is unique in a space. */
public record EdgeKey(int source, int type, long rank, int target) {
    /** The edge as one of its ends holds it: under a positive type at the source, a negative one at the target. */
    public static EdgeKey seenFrom(int vertex, int signedType, long rank, int other) {
        return signedType > 0
                ? new EdgeKey(vertex, signedType, rank, other)
                : new EdgeKey(other, -signedType, rank, vertex);
    }
}
