package io.cairngraph.ignite.store;

import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.tree.PageRef;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an open store does unasked: it follows the log, renews leases and pins, writes checkpoints and sweeps. */
final class Housekeeping {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);

    /** From this backlog on, a process steps in for the one whose commit made a checkpoint due. */
    private static final double OVERDUE = 2;

    /** From this backlog on, commits wait for a checkpoint. */
    private static final double FULL = 4;

    private static final int TICKS_TO_REST = 5;

    final LongAdder cellsSwept = new LongAdder();

    private final Site site;
    private final PageSweep sweep;
    private final Replica replica;
    private final Leases leases;
    private final Snapshots snapshots;
    private final Pins pins;
    private final AtomicBoolean checkpointing = new AtomicBoolean();
    private final AtomicBoolean sweeping = new AtomicBoolean();
    private final Set<String> failing = ConcurrentHashMap.newKeySet();
    private final ScheduledFuture<?> ticking;

    /** This process's last commit. */
    private volatile long ownNumber;

    /** What the sweep that has begun may delete after its grace. */
    private final AtomicReference<PageSweep.@Nullable Garbage> garbage = new AtomicReference<>();

    private final AtomicLong ticksOfGrace = new AtomicLong();

    private long numberAtLastTick;
    private long ticksAtRest;

    Housekeeping(Site site, PageSweep sweep, Leases leases, Snapshots snapshots) {
        this.site = site;
        this.sweep = sweep;
        this.replica = sweep.replica();
        this.leases = leases;
        this.snapshots = snapshots;
        this.pins = new Pins(site.cells(), sweep.space(), sweep.pages().writer());
        long tick = site.tuning().tick().toMillis();
        this.ticking = site.ticks()
                .scheduleWithFixedDelay(() -> quietly("follow the log", this::tick), tick, tick, TimeUnit.MILLISECONDS);
    }

    void beforeCommit() {
        sweep.checkpointer().until(view -> site.tuning().backlog(view) < FULL);
    }

    void afterCommit(long number) {
        ownNumber = number;
        // Nothing may fail a commit that has been applied, not even a connection that is closing.
        quietly("start a checkpoint", () -> checkpointIfDue(replica.view(), false));
    }

    /** Saves the new tree as the place to start from, which spares readers the log before it. */
    void afterIngest() {
        quietly("save a checkpoint", () -> {
            sweep.log().save(replica.view().checkpoint());
            sweepIfDue();
        });
    }

    private void tick() {
        View view = replica.poll();
        if (leases.watch(view)) {
            sweep.appender().append((newest, held) -> Event.NONE);
        }
        Set<PageRef> old = new HashSet<>(snapshots.roots());
        old.remove(view.tree().root());
        old.remove(PageRef.EMPTY);
        pins.publish(old);
        ticksAtRest = view.number() == numberAtLastTick ? ticksAtRest + 1 : 0;
        numberAtLastTick = view.number();
        checkpointIfDue(view, ticksAtRest >= TICKS_TO_REST);
        sweepAfterGrace();
    }

    private void checkpointIfDue(View view, boolean atRest) {
        boolean wroteLast = view.number() == ownNumber;
        if ((site.tuning().backlog(view) >= (wroteLast ? 1 : OVERDUE)
                        || (atRest && wroteLast && site.tuning().isWorthFolding(view)))
                && !view.leases().containsKey(Appender.FENCE)
                && checkpointing.compareAndSet(false, true)) {
            site.chores().execute(() -> {
                quietly("write a checkpoint", () -> {
                    sweep.checkpointer().until(newest -> !newest.checkpoint().equals(view.checkpoint()));
                    sweepIfDue();
                });
                checkpointing.set(false);
            });
        }
    }

    /** A sweep reads the whole space, so it waits until that is in proportion to what it frees. */
    private void sweepIfDue() {
        View view = replica.view();
        Checkpoint newest = view.checkpoint();
        if (view.sweptAt() <= newest.sequence()
                && newest.garbage()
                        > Math.max(site.tuning().leastGarbage(), newest.root().totalBytes() / 2)) {
            startSweep();
        }
    }

    void startSweep() {
        if (sweeping.compareAndSet(false, true)) {
            site.chores().execute(() -> {
                if (!quietly("begin a sweep", this::beginSweep)) {
                    sweeping.set(false);
                }
            });
        }
    }

    private void beginSweep() {
        PageSweep.Garbage begun = sweep.begin();
        if (begun == null) {
            sweeping.set(false);
        } else {
            ticksOfGrace.set(0);
            garbage.set(begun);
            if (ticking.isCancelled()) {
                abandonSweep();
            }
        }
    }

    private void abandonSweep() {
        PageSweep.Garbage abandoned = garbage.getAndSet(null);
        if (abandoned != null) {
            abandoned.close();
        }
    }

    /** The grace is counted in looks at the log, since nobody can pin a tree while the cluster is away. */
    private void sweepAfterGrace() {
        if (garbage.get() != null
                && ticksOfGrace.incrementAndGet()
                        == site.tuning().grace().dividedBy(site.tuning().tick())) {
            site.chores().execute(this::endSweep);
        }
    }

    private void endSweep() {
        try (PageSweep.Garbage due = garbage.getAndSet(null)) {
            if (due != null) {
                quietly("sweep", () -> cellsSwept.add(due.deleteAllBut(pinned())));
            }
        } finally {
            sweeping.set(false);
        }
    }

    private List<PageRef> pinned() {
        return Stream.concat(pins.roots().stream(), snapshots.roots().stream())
                .distinct()
                .toList();
    }

    /** All of this work is tried again later, so a run of failures is worth one line. Says whether it succeeded. */
    private boolean quietly(String what, Runnable work) {
        try {
            snapshots.checkOpen();
            work.run();
            failing.remove(what);
            return true;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!ticking.isCancelled() && !replica.isGone() && failing.add(what)) {
                LOG.warn("Cannot {} just now: {}", what, e.toString());
            }
            return false;
        }
    }

    void stop() {
        ticking.cancel(false);
        abandonSweep();
    }
}
