package io.cairngraph.process.row;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.cache.EdgeExtent;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.EdgeScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.CairnEdge;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** One column of the present row: a vertex, an edge or any other object. Its kind is known when building. */
public final class Slot {
    public static final int BYTES = 64;

    /** As {@link #readAt}, the number of no commit. */
    private static final long OUTDATED = Long.MIN_VALUE;

    public enum Kind {
        VERTEX,
        EDGE,
        VALUE
    }

    public final Kind kind;

    /** The vertex, or the edge's source. */
    public int vertex;

    public int target;
    public int type;

    /** The end from which a hop reached the edge. */
    public int origin;

    public long rank;
    public long readAt;
    public byte[] row = Bytes.EMPTY;
    /** The cached columns that hold the values of this very row, if any, and its position in them. */
    public @Nullable EdgeExtent columns;

    public int position;

    /** {@link Value#NONE} for a label that the row lacks. */
    public @Nullable Object value;

    /** For a vertex in a large graph, the first thing that later operators read of it. */
    public @Nullable Prefetch prefetch;

    public Slot(Kind kind) {
        this.kind = kind;
    }

    public static Slot of(@Nullable Object value) {
        Slot slot = new Slot(Kind.VALUE);
        slot.value = value;
        return slot;
    }

    /** Says which vertices this slot is about to hold. */
    public void prefetch(int[] vertices, int from, int to) {
        if (prefetch != null && to - from >= Prefetch.FEWEST) {
            prefetch.touch(vertices, from, to);
        }
    }

    public void setEdge(int from, int signedType, long edgeRank, int other, byte[] edgeRow, long rowReadAt) {
        origin = from;
        vertex = signedType > 0 ? from : other;
        target = signedType > 0 ? other : from;
        type = Math.abs(signedType);
        rank = edgeRank;
        row = edgeRow;
        readAt = rowReadAt;
        columns = null;
    }

    /** The edge at a position of a cursor that was opened at a vertex. */
    public void setEdge(int from, EdgeCursor cursor, int at) {
        setEdge(from, cursor.signedType(), cursor.ranks[at], cursor.targets[at], cursor.rows[at], cursor.readAt);
        columns = cursor.columns;
        position = cursor.columnOffset + at;
    }

    /** The edge at which a scan stands. */
    public void setEdge(EdgeScan scan) {
        setEdge(scan.source, scan.type, scan.rank, scan.target, scan.row, scan.readAt);
        columns = scan.columns;
        position = scan.position;
    }

    /** False, leaving the slot as it was, if the edge does not exist in the transaction. */
    public boolean readEdge(Transaction transaction, EdgeKey key) {
        byte[] found = transaction.edgeRow(key);
        if (found != null) {
            long at = transaction.hasWrites() ? Transaction.UNCOMMITTED : transaction.number();
            setEdge(key.source(), key.type(), key.rank(), key.target(), found, at);
        }
        return found != null;
    }

    /** The edge's source or target; for {@code BOTH}, the end from which it was not reached. */
    public int end(Direction direction) {
        return direction == Direction.OUT || (direction == Direction.BOTH && origin != vertex) ? vertex : target;
    }

    public EdgeKey edgeKey() {
        return new EdgeKey(vertex, type, rank, target);
    }

    /** The edge's row as it is now, or null if it was dropped after it was found. */
    public byte @Nullable [] presentRow(Transaction transaction) {
        boolean unchanged =
                !transaction.hasWrites() && (readAt == transaction.number() || readAt == Transaction.UNCOMMITTED);
        return unchanged ? row : transaction.edgeRow(edgeKey(), row, readAt);
    }

    /** From a slot of the same kind. */
    public void copyFrom(Slot other) {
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
            columns = other.columns;
            position = other.position;
        }
    }

    /**
     * From a slot of any kind.
     *
     * @throws ClassCastException if this one is for elements and the other holds something else, as TinkerPop's steps do
     */
    public void assign(Slot other, Run run) {
        if (kind == other.kind) {
            copyFrom(other);
        } else if (kind == Kind.VALUE) {
            value = other.object(run);
        } else if (kind == Kind.VERTEX) {
            vertex = run.own((Vertex) other.object(run)).ordinal();
        } else {
            CairnEdge edge = run.own((Edge) other.object(run));
            EdgeKey key = edge.key();
            byte[] found = edge.rowIn(run.transaction);
            setEdge(
                    key.source(),
                    key.type(),
                    key.rank(),
                    key.target(),
                    found == null ? edge.rowAsFound() : found,
                    found == null ? OUTDATED : Transaction.UNCOMMITTED);
        }
    }

    public Slot copy() {
        Slot copy = new Slot(kind);
        copy.copyFrom(this);
        return copy;
    }

    /** Whether both hold the same element, or the very same object. */
    @SuppressWarnings("ReferenceEquality")
    public boolean holdsSameAs(Slot other) {
        return kind == other.kind
                && switch (kind) {
                    case VERTEX -> vertex == other.vertex;
                    case EDGE -> rank == other.rank;
                    case VALUE -> value == other.value;
                };
    }

    /** What a user would see. */
    public @Nullable Object object(Run run) {
        return switch (kind) {
            case VERTEX -> run.vertex(vertex);
            case EDGE -> run.vertex(vertex).edgeTo(run.vertex(target), edgeKey(), row, readAt);
            case VALUE -> value;
        };
    }
}
