package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * Tells a damaged end of a RocksDB log from one that a crash cut short. To RocksDB both are a record that is longer than
 * the file, which it drops in silence with all that follows. But a record whose length has a wrong byte is still there
 * whole, so its checksum fits at some shorter length.
 */
final class LogTail {
    private static final int BLOCK = 32 << 10;

    /** A checksum of the type and the content, the length of the content, and the type. */
    private static final int HEADER = 7;

    private static final int CHECKSUM_MASK = 0xa282ead8;

    private LogTail() {}

    static boolean hasWrongLength(Path log) throws IOException {
        byte[] block;
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
            block = new byte[(int) (file.length() % BLOCK)];
            file.seek(file.length() - block.length);
            file.readFully(block);
        }
        for (int at = 0; at + HEADER <= block.length; ) {
            int length = Short.toUnsignedInt(Bytes.shortLittle(block, at + 4));
            if (at + HEADER + length > block.length) {
                return fitsShorter(block, at, length);
            }
            at += HEADER + length;
        }
        return false;
    }

    private static boolean fitsShorter(byte[] block, int record, int stated) {
        CRC32C checksum = new CRC32C();
        for (int length = 0; record + HEADER + length <= block.length; length++) {
            checksum.update(block[record + HEADER + length - 1]);
            boolean oneByteApart = (byte) length == (byte) stated || length >> 8 == stated >> 8;
            if (oneByteApart
                    && Integer.rotateRight((int) checksum.getValue(), 15) + CHECKSUM_MASK
                            == Bytes.intLittle(block, record)) {
                return true;
            }
        }
        return false;
    }
}
