package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import org.rocksdb.WriteBatch;

/** Builds a write batch in Java and hands it over in one call, which saves a native call for each key. */
final class RocksBatch {
    private static final int DELETE = 0x00;
    private static final int PUT = 0x01;
    private static final int DELETE_RANGE = 0x0f;

    private RocksBatch() {}

    /** The ranges and the sorted writes of a commit. The caller closes the result. */
    static WriteBatch of(Commit commit) {
        Writes writes = commit.writes();
        int length = 12;
        for (int i = 0; i < writes.size(); i++) {
            length += 1 + sized(writes.keyLength(i)) + (isDelete(writes, i) ? 0 : sized(writes.valueLength(i)));
        }
        for (KeyRange range : commit.deletedRanges()) {
            length += 1 + sized(range.from().length) + sized(range.to().length);
        }
        Bytes out = new Bytes(length)
                .putLongLittle(0)
                .putIntLittle(writes.size() + commit.deletedRanges().size());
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
        return new WriteBatch(out.finish());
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
