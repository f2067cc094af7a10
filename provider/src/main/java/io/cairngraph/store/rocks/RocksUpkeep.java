package io.cairngraph.store.rocks;

import io.cairngraph.concurrent.Daemons;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Upkeep;
import io.cairngraph.store.Writes;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Checkpoint;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompactRangeOptions.BottommostLevelCompaction;
import org.rocksdb.FlushOptions;
import org.rocksdb.Range;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** The upkeep of one RocksDB. */
final class RocksUpkeep implements Upkeep, NativeMemory.Tenant {
    private static final long CANCEL_CHECK_MILLIS = 20;

    private static final long FEWEST_DELETES_TO_FLUSH = 1 << 13;

    private static final Executor CHURN = Daemons.scheduler("cairn-churn-flusher", 1);

    private interface Call<R> {
        R run() throws RocksDBException;
    }

    final LongAdder commits = new LongAdder();
    final LongAdder conflicts = new LongAdder();
    final LongAdder syncs = new LongAdder();

    private final AtomicLong deletes = new AtomicLong();
    private final RocksDB database;
    private final NativeGate gate;
    private final RocksFolder folder;
    private final RocksSnapshots snapshots;
    private final CommitStream stream;
    /** A checkpoint lists the flushed logs too, and fails if one goes meanwhile. */
    private final ReentrantReadWriteLock flushedLogs = new ReentrantReadWriteLock();

    RocksUpkeep(RocksDB database, NativeGate gate, RocksFolder folder, RocksSnapshots snapshots, CommitStream stream) {
        this.stream = stream;
        this.snapshots = snapshots;
        this.database = database;
        this.gate = gate;
        this.folder = folder;
    }

    @Override
    public void flush() {
        call("flush", () -> flush(true));
    }

    /** The caller holds the gate, or has closed it. */
    boolean flush(boolean wait) throws RocksDBException {
        try (FlushOptions options = new FlushOptions().setWaitForFlush(wait).setAllowWriteStall(true)) {
            database.flush(options);
            snapshots.discardIdleCursors();
            return true;
        }
    }

    @Override
    public boolean compact(BooleanSupplier cancelled) {
        return call("compact", () -> {
            try (CompactRangeOptions options = new CompactRangeOptions()
                    .setExclusiveManualCompaction(false)
                    .setBottommostLevelCompaction(BottommostLevelCompaction.kForceOptimized)
                    .setCanceled(false)) {
                return compact(options, cancelled);
            } finally {
                snapshots.discardIdleCursors();
            }
        });
    }

    /** The native call cannot ask whether to go on, so it runs in a thread of its own while this one watches. */
    private boolean compact(CompactRangeOptions options, BooleanSupplier cancelled) {
        CompletableFuture<Boolean> done = CompletableFuture.supplyAsync(
                () -> call("compact", () -> {
                    database.compactRange(database.getDefaultColumnFamily(), null, null, options);
                    return true;
                }),
                task -> new Thread(task, "cairn-compaction").start());
        try {
            while (gate.isOpen() && !cancelled.getAsBoolean()) {
                if (done.copy()
                        .completeOnTimeout(false, CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS)
                        .join()) {
                    return true;
                }
            }
            return false;
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            options.setCanceled(true);
            done.exceptionally(failure -> false).join();
        }
    }

