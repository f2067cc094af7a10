package io.cairngraph;

import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Snapshot.Visitor;
import io.cairngraph.store.Store;
import io.cairngraph.store.Store.Change;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/** A real store, one of whose calls fails. The calls of its snapshots count too. */
final class FailingStore extends ForwardingStore {
    static final String MESSAGE = "planted failure";

    private volatile int failingCall;
    private final boolean afterEffect;
    private final AtomicInteger calls = new AtomicInteger();

    /** @param afterEffect whether the call is carried out first: a commit is applied, a scan gives its first entry */
    FailingStore(Store store, int failingCall, boolean afterEffect) {
        super(store);
        this.failingCall = failingCall;
        this.afterEffect = afterEffect;
    }

    /** Counts afresh, from the next call. */
    void failAt(int call) {
        failingCall = call;
        calls.set(0);
    }

    boolean hasFailed() {
        return calls.get() >= failingCall;
    }

    private interface Write<E extends Exception> {
        long run() throws E;
    }

    private <E extends Exception> long write(Write<E> write) throws E {
        if (calls.incrementAndGet() != failingCall) {
            return write.run();
        }
        if (afterEffect) {
            write.run();
        }
        throw new OutcomeUnknownException(MESSAGE, new IOException());
    }

    private void read() {
        if (calls.incrementAndGet() == failingCall) {
            throw new StorageException(MESSAGE);
        }
    }

    @Override
    public long commit(Commit commit) throws GuardViolation {
        return write(() -> super.commit(commit));
    }

    @Override
    public long commitLazily(Commit commit) throws GuardViolation {
        return write(() -> super.commitLazily(commit));
    }

    @Override
    public long ingest(List<SortedFile> files, Function<Snapshot, Commit> prepare) {
        return write(() -> super.ingest(files, newest -> prepare.apply(new FailingSnapshot(newest))));
    }

    @Override
    public Snapshot snapshot() {
        read();
        return new FailingSnapshot(super.snapshot());
    }

    @Override
    public List<Change> changes(long after, long upTo) {
        read();
        return super.changes(after, upTo);
    }

    @Override
    public SortedFile newSortedFile() {
        read();
        return super.newSortedFile();
    }

    private final class FailingSnapshot extends ForwardingSnapshot {

        FailingSnapshot(Snapshot snapshot) {
            super(snapshot);
        }

        @Override
        public byte[] get(byte[] key) {
            read();
            return super.get(key);
        }

        @Override
        public boolean scan(KeyRange range, Visitor visitor) {
            return scan(visitor, used -> super.scan(range, used));
        }

        @Override
        public boolean scanBackward(KeyRange range, Visitor visitor) {
            return scan(visitor, used -> super.scanBackward(range, used));
        }

        private boolean scan(Visitor visitor, Predicate<Visitor> scan) {
            if (calls.incrementAndGet() != failingCall) {
                return scan.test(visitor);
            }
            if (afterEffect
                    && scan.test(entry -> {
                        visitor.visit(entry);
                        return false;
                    })) {
                throw new StorageException(MESSAGE + " at the end of an empty range");
            }
            throw new StorageException(MESSAGE);
        }
    }
}
