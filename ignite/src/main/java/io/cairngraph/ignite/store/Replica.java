package io.cairngraph.ignite.store;

import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.StorageException;
import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.log.Entry;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.log.LoggedCommit;
import io.cairngraph.ignite.tree.PageRef;
import io.cairngraph.ignite.tree.Pages;
import io.cairngraph.ignite.tree.Tree;
import io.cairngraph.store.ChangeLog;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardTable;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Rounds;
import io.cairngraph.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Replays a space's log into this process: its newest view, its guards and its recent changes. */
final class Replica {
    private static final int LONGEST_READ = 64;
    private static final long CHANGE_LOG_BYTES = 16 << 20;

    private final String name;
    private final Log log;
    private final Pages pages;
    private final Snapshots snapshots;
    private final Rounds<Boolean> polls = new Rounds<>(callers -> readToEnd());
    private final GuardTable guards = new GuardTable();
    private final ChangeLog changes = new ChangeLog(() -> CHANGE_LOG_BYTES);
    private volatile View view;

    /** An entry that was the log's last at some time, or -1. */
    private volatile long wasLast = -1;

    private volatile boolean gone;
    private long lastChange;

    /** When the last reading to the log's end began. */
    private volatile long readAt = System.nanoTime() - TimeUnit.DAYS.toNanos(1);

    Replica(String name, Log log, Pages pages, Snapshots snapshots) {
        this.name = name;
        this.log = log;
        this.pages = pages;
        this.snapshots = snapshots;
        this.view = startingAt(log.savedCheckpoint(), pages);
        guards.failAllBefore(view.number());
    }

    /** The entry after a checkpoint always exists, and names the leases. */
    static View startingAt(Checkpoint start, Pages pages) {
        return new View(
                start.sequence(),
                start.number(),
                start,
                new Tree(pages, start.root()),
                new Overlay(),
                Map.of(),
                start.sequence());
    }

    /** The newest view that this process knows. */
    View view() {
        return view;
    }

    /** A view with every entry that was written before this call. If nothing is new, it takes one small read. */
    View poll() {
        polls.join(true);
        return view;
    }

    /** A view with every entry that was written so long before this call. */
    View noOlderThan(Duration age) {
        return System.nanoTime() - readAt < age.toNanos() && !gone ? view : poll();
    }

    /** A view that was the newest at some time. If it no longer is, an append to it fails. */
    View head() {
        View known = view;
        while (known.sequence() != wasLast) {
            known = poll();
        }
        return known;
    }

    /** Takes in an entry of this process, which was the log's last at some time after its writing began. */
    synchronized void appended(Entry entry, List<Commit> commits, long began) {
        apply(entry, commits);
        sawEnd(entry.sequence(), began);
    }

    private synchronized void sawEnd(long sequence, long since) {
        wasLast = Math.max(wasLast, sequence);
        readAt = since - readAt > 0 ? since : readAt;
    }

    boolean isGone() {
        return gone;
    }

    synchronized @Nullable GuardViolation check(List<Commit.Guard> claimed) {
        return guards.check(claimed);
    }

    @Nullable
    List<Store.Change> changes(long after, long upTo) {
        return changes.between(after, upTo);
    }

    private void readToEnd() {
        long began = System.nanoTime();
        long start = view.sequence();
        for (int count = 1; ; count = Math.min(LONGEST_READ, Math.max(1, (int) (view.sequence() - start)))) {
            long first = view.sequence() + 1;
            Log.Reading reading = log.read(first, count);
            if (reading.ended()) {
                gone = true;
                throw new UnavailableException("The space " + name + " has been dropped or replaced. Open it again.");
            }
            if (reading.trimmed() || !replay(reading.entries())) {
                restart(first);
            } else if (reading.complete()) {
                sawEnd(first - 1 + reading.entries().size(), began);
                return;
            }
        }
    }

    /** False if the pages of a long commit have been swept away. */
    private boolean replay(List<Entry> entries) {
        try {
            for (Entry entry : entries) {
                apply(entry, entry.sequence() > view.sequence() ? commitsOf(entry) : List.of());
            }
            return true;
        } catch (UnavailableException e) {
            if (Pages.isExpiry(e)) {
                return false;
            }
            throw e;
        }
    }

    private List<Commit> commitsOf(Entry entry) {
        return entry.event() instanceof Event.Commits batch ? decode(batch.commits(), pages) : List.of();
    }

    /** Fetches the long ones in one batch. */
    static List<Commit> decode(List<LoggedCommit> commits, Pages pages) {
        Map<PageRef, byte[]> longOnes = pages.fetch(commits.stream()
                .filter(commit -> !commit.isInline())
                .map(LoggedCommit::page)
                .toList());
        return commits.stream()
                .map(commit -> LoggedCommit.decode(longOnes.getOrDefault(commit.page(), commit.body())))
                .toList();
    }

    /** For a process that has fallen so far behind that the log no longer has what it missed. */
    private void restart(long missing) {
        Checkpoint start = log.savedCheckpoint();
        if (start.sequence() < missing) {
            throw new StorageException("The space " + name + " is damaged: its log has lost entry " + missing + ".");
        }
        synchronized (this) {
            if (start.sequence() > view.sequence()) {
                forgetHistory(start.number());
                view = startingAt(start, pages);
            }
        }
    }

    /** Does nothing unless the entry is the next one: its writer and a reader may both bring it. */
    private synchronized void apply(Entry entry, List<Commit> commits) {
        View before = view;
        if (entry.sequence() != before.sequence() + 1) {
            return;
        }
        long number = before.number();
        Checkpoint checkpoint = before.checkpoint();
        Overlay overlay = before.overlay();
        if (entry.event() instanceof Event.Commits batch) {
            for (int i = 0; i < commits.size(); i++) {
                apply(commits.get(i), ++number, batch.commits().get(i).countersBefore(), overlay);
            }
        } else if (entry.event() instanceof Event.Checkpointed folded) {
            checkpoint = folded.checkpoint();
            overlay = overlay.after(checkpoint.number());
        } else if (entry.event() instanceof Event.Ingested ingested) {
            checkpoint = ingested.checkpoint();
            number = checkpoint.number();
            overlay = new Overlay();
            forgetHistory(number);
        }
        view = new View(
                entry.sequence(),
                number,
                checkpoint,
                new Tree(pages, checkpoint.root()),
                overlay,
                entry.leases(),
                entry.event() instanceof Event.Swept ? entry.sequence() : before.sweptAt());
    }

    private void apply(Commit commit, long number, LongLongHashMap countersBefore, Overlay overlay) {
        // An attempt that ran out of memory may have come this far, so each step bears repeating.
        long oldest = snapshots.oldest(view.number());
        overlay.add(
                number, commit.deletedRanges(), List.of(commit.writes(), commit.totals(number, countersBefore::get)));
        guards.record(commit.guards(), number, oldest);
        if (commit.deletedRanges().isEmpty() && number > lastChange) {
            changes.add(number, commit.writes(), oldest);
        } else {
            changes.forget();
        }
        lastChange = number;
    }

    private void forgetHistory(long number) {
        guards.failAllBefore(number);
        changes.forget();
    }
}
