package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.KeyOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Sorted writes in the scratch file, as blocks that can each be read alone. A write is three variable-length numbers
 * (the bytes shared with the key before, the length of the rest, the value's length plus one), that rest, and the value.
 */
final class SortedRun {
    static final int BLOCK_SIZE = 1 << 16;

    /** One read from the scratch file. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Block(byte[] firstKey, long position, int length) {}

    private final Scratch scratch;
    private final List<Block> blocks = new ArrayList<>();

    SortedRun(Scratch scratch) {
        this.scratch = scratch;
    }

    List<Block> blocks() {
        return blocks;
    }

    /** Fills the run, in which a write replaces an earlier one to its key. Closing it writes the last block. */
    final class Writer implements SortedWrites, AutoCloseable {
        private static final int LONGEST_HEADER = 15;

        private byte[] block = new byte[BLOCK_SIZE + 1024];
        private int length;
        private byte[] firstKey = Bytes.EMPTY;
        private byte[] lastKey = new byte[64];
        private int lastKeyLength;
        private int lastStart;
        private int lastShared;

        @Override
        public void add(byte[] key, int keyFrom, int keyLength, byte[] value, int valueFrom, int valueLength) {
            int shared = KeyOrder.shared(lastKey, 0, key, keyFrom, Math.min(lastKeyLength, keyLength));
            if (length > 0 && shared == keyLength && shared == lastKeyLength) {
                length = lastStart;
                shared = lastShared;
            } else if (length >= BLOCK_SIZE) {
                endBlock();
            }
            if (length == 0) {
                firstKey = Arrays.copyOfRange(key, keyFrom, keyFrom + keyLength);
                shared = 0;
            }
            lastStart = length;
            lastShared = shared;
            int valueBytes = Math.max(0, valueLength);
            block = withRoom(block, length + LONGEST_HEADER + keyLength + valueBytes);
            putNumber(shared);
            putNumber(keyLength - shared);
            putNumber(valueLength + 1);
            System.arraycopy(key, keyFrom + shared, block, length, keyLength - shared);
            length += keyLength - shared;
            System.arraycopy(value, valueFrom, block, length, valueBytes);
            length += valueBytes;
            lastKey = withRoom(lastKey, keyLength);
            System.arraycopy(key, keyFrom, lastKey, 0, keyLength);
            lastKeyLength = keyLength;
        }

        private void putNumber(int number) {
            for (; number >= 0x80; number >>>= 7) {
                block[length++] = (byte) (number | 0x80);
            }
            block[length++] = (byte) number;
        }

        private void endBlock() {
            blocks.add(new Block(firstKey, scratch.append(block, length), length));
            length = 0;
        }

        @Override
        public void close() {
            if (length > 0) {
                endBlock();
            }
        }
    }

    /** Stands on one write at a time. */
    final class Cursor {
        byte[] key = new byte[64];
        int keyLength;
        byte[] block = Bytes.EMPTY;
        int valueFrom;
        int valueLength;
        boolean ended;

        private int nextBlock;
        private int at;
        private int blockLength;

        /** Starts on the first write whose key is not below {@code from}. */
        Cursor(byte[] from) {
            int high = blocks.size();
            while (high - nextBlock > 1) {
                int middle = (nextBlock + high) >>> 1;
                if (Arrays.compareUnsigned(blocks.get(middle).firstKey(), from) < 0) {
                    nextBlock = middle;
                } else {
                    high = middle;
                }
            }
            do {
                advance();
            } while (!ended && compareTo(from, from.length) < 0);
        }

        int compareTo(byte[] other, int otherLength) {
            return KeyOrder.compare(key, 0, keyLength, other, 0, otherLength);
        }

        void advance() {
            if (at == blockLength && !readBlock()) {
                ended = true;
                return;
            }
            int shared = number();
            int rest = number();
            valueLength = number() - 1;
            keyLength = shared + rest;
            key = withRoom(key, keyLength + Long.BYTES);
            System.arraycopy(block, at, key, shared, rest);
            valueFrom = at + rest;
            at = valueFrom + Math.max(0, valueLength);
        }

        private boolean readBlock() {
            if (nextBlock == blocks.size()) {
                return false;
            }
            Block next = blocks.get(nextBlock++);
            block = withRoom(block, next.length());
            scratch.read(next.position(), block, next.length());
            blockLength = next.length();
            at = 0;
            return true;
        }

        private int number() {
            int number = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = block[at++];
                number |= (next & 0x7f) << shift;
                if (next >= 0) {
                    return number;
                }
            }
        }
    }

    static byte[] withRoom(byte[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, length + 256);
    }

    /** Takes all of its writes, in order. */
    SortedRun fill(Consumer<SortedWrites> writes) {
        try (Writer writer = new Writer()) {
            writes.accept(writer);
        }
        return this;
    }
}
