package io.cairngraph.store;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;

/** Lets the commits that wait at the same time share one sync: one of their threads does it for all. */
public final class GroupSync {
    private final LongSupplier published;
    private final Runnable syncAndPublish;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition ended = lock.newCondition();
    private boolean syncing;

    /** @param syncAndPublish publishes all that was written before it began, or throws */
    public GroupSync(LongSupplier published, Runnable syncAndPublish) {
        this.published = published;
        this.syncAndPublish = syncAndPublish;
    }

    /** For a commit that is written. */
    public void await(long number) {
        lock.lock();
        try {
            while (syncing && published.getAsLong() < number) {
                ended.awaitUninterruptibly();
            }
            if (published.getAsLong() >= number) {
                return;
            }
            syncing = true;
        } finally {
            lock.unlock();
        }
        try {
            syncAndPublish.run();
        } finally {
            lock.lock();
            try {
                syncing = false;
                ended.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }
}
