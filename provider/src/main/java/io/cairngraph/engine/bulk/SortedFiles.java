package io.cairngraph.engine.bulk;

import io.cairngraph.store.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns sorted key ranges into the store's files. Closing it discards those that were not ingested. */
final class SortedFiles implements ExternalSort.RangeConsumer, AutoCloseable {
    private final Store store;
    private final List<Store.SortedFile> files = new ArrayList<>();

    SortedFiles(Store store) {
        this.store = store;
    }

    synchronized List<Store.SortedFile> files() {
        return new ArrayList<>(files);
    }

    @Override
    public void accept(Consumer<SortedWrites> merge) {
        RangeWriter writer = new RangeWriter();
        merge.accept(writer);
        writer.endFile();
    }

    private synchronized Store.SortedFile newFile() {
        Store.SortedFile file = store.newSortedFile();
        files.add(file);
        return file;
    }

    /** A file holds one type of key, so that it does not span the counters and can sink to the lowest level. */
    private final class RangeWriter implements SortedWrites {

        private Store.@Nullable SortedFile file;
        private byte type;

        @Override
        public void add(byte[] key, int keyFrom, int keyLength, byte[] value, int valueFrom, int valueLength) {
            if (file == null || key[keyFrom] != type) {
                endFile();
                file = newFile();
                type = key[keyFrom];
            }
            if (valueLength == SortBuffer.DELETED) {
                file.delete(Arrays.copyOfRange(key, keyFrom, keyFrom + keyLength));
                return;
            }
            file.put(ByteBuffer.wrap(key, keyFrom, keyLength), ByteBuffer.wrap(value, valueFrom, valueLength));
        }

        void endFile() {
            if (file != null) {
                file.finish();
            }
        }
    }

    @Override
    public synchronized void close() {
        files.forEach(Store.SortedFile::close);
    }
}
