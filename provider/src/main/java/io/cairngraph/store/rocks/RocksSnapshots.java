package io.cairngraph.store.rocks;

import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.rocks.RocksCursor.Style;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Owns every native snapshot and iterator of a database, so that none is used after release and none is left over. */
final class RocksSnapshots {
    private static final int MAX_IDLE_CURSORS = 32;

    final LongAdder gets = new LongAdder();
    final LongAdder scans = new LongAdder();

    private final RocksDB database;
    private final NativeGate gate;

    private final RocksFolder folder;
    private final EmptyRanges emptyRanges;
    private final Set<State> open = new LinkedHashSet<>();
    private final Queue<ByteBuffer> spareBuffers = new ConcurrentLinkedQueue<>();
    private volatile State published;
    private volatile long oldest;

    RocksSnapshots(RocksDB database, NativeGate gate, RocksFolder folder, EmptyRanges emptyRanges, long number) {
        this.emptyRanges = emptyRanges;
        this.folder = folder;
        this.database = database;
        this.gate = gate;
        this.published = capture(number);
    }

    /** The caller holds back writes meanwhile, then publishes or releases the result. */
    State capture(long number) {
        State state = new State(number, database.getSnapshot());
        synchronized (open) {
            if (open.isEmpty()) {
                oldest = number;
            }
            open.add(state);
        }
        return state;
    }

    void publish(State state) {
        State replaced = published;
        published = state;
        replaced.release();
    }

    long publishedNumber() {
        return published.number;
    }

    long oldest() {
        return oldest;
    }

    Snapshot newest() {
        gate.checkOpen();
        while (true) {
            State state = published;
            if (state.retain()) {
                return new Handle(state);
            }
        }
    }

    /** An iterator keeps alive the memtables and files that it was made on. */
    void discardIdleCursors() {
        synchronized (open) {
            open.forEach(State::discardIdle);
        }
    }

    /** Once the gate is closed. */
    void freeAll() {
        synchronized (open) {
            open.forEach(State::free);
            open.clear();
        }
    }

    /** One native snapshot, shared by all who read at its number. */
    final class State {
        private final long number;
        private final org.rocksdb.Snapshot snapshot;
        private final ReadOptions options;
        private final AtomicInteger holders = new AtomicInteger(1);
        private final List<RocksCursor> idle = new ArrayList<>();

        private State(long number, org.rocksdb.Snapshot snapshot) {
            this.number = number;
            this.snapshot = snapshot;
            this.options = new ReadOptions().setSnapshot(snapshot);
        }

        private boolean retain() {
            for (int count = holders.get(); count > 0; count = holders.get()) {
                if (holders.compareAndSet(count, count + 1)) {
                    return true;
                }
            }
            return false;
        }

        void release() {
            if (holders.decrementAndGet() > 0 || !gate.tryEnter()) {
                return;
            }
            try {
                synchronized (open) {
                    open.remove(this);
                    oldest = open.iterator().next().number;
                }
                free();
            } finally {
                gate.leave();
            }
        }

        private synchronized void discardIdle() {
            idle.forEach(this::discard);
            idle.clear();
        }

        private synchronized void free() {
            discardIdle();
            options.close();
            database.releaseSnapshot(snapshot);
        }

        private RocksCursor borrow(Style style) {
            synchronized (this) {
                for (int i = idle.size() - 1; i >= 0; i--) {
                    if (idle.get(i).style == style) {
                        return idle.remove(i);
                    }
                }
            }
            return new RocksCursor(database, snapshot, style, spareBuffers.poll());
        }

        private synchronized void giveBack(RocksCursor cursor, boolean sound) {
            if (sound && idle.size() < MAX_IDLE_CURSORS) {
                idle.add(cursor);
            } else {
                discard(cursor);
            }
        }

        private void discard(RocksCursor cursor) {
            cursor.close();
            spareBuffers.add(cursor.boundBuffer());
        }
    }

    /** One caller's hold on a state. Each read takes a hold of its own, since another thread may close this one. */
    private final class Handle implements Snapshot {
        private final State state;
        private final AtomicBoolean closed = new AtomicBoolean();

        Handle(State state) {
            this.state = state;
        }

        @Override
        public long number() {
            return state.number;
        }

        @Override
        public byte @Nullable [] get(byte[] key) {
            enter();
            try {
                gets.increment();
                return database.get(state.options, key);
            } catch (RocksDBException e) {
                throw folder.failure("read", e);
            } finally {
                leave();
            }
        }

        @Override
        public boolean scan(KeyRange range, Visitor visitor) {
            return scan(range, visitor, RocksCursor.styleFor(range));
        }

        @Override
        public boolean scanBackward(KeyRange range, Visitor visitor) {
            return scan(range, visitor, Style.BACKWARD);
        }

        private boolean scan(KeyRange range, Visitor visitor, Style style) {
            if (range.isEmpty()) {
                return true;
            }
            enter();
            try {
                scans.increment();
                KeyRange rest = range;
                KeyRange gap = null;
                while (!rest.isEmpty()) {
                    RocksCursor cursor = state.borrow(style);
                    boolean sound = false;
                    KeyRange stalled;
                    try {
                        boolean finished = cursor.scan(rest, visitor, gate);
                        sound = true;
                        stalled = cursor.stalledAt();
                        if (stalled == null) {
                            return finished;
                        }
                    } finally {
                        state.giveBack(cursor, sound);
                    }
                    boolean sameGap = gap != null && stalled.equals(rest);
                    gap = sameGap ? gap : stalled;
                    rest = sameGap ? stalled : emptyRanges.trim(stalled, style.isBackward(), state.number);
                    if (Arrays.equals(rest.from(), stalled.from()) && Arrays.equals(rest.to(), stalled.to())) {
                        rest = cross(Objects.requireNonNull(gap), rest, style.isBackward(), visitor);
                        if (rest == null) {
                            return false;
                        }
                        gap = null;
                    }
                }
                return true;
            } catch (RocksDBException e) {
                throw folder.failure("read", e);
            } finally {
                leave();
            }
        }

        /**
         * Steps over the deleted keys with which a range starts, notes them, and visits the key after them.
         *
         * @param gap the range with what is already known to be empty before it
         * @return what is left to scan; null if the visitor has ended the scan
         */
        private @Nullable KeyRange cross(KeyRange gap, KeyRange range, boolean backward, Visitor visitor)
                throws RocksDBException {
            RocksCursor cursor = state.borrow(backward ? Style.PATIENT_BACKWARD : Style.PATIENT_FORWARD);
            boolean sound = false;
            try {
                if (cursor.scan(range, first -> false, gate)) {
                    sound = true;
                    emptyRanges.add(gap, state.number);
                    return new KeyRange(range.to(), range.to());
                }
                emptyRanges.add(
                        backward ? gap.after(cursor.copyKey()) : new KeyRange(gap.from(), cursor.copyKey()),
                        state.number);
                boolean goesOn = visitor.visit(cursor);
                sound = true;
                return goesOn ? cursor.unread(range, backward) : null;
            } finally {
                state.giveBack(cursor, sound);
            }
        }

        private void enter() {
            gate.enter();
            if (closed.get() || !state.retain()) {
                gate.leave();
                throw new IllegalStateException("The transaction has ended");
            }
        }

        private void leave() {
            state.release();
            gate.leave();
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                state.release();
            }
        }
    }
}
