package io.cairngraph.store.rocks;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.cairngraph.StorageException;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.store.ChangeLog;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Frame;
import io.cairngraph.store.GuardTable;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Health;
import io.cairngraph.store.Rounds;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Upkeep;
import io.cairngraph.store.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.IngestExternalFileOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The store on one RocksDB.
 *
 * <p>A commit is checked and written, unsynced, under a short lock. Then one waiting thread captures a snapshot, syncs
 * the log for all who have written so far, and only then publishes that snapshot. So concurrent commits share a sync,
 * and no reader ever sees data that a power cut could take back.
 */
public final class RocksStore implements Store {
    static final byte[] COMMIT_NUMBER = {-1, -1, -1, -2};

    private static final Logger LOG = LoggerFactory.getLogger(RocksStore.class);
    private static final ScheduledThreadPoolExecutor TIDYING = Daemons.scheduler("cairn-log-trimmer", 1);
    private static final int MEMTABLE_ENTRY_OVERHEAD = 24;

    /** What opening a folder may do to it. */
    public enum Opening {
        EXISTING,
        /** Makes a store if there is none. */
        CREATE,
        /** As {@link #CREATE}, for a backup that is being brought up to date. See {@link RocksOptions#rewritingLittle}. */
        BACKUP,
        /** Gives up the commits from the first damaged record of the log on. */
        SALVAGE
    }

    private final RocksFolder folder;
    private final NativeMemory memory;
    private final boolean sync;
    private final RocksOptions options;
    private final WriteOptions unsynced = new WriteOptions();
    private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
    private final RocksDB database;
    private final NativeGate gate = new NativeGate();
    private final RocksSnapshots snapshots;
    private final ChangeLog log;
    private final EmptyRanges emptyRanges;
    private final CommitStream stream;
    private final RocksUpkeep upkeep;
    private final Rounds<Long> groupSync;
    private final LogSync logSync;
    private final WriteStop stop;
    private final ScheduledFuture<?> tidying;

    private final ReentrantReadWriteLock ingestFence = new ReentrantReadWriteLock();
    private final Object writeLock = new Object();
    private final GuardTable guards = new GuardTable();
    private final LongLongHashMap counters = new LongLongHashMap();
    private volatile long written;
    private volatile @Nullable String standbyRefusal;

    private RocksStore(
            RocksFolder folder, NativeMemory memory, boolean sync, RocksOptions options, RocksDB database, long number)
            throws IOException {
        this.folder = folder;
        this.memory = memory;
        this.sync = sync;
        this.options = options;
        this.database = database;
        this.written = number;
        this.stream = new CommitStream(this, folder, number);
        Watermark watermark = new Watermark(folder.watermark());
        this.stop = new WriteStop(folder.path);
        this.log = memory.newChangeLog();
        this.emptyRanges = new EmptyRanges(log, number);
        this.snapshots = new RocksSnapshots(database, gate, folder, emptyRanges, number);
        this.groupSync = new Rounds<>(commits -> syncAndPublish(), commit -> commit <= snapshots.publishedNumber());
        this.upkeep = new RocksUpkeep(database, gate, folder, snapshots, stream);
        this.logSync = new LogSync(database, watermark, stop, upkeep.syncs::increment);
        // Opening has flushed whatever the logs held.
        logSync.noteDurable(number);
        memory.add(upkeep);
        this.tidying = TIDYING.scheduleWithFixedDelay(this::tidy, 1, 1, TimeUnit.SECONDS);
    }

    public static RocksStore open(Path directory, NativeMemory memory, boolean sync, Opening opening) {
        RocksFolder.checkUsable(directory);
        RocksFolder folder = new RocksFolder(directory);
        RocksOptions options = null;
        RocksDB database = null;
        try {
            boolean creates = opening == Opening.CREATE || opening == Opening.BACKUP;
            if (!creates) {
                folder.checkHoldsStore();
            }
            folder.checkSeal();
            LogRecovery.run(folder, memory, opening == Opening.SALVAGE);
            options = new RocksOptions(memory, creates);
            if (opening == Opening.BACKUP) {
                options.rewritingLittle();
            }
            database = RocksDB.open(options.options, directory.toString());
            long number = Counters.decode(database.get(COMMIT_NUMBER));
            if (opening == Opening.SALVAGE) {
                Files.deleteIfExists(folder.watermark());
            }
            folder.checkHasSynced(number);
            folder.deleteStaged();
            return new RocksStore(folder, memory, sync, options, database, number);
        } catch (RocksDBException | IOException | StorageException e) {
            if (database != null) {
                database.close();
            }
            if (options != null) {
                options.close();
            }
            throw e instanceof StorageException refusal ? refusal : folder.failure("open", e);
        }
    }

