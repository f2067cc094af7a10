package io.cairngraph.ignite.store;

import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.tree.Pages;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.Health;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** A space's log as an archive reads it. No commit ever waits for a reader, so one that a sweep overtakes has a gap. */
final class LogCommits implements CommitSource {
    final Map<String, Long> figures = new ConcurrentSkipListMap<>();

    private final Log log;
    private final Pages pages;
    private final Replica replica;
    private final Snapshots snapshots;
    private final Path scratch;
    private volatile Health health = Health.GOOD;

    LogCommits(Log log, Pages pages, Replica replica, Snapshots snapshots, Path scratch) {
        this.log = log;
        this.pages = pages;
        this.replica = replica;
        this.snapshots = snapshots;
        this.scratch = scratch;
    }

    Health health() {
        return health;
    }

    @Override
    public boolean isCommonLog() {
        return true;
    }

    @Override
    public void hold(String name, long after, boolean firm) {}

    @Override
    public long durable() {
        snapshots.checkOpen();
        return replica.poll().number();
    }

    @Override
    public long syncAll() {
        return durable();
    }

    @Override
    public Reader read(long after) {
        return new LogReader(log, pages, replica, snapshots, scratch, after);
    }

    @Override
    public void report(String name, long value) {
        figures.put(name, value);
    }

    @Override
    public void reportArchive(@Nullable String failure, @Nullable String gap) {
        health = new Health(null, failure, gap, null);
    }
}
