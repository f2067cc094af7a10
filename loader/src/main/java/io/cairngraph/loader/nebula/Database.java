package io.cairngraph.loader.nebula;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.loader.input.LoadException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** One of NebulaGraph's RocksDB folders, opened so that no file in it changes. */
final class Database implements AutoCloseable {
    private static final int COMMIT_RECORD = 1;
    private static final int PARTITION_MARK = 2;

    private final Path directory;
    private final Options options;
    private final RocksDB rocks;

    /** @param logDirectory where the write-ahead log is, if not with the rest */
    Database(Path directory, @Nullable Path logDirectory) throws IOException {
        this.directory = directory;
        checkStopped();
        checkTableFormat();
        RocksDB.loadLibrary();
        // Its own OPTIONS file is not loaded, since that names a compaction filter which only NebulaGraph has.
        options = new Options();
        if (logDirectory != null) {
            options.setWalDir(logDirectory.toString());
        }
        try {
            rocks = RocksDB.openReadOnly(options, directory.toString());
        } catch (RocksDBException e) {
            options.close();
            throw unreadable(e);
        }
    }

    private void checkStopped() throws IOException {
        Path lockFile = directory.resolve("LOCK");
        if (Files.exists(lockFile)) {
            try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.READ);
                    FileLock lock = channel.tryLock(0, Long.MAX_VALUE, true)) {
                if (lock == null) {
                    throw new LoadException(directory
                            + " is in use. Stop NebulaGraph, or run CREATE SNAPSHOT and pass --nebula-snapshot.");
                }
            }
        }
    }

    private void checkTableFormat() throws IOException {
        for (Path file : files(directory, "OPTIONS-", "")) {
            if (Files.readString(file).contains("table_factory=PlainTable")) {
                throw new LoadException(directory + " uses RocksDB's PlainTable, which cannot be read in order.");
            }
        }
    }

    static List<Path> files(Path directory, String prefix, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix)
                            && file.toString().endsWith(suffix))
                    .toList();
        }
    }

    Path directory() {
        return directory;
    }

    byte @Nullable [] get(byte[] key) {
        try {
            return rocks.get(key);
        } catch (RocksDBException e) {
            throw unreadable(e);
        }
    }

    boolean holds(int partition) {
        return get(systemKey(partition, PARTITION_MARK)) != null;
    }

    /** How far this replica of a partition has applied its Raft log. */
    long lastCommit(int partition) {
        byte[] commit = get(systemKey(partition, COMMIT_RECORD));
        return commit == null ? -1 : Bytes.longLittle(commit, 0);
    }

    private static byte[] systemKey(int partition, int kind) {
        return Keys.item(partition, Keys.SYSTEM, 8).putIntLittle(kind).finish();
    }

    void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
        try (ReadOptions reading = new ReadOptions().setTotalOrderSeek(true).setFillCache(false);
                RocksIterator entries = rocks.newIterator(reading)) {
            for (entries.seek(prefix); entries.isValid(); entries.next()) {
                byte[] key = entries.key();
                if (!Arrays.equals(key, 0, Math.min(key.length, prefix.length), prefix, 0, prefix.length)) {
                    break;
                }
                visitor.accept(key, entries.value());
            }
            // A damaged block only ends the iteration.
            entries.status();
        } catch (RocksDBException e) {
            throw unreadable(e);
        }
    }

    private LoadException unreadable(RocksDBException cause) {
        return new LoadException("Cannot read " + directory + ": " + cause.getMessage(), cause);
    }

    @Override
    public void close() {
        rocks.close();
        options.close();
    }
}