    @Override
    public Upkeep upkeep() {
        return upkeep;
    }

    @Override
    public CommitStream commits() {
        return stream;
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
                groupSync.join(number);
            }
            memory.noteWritten(commit.writes().bytes()
                    + (long) MEMTABLE_ENTRY_OVERHEAD * commit.writes().size());
            upkeep.noteDeletes(commit.writes());
            return number;
        } catch (GuardViolation violation) {
            upkeep.conflicts.increment();
            groupSync.join(written);
            throw violation;
        } finally {
            gate.leave();
        }
    }

    private long write(Commit commit) throws GuardViolation {
        ingestFence.readLock().lock();
        try (WriteBatch batch = RocksBatch.of(commit, Frame.micros(Instant.now()))) {
            synchronized (writeLock) {
                checkWritable();
                GuardViolation violation = guards.check(commit.guards());
                if (violation != null) {
                    throw violation;
                }
                long number = written + 1;
                RocksBatch.append(batch, totals(commit, number));
                stop.onFailureOf(() -> {
                    database.write(unsynced, batch);
                    guards.record(commit.guards(), number, snapshots.oldest());
                    for (LongLongCursor delta : commit.counters()) {
                        if (delta.value != 0) {
                            counters.addTo(delta.key, delta.value);
                        }
                    }
                    applied(number, commit.deletedRanges().isEmpty() ? commit.writes() : null);
                });
                return number;
            }
        } catch (RocksDBException e) {
            throw folder.failure("read", e);
        } finally {
            ingestFence.readLock().unlock();
        }
    }

    /** The counters as this commit leaves them, its records, and last its number, where {@link LogFile} looks for it. */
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

    /** @param writes null if they cannot be listed */
    private void applied(long number, @Nullable Writes writes) {
        upkeep.commits.increment();
        if (writes != null) {
            log.add(number, writes, snapshots.oldest());
        } else {
            counters.clear();
            log.forget();
        }
        emptyRanges.apply(number, writes);
        written = number;
    }

    private void syncAndPublish() {
        RocksSnapshots.State state;
        long number;
        synchronized (writeLock) {
            stop.checkWritten();
            number = written;
            state = snapshots.capture(number);
        }
        try {
            if (sync) {
                logSync.upTo(number);
            }
            stream.offer(number);
            stream.standbyWait.await(number, gate::isOpen);
        } catch (RuntimeException | Error e) {
            state.release();
            throw e;
        }
        snapshots.publish(state);
    }

    /** As {@link LogSync#upTo}. */
    long syncUpTo(long number) {
        gate.enter();
        try {
            return logSync.upTo(number);
        } finally {
            gate.leave();
        }
    }

    private void checkWritable() {
        String refusal = standbyRefusal;
        if (refusal != null) {
            throw new IllegalStateException(refusal);
        }
        stop.check();
        stream.standbyWait.check();
    }

    @Override
    public Health health() {
        Throwable failure = stop.cause();
        if (failure == null && gate.tryEnter()) {
            try {
                failure = upkeep.backgroundFailure();
            } finally {
                gate.leave();
            }
        }
        return stream.health(failure == null ? null : stop.explain(failure));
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
            checkWritable();
            groupSync.join(written);
            Commit commit;
            try (Snapshot newest = snapshot()) {
                commit = prepare.apply(newest);
            }
            if (!commit.deletedRanges().isEmpty()) {
                throw new IllegalArgumentException("An ingest cannot delete a range");
            }
            // The commit number must not run ahead of lazy commits that only the log holds.
            groupSync.join(written);
            long number = ingest(files, commit, written + 1);
            groupSync.join(number);
            return number;
        } finally {
            ingestFence.writeLock().unlock();
            gate.leave();
        }
    }

    long ingest(List<SortedFile> files, Commit commit, long number) {
        synchronized (writeLock) {
            checkWritable();
            try (SortedFile writes = newSortedFile();
                    SortedFile totals = newSortedFile()) {
                RocksSortedFile.copy(commit.writes(), writes);
                RocksSortedFile.copy(totals(commit, number), totals);
                ingestFiles(
                        Stream.concat(files.stream(), Stream.of(writes, totals))
                                .flatMap(file -> ((RocksSortedFile) file).finishedPath().stream())
                                .toList(),
                        number,
                        Frame.micros(Instant.now()));
                return number;
            } catch (RocksDBException e) {
                throw folder.failure("read", e);
            }
        }
    }

    private void ingestFiles(List<Path> files, long number, long time) {
        try (IngestExternalFileOptions moving = new IngestExternalFileOptions().setMoveFiles(true)) {
            List<String> names = files.stream().map(Path::toString).toList();
            stop.onFailureOf(() -> {
                stream.keepIngested(number, time, files);
                database.ingestExternalFile(names, moving);
                guards.failAllBefore(number);
                applied(number, null);
            });
        }
    }

    void awaitCompactions() {
        upkeep.awaitCompactions();
    }

    void becomeStandby(String refusal) {
        synchronized (writeLock) {
            standbyRefusal = refusal;
        }
    }

    @Override
    public boolean isStandby() {
        return standbyRefusal != null;
    }

    @Override
    public long lastForeignCommit() {
        return isStandby() ? snapshots.publishedNumber() : 0;
    }

    long written() {
        return written;
    }

    void replay(Frame frame) {
        // A restore has no reader who would ask for the changes, and needs no log: a crash discards it whole.
        Writes writes = isStandby() ? RocksBatch.writesOf(frame.content()) : null;
        replaying(() -> {
            try (WriteBatch batch = new WriteBatch(frame.content())) {
                stop.onFailureOf(() -> {
                    database.write(isStandby() ? unsynced : unlogged, batch);
                    applied(frame.number(), writes);
                });
            }
        });
        memory.noteWritten(frame.content().length);
        if (writes != null) {
            upkeep.noteDeletes(writes);
        }
    }

    void replayIngest(Frame frame, List<Path> files) {
        replaying(() -> ingestFiles(files, frame.number(), frame.time()));
    }

    private void replaying(Runnable write) {
        gate.enter();
        try {
            synchronized (writeLock) {
                stop.check();
                if (!counters.isEmpty()) {
                    counters.clear();
                }
                write.run();
            }
        } finally {
            gate.leave();
        }
    }

    /** Returns once every commit that was written, lazy ones included, is durable and in every new snapshot. */
    void publishDurably() {
        gate.enter();
        try {
            long number = written;
            logSync.upTo(number);
            groupSync.join(number);
        } finally {
            gate.leave();
        }
    }

    /** Frees what an idle store would otherwise hold until its next commit. */
    private void tidy() {
        if (gate.tryEnter()) {
            try {
                log.trim(snapshots.oldest());
                upkeep.trimLogs();
            } catch (RocksDBException | RuntimeException | OutOfMemoryError e) {
                LOG.debug("Cannot trim the logs of {} just now", folder.path, e);
            } finally {
                gate.leave();
            }
        }
    }

    @Override
    public void close() {
        if (!gate.close()) {
            return;
        }
        tidying.cancel(false);
        memory.remove(upkeep);
        log.forget();
        snapshots.freeAll();
        try (options;
                unsynced;
                unlogged;
                logSync;
                database) {
            // The next open would flush anyway. With an empty log, damage to its end cannot pass for a crash.
            if (stop.cause() == null) {
                upkeep.flush(true);
                logSync.noteDurable(written);
            }
            long storeBytes = upkeep.fileBytes();
            database.closeE();
            folder.seal();
            stream.trim(storeBytes);
        } catch (RocksDBException | IOException e) {
            throw folder.failure("cleanly close", e);
        }
    }
}
