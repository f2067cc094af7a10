package io.cairngraph.store;

import org.rocksdb.LRUCache;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;

/** The block cache and memtable allowance that any number of stores share. Close it after them. */
public final class NativeMemory implements AutoCloseable {
    private static final long MEGABYTE = 1 << 20;

    static {
        RocksDB.loadLibrary();
    }

    private final long bytes;
    final LRUCache blocks;
    final WriteBufferManager memtables;

    public NativeMemory(long bytes) {
        this.bytes = bytes;
        this.blocks = new LRUCache(bytes, bytes < 256 * MEGABYTE ? 2 : 4, false, 0.5);
        this.memtables = new WriteBufferManager(bytes / 2, blocks);
    }

    /** Memtables are charged to the block cache, so this covers both. */
    public long used() {
        return blocks.getUsage();
    }

    long memtableSize() {
        return Math.max(MEGABYTE, Math.min(64 * MEGABYTE, bytes / 4));
    }

    long changeLogSize() {
        return memtableSize();
    }

    @Override
    public void close() {
        memtables.close();
        blocks.close();
    }
}
