package io.cairngraph.store.rocks;

import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.UnavailableException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds commits back until a standby has them durably. That comes before they are published, so nobody reads, or answers a
 * retry from, what a promotion could lose. Once one has waited in vain, further ones are refused before they are written.
 */
final class StandbyWait {
    private static final long CLOSE_CHECK_MILLIS = 100;

    private volatile @Nullable Duration patience;
    private volatile boolean overdue;
    private long confirmed;
    private long heardAt = System.nanoTime();

    void require(Duration longestSilence) {
        patience = longestSilence;
    }

    boolean isRequired() {
        return patience != null;
    }

    /** A standby has made progress. Says whether commits had been given up on. */
    synchronized boolean confirm(long number) {
        boolean wasOverdue = overdue;
        confirmed = Math.max(confirmed, number);
        heardAt = System.nanoTime();
        overdue = false;
        notifyAll();
        return wasOverdue;
    }

    /** Null while commits are taken. */
    @Nullable
    String refusal() {
        return overdue ? "Commits wait for a standby, and none is following. Start one, or stop waiting for it." : null;
    }

    void check() {
        String refusal = refusal();
        if (refusal != null) {
            throw new UnavailableException(refusal);
        }
    }

    /** Waits for as long as a standby makes progress, since a load may take it long. */
    void await(long number, BooleanSupplier isOpen) {
        Duration limit = patience;
        if (limit != null && !await(number, limit, isOpen)) {
            throw new OutcomeUnknownException(
                    "No standby has confirmed the commit. It is stored here, and takes effect once a standby has it or"
                            + " this server restarts, but a promotion may lose it.",
                    new TimeoutException("No standby made progress for " + limit.toMillis() + " ms"));
        }
    }

    private synchronized boolean await(long number, Duration limit, BooleanSupplier isOpen) {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (confirmed < number && !overdue && isOpen.getAsBoolean()) {
            long now = System.nanoTime();
            overdue = Math.min(now - start, now - heardAt) >= limit.toNanos();
            try {
                TimeUnit.MILLISECONDS.timedWait(this, overdue ? 0 : CLOSE_CHECK_MILLIS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return confirmed >= number;
    }
}
