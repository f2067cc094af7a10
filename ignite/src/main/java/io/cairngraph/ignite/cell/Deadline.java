package io.cairngraph.ignite.cell;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The time left for a call that tries again and again. For one thread. */
public final class Deadline {
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(100);

    private final long end;
    private long pause = TimeUnit.MILLISECONDS.toNanos(1);

    public Deadline(Duration limit) {
        this.end = System.nanoTime() + limit.toNanos();
    }

    public long nanosLeft() {
        return Math.max(0, end - System.nanoTime());
    }

    /** Waits a little longer than last time, whether or not the thread is interrupted. False once the time is up. */
    public boolean pause() {
        boolean interrupted = Thread.interrupted();
        LockSupport.parkNanos(Math.min(nanosLeft(), pause));
        pause = Math.min(LONGEST_PAUSE, pause * 2);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return nanosLeft() > 0;
    }
}
