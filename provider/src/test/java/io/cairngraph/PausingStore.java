package io.cairngraph;

import io.cairngraph.codec.Keys;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Store.Change;
import io.cairngraph.store.Upkeep;
import io.cairngraph.store.Writes;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Holds a job still just before one of its commits, so that a test can act in the middle of it. */
public final class PausingStore implements Store {
    private final Store store;
    private final AtomicLong entriesWritten = new AtomicLong();
    private final AtomicInteger commitsLeft = new AtomicInteger();
    private final Semaphore paused = new Semaphore(0);
    private volatile int keyType = -1;
    private volatile BooleanSupplier resumes = () -> true;

    public PausingStore(Store store) {
        this.store = store;
    }

    /** Counts only the commits of jobs that write a key of this type. */
    public void pauseAt(int type, int commit) {
        resumes = () -> false;
        commitsLeft.set(commit);
        keyType = type;
    }

    public void awaitPause() {
        try {
            paused.acquire();
        } catch (InterruptedException e) {
            throw new AssertionError("No job reached the pause", e);
        }
    }

    public void resume() {
        resumeOnce(() -> true);
    }

    public void resumeOnce(BooleanSupplier condition) {
        resumes = condition;
    }

    /** Index entries, by jobs. */
    public long entriesWritten() {
        return entriesWritten.get();
    }

    @Override
    public long commit(Commit commit) throws GuardViolation {
        if (Thread.currentThread().getName().startsWith("cairn-job")) {
            entriesWritten.addAndGet(count(commit.writes(), Keys.INDEX));
            if (count(commit.writes(), keyType) > 0 && commitsLeft.decrementAndGet() == 0) {
                paused.release();
                while (!resumes.getAsBoolean()) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
        }
        return store.commit(commit);
    }

    private static long count(Writes writes, int type) {
        return IntStream.range(0, writes.size())
                .filter(position -> Keys.type(writes.key(position)) == type)
                .count();
    }

    @Override
    public long commitLazily(Commit commit) throws GuardViolation {
        return store.commitLazily(commit);
    }

    @Override
    public Snapshot snapshot() {
        return store.snapshot();
    }

    @Override
    public List<Change> changes(long after, long upTo) {
        return store.changes(after, upTo);
    }

    @Override
    public long oldestSnapshot() {
        return store.oldestSnapshot();
    }

    @Override
    public SortedFile newSortedFile() {
        return store.newSortedFile();
    }

    @Override
    public long ingest(List<SortedFile> files, Function<Snapshot, Commit> prepare) {
        return store.ingest(files, prepare);
    }

    @Override
    public Upkeep upkeep() {
        return store.upkeep();
    }

    @Override
    public void close() {
        store.close();
    }
}
