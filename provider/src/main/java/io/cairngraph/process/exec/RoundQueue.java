package io.cairngraph.process.exec;

import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.RowBuffer;
import io.cairngraph.process.row.Slot;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows that wait for a round of a loop, first in, first out. Equal rows of one round are merged while they wait. */
final class RoundQueue extends Operator {
    private static final class Level {
        final RowBuffer rows;
        int round;

        Level(RowBuffer rows) {
            this.rows = rows;
        }
    }

    private final Supplier<RowBuffer> buffers;
    private final Slot rounds;
    private final ArrayDeque<Level> waiting = new ArrayDeque<>(2);

    private @Nullable Level running;
    private @Nullable Level spare;
    private int position;

    /** @param rounds gets the number of rounds that each row has finished */
    RoundQueue(Supplier<RowBuffer> buffers, Slot rounds) {
        this.buffers = buffers;
        this.rounds = rounds;
    }

    void add(int round) {
        Level last = waiting.peekLast();
        if (last == null || last.round != round) {
            last = spare != null ? spare : new Level(buffers.get());
            spare = null;
            last.round = round;
            waiting.add(last);
        }
        last.rows.add();
    }

    @Override
    public boolean next() {
        Level level = running;
        if (level == null || position == level.rows.size()) {
            retire(level);
            level = waiting.poll();
            running = level;
            position = 0;
            if (level == null) {
                return false;
            }
            rounds.value = level.round;
        }
        level.rows.restore(position++);
        return true;
    }

    private void retire(@Nullable Level level) {
        if (level != null && spare == null) {
            level.rows.clear();
            spare = level;
        } else if (level != null) {
            level.rows.release();
        }
    }

    @Override
    public void reset() {
        retire(running);
        running = null;
        while (!waiting.isEmpty()) {
            retire(waiting.poll());
        }
    }
}
