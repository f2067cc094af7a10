package io.cairngraph.process.query;

import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import org.jspecify.annotations.Nullable;

/** A row for each edge of each input vertex, holding that edge or its other end. */
final class Expand extends Stage {
    final Slot output;
    final Slot from;
    final Hop hop;
    private final EdgeCursor cursor;
    private final boolean givesEdges;
    private @Nullable EdgeCursor counter;
    private boolean open;
    private int position;
    private int end;

    Expand(Shape shape, Hop hop, boolean givesEdges) {
        super(shape);
        this.from = shape.current;
        this.hop = hop;
        this.givesEdges = givesEdges;
        this.output = new Slot(givesEdges ? Slot.Kind.EDGE : Slot.Kind.VERTEX);
        this.cursor = new EdgeCursor(run, givesEdges);
    }

    @Override
    boolean next() {
        if (position == end && !nextRun()) {
            return false;
        }
        int at = position++;
        if (givesEdges) {
            output.setEdge(
                    from.vertex,
                    cursor.signedType(),
                    cursor.ranks[at],
                    cursor.targets[at],
                    cursor.rows[at],
                    cursor.readAt);
        } else {
            output.vertex = cursor.targets[at];
        }
        return true;
    }

    private boolean nextRun() {
        do {
            if (!open || !cursor.advance()) {
                run.tick();
                open = input.next();
                if (!open) {
                    return false;
                }
                cursor.open(from.vertex, hop);
            }
        } while (cursor.from == cursor.to);
        position = cursor.from;
        end = cursor.to;
        return true;
    }

    /** Adds up the lengths of lists, which the cache knows. */
    @Override
    long count(Bulk bulk) {
        if (counter == null) {
            counter = givesEdges ? new EdgeCursor(run, false) : cursor;
        }
        long count = 0;
        while (input.next()) {
            run.tick();
            count += bulk.value * counter.count(from.vertex, hop);
        }
        return count;
    }

    @Override
    void forget() {
        open = false;
        position = end;
    }
}
