package io.cairngraph.engine.tx;

import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;

/** The time of one space, in microseconds since the epoch. While the space is open it never goes back. */
public final class EngineClock {
    /** The latest reading, negated while the clock is held. */
    private final AtomicLong latest = new AtomicLong(1);

    private volatile InstantSource source = InstantSource.system();

    private volatile boolean used;

    EngineClock() {}

    /** A reader has judged expiry by this clock. A graph that nobody reads stores no marks of its time. */
    public void noteUse() {
        if (!used) {
            used = true;
        }
    }

    /** Whether it was used since this was last asked. For one thread at a time. */
    public boolean takeUse() {
        boolean was = used;
        if (was) {
            used = false;
        }
        return was;
    }

    /** For tests of expiry, which would otherwise have to wait. */
    public void follow(InstantSource newSource) {
        source = newSource;
    }

    public long now() {
        long wall = source.millis() * 1000;
        long seen = latest.get();
        while (seen > 0 && seen < wall) {
            seen = latest.compareAndSet(seen, wall) ? wall : latest.get();
        }
        return Math.abs(seen);
    }

    /** Only while the space is being opened. */
    public void startAfter(long time) {
        latest.set(time + 1);
    }

    /**
     * Stands still while a TTL is changed. Otherwise an element could be seen to expire under the old TTL after the
     * moment that the change records as its own, and come back.
     */
    public synchronized <R> R holding(LongFunction<R> change) {
        now();
        long held = -latest.updateAndGet(time -> -time);
        try {
            return change.apply(held);
        } finally {
            latest.set(held + 1);
        }
    }
}
