package io.cairngraph.engine.admin;

import io.cairngraph.StorageException;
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
 * Stores the time by which readers have judged expiry, so that a clock which is set back across a restart revives nothing.
 * The servers of a cluster each have their own clock, and store none.
 */
public final class ClockMark {
    private static final Logger LOG = LoggerFactory.getLogger(ClockMark.class);
    private static final byte[] KEY = Keys.system(Keys.CLOCK, 0);
    private static final long LONGEST_STANDSTILL = TimeUnit.MINUTES.toMicros(1);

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
        if (!engine.store().isShared() && engine.clock().takeUse()) {
            Commit commit = new Commit();
            commit.writes().put(KEY, Counters.encode(engine.clock().now()));
            try {
                engine.store().commitLazily(commit);
            } catch (GuardViolation e) {
                throw new IllegalStateException("A commit without guards was refused", e);
            }
        }
    }

    /**
     * At opening. A clock that is a little behind the mark stands still there. One that is far behind may be right, and the
     * mark wrong, in which case standing still would expire every new element. So what had expired is removed instead.
     */
    public void recover() {
        EngineClock clock = engine.clock();
        long mark;
        try (Snapshot snapshot = engine.snapshot()) {
            mark = engine.store().isShared() ? 0 : Counters.decode(snapshot.get(KEY));
        }
        long behind = mark - clock.now();
        if (behind > 0) {
            clock.startAfter(mark);
        }
        if (behind > LONGEST_STANDSTILL) {
            LOG.warn(
                    "The clock is {} s behind the graph's last use. Sweeping what had expired by then.",
                    behind / 1_000_000);
            try {
                sweeper.sweepExpired();
                clock.startAfter(engine.catalog().rules().lastTtlChange());
                clock.noteUse();
            } catch (StorageException e) {
                LOG.warn("The sweep failed, so the graph's time stands still until it is opened again", e);
            }
        }
    }
}
