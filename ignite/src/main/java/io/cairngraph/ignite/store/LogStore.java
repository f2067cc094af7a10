package io.cairngraph.ignite.store;

import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.tree.Pages;
import io.cairngraph.store.Commit;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Health;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Upkeep;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One space on a cluster, as one process has it open. */
final class LogStore implements Store, Upkeep {
    /** Longer than a small transaction. After more, asking first finds a cluster away before a commit is left in doubt. */
    private static final Duration MOMENT = Duration.ofMillis(50);

    private final Site site;
    private final Pages pages;
    private final Snapshots snapshots = new Snapshots();
    private final Replica replica;
    private final Leases leases;
    private final Appender appender;
    private final Committer committer;
    private final Checkpointer checkpointer;
    private final Housekeeping housekeeping;
    private final LogCommits commits;

    LogStore(Site site, String name, long space) {
        Duration timeout = site.cells().timeout();
        Log log = site.log(space);
        this.site = site;
        this.pages = site.pages(space);
        this.replica = new Replica(name, log, pages, snapshots);
        this.commits = new LogCommits(log, pages, replica, snapshots, site.scratch());
        this.leases = new Leases(pages.writer(), site.tuning());
        this.appender = new Appender(log, replica, leases, timeout);
        this.committer = new Committer(replica, appender, leases, pages, timeout);
        this.checkpointer = new Checkpointer(log, replica, appender, leases, site.tuning(), timeout);
        this.housekeeping = new Housekeeping(
                site, new PageSweep(site, space, pages, log, replica, appender, checkpointer), leases, snapshots);
    }

    @Override
    public Snapshot snapshot() {
        snapshots.checkOpen();
        return snapshots.of(replica.noOlderThan(site.staleness()));
    }

    @Override
    public Snapshot recentSnapshot() {
        snapshots.checkOpen();
        // Among rivals a read is cheaper than the write that it keeps from failing.
        return appender.hasRivals()
                ? snapshot()
                : snapshots.of(replica.noOlderThan(site.staleness().plus(MOMENT)));
    }

    @Override
    public Snapshot lastSeen() {
        return snapshots.of(replica.view());
    }

    @Override
    public long lastForeignCommit() {
        snapshots.checkOpen();
        return replica.noOlderThan(site.staleness()).number();
    }

    @Override
    public long commit(Commit commit) throws GuardViolation {
        snapshots.checkOpen();
        housekeeping.beforeCommit();
        long number = committer.commit(commit);
        housekeeping.afterCommit(number);
        return number;
    }

    @Override
    public long commitLazily(Commit commit) throws GuardViolation {
        return commit(commit);
    }

    @Override
    public @Nullable List<Change> changes(long after, long upTo) {
        return replica.changes(after, upTo);
    }

    @Override
    public long oldestSnapshot() {
        return snapshots.oldest(replica.view().number());
    }

    @Override
    public SortedFile newSortedFile() {
        snapshots.checkOpen();
        return new SpooledFile(site.scratch());
    }

    @Override
    public long ingest(List<SortedFile> files, Function<Snapshot, Commit> prepare) {
        long number;
        try (Lease fence = takeFence()) {
            number = fence.guarding(() -> {
                // An archive takes the ingest to be the difference between two trees.
                flush();
                Commit commit;
                try (Snapshot newest = snapshot()) {
                    commit = prepare.apply(newest);
                }
                if (!commit.deletedRanges().isEmpty()) {
                    throw new IllegalArgumentException("An ingest cannot delete a range");
                }
                return checkpointer.ingest(
                        files.stream().map(file -> ((SpooledFile) file).read()).toList(), commit);
            });
        }
        housekeeping.afterIngest();
        return number;
    }

    private Lease takeFence() {
        Deadline deadline = new Deadline(site.cells().timeout());
        do {
            Lease fence = tryLease(Appender.FENCE);
            if (fence != null) {
                return fence;
            }
        } while (deadline.pause());
        throw Committer.fenced();
    }

    @Override
    public @Nullable Lease tryLease(String name) {
        snapshots.checkOpen();
        if (leases.after(replica.poll()).containsKey(name)) {
            return null;
        }
        Leases.Claim claim = leases.claim(name);
        View before = null;
        try {
            before = appender.append((view, held) ->
                    held.putIfAbsent(name, leases.holdOf(claim, view.sequence() + 1)) == null ? Event.NONE : null);
        } finally {
            if (before == null) {
                leases.abandon(claim);
            }
        }
        return before == null ? null : new Held(claim);
    }

    private final class Held implements Lease {
        private final Leases.Claim claim;

        Held(Leases.Claim claim) {
            this.claim = claim;
        }

        @Override
        public <R> R guarding(Supplier<R> work) {
            return leases.guarding(claim, work);
        }

        @Override
        public void close() {
            leases.abandon(claim);
            try {
                appender.append((view, held) -> Event.NONE);
            } catch (IllegalStateException closedOrUnavailable) {
                // The next entry of this process leaves it out, or it runs out.
            }
        }
    }

    @Override
    public boolean isGone() {
        return replica.isGone();
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public String kind() {
        return "cluster";
    }

    @Override
    public CommitSource commits() {
        return commits;
    }

    @Override
    public Health health() {
        return commits.health();
    }

    @Override
    public Upkeep upkeep() {
        return this;
    }

    @Override
    public void flush() {
        snapshots.checkOpen();
        long number = replica.poll().number();
        checkpointer.until(view -> view.checkpoint().number() >= number);
    }

    /** A tree holds nothing that was deleted, so all that is left to do is a sweep. That ends in the background. */
    @Override
    public boolean compact(BooleanSupplier cancelled) {
        flush();
        housekeeping.startSweep();
        return true;
    }

    @Override
    public void checkFiles() {
        View view = replica.poll();
        // The snapshot pins the tree.
        try (Snapshot pinning = snapshots.of(view)) {
            view.tree().check();
        }
    }

    @Override
    public Path checkpoint() {
        return copyOnto(none -> {}).orElseThrow();
    }

    @Override
    public Optional<Path> copyOnto(Consumer<Path> earlier) {
        Supplier<View> folded = () -> {
            flush();
            return Replica.startingAt(replica.view().checkpoint(), pages);
        };
        return Optional.of(LocalCopy.make(site.scratch(), earlier, folded, snapshots));
    }

    @Override
    public long bytesOnDisk(KeyRange range) {
        snapshots.checkOpen();
        return replica.view().tree().bytes(range);
    }

    @Override
    public Map<String, Long> statistics() {
        snapshots.checkOpen();
        View view = replica.view();
        Map<String, Long> values = new LinkedHashMap<>();
        values.put("commits", committer.commits.sum());
        values.put("conflicts", committer.conflicts.sum());
        values.put("gets", snapshots.gets.sum());
        values.put("scans", snapshots.scans.sum());
        values.put("fileBytes", view.tree().root().totalBytes());
        values.put("memtableBytes", view.overlay().bytes());
        values.put("roundTrips", site.cells().roundTrips());
        values.put("pagesRead", pages.pagesRead());
        values.put("checkpoints", checkpointer.checkpoints.sum());
        values.put("pagesSwept", housekeeping.cellsSwept.sum());
        values.putAll(commits.figures);
        return values;
    }

    @Override
    public List<Map<String, Object>> partitionHealth() {
        return site.cells().health();
    }

    @Override
    public void close() {
        housekeeping.stop();
        snapshots.closeAll();
    }
}
