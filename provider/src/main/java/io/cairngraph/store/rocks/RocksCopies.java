package io.cairngraph.store.rocks;

import io.cairngraph.codec.Counters;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Folders;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store.SortedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Work on a store's folder that no graph has open, such as a checkpoint or a backup that is being restored. */
public final class RocksCopies {
    private static final long MEMORY = 64 << 20;
    private static final long FILE_BYTES = 256 << 20;

    private RocksCopies() {}

    /** Throws {@link io.cairngraph.StorageException} if no store can lie in or below this folder. */
    public static void checkUsable(Path directory) {
        RocksFolder.checkUsable(directory);
    }

    /** Opens the store without syncs for some work. All is durable when this returns. */
    public static <R> R using(Path directory, RocksStore.Opening opening, Function<RocksStore, R> work) {
        try (NativeMemory memory = new NativeMemory(MEMORY);
                RocksStore store = RocksStore.open(directory, memory, false, opening)) {
            return work.apply(store);
        }
    }

    /** The number of a checkpoint's last commit. It changes no file. */
    public static long lastCommit(Path checkpoint) {
        try (NativeMemory memory = new NativeMemory(MEMORY);
                RocksOptions options = new RocksOptions(memory, false);
                RocksDB database = RocksDB.openReadOnly(options.options.setMaxOpenFiles(64), checkpoint.toString())) {
            return Counters.decode(database.get(RocksStore.COMMIT_NUMBER));
        } catch (RocksDBException e) {
            throw new RocksFolder(checkpoint).failure("read", e);
        }
    }

    /** Makes a store, in an empty folder, with the keys and the commit number of any store's snapshot. */
    public static void copy(Snapshot source, Path directory) throws IOException {
        using(directory, RocksStore.Opening.CREATE, store -> {
            List<SortedFile> files = new ArrayList<>();
            try {
                long[] room = {0};
                source.scan(KeyRange.EVERYTHING, entry -> {
                    if (room[0] <= 0) {
                        files.forEach(SortedFile::finish);
                        files.add(store.newSortedFile());
                        room[0] = FILE_BYTES;
                    }
                    byte[] value = entry.value();
                    files.get(files.size() - 1).put(entry.copyKey(), value);
                    room[0] -= (long) entry.keyLength() + value.length;
                    return true;
                });
                return store.ingest(files, new Commit(), source.number());
            } finally {
                files.forEach(SortedFile::close);
            }
        });
        // As a checkpoint, it has no subfolders.
        Folders.delete(directory.resolve(RetainedLogs.FLUSHED));
    }
}
