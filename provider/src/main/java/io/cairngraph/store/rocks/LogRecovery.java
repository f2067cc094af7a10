package io.cairngraph.store.rocks;

import io.cairngraph.codec.Counters;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Cuts a store's logs back to their longest run of consecutive commits, before RocksDB replays them.
 *
 * <p>None of RocksDB's recovery modes will do alone. They skip zeros, go on in the next log after one that ends early,
 * and cannot tell what a power cut took from what was damaged after its sync. Here the commits' own numbers show a hole,
 * and the folder's {@link Watermark} says whether it may be one.
 */
final class LogRecovery {
    private final RocksFolder folder;
    private final Map<Path, Long> keptLengths = new LinkedHashMap<>();
    private long last;
    private @Nullable Path damaged;

    private LogRecovery(RocksFolder folder) {
        this.folder = folder;
    }

    /** Throws, and leaves the logs as they are, if that would give up a commit that was synced. */
    static void run(RocksFolder folder, NativeMemory memory, boolean salvage) throws IOException, RocksDBException {
        if (!trimManifest(folder)
                && folder.logs().stream().allMatch(log -> log.toFile().length() == 0)) {
            return;
        }
        LogRecovery recovery = new LogRecovery(folder);
        recovery.last = lastFlushed(folder, memory);
        for (Path log : folder.logs()) {
            recovery.read(log);
        }
        if (salvage) {
            folder.keepCopiesOfLogs();
        } else {
            recovery.check();
        }
        for (Map.Entry<Path, Long> log : recovery.keptLengths.entrySet()) {
            cut(log.getKey(), log.getValue());
        }
    }

    /** RocksDB forgives a last record that ends early, but not one with zeros in it. Says whether it cut any. */
    private static boolean trimManifest(RocksFolder folder) throws IOException {
        boolean trimmed = false;
        for (Path manifest : folder.files("MANIFEST-\\d+")) {
            long whole = 0;
            try (LogFile records = new LogFile(manifest)) {
                while (records.next(null)) {
                    whole = records.end();
                }
                if (!records.endsTorn(1) && !records.endsWithHole()) {
                    continue;
                }
            }
            if (whole > 0 && whole < Files.size(manifest)) {
                cut(manifest, whole);
                trimmed = true;
            }
        }
        return trimmed;
    }

    /** The last commit in the sorted files, from an open that changes nothing and is shown no logs. */
    private static long lastFlushed(RocksFolder folder, NativeMemory memory) throws IOException, RocksDBException {
        Path empty = Files.createDirectories(folder.path.resolve(RocksFolder.STAGED_PREFIX + "logs"));
        try (RocksOptions options = new RocksOptions(memory, false);
                RocksDB database = RocksDB.openReadOnly(
                        options.options.setWalDir(empty.toString()).setMaxOpenFiles(64), folder.path.toString())) {
            return Counters.decode(database.get(RocksStore.COMMIT_NUMBER));
        } finally {
            Folders.delete(empty);
        }
    }

    /** A log that was flushed may still be there, in any state. Its commits are no higher than the last. */
    private void read(Path log) throws IOException {
        try (LogFile commits = new LogFile(log)) {
            long kept = 0;
            long number = commits.nextCommit(null);
            for (; number >= 0 && number <= last + 1; number = commits.nextCommit(null)) {
                last = Math.max(last, number);
                kept = commits.end();
            }
            if (damaged == null && number < 0 && !commits.endsTorn(Long.BYTES)) {
                damaged = log;
            }
            keptLengths.put(log, kept);
        }
    }

    private void check() throws IOException {
        folder.checkHasSynced(last);
        // Without a watermark, as in a folder of an earlier release, only the look of the damage tells.
        if (damaged != null && !Files.exists(folder.watermark())) {
            throw folder.refusal("a record in " + damaged.getFileName() + " fails its checksum");
        }
    }

    private static void cut(Path file, long length) throws IOException {
        if (Files.size(file) > length) {
            try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
                open.setLength(length);
                open.getFD().sync();
            }
        }
    }
}
