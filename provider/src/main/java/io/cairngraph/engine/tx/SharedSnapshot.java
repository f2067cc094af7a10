package io.cairngraph.engine.tx;

import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One of several holds on a snapshot, of which the last to be closed closes it. */
final class SharedSnapshot implements Snapshot {
    private final Snapshot snapshot;
    private final AtomicInteger holders;
    private final AtomicBoolean closed = new AtomicBoolean();

    SharedSnapshot(Snapshot snapshot) {
        this(snapshot, new AtomicInteger(1));
    }

    private SharedSnapshot(Snapshot snapshot, AtomicInteger holders) {
        this.snapshot = snapshot;
        this.holders = holders;
    }

    /** Another hold; null if it is too late. */
    @Nullable
    SharedSnapshot share() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0
                ? null
                : new SharedSnapshot(snapshot, holders);
    }

    @Override
    public long number() {
        return snapshot.number();
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return snapshot.get(key);
    }

    @Override
    public boolean scan(KeyRange range, Visitor visitor) {
        return snapshot.scan(range, visitor);
    }

    @Override
    public boolean scanBackward(KeyRange range, Visitor visitor) {
        return snapshot.scanBackward(range, visitor);
    }

    @Override
    public List<byte @Nullable []> getAll(List<byte[]> keys) {
        return snapshot.getAll(keys);
    }

    @Override
    public void prefetch(List<KeyRange> ranges) {
        snapshot.prefetch(ranges);
    }

    @Override
    public boolean prefetches() {
        return snapshot.prefetches();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true) && holders.decrementAndGet() == 0) {
            snapshot.close();
        }
    }
}
