package io.cairngraph.store.rocks;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.Commit;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Writes;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * Builds a write batch in Java and hands it over in one call, which saves a native call for each key.
 *
 * <p>A batch starts with a note that only the log keeps, for the {@link CommitStream}: the time, the number of the
 * commit's own writes, and a bit for each that says whether it is an insert.
 */
final class RocksBatch {
    /** A sequence number and a count. */
    static final int HEADER = 12;

    private static final int DELETE = 0x00;
    private static final int PUT = 0x01;
    private static final int LOG_DATA = 0x03;
    private static final int DELETE_RANGE = 0x0f;
    private static final int NOTE_HEADER = Long.BYTES + Integer.BYTES;

    private RocksBatch() {}

    /** The ranges and the sorted writes of a commit. The caller closes the result. */
    static WriteBatch of(Commit commit, long time) {
        return new WriteBatch(encode(commit, time));
    }

    static byte[] encode(Commit commit, long time) {
        Writes writes = commit.writes();
        byte[] note = note(writes, time);
        int length = HEADER + 1 + sized(note.length);
        for (int i = 0; i < writes.size(); i++) {
            length += 1 + sized(writes.keyLength(i)) + (isDelete(writes, i) ? 0 : sized(writes.valueLength(i)));
        }
        for (KeyRange range : commit.deletedRanges()) {
            length += 1 + sized(range.from().length) + sized(range.to().length);
        }
        Bytes out = new Bytes(length)
                .putLongLittle(0)
                .putIntLittle(writes.size() + commit.deletedRanges().size());
        varint(out.put(LOG_DATA), note.length).put(note);
        for (KeyRange range : commit.deletedRanges()) {
            varint(out.put(DELETE_RANGE), range.from().length).put(range.from());
            varint(out, range.to().length).put(range.to());
        }
        for (int i = 0; i < writes.size(); i++) {
            writes.copyKey(i, varint(out.put(isDelete(writes, i) ? DELETE : PUT), writes.keyLength(i)));
            if (!isDelete(writes, i)) {
                writes.copyValue(i, varint(out, writes.valueLength(i)));
            }
        }
        return out.finish();
    }

    /** Adds writes that are not the commit's own, in the order that they were made. */
    static void append(WriteBatch batch, Writes totals) throws RocksDBException {
        for (int i = 0; i < totals.size(); i++) {
            if (isDelete(totals, i)) {
                batch.delete(totals.key(i));
            } else {
                batch.put(totals.key(i), totals.value(i));
            }
        }
    }

    static byte[] note(Writes writes, long time) {
        byte[] note = new byte[NOTE_HEADER + (writes.size() + 7) / 8];
        Bytes.setLongLittle(note, 0, time);
        Bytes.setIntLittle(note, Long.BYTES, writes.size());
        for (int i = 0; i < writes.size(); i++) {
            if (writes.kind(i) == Writes.Kind.INSERT) {
                note[NOTE_HEADER + i / 8] |= (byte) (1 << (i % 8));
            }
        }
        return note;
    }

    /** Empty for a batch of an earlier release, which has no note. */
    static OptionalLong timeOf(byte[] batch) {
        ByteBuffer in = ByteBuffer.wrap(batch).position(HEADER);
        return in.get() == LOG_DATA ? OptionalLong.of(Bytes.longLittle(readSized(in), 0)) : OptionalLong.empty();
    }

    /** The writes that {@link #of} was given, or null if the commit also deleted a range. */
    static @Nullable Writes writesOf(byte[] batch) {
        ByteBuffer in = ByteBuffer.wrap(batch).position(HEADER + 1);
        byte[] note = readSized(in);
        if (batch[in.position()] == DELETE_RANGE) {
            return null;
        }
        Writes writes = new Writes();
        for (int i = 0; i < Bytes.intLittle(note, Long.BYTES); i++) {
            if (in.get() == DELETE) {
                writes.delete(readSized(in));
            } else {
                boolean inserts = (note[NOTE_HEADER + i / 8] >> (i % 8) & 1) != 0;
                writes.add(inserts ? Writes.Kind.INSERT : Writes.Kind.UPDATE, readSized(in), readSized(in));
            }
        }
        writes.sort();
        return writes;
    }

    /** Adds every put and delete of a batch, its totals too. False, and none, if it also deletes a range. */
    static boolean addTo(Writes writes, byte[] batch) {
        ByteBuffer in = ByteBuffer.wrap(batch).position(HEADER + 1);
        readSized(in);
        if (batch[in.position()] == DELETE_RANGE) {
            return false;
        }
        while (in.hasRemaining()) {
            if (in.get() == DELETE) {
                writes.delete(readSized(in));
            } else {
                writes.put(readSized(in), readSized(in));
            }
        }
        return true;
    }

    private static byte[] readSized(ByteBuffer in) {
        int length = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = in.get();
            length |= (next & 0x7f) << shift;
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static boolean isDelete(Writes writes, int position) {
        return writes.kind(position) == Writes.Kind.DELETE;
    }

    private static int sized(int length) {
        return length + (38 - Integer.numberOfLeadingZeros(length | 1)) / 7;
    }

    private static Bytes varint(Bytes out, int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.put(rest | 0x80);
        }
        return out.put(rest);
    }
}
