package io.cairngraph.store.rocks;

import io.cairngraph.codec.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file in RocksDB's log format, which may still be growing: records, cut into checksummed fragments that never
 * cross a block. Unlike RocksDB's own reader it skips nothing, not even zeros. For one thread.
 */
final class LogFile implements Closeable {
    private static final int BLOCK = 32 << 10;
    private static final int SECTOR = 512;
    /** A checksum of the type and the content, the length of the content, and the type. */
    private static final int HEADER = 7;

    private static final int CHECKSUM_MASK = 0xa282ead8;
    private static final int FULL = 1;
    private static final int FIRST = 2;
    private static final int MIDDLE = 3;
    private static final int LAST = 4;

    private final RandomAccessFile file;
    private final byte[] block = new byte[BLOCK];
    private final CRC32C checksum = new CRC32C();
    private long blockStart;
    private int filled;

    private long end;
    private long stoppedAt;
    private long recordLength;
    private long recordTail;

    LogFile(Path path) throws IOException {
        this.file = new RandomAccessFile(path.toFile(), "r");
    }

    /** The offset after the last record that was read. */
    long end() {
        return end;
    }

    /**
     * Reads the next commit of a write-ahead log, each of whose batches ends with its commit's number.
     *
     * @return that number, or -1 where the whole records end
     */
    long nextCommit(@Nullable Bytes batch) throws IOException {
        while (next(batch)) {
            // RocksDB itself starts a log with an empty batch after a recovery.
            if (recordLength > RocksBatch.HEADER) {
                return recordTail;
            }
        }
        return -1;
    }

    /** Moves past one record, and puts it in place of a buffer's content. False, and no move, unless it is whole. */
    boolean next(@Nullable Bytes content) throws IOException {
        if (content != null) {
            content.clear();
        }
        recordLength = 0;
        long at = end;
        for (boolean first = true; ; first = false) {
            at += BLOCK - at % BLOCK < HEADER ? BLOCK - at % BLOCK : 0;
            stoppedAt = at;
            int from = (int) (at % BLOCK) + HEADER;
            if (!load(at, HEADER)) {
                return false;
            }
            int length = Short.toUnsignedInt(Bytes.shortLittle(block, from - 3));
            int type = block[from - 1];
            boolean inOrder = first ? type == FULL || type == FIRST : type == MIDDLE || type == LAST;
            if (!inOrder || !load(at, HEADER + length) || !hasChecksum(from, length)) {
                return false;
            }
            take(from, length, content);
            at += HEADER + length;
            if (type == FULL || type == LAST) {
                end = at;
                return true;
            }
        }
    }

    private void take(int from, int length, @Nullable Bytes content) {
        recordLength += length;
        for (int i = Math.max(0, length - Long.BYTES); i < length; i++) {
            recordTail = recordTail >>> Byte.SIZE | (long) block[from + i] << (Long.SIZE - Byte.SIZE);
        }
        if (content != null) {
            content.put(block, from, length);
        }
    }

    private boolean hasChecksum(int from, int length) {
        checksum.reset();
        checksum.update(block, from - 1, length + 1);
        return isStated(from);
    }

    private boolean isStated(int from) {
        return Integer.rotateRight((int) checksum.getValue(), 15) + CHECKSUM_MASK
                == Bytes.intLittle(block, from - HEADER);
    }

    /** Whether the file has these bytes within one block, which is then in the buffer. */
    private boolean load(long at, int length) throws IOException {
        int needed = (int) (at % BLOCK) + length;
        if (blockStart != at - at % BLOCK) {
            blockStart = at - at % BLOCK;
            filled = 0;
        }
        while (filled < needed && filled < BLOCK) {
            file.seek(blockStart + filled);
            int count = file.read(block, filled, BLOCK - filled);
            if (count < 0) {
                break;
            }
            filled += count;
        }
        return filled >= needed;
    }

    /**
     * Once {@link #next} has failed, whether what follows looks as a crash or a power cut leaves it: a fragment that the
     * file's end or zeros cut short, and nothing after it.
     *
     * @param zeros how many of its last bytes must be zero, which is more than a sound record ends in
     */
    boolean endsTorn(int zeros) throws IOException {
        if (!load(stoppedAt, HEADER)) {
            return true;
        }
        int from = (int) (stoppedAt % BLOCK) + HEADER;
        int stated = Short.toUnsignedInt(Bytes.shortLittle(block, from - 3));
        long last = block[from - 1] == 0 ? stoppedAt + HEADER - 1 : stoppedAt + HEADER + stated - zeros;
        if (!load(stoppedAt, HEADER + stated) && (from + stated > BLOCK || fitsShorter(from, stated))) {
            return false;
        }
        return stoppedAt + HEADER + stated > file.length() || isZero(last, Long.MAX_VALUE);
    }

    /** Once {@link #next} has failed, whether a sector is blank in a short rest, as when later ones were written first. */
    boolean endsWithHole() throws IOException {
        long length = file.length();
        for (long at = stoppedAt; at < length && length - stoppedAt <= BLOCK; at += SECTOR - at % SECTOR) {
            if (isZero(at, at + SECTOR - at % SECTOR)) {
                return true;
            }
        }
        return false;
    }

    private boolean isZero(long from, long to) throws IOException {
        for (long at = from; at < to && load(at, 1); at++) {
            if (block[(int) (at % BLOCK)] != 0) {
                return false;
            }
        }
        return true;
    }

    /** A fragment whose length has a wrong byte is still there whole, so its checksum fits at some shorter length. */
    private boolean fitsShorter(int from, int stated) {
        checksum.reset();
        for (int length = 0; from + length <= filled; length++) {
            checksum.update(block[from + length - 1]);
            boolean oneByteApart = (byte) length == (byte) stated || length >> 8 == stated >> 8;
            if (oneByteApart && isStated(from)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
