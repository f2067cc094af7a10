package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Snapshot.Visitor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;
import org.rocksdb.DirectSlice;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/**
 * A native iterator with the options and bounds that it points to, used for one scan after another.
 *
 * <p>Without a bound, RocksDB walks over any number of deleted keys beyond a range, and a bound cannot be replaced on a
 * live iterator. So the bound is a buffer of our own that is rewritten before each seek.
 */
final class RocksCursor implements Snapshot.Entry, AutoCloseable {
    private static final int BOUND_CAPACITY = 128;
    private static final int CHECK_EVERY = 1024;

    /** Each needs its own read options. */
    enum Style {
        /** All keys share one bloom-filter prefix. */
        WITHIN_PREFIX,
        /** Over the keys of many vertices. What it reads is cached in the heap or not at all, so it leaves the block cache alone. */
        SWEEP,
        FORWARD,
        BACKWARD
    }

    final Style style;
    private final ByteBuffer boundBuffer;
    private final DirectSlice bound;
    private final ReadOptions options;
    private final RocksIterator iterator;
    private byte[] key = new byte[64];
    private int keyLength;
    private byte[] valueStart = Bytes.EMPTY;
    private byte @Nullable [] skipTo;

    /** Direct buffers are slow to allocate and are freed only by the collector, so the store recycles them. */
    RocksCursor(RocksDB database, org.rocksdb.Snapshot snapshot, Style style, @Nullable ByteBuffer recycled) {
        this.style = style;
        this.boundBuffer = recycled == null ? ByteBuffer.allocateDirect(BOUND_CAPACITY) : recycled;
        this.bound = new DirectSlice(boundBuffer, BOUND_CAPACITY);
        this.options = new ReadOptions()
                .setSnapshot(snapshot)
                .setPrefixSameAsStart(style == Style.WITHIN_PREFIX)
                .setFillCache(style != Style.SWEEP);
        if (style == Style.BACKWARD) {
            options.setIterateLowerBound(bound);
        } else {
            options.setIterateUpperBound(bound);
        }
        this.iterator = database.newIterator(options);
    }

    static Style styleFor(KeyRange range) {
        int length = Keys.VERTEX_PREFIX_LENGTH;
        byte[] from = range.from();
        byte[] to = range.to();
        if (from.length < length || to.length < length) {
            return Style.FORWARD;
        }
        int differs = Arrays.mismatch(from, 0, length, to, 0, length);
        boolean wholePrefix = differs == length - 1 && to.length == length && to[differs] == (byte) (from[differs] + 1);
        if (differs < 0 || wholePrefix) {
            return Style.WITHIN_PREFIX;
        }
        return Keys.type(from) == Keys.EDGE || Keys.type(from) == Keys.TAG ? Style.SWEEP : Style.FORWARD;
    }

    boolean scan(KeyRange range, Visitor visitor, NativeGate gate) throws RocksDBException {
        boolean backward = style == Style.BACKWARD;
        byte[] limit = backward ? range.from() : range.to();
        boolean boundIsExact = setBound(limit, backward);
        skipTo = null;
        if (backward) {
            iterator.seekForPrev(range.to());
            if (iterator.isValid() && Arrays.equals(iterator.key(), range.to())) {
                iterator.prev();
            }
        } else {
            iterator.seek(range.from());
        }
        for (int visited = 1; iterator.isValid(); visited++) {
            readKey();
            if (!boundIsExact && (Arrays.compareUnsigned(key, 0, keyLength, limit, 0, limit.length) < 0) == backward) {
                return true;
            }
            if (!visitor.visit(this)) {
                return false;
            }
            if (visited % CHECK_EVERY == 0) {
                gate.checkOpen();
                if (Thread.interrupted()) {
                    throw new TraversalInterruptedException();
                }
            }
            step(backward);
        }
        // A damaged block merely ends the iteration.
        iterator.status();
        return true;
    }

    /** A limit that does not fit the buffer is replaced by a looser one. */
    private boolean setBound(byte[] limit, boolean lower) {
        boolean fits = limit.length <= BOUND_CAPACITY;
        byte[] bytes = fits ? limit : Arrays.copyOf(limit, BOUND_CAPACITY);
        if (!fits && !lower) {
            bytes = Bytes.after(bytes);
        }
        boundBuffer.put(0, bytes);
        bound.setLength(bytes.length);
        return fits;
    }

    private void readKey() {
        keyLength = iterator.key(key);
        if (keyLength > key.length) {
            key = iterator.key();
        }
    }

    private void step(boolean backward) {
        if (skipTo != null) {
            iterator.seek(skipTo);
            skipTo = null;
        } else if (backward) {
            iterator.prev();
        } else {
            iterator.next();
        }
    }

    @Override
    public byte[] key() {
        return key;
    }

    @Override
    public int keyLength() {
        return keyLength;
    }

    @Override
    public byte[] value() {
        return iterator.value();
    }

    @Override
    public byte[] valueUpTo(int length) {
        valueStart = valueStart.length == length ? valueStart : new byte[length];
        return Arrays.copyOf(valueStart, Math.min(length, iterator.value(valueStart)));
    }

    @Override
    public void skipTo(byte[] target) {
        skipTo = target;
    }

    ByteBuffer boundBuffer() {
        return boundBuffer;
    }

    @Override
    public void close() {
        iterator.close();
        options.close();
        bound.close();
    }
}
