package io.cairngraph.store;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.StorageException;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.IngestExternalFileOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * The store on one RocksDB.
 *
 * <p>A commit is checked and written, unsynced, under a short lock. Then one waiting thread captures a snapshot, syncs
 * the log for all who have written so far, and only then publishes that snapshot. So concurrent commits share a sync,
 * and no reader ever sees data that a power cut could take back.
 */
public final class RocksStore implements Store {
    private static final byte[] COMMIT_NUMBER = {-1, -1, -1, -2};
    private static final int MEMTABLE_ENTRY_OVERHEAD = 24;
    private static final long COPY_MEMORY = 16 << 20;
    private static final long COPY_FILE_BYTES = 256 << 20;

    /** What opening a folder may do to it. */
    public enum Opening {
        EXISTING,
        /** Makes a store if there is none. */
        CREATE,
        /** Gives up the commits from the first damaged record of the log on. */
        SALVAGE
    }

    private final RocksFolder folder;
    private final NativeMemory memory;
    private final boolean sync;
    private final RocksOptions options;
    private final WriteOptions unsynced = new WriteOptions();
    private final RocksDB database;
    private final NativeGate gate = new NativeGate();
    private final RocksSnapshots snapshots;
    private final ChangeLog log;
    private final RocksUpkeep upkeep;

    private final ReentrantReadWriteLock ingestFence = new ReentrantReadWriteLock();
    private final Object writeLock = new Object();
    private final GuardTable guards = new GuardTable();
    private final LongLongHashMap counters = new LongLongHashMap();
    private volatile long written;

    private final ReentrantLock syncLock = new ReentrantLock();
    private final Condition syncEnded = syncLock.newCondition();
    private boolean syncing;
    private volatile @Nullable RocksDBException syncFailure;

    private RocksStore(
            RocksFolder folder,
            NativeMemory memory,
            boolean sync,
            RocksOptions options,
            RocksDB database,
            long number) {
        this.folder = folder;
        this.memory = memory;
        this.sync = sync;
        this.options = options;
        this.database = database;
        this.written = number;
        this.log = new ChangeLog(memory::changeLogSize);
        this.snapshots = new RocksSnapshots(database, gate, folder, number);
        this.upkeep = new RocksUpkeep(database, gate, folder, snapshots);
        memory.add(upkeep);
    }

    public static RocksStore open(Path directory, NativeMemory memory, boolean sync, Opening opening) {
        RocksFolder folder = new RocksFolder(directory);
        RocksOptions options = null;
        RocksDB database = null;
        try {
            folder.checkSeal();
            if (opening == Opening.SALVAGE) {
                folder.keepCopiesOfLogs();
            } else {
                folder.checkLogs();
            }
            options = new RocksOptions(memory, opening);
            database = RocksDB.open(options.options, directory.toString());
            folder.deleteStaged();
            return new RocksStore(
                    folder, memory, sync, options, database, Counters.decode(database.get(COMMIT_NUMBER)));
        } catch (RocksDBException | IOException e) {
            if (database != null) {
                database.close();
            }
            if (options != null) {
                options.close();
            }
            throw folder.failure("open", e);
        }
    }

    /** Makes a store, in an empty folder, with the keys and the commit number of any store's snapshot. */
    public static void copy(Snapshot source, Path directory) {
        try (NativeMemory memory = new NativeMemory(COPY_MEMORY);
                RocksStore store = open(directory, memory, true, Opening.CREATE)) {
            List<SortedFile> files = new ArrayList<>();
            try {
                long[] room = {0};
                source.scan(KeyRange.EVERYTHING, entry -> {
                    if (room[0] <= 0) {
                        files.forEach(SortedFile::finish);
                        files.add(store.newSortedFile());
                        room[0] = COPY_FILE_BYTES;
                    }
                    byte[] value = entry.value();
                    files.get(files.size() - 1).put(entry.copyKey(), value);
                    room[0] -= (long) entry.keyLength() + value.length;
                    return true;
                });
                store.written = source.number() - 1;
                store.ingest(files, new Commit());
            } finally {
                files.forEach(SortedFile::close);
            }
        }
    }

    @Override
    public Upkeep upkeep() {
        return upkeep;
    }

    @Override
    public Snapshot snapshot() {
        return snapshots.newest();
    }

    @Override
    public long commit(Commit commit) throws GuardViolation {
        return commit(commit, true);
    }

    @Override
    public long commitLazily(Commit commit) throws GuardViolation {
        return commit(commit, false);
    }

    private long commit(Commit commit, boolean wait) throws GuardViolation {
        commit.writes().sort();
        gate.enter();
        try {
            long number = write(commit);
            if (wait) {
                awaitPublished(number);
            }
            memory.noteWritten(commit.writes().bytes()
                    + (long) MEMTABLE_ENTRY_OVERHEAD * commit.writes().size());
            return number;
        } catch (GuardViolation violation) {
            upkeep.conflicts.increment();
            awaitPublished(written);
            throw violation;
        } finally {
            gate.leave();
        }
    }

    private long write(Commit commit) throws GuardViolation {
        ingestFence.readLock().lock();
        try (WriteBatch batch = RocksBatch.of(commit)) {
            synchronized (writeLock) {
                checkWritable();
                GuardViolation violation = guards.check(commit.guards());
                if (violation != null) {
                    throw violation;
                }
                long number = written + 1;
                Writes totals = totals(commit, number);
                for (int i = 0; i < totals.size(); i++) {
                    if (totals.kind(i) == Writes.Kind.DELETE) {
                        batch.delete(totals.key(i));
                    } else {
                        batch.put(totals.key(i), totals.value(i));
                    }
                }
                database.write(unsynced, batch);
                applied(commit, number, commit.deletedRanges().isEmpty());
                return number;
            }
        } catch (RocksDBException e) {
            throw outcomeUnknown(e);
        } finally {
            ingestFence.readLock().unlock();
        }
    }

