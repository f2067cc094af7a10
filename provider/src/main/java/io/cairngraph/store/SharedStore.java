package io.cairngraph.store;

import io.cairngraph.UnavailableException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store that several processes use at once. All that {@link Store} promises holds across them, and any call may throw
 * {@link UnavailableException}.
 */
public interface SharedStore extends Store {
    /** A name that one holder has at a time. It passes to another if its process dies or stalls. */
    interface Lease extends AutoCloseable {
        /** For a store that one process has to itself. */
        Lease UNCONTESTED = new Lease() {
            @Override
            public <R> R guarding(Supplier<R> work) {
                return work.get();
            }

            @Override
            public void close() {}
        };

        /** Does work on the calling thread, whose commits are refused from the moment that the lease is lost. */
        <R> R guarding(Supplier<R> work);

        /** Never fails: a lease that cannot be given back runs out. */
        @Override
        void close();
    }

    /** Null if anyone holds it, in this process or another. */
    @Nullable
    Lease tryLease(String name);

    /** Whether it is known to have been dropped or replaced, after which every call fails. */
    boolean isGone();

    @Override
    default boolean isShared() {
        return true;
    }
}
