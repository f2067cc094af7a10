package io.cairngraph.store.rocks;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Counters;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Frame;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store.SortedFile;
import io.cairngraph.store.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** Gives the commits of another kind of store the form in which a {@link Replayer} takes them. */
public final class RocksFrames {
    private static final long MEMORY = 1 << 20;

    private RocksFrames() {}

    /** Takes the commit with its {@link Commit#totals}, and adds to those. */
    public static Frame ofCommit(Commit commit, Writes totals, long number, long time) {
        NativeLibrary.load();
        totals.put(RocksStore.COMMIT_NUMBER, Counters.encode(number));
        try (WriteBatch batch = RocksBatch.of(commit, time)) {
            RocksBatch.append(batch, totals);
            return new Frame(Frame.Kind.BATCH, number, time, batch.data());
        } catch (RocksDBException e) {
            throw new StorageException("Cannot encode commit " + number + ": " + e.getMessage(), e);
        }
    }

    /**
     * The commit that leads from one state to the next, as an ingest. The caller closes it.
     *
     * @param changed ascending ranges, outside which the two are equal
     * @param folder an empty one for its files, which the caller deletes afterwards
     */
    public static IngestFrames ofDifference(
            Snapshot before, Snapshot after, Iterator<KeyRange> changed, long time, Path folder) throws IOException {
        RocksFolder names = new RocksFolder(folder);
        try (NativeMemory memory = new NativeMemory(MEMORY);
                RocksOptions options = new RocksOptions(memory, false)) {
            Supplier<SortedFile> newFile = () -> new RocksSortedFile(names.newStagedPath(), options.options);
            try (Difference difference = new Difference(before, after, newFile);
                    SortedFile number = newFile.get()) {
                number.put(RocksStore.COMMIT_NUMBER, Counters.encode(after.number()));
                List<SortedFile> files = new ArrayList<>(difference.write(changed));
                files.add(number);
                List<Path> kept = new ArrayList<>();
                for (SortedFile file : files) {
                    // Closing would delete it under its first name.
                    kept.add(Files.move(((RocksSortedFile) file).finishedPath().orElseThrow(), names.newStagedPath()));
                }
                return new IngestFrames(after.number(), time, kept);
            }
        }
    }
}
