package io.cairngraph.catalog;

import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Changes the catalog through the store, outside users' transactions. Every change takes one exclusive guard, so that
 * processes that share a store see one history.
 */
final class Journal {
    private static final long GUARD = 1;

    private final Store store;
    private final LongSupplier catchUp;
    private final Consumer<CatalogRow> apply;
    private long lastOwnCommit;

    Journal(Store store, LongSupplier catchUp, Consumer<CatalogRow> apply) {
        this.store = store;
        this.catchUp = catchUp;
        this.apply = apply;
    }

    /**
     * For facts that are only ever added. They count at once, and are durable by the first commit that uses them.
     *
     * @param plan the rows to write, given the catalog as it is now; called again after a race
     */
    synchronized List<CatalogRow> append(Supplier<List<CatalogRow>> plan) {
        return write(commit -> plan.get(), true);
    }

    /** Returns once the change is durable and applied, and says whether there was one. The plan may add to the commit. */
    synchronized boolean change(Function<Commit, List<CatalogRow>> plan) {
        return !write(plan, false).isEmpty();
    }

    /** As {@link #change}, planned on the newest state while no other commit can run. Open writers fail afterwards. */
    synchronized void changeAlone(BiFunction<Snapshot, Commit, List<CatalogRow>> plan) {
        store.ingest(new ArrayList<>(), newest -> {
            lastOwnCommit = Math.max(lastOwnCommit, catchUp.getAsLong());
            Commit commit = new Commit();
            plan.apply(newest, commit).forEach(row -> row.writeTo(commit.writes()));
            return commit;
        });
        lastOwnCommit = catchUp.getAsLong();
    }

    private List<CatalogRow> write(Function<Commit, List<CatalogRow>> plan, boolean lazily) {
        while (true) {
            long seen = Math.max(lastOwnCommit, catchUp.getAsLong());
            Commit commit = new Commit();
            List<CatalogRow> rows = plan.apply(commit);
            if (rows.isEmpty()) {
                return rows;
            }
            rows.forEach(row -> row.writeTo(commit.writes()));
            commit.guard(GUARD, Commit.Mode.EXCLUSIVE, seen);
            try {
                lastOwnCommit = lazily ? store.commitLazily(commit) : store.commit(commit);
            } catch (GuardViolation raced) {
                continue;
            }
            if (isVisible(lastOwnCommit)) {
                lastOwnCommit = catchUp.getAsLong();
            } else {
                // No other process can change these rows before they are visible.
                rows.forEach(apply);
            }
            return rows;
        }
    }

    private boolean isVisible(long commit) {
        try (Snapshot newest = store.lastSeen()) {
            return newest.number() >= commit;
        }
    }
}