    /** Returns once no compaction is under way or about to start, or the thread is interrupted. */
    void awaitCompactions() {
        call("compact", () -> {
            // A pending one may never find files that are worth merging, so it is only given time to start.
            for (int idle = 0; idle < 2 && !Thread.currentThread().isInterrupted(); ) {
                boolean running = database.getLongProperty("rocksdb.num-running-compactions") > 0;
                if (!running && database.getLongProperty("rocksdb.compaction-pending") == 0) {
                    break;
                }
                idle = running ? 0 : idle + 1;
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CANCEL_CHECK_MILLIS));
            }
            return true;
        });
    }

    @Override
    public void checkFiles() {
        call("read", () -> {
            database.verifyChecksum();
            return true;
        });
    }

    @Override
    public Path checkpoint() {
        Path target = folder.newStagedPath();
        return call("take a checkpoint of", () -> {
            flushedLogs.readLock().lock();
            try (Checkpoint checkpoint = Checkpoint.create(database)) {
                checkpoint.createCheckpoint(target.toString());
                return target;
            } finally {
                flushedLogs.readLock().unlock();
            }
        });
    }

    /** The caller holds the gate, or has closed it. */
    void trimLogs() throws RocksDBException {
        if (flushedLogs.writeLock().tryLock()) {
            try {
                stream.trim(fileBytes());
            } finally {
                flushedLogs.writeLock().unlock();
            }
        }
    }

    long fileBytes() throws RocksDBException {
        return database.getLongProperty("rocksdb.live-sst-files-size");
    }

    /** Why RocksDB itself refuses writes, as after a flush that failed, or null. The caller holds the gate. */
    @Nullable
    RocksDBException backgroundFailure() {
        try (WriteOptions unlogged = new WriteOptions().setDisableWAL(true).setNoSlowdown(true);
                WriteBatch nothing = new WriteBatch()) {
            if (database.getLongProperty("rocksdb.background-errors") > 0) {
                database.write(unlogged, nothing);
            }
            return null;
        } catch (RocksDBException e) {
            return e.getStatus() != null && e.getStatus().getCode() == Status.Code.Incomplete ? null : e;
        }
    }

    @Override
    public Optional<Path> folder() {
        return Optional.of(folder.path);
    }

    @Override
    public long bytesOnDisk(KeyRange range) {
        return call("measure", () -> {
            try (Slice from = new Slice(range.from());
                    Slice to = new Slice(range.to())) {
                return database.getApproximateSizes(List.of(new Range(from, to)), SizeApproximationFlag.INCLUDE_FILES)[
                        0];
            }
        });
    }

    @Override
    public String kind() {
        return "rocksdb";
    }

    @Override
    public Map<String, Long> statistics() {
        return call("measure", () -> {
            Map<String, Long> values = new LinkedHashMap<>();
            values.put("commits", commits.sum());
            values.put("conflicts", conflicts.sum());
            values.put("syncs", syncs.sum());
            values.put("gets", snapshots.gets.sum());
            values.put("scans", snapshots.scans.sum());
            values.put("fileBytes", fileBytes());
            values.put("memtableBytes", database.getLongProperty("rocksdb.cur-size-all-mem-tables"));
            values.put("pendingCompactionBytes", database.getLongProperty("rocksdb.estimate-pending-compaction-bytes"));
            values.put("snapshots", database.getLongProperty("rocksdb.num-snapshots"));
            values.put("backgroundErrors", database.getLongProperty("rocksdb.background-errors"));
            stream.addFiguresTo(values);
            return values;
        });
    }

    @Override
    public long releasableBytes() {
        return forAnother(() -> {
            long all = database.getLongProperty("rocksdb.size-all-mem-tables");
            boolean empty = database.getLongProperty("rocksdb.num-entries-active-mem-table") == 0;
            return empty ? all - database.getLongProperty("rocksdb.cur-size-all-mem-tables") : all;
        });
    }

    /**
     * Flushes once about as much was deleted as is stored. A small graph with much churn would otherwise keep a log, and
     * take a time to open, as large as the memtable. It never fails.
     */
    void noteDeletes(Writes writes) {
        int count = 0;
        for (int i = 0; i < writes.size(); i++) {
            count += writes.kind(i) == Writes.Kind.DELETE ? 1 : 0;
        }
        long total = count == 0 ? 0 : deletes.addAndGet(count);
        if (total / FEWEST_DELETES_TO_FLUSH > Math.max(0, total - count) / FEWEST_DELETES_TO_FLUSH
                && total * 32 > forAnother(() -> database.getLongProperty("rocksdb.live-sst-files-size"))) {
            deletes.set(0);
            // The log goes at once: under quick churn, those of a whole second would outweigh all else.
            CHURN.execute(() -> forAnother(() -> {
                flush(true);
                trimLogs();
                return 0L;
            }));
        }
    }

    @Override
    public void startFlush() {
        forAnother(() -> flush(false) ? 1L : 0L);
    }

    /** Another store's commit is asking, and must not fail because this one is closed or broken. */
    private long forAnother(Call<Long> call) {
        try {
            return call("flush", call);
        } catch (IllegalStateException reportedToItsOwnWriters) {
            return 0;
        }
    }

    private <R> R call(String verb, Call<R> call) {
        gate.enter();
        try {
            return call.run();
        } catch (RocksDBException e) {
            throw folder.failure(verb, e);
        } finally {
            gate.leave();
        }
    }
}
