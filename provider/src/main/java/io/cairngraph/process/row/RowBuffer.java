package io.cairngraph.process.row;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows in the order in which they first came, with equal ones merged if that is asked for. */
public final class RowBuffer {
    private final Transfer transfer;
    private final boolean merges;
    private final long maxBulk;
    private final Run.Holding holding;

    /** Holds the rows if each is nothing but a vertex. */
    private final @Nullable VertexBag vertices;

    private final List<Transfer.Row> rows = new ArrayList<>();
    private Map<Transfer.Row, Transfer.Row> equalRows = new HashMap<>();
    private long bytes;

    /** @param maxBulk any larger bulk is as good as this one */
    public RowBuffer(Run run, Transfer transfer, boolean merges, long maxBulk) {
        this.transfer = transfer;
        this.merges = merges;
        this.maxBulk = maxBulk;
        this.holding = run.new Holding();
        this.vertices = merges && transfer.from.length == 1 && transfer.from[0].kind == Slot.Kind.VERTEX
                ? new VertexBag(run, maxBulk)
                : null;
    }

    /** One that merges where TinkerPop does. */
    public RowBuffer(Run run, Transfer transfer) {
        this(run, transfer, transfer.mayMerge, Long.MAX_VALUE);
    }

    public int size() {
        return vertices != null ? vertices.size() : rows.size();
    }

    /** Takes the row that stands before the transfer. */
    public void add() {
        if (vertices != null) {
            vertices.add(transfer.from[0].vertex, transfer.fromBulk.value);
            return;
        }
        Transfer.Row row = new Transfer.Row(transfer);
        Transfer.Row equal = merges && !row.hasSack() ? equalRows.putIfAbsent(row, row) : null;
        if (equal != null) {
            equal.bulk = Bulk.add(equal.bulk, row.bulk, maxBulk);
        } else {
            rows.add(row);
            bytes += row.bytes() + (merges ? 48 : 0);
            holding.reach(bytes);
        }
    }

    /** Puts a row into the slots after the transfer. */
    public void restore(int position) {
        if (vertices != null) {
            transfer.to[0].vertex = vertices.vertex(position);
            transfer.toBulk.value = vertices.bulk(position);
        } else {
            transfer.restore(rows.get(position));
        }
    }

    /** It is not used again. */
    public void release() {
        holding.release();
        if (vertices != null) {
            vertices.release();
        }
    }

    public void clear() {
        if (vertices != null) {
            vertices.clear();
        } else if (!rows.isEmpty()) {
            rows.clear();
            equalRows = merges ? new HashMap<>() : equalRows;
            bytes = 0;
        }
    }
}
