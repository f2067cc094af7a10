package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Sortable;
import java.util.Arrays;

/** A {@link NumberTable} whose keys may also be bytes, or the canonical ids of elements. */
final class KeyTable {
    private final NumberTable numbers;
    private final NumberTable positionsByHash;
    private final RecordLog entries;

    KeyTable(Scratch scratch) {
        this.numbers = new NumberTable(scratch);
        this.positionsByHash = new NumberTable(scratch);
        this.entries = new RecordLog(scratch);
    }

    long getId(Object id) {
        if (id instanceof Long number) {
            return numbers.get(number);
        }
        return entries.isEmpty() ? NumberTable.ABSENT : get(Sortable.encode(id));
    }

    void putId(Object id, long value) {
        if (id instanceof Long number) {
            numbers.put(number, value);
        } else {
            put(Sortable.encode(id), value);
        }
    }

    /** Keys whose hashes collide take the hashes that follow. */
    long get(byte[] key) {
        for (long hash = Bytes.hash(key, 0, key.length); ; hash++) {
            long position = positionsByHash.get(hash);
            if (position == NumberTable.ABSENT) {
                return NumberTable.ABSENT;
            }
            if (Arrays.equals(entries.bytes(position), key)) {
                return entries.number(position);
            }
        }
    }

    void put(byte[] key, long value) {
        for (long hash = Bytes.hash(key, 0, key.length); ; hash++) {
            long position = positionsByHash.get(hash);
            if (position == NumberTable.ABSENT) {
                positionsByHash.put(hash, entries.append(value, key));
                return;
            }
            if (Arrays.equals(entries.bytes(position), key)) {
                entries.setNumber(position, value);
                return;
            }
        }
    }
}
