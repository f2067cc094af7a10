package io.cairngraph.engine.job;

import io.cairngraph.store.Store;
import io.cairngraph.store.Store.Lease;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Lets one job at a time do some work, among all the processes that share a store. Its holder may take it again. */
public final class JobLock {
    private static final long LOCAL_WAIT_MILLIS = 20;
    private static final long LEASE_WAIT_MILLIS = 100;

    private final ReentrantLock local = new ReentrantLock();
    private final Store store;
    private final String name;
    private final Runnable catchUp;

    /** @param catchUp makes this process see what the last holder did in another */
    public JobLock(Store store, String name, Runnable catchUp) {
        this.store = store;
        this.name = name;
        this.catchUp = catchUp;
    }

    /** @param waiting is called again and again until the lock is free, and throws to give up */
    <R> R holding(Runnable waiting, Supplier<R> work) {
        try {
            while (!local.tryLock(LOCAL_WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
                waiting.run();
            }
            try {
                return local.getHoldCount() == 1 ? leasing(waiting, work) : work.get();
            } finally {
                local.unlock();
            }
        } catch (InterruptedException e) {
            throw new TraversalInterruptedException();
        }
    }

    private <R> R leasing(Runnable waiting, Supplier<R> work) throws InterruptedException {
        while (true) {
            try (Lease lease = store.tryLease(name)) {
                if (lease != null) {
                    catchUp.run();
                    return lease.guarding(work);
                }
            }
            waiting.run();
            Thread.sleep(LEASE_WAIT_MILLIS);
        }
    }
}
