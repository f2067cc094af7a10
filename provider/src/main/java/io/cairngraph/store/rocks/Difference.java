package io.cairngraph.store.rocks;

import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store.SortedFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Sorted files that turn one state of a space into another, made in fixed memory. Closing it discards them. */
final class Difference implements AutoCloseable {
    private static final long FILE_BYTES = 256 << 20;
    private static final long BATCH_BYTES = 1 << 20;
    private static final int BYTES_PER_ENTRY = 64;
    private static final int RANGES_PER_FETCH = 256;

    private final Snapshot before;
    private final Snapshot after;
    private final Supplier<SortedFile> newFile;
    private final List<SortedFile> files = new ArrayList<>();
    /** Entries of the later state that have yet to be compared. */
    private final Deque<Map.Entry<byte[], byte[]>> batch = new ArrayDeque<>();

    private long batchBytes;
    private long room;

    Difference(Snapshot before, Snapshot after, Supplier<SortedFile> newFile) {
        this.before = before;
        this.after = after;
        this.newFile = newFile;
    }

    /** @param changed ascending ranges, outside which the two states are equal */
    List<SortedFile> write(Iterator<KeyRange> changed) {
        while (changed.hasNext()) {
            List<KeyRange> ranges = new ArrayList<>();
            while (ranges.size() < RANGES_PER_FETCH && changed.hasNext()) {
                ranges.add(changed.next());
            }
            before.prefetch(ranges);
            after.prefetch(ranges);
            ranges.forEach(this::write);
        }
        return files;
    }

    private void write(KeyRange range) {
        KeyRange[] rest = {range};
        after.scan(range, entry -> {
            byte[] key = entry.copyKey();
            byte[] value = entry.value();
            batch.add(Map.entry(key, value));
            batchBytes += (long) BYTES_PER_ENTRY + key.length + value.length;
            if (batchBytes >= BATCH_BYTES) {
                KeyRange following = range.after(key);
                compareBatch(new KeyRange(rest[0].from(), following.from()));
                rest[0] = following;
            }
            return true;
        });
        compareBatch(rest[0]);
    }

    /** The batch is all that the later state has in the range. */
    private void compareBatch(KeyRange range) {
        before.scan(range, old -> {
            byte[] key = old.copyKey();
            while (!batch.isEmpty() && Arrays.compareUnsigned(batch.element().getKey(), key) < 0) {
                putFirst();
            }
            if (batch.isEmpty() || !Arrays.equals(batch.element().getKey(), key)) {
                fileFor(key.length).delete(key);
            } else if (Arrays.equals(batch.element().getValue(), old.value())) {
                batch.remove();
            } else {
                putFirst();
            }
            return true;
        });
        while (!batch.isEmpty()) {
            putFirst();
        }
        batchBytes = 0;
    }

    private void putFirst() {
        Map.Entry<byte[], byte[]> entry = batch.remove();
        fileFor((long) entry.getKey().length + entry.getValue().length).put(entry.getKey(), entry.getValue());
    }

    private SortedFile fileFor(long bytes) {
        if (room <= 0) {
            files.forEach(SortedFile::finish);
            files.add(newFile.get());
            room = FILE_BYTES;
        }
        room -= bytes;
        return files.get(files.size() - 1);
    }

    @Override
    public void close() {
        files.forEach(SortedFile::close);
    }
}
