package io.cairngraph.store.rocks;

import io.cairngraph.codec.Counters;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Folders;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Function;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Work on a store's folder that no graph has open, such as a checkpoint or a backup that is being restored. */
public final class RocksCopies {
    private static final long MEMORY = 64 << 20;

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

    /**
     * Gives the store in a folder, which is made if need be, the keys and the commit number of any store's snapshot. It
     * changes no sorted file that is there, so those may be links.
     *
     * @param changed ascending ranges, outside which it has those keys already
     */
    public static void update(Path directory, Snapshot source, Iterator<KeyRange> changed) throws IOException {
        using(directory, RocksStore.Opening.BACKUP, store -> {
            try (Snapshot before = store.snapshot();
                    Difference difference = new Difference(before, source, store::newSortedFile)) {
                store.ingest(difference.write(changed), new Commit(), source.number());
            }
            store.awaitCompactions();
            return source;
        });
        // The number may have gone back, since the source may have been restored.
        Files.deleteIfExists(new RocksFolder(directory).watermark());
        // As a checkpoint, it has no subfolders.
        Folders.delete(directory.resolve(RetainedLogs.FLUSHED));
    }
}
