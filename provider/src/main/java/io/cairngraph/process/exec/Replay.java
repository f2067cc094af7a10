package io.cairngraph.process.exec;

import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.RowBuffer;
import org.jspecify.annotations.Nullable;

/** Gives the rows of a buffer. */
final class Replay extends Operator {
    private @Nullable RowBuffer rows;
    private int position;

    void open(RowBuffer buffer) {
        rows = buffer;
        position = 0;
    }

    @Override
    public boolean next() {
        if (rows == null || position >= rows.size()) {
            rows = null;
            return false;
        }
        rows.restore(position++);
        return true;
    }

    @Override
    public void reset() {
        rows = null;
    }
}
