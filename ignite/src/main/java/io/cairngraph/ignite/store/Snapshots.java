package io.cairngraph.ignite.store;

import io.cairngraph.ignite.tree.PageRef;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The snapshots that one process has open on a space. */
final class Snapshots {
    final LongAdder gets = new LongAdder();
    final LongAdder scans = new LongAdder();

    private final Set<Open> open = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    Snapshot of(View view) {
        checkOpen();
        Open snapshot = new Open(view);
        open.add(snapshot);
        return snapshot;
    }

    /** The given number if none is older. */
    long oldest(long newest) {
        long oldest = newest;
        for (Open snapshot : open) {
            oldest = Math.min(oldest, snapshot.view.number());
        }
        return oldest;
    }

    Set<PageRef> roots() {
        return open.stream().map(snapshot -> snapshot.view.tree().root()).collect(Collectors.toSet());
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The graph is closed");
        }
    }

    void closeAll() {
        closed = true;
        open.clear();
    }

    private final class Open implements Snapshot {
        final View view;
        private volatile boolean ended;

        Open(View view) {
            this.view = view;
        }

        @Override
        public long number() {
            return view.number();
        }

        @Override
        public byte @Nullable [] get(byte[] key) {
            checkUsable();
            gets.increment();
            return view.get(key);
        }

        @Override
        public List<byte @Nullable []> getAll(List<byte[]> keys) {
            prefetch(keys.stream().map(KeyRange::only).toList());
            return Snapshot.super.getAll(keys);
        }

        @Override
        public void prefetch(List<KeyRange> ranges) {
            checkUsable();
            view.tree().prefetch(ranges);
        }

        @Override
        public boolean prefetches() {
            return true;
        }

        @Override
        public boolean scan(KeyRange range, Visitor visitor) {
            return scan(range, true, visitor);
        }

        @Override
        public boolean scanBackward(KeyRange range, Visitor visitor) {
            return scan(range, false, visitor);
        }

        private boolean scan(KeyRange range, boolean ascending, Visitor visitor) {
            checkUsable();
            scans.increment();
            return range.isEmpty() || new MergedScan(view, range, ascending).run(visitor);
        }

        private void checkUsable() {
            checkOpen();
            if (ended) {
                throw new IllegalStateException("The transaction has ended");
            }
        }

        @Override
        public void close() {
            ended = true;
            open.remove(this);
        }
    }
}