    /** The counters and the commit number as this commit leaves them, and its records. */
    private Writes totals(Commit commit, long number) throws RocksDBException {
        for (LongLongCursor delta : commit.counters()) {
            if (delta.value != 0 && !counters.containsKey(delta.key)) {
                counters.put(delta.key, Counters.decode(database.get(Keys.counter(delta.key))));
            }
        }
        Writes totals = commit.totals(number, counters::get);
        totals.put(COMMIT_NUMBER, Counters.encode(number));
        return totals;
    }

    private void applied(Commit commit, long number, boolean writesAreKnown) {
        upkeep.commits.increment();
        guards.record(commit.guards(), number, snapshots.oldest());
        if (writesAreKnown) {
            for (LongLongCursor delta : commit.counters()) {
                if (delta.value != 0) {
                    counters.addTo(delta.key, delta.value);
                }
            }
            log.add(number, commit.writes(), snapshots.oldest());
        } else {
            counters.clear();
            log.forget();
        }
        written = number;
    }

    private void awaitPublished(long number) {
        syncLock.lock();
        try {
            while (syncing && snapshots.publishedNumber() < number) {
                syncEnded.awaitUninterruptibly();
            }
            if (snapshots.publishedNumber() >= number) {
                return;
            }
            RocksDBException failure = syncFailure;
            if (failure != null) {
                throw outcomeUnknown(failure);
            }
            syncing = true;
        } finally {
            syncLock.unlock();
        }
        try {
            syncAndPublish();
        } finally {
            syncLock.lock();
            try {
                syncing = false;
                syncEnded.signalAll();
            } finally {
                syncLock.unlock();
            }
        }
    }

    private void syncAndPublish() {
        RocksSnapshots.State state;
        synchronized (writeLock) {
            state = snapshots.capture(written);
        }
        try {
            if (sync) {
                upkeep.syncs.increment();
                database.syncWal();
            }
        } catch (RocksDBException e) {
            syncFailure = e;
            state.release();
            throw outcomeUnknown(e);
        }
        snapshots.publish(state);
    }

    private void checkWritable() {
        RocksDBException failure = syncFailure;
        if (failure != null) {
            throw new StorageException(
                    "Writes to " + folder.path + " stopped when a sync failed (" + failure.getMessage()
                            + "). Mend the disk, then reopen the graph.",
                    failure);
        }
    }

    private OutcomeUnknownException outcomeUnknown(RocksDBException cause) {
        return new OutcomeUnknownException(
                "Cannot write to " + folder.path + " (" + cause.getMessage()
                        + "). The outcome of the commit is unknown until the graph is reopened.",
                cause);
    }

    @Override
    public @Nullable List<Change> changes(long after, long upTo) {
        return log.between(after, upTo);
    }

    @Override
    public long oldestSnapshot() {
        return snapshots.oldest();
    }

    @Override
    public SortedFile newSortedFile() {
        gate.enter();
        try {
            return new RocksSortedFile(folder.newStagedPath(), options.options);
        } finally {
            gate.leave();
        }
    }

    @Override
    public long ingest(List<SortedFile> files, Function<Snapshot, Commit> prepare) {
        gate.enter();
        ingestFence.writeLock().lock();
        try {
            awaitPublished(written);
            Commit commit;
            try (Snapshot newest = snapshot()) {
                commit = prepare.apply(newest);
            }
            if (!commit.deletedRanges().isEmpty()) {
                throw new IllegalArgumentException("An ingest cannot delete a range");
            }
            // The commit number must not run ahead of lazy commits that only the log holds.
            awaitPublished(written);
            long number = ingest(files, commit);
            awaitPublished(number);
            return number;
        } finally {
            ingestFence.writeLock().unlock();
            gate.leave();
        }
    }

    private long ingest(List<SortedFile> files, Commit commit) {
        synchronized (writeLock) {
            checkWritable();
            long number = written + 1;
            try (SortedFile writes = newSortedFile();
                    SortedFile totals = newSortedFile();
                    IngestExternalFileOptions moving = new IngestExternalFileOptions().setMoveFiles(true)) {
                copy(commit.writes(), writes);
                copy(totals(commit, number), totals);
                database.ingestExternalFile(
                        Stream.concat(files.stream(), Stream.of(writes, totals))
                                .flatMap(file -> ((RocksSortedFile) file).finishedPath().stream())
                                .toList(),
                        moving);
            } catch (RocksDBException e) {
                throw outcomeUnknown(e);
            }
            applied(commit, number, false);
            guards.failAllBefore(number);
            return number;
        }
    }

    private static void copy(Writes writes, SortedFile file) {
        writes.sort();
        for (int i = 0; i < writes.size(); i++) {
            if (writes.kind(i) == Writes.Kind.DELETE) {
                file.delete(writes.key(i));
            } else {
                file.put(writes.key(i), writes.value(i));
            }
        }
    }

    @Override
    public void close() {
        if (!gate.close()) {
            return;
        }
        memory.remove(upkeep);
        snapshots.freeAll();
        try (options;
                unsynced;
                database) {
            // The next open would flush anyway. With an empty log, damage to its end cannot pass for a crash.
            if (syncFailure == null) {
                upkeep.flush(true);
            }
            database.closeE();
            folder.seal();
        } catch (RocksDBException | IOException e) {
            throw folder.failure("cleanly close", e);
        }
    }
}
