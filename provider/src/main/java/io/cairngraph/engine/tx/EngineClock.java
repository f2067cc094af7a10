package io.cairngraph.engine.tx;

import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/**
 * The time of one space, in microseconds since the epoch.
 *
 * <p>Readers and writers go by the machine's clock, wherever it jumps: it may be right, as after a suspend, and what they
 * hide comes back if it was not. Whatever deletes by itself goes by the {@linkplain #settled settled} time, which follows
 * a jump forward only once that has lasted.
 */
public final class EngineClock {
    /** A smaller step is no jump: backwards the clock stands still for it, and forwards it counts at once. */
    public static final long SMALL_STEP = TimeUnit.SECONDS.toMicros(1);

    private static final long LASTING = TimeUnit.HOURS.toMicros(1);

    /**
     * What one run knew of the time.
     *
     * @param jumpedTo the first reading after a jump that has yet to last, or 0
     */
    public record Mark(long settled, long jumpedTo) {}

    /** The latest reading, negated while the clock is held. */
    private final AtomicLong latest = new AtomicLong(1);

    private final Object holdLock = new Object();
    private volatile InstantSource source = InstantSource.system();
    private volatile LongSupplier nanoTime = System::nanoTime;

    private long lastTick = ticks();
    private long settled = wall();
    private long jumpedTo;
    private long jumpLasted;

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

    /** For tests of expiry, which would otherwise have to wait. Each move of the source is a jump. */
    public void follow(InstantSource newSource) {
        source = newSource;
    }

    /** As {@link #follow(InstantSource)}, with a source for the time that really passes. */
    public synchronized void follow(InstantSource newSource, LongSupplier newNanoTime) {
        source = newSource;
        nanoTime = newNanoTime;
        lastTick = ticks();
    }

    public long now() {
        while (true) {
            // In this order, so that a thread which was held up cannot take its own old reading for a jump back.
            long seen = latest.get();
            long wall = wall();
            if (seen < 0 || (wall <= seen && seen - wall <= SMALL_STEP)) {
                return Math.abs(seen);
            }
            if (latest.compareAndSet(seen, wall)) {
                return wall;
            }
        }
    }

    /** Microseconds from some origin, which no setting of the clock moves. */
    public long ticks() {
        return nanoTime.getAsLong() / 1000;
    }

    /** The time without any jump forward that is less than an hour old. A jump's age counts from the first call after it. */
    public synchronized long settled() {
        long wall = wall();
        long passed = ticks() - lastTick;
        lastTick += passed;
        settled += passed;
        jumpLasted += passed;
        if (wall <= settled + SMALL_STEP) {
            settled = wall;
            jumpedTo = 0;
        } else if (jumpedTo == 0 || wall < jumpedTo) {
            jumpedTo = wall;
            jumpLasted = 0;
        } else if (jumpLasted >= LASTING) {
            settled = Math.min(wall, jumpedTo + jumpLasted);
            jumpedTo = 0;
        }
        return settled;
    }

    public synchronized Mark mark() {
        return new Mark(settled(), jumpedTo);
    }

    /** While the space is being opened. Nothing tells the time that it was closed from a jump, so that counts as one. */
    public synchronized void resume(Mark mark) {
        lastTick = ticks();
        settled = mark.settled();
        jumpedTo = mark.jumpedTo() <= wall() ? mark.jumpedTo() : 0;
        jumpLasted = Math.min(LASTING, wall() - jumpedTo);
        latest.set(Math.max(1, settled));
    }

    /**
     * Stands still while a TTL is changed. Otherwise an element could be seen to expire under the old TTL after the
     * moment that the change records as its own, and come back.
     */
    public <R> R holding(LongFunction<R> change) {
        return holdingAtLeast(0, change);
    }

    /** As {@link #holding}, at a time that may lie ahead. */
    public <R> R holdingAtLeast(long time, LongFunction<R> work) {
        synchronized (holdLock) {
            now();
            long held = -latest.updateAndGet(seen -> -Math.max(seen, time));
            try {
                return work.apply(held);
            } finally {
                latest.set(held + 1);
            }
        }
    }

    private long wall() {
        return Math.max(1, source.millis() * 1000);
    }
}
