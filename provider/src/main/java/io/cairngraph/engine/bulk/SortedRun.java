package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.KeyOrder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Sorted writes in the scratch file, as blocks that can each be read alone. A write is three variable-length numbers
 * (the bytes shared with the key before, the length of the rest, the value's length plus one), that rest, and the value.
 * The index of the blocks lies in the file too, so that a run takes the same heap whatever its length.
 */
final class SortedRun {
    static final int BLOCK_SIZE = 1 << 16;

    /** One read from the scratch file, and where in it the first key is. */
    private record Block(long position, int length, int keyFrom, int keyLength) {
        static final int BYTES = Long.BYTES + 3 * Integer.BYTES;
    }

    private final Scratch scratch;
    private long indexPosition;
    private int blocks;

    SortedRun(Scratch scratch) {
        this.scratch = scratch;
    }

    int blocks() {
        return blocks;
    }

    private Block block(int number) {
        ByteBuffer entry = ByteBuffer.wrap(read(indexPosition + (long) number * Block.BYTES, Block.BYTES));
        return new Block(entry.getLong(), entry.getInt(), entry.getInt(), entry.getInt());
    }

    byte[] firstKey(int number) {
        Block block = block(number);
        return read(block.position() + block.keyFrom(), block.keyLength());
    }

    private byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        scratch.read(position, bytes, length);
        return bytes;
    }

    /** Fills the run, in which a write replaces an earlier one to its key. Closing it writes the last block. */
    final class Writer implements SortedWrites, AutoCloseable {
        private static final int LONGEST_HEADER = 15;

        private final Bytes index = new Bytes(16 * Block.BYTES);
        private byte[] block = new byte[BLOCK_SIZE + 1024];
        private int length;
        private int firstKeyFrom;
        private int firstKeyLength;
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
                shared = 0;
            }
            lastStart = length;
            lastShared = shared;
            int valueBytes = Math.max(0, valueLength);
            block = withRoom(block, length + LONGEST_HEADER + keyLength + valueBytes);
            putNumber(shared);
            putNumber(keyLength - shared);
            putNumber(valueLength + 1);
            if (lastStart == 0) {
                firstKeyFrom = length;
                firstKeyLength = keyLength;
            }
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
            index.putLongBig(scratch.append(block, length))
                    .putIntBig(length)
                    .putIntBig(firstKeyFrom)
                    .putIntBig(firstKeyLength);
            blocks++;
            length = 0;
        }

        @Override
        public void close() {
            if (length > 0) {
                endBlock();
            }
            indexPosition = scratch.append(index.array(), index.size());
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
            int high = blocks;
            while (high - nextBlock > 1) {
                int middle = (nextBlock + high) >>> 1;
                if (Arrays.compareUnsigned(firstKey(middle), from) < 0) {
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
            if (nextBlock == blocks) {
                return false;
            }
            Block next = block(nextBlock++);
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
