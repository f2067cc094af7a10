package io.cairngraph.store.rocks;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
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
import org.rocksdb.Status;

/**
 * A native iterator with the options and bounds that it points to, used for one scan after another.
 *
 * <p>Without a bound, RocksDB walks over any number of deleted keys beyond a range, and a bound cannot be replaced on a
 * live iterator. So the bound is a buffer of our own that is rewritten before each seek.
 */
final class RocksCursor implements Snapshot.Entry, AutoCloseable {
    private static final int BOUND_CAPACITY = 128;
    private static final int CHECK_EVERY = 1024;
    private static final int MOST_DELETED_IN_A_ROW = 128;

    /** Each needs its own read options. */
    enum Style {
        /** All keys share one bloom-filter prefix. */
        WITHIN_PREFIX,
        /** Over the keys of many vertices. What it reads is cached in the heap or not at all, so it leaves the block cache alone. */
        SWEEP,
        FORWARD,
        BACKWARD,
        /** Steps over any number of deleted keys, where the others stall. */
        PATIENT_FORWARD,
        PATIENT_BACKWARD;

        boolean isBackward() {
            return this == BACKWARD || this == PATIENT_BACKWARD;
        }
    }

    final Style style;
    private final ByteBuffer boundBuffer;
    private final DirectSlice bound;
    private final ReadOptions options;
    private final RocksIterator iterator;
    private byte[] key = new byte[64];
    private int keyLength;
    private @Nullable KeyRange stalledAt;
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
        if (style != Style.PATIENT_FORWARD && style != Style.PATIENT_BACKWARD) {
            options.setMaxSkippableInternalKeys(MOST_DELETED_IN_A_ROW);
        }
        if (style.isBackward()) {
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

    /** As {@link Snapshot#scan}, but true too if it has {@linkplain #stalledAt stalled}. */
    boolean scan(KeyRange range, Visitor visitor, NativeGate gate) throws RocksDBException {
        boolean backward = style.isBackward();
        stalledAt = null;
        keyLength = -1;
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
            skipTo = null;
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
        try {
            // A damaged block merely ends the iteration.
            iterator.status();
        } catch (RocksDBException e) {
            if (e.getStatus() == null || e.getStatus().getCode() != Status.Code.Incomplete) {
                throw e;
            }
            stalledAt = unread(range, backward);
        }
        return true;
    }

    /** What comes after the last key that was visited. */
    KeyRange unread(KeyRange range, boolean backward) {
        if (skipTo != null) {
            return new KeyRange(skipTo, range.to());
        }
        return keyLength < 0 ? range : backward ? new KeyRange(range.from(), copyKey()) : range.after(copyKey());
    }

    /** What the last scan left unread when it met many deleted keys in a row; null if it did not. */
    @Nullable
    KeyRange stalledAt() {
        return stalledAt;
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
