package io.cairngraph.process.query;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.CairnVertex;
import io.cairngraph.structure.Internals;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column of the present row: a vertex, an edge or any other object. Its kind is known when compiling. */
final class Slot {
    static final int BYTES = 64;

    enum Kind {
        VERTEX,
        EDGE,
        VALUE
    }

    final Kind kind;
    /** The vertex, or the edge's source. */
    int vertex;

    int target;
    int type;
    /** The end from which a hop reached the edge. */
    int origin;

    long rank;
    long readAt;
    byte[] row = Bytes.EMPTY;

    @Nullable
    Object value;

    /** The last edge's source, which the next edge mostly shares. */
    private @Nullable CairnVertex source;

    Slot(Kind kind) {
        this.kind = kind;
    }

    void setEdge(int from, int signedType, long edgeRank, int other, byte[] edgeRow, long rowReadAt) {
        origin = from;
        vertex = signedType > 0 ? from : other;
        target = signedType > 0 ? other : from;
        type = Math.abs(signedType);
        rank = edgeRank;
        row = edgeRow;
        readAt = rowReadAt;
    }

    /** False, leaving the slot as it was, if the edge does not exist in the transaction. */
    boolean readEdge(Transaction transaction, EdgeKey key) {
        byte[] found = transaction.edgeRow(key);
        if (found != null) {
            long at = transaction.hasWrites() ? Transaction.UNCOMMITTED : transaction.number();
            setEdge(key.source(), key.type(), key.rank(), key.target(), found, at);
        }
        return found != null;
    }

    EdgeKey edgeKey() {
        return new EdgeKey(vertex, type, rank, target);
    }

    /** The edge's row as it is now, or null if it was dropped after it was found. */
    byte @Nullable [] presentRow(Transaction transaction) {
        boolean unchanged =
                !transaction.hasWrites() && (readAt == transaction.number() || readAt == Transaction.UNCOMMITTED);
        return unchanged ? row : transaction.edgeRow(edgeKey(), row, readAt);
    }

    /** From a slot of the same kind. */
    void copyFrom(Slot other) {
        if (kind == Kind.VALUE) {
            value = other.value;
            return;
        }
        vertex = other.vertex;
        if (kind == Kind.EDGE) {
            target = other.target;
            type = other.type;
            origin = other.origin;
            rank = other.rank;
            readAt = other.readAt;
            row = other.row;
        }
    }

    Slot copy() {
        Slot copy = new Slot(kind);
        copy.copyFrom(this);
        return copy;
    }

    /** Whether both hold the same element, or the very same object. */
    @SuppressWarnings("ReferenceEquality")
    boolean holdsSameAs(Slot other) {
        return kind == other.kind
                && switch (kind) {
                    case VERTEX -> vertex == other.vertex;
                    case EDGE -> rank == other.rank;
                    case VALUE -> value == other.value;
                };
    }

    /** What a user would see. */
    Object object(Run run) {
        return switch (kind) {
            case VERTEX -> Internals.of(run.graph).vertex(run.transaction, vertex);
            case EDGE -> {
                CairnVertex from = source;
                if (from == null || from.ordinal() != vertex) {
                    from = Internals.of(run.graph).vertex(run.transaction, vertex);
                    source = from;
                }
                yield from.edgeTo(Internals.of(run.graph).vertex(run.transaction, target), edgeKey(), row, readAt);
            }
            case VALUE -> Objects.requireNonNull(value);
        };
    }
}
