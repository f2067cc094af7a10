package io.cairngraph;

import io.cairngraph.codec.Keys;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Store;
import io.cairngraph.store.Writes;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Holds a job still just before one of its commits, so that a test can act in the middle of it. */
public final class PausingStore extends ForwardingStore {
    private final AtomicLong entriesWritten = new AtomicLong();
    private final AtomicInteger commitsLeft = new AtomicInteger();
    private final Semaphore paused = new Semaphore(0);
    private volatile int keyType = -1;
    private volatile BooleanSupplier resumes = () -> true;

    public PausingStore(Store store) {
        super(store);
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
        return super.commit(commit);
    }

    private static long count(Writes writes, int type) {
        return IntStream.range(0, writes.size())
                .filter(position -> Keys.type(writes.key(position)) == type)
                .count();
    }
}
