package io.cairngraph.engine.admin;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.tx.EngineClock;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries the {@linkplain EngineClock#settled settled} time across restarts. The servers of a cluster each have their own
 * clock, and store none; nor does a standby.
 */
public final class ClockMark {
    private static final Logger LOG = LoggerFactory.getLogger(ClockMark.class);
    private static final byte[] KEY = Keys.system(Keys.CLOCK, 0);

    /** Apart from the sweeper's threads, which long sweeps occupy. */
    private static final ScheduledThreadPoolExecutor THREAD = Daemons.scheduler("cairn-clock", 1);

    private final EngineCore engine;
    private final Sweeper sweeper;

    public ClockMark(EngineCore engine, Sweeper sweeper) {
        this.sweeper = sweeper;

        this.engine = engine;
    }

    ScheduledFuture<?> storeEverySecond() {
        return THREAD.scheduleWithFixedDelay(
                () -> {
                    try {
                        store();
                    } catch (RuntimeException reportedToWriters) {
                        engine.clock().noteUse();
                    }
                },
                1,
                1,
                TimeUnit.SECONDS);
    }

    public synchronized void store() {
        EngineClock.Mark mark = engine.clock().mark();
        if (isStored() && engine.clock().takeUse()) {
            Commit commit = new Commit();
            commit.writes().put(KEY, Bytes.join(Counters.encode(mark.settled()), Counters.encode(mark.jumpedTo())));
            try {
                engine.store().commitLazily(commit);
            } catch (GuardViolation e) {
                throw new IllegalStateException("A commit without guards was refused", e);
            }
        }
    }

    private boolean isStored() {
        return !engine.store().isShared() && !engine.store().isStandby();
    }

    /**
     * At opening. A clock that is behind the settled time may be right, so standing still would cut new elements' lives
     * short. What had expired by that time is removed instead, which no clock can then revive.
     */
    public void recover() {
        EngineClock clock = engine.clock();
        EngineClock.Mark mark = read();
        long behind = mark.settled() - clock.now();
        if (behind > EngineClock.SMALL_STEP && isStored() && !engine.expiry().isEmpty()) {
            LOG.warn(
                    "The clock is {} s behind the graph's last use. Sweeping what had expired by then.",
                    behind / 1_000_000);
            try {
                clock.holdingAtLeast(mark.settled(), time -> sweeper.sweepExpired());
                clock.noteUse();
            } catch (StorageException e) {
                LOG.warn("The sweep failed, so what had expired is back until the clock catches up", e);
            }
        }
        clock.resume(mark);
    }

    private EngineClock.Mark read() {
        byte[] stored;
        try (Snapshot snapshot = engine.snapshot()) {
            stored = engine.store().isShared() ? null : snapshot.get(KEY);
        }
        if (stored != null && stored.length > Long.BYTES) {
            return new EngineClock.Mark(Bytes.longLittle(stored, 0), Bytes.longLittle(stored, Long.BYTES));
        }
        // A single reading may have been taken during a jump, so it never counts as ahead of the clock.
        long reading = stored != null
                ? Counters.decode(stored)
                : engine.catalog().rules().lastTtlChange();
        long now = engine.clock().now();
        return new EngineClock.Mark(reading == 0 ? now : Math.min(reading, now), 0);
    }
}
