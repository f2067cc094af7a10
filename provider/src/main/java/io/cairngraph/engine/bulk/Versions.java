package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest state of each element that a later row with the same id may still add to. */
final class Versions {
    /** Each further row rewrites the whole element, so without a limit the time would grow with the square. */
    private static final int MOST_ROWS = 1000;

    private final KeyTable positions;
    private final RecordLog log;

    Versions(Scratch scratch) {
        this.positions = new KeyTable(scratch);
        this.log = new RecordLog(scratch);
    }

    /** @param parts values that the codec can encode */
    void put(Object id, int rows, List<Object> parts) {
        positions.putId(id, log.append(rows, Values.encode(parts)));
    }

    /** @param rows how many rows have gone into it */
    record Version(int rows, List<?> parts) {
        <P> P part(int index, Class<P> type) {
            return type.cast(parts.get(index));
        }
    }

    /** Null if the element came from an input whose ids may not repeat. */
    @Nullable
    Version get(Object id) {
        long position = positions.getId(id);
        if (position == NumberTable.ABSENT) {
            return null;
        }
        if (log.number(position) >= MOST_ROWS) {
            throw new RejectedException(
                    RejectedException.ID,
                    "at most " + MOST_ROWS + " rows may share an id. Put many values in one array cell");
        }
        return new Version((int) log.number(position), (List<?>) Values.decode(log.bytes(position)));
    }
}
