package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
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

    /**
     * @param rows how many rows have gone into it
     * @param given the ids of the keys that those rows have given
     * @param parts what is stored of the element
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Version(int rows, int[] given, List<byte[]> parts) {}

    void put(Object id, Version version) {
        Bytes record = new Bytes(128).putIntBig(version.given().length);
        for (int keyId : version.given()) {
            record.putIntBig(keyId);
        }
        for (byte[] part : version.parts()) {
            record.putIntBig(part.length).put(part);
        }
        positions.putId(id, log.append(version.rows(), record.finish()));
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
        ByteBuffer record = ByteBuffer.wrap(log.bytes(position));
        int[] given = new int[record.getInt()];
        Arrays.setAll(given, unused -> record.getInt());
        List<byte[]> parts = new ArrayList<>();
        while (record.hasRemaining()) {
            byte[] part = new byte[record.getInt()];
            record.get(part);
            parts.add(part);
        }
        return new Version((int) log.number(position), given, parts);
    }
}
