package io.cairngraph.store.rocks;

import io.cairngraph.store.ChangeLog;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.LRUCache;
import org.rocksdb.WriteBufferManager;

/** The block cache and memtable allowance that any number of stores share. Close it after them. */
public class NativeMemory implements AutoCloseable {
    private static final long MEGABYTE = 1 << 20;

    /** An open store. Neither call fails. */
    interface Tenant {
        /** What its memtables would give back after {@link #startFlush}. */
        long releasableBytes();

        void startFlush();
    }

    private record Holding(Tenant tenant, long bytes) {}

    private final long bytes;
    private final Set<Tenant> tenants = ConcurrentHashMap.newKeySet();
    private final AtomicLong writtenSinceBalance = new AtomicLong();
    private final AtomicLong changeLogBytes = new AtomicLong();
    final LRUCache blocks;
    final WriteBufferManager memtables;

    public NativeMemory(long bytes) {
        NativeLibrary.load();
        this.bytes = bytes;
        this.blocks = new LRUCache(bytes, bytes < 256 * MEGABYTE ? 2 : 4, false, 0.5);
        this.memtables = new WriteBufferManager(bytes / 2, blocks);
    }

    public long capacity() {
        return bytes;
    }

    /** Memtables are charged to the block cache, so this covers both. */
    public synchronized long used() {
        return blocks.isOwningHandle() ? blocks.getUsage() : 0;
    }

    void add(Tenant tenant) {
        tenants.add(tenant);
    }

    void remove(Tenant tenant) {
        tenants.remove(tenant);
    }

    long memtableSize() {
        return Math.max(MEGABYTE, Math.min(64 * MEGABYTE, bytes / 4));
    }

    /** Every store that has a single write holds one such block. */
    long arenaBlockSize() {
        return Math.max(16 << 10, Math.min(MEGABYTE, Long.highestOneBit(bytes / 1024)));
    }

    /** The filter is allocated whole even for an empty memtable, so each further store gets a smaller one. */
    double memtableFilterShare() {
        return 0.02 / (1 + tenants.size());
    }

    /** It may take whatever the other stores' logs leave unused, and at least an equal share. */
    ChangeLog newChangeLog() {
        return new ChangeLog(
                changeLogBytes,
                heldByOthers -> Math.max(memtableSize() - heldByOthers, memtableSize() / Math.max(1, tenants.size())));
    }

    /**
     * When memtables take too much, RocksDB flushes only the store that is being written, so idle ones would keep the
     * allowance and a busy one would flush at every commit. This flushes the largest, whoever has them.
     */
    void noteWritten(long written) {
        if (tenants.size() < 2 || writtenSinceBalance.addAndGet(written) < bytes / 32) {
            return;
        }
        writtenSinceBalance.set(0);
        List<Holding> largestFirst = tenants.stream()
                .map(tenant -> new Holding(tenant, tenant.releasableBytes()))
                .sorted(Comparator.comparingLong(Holding::bytes).reversed())
                .toList();
        long excess = largestFirst.stream().mapToLong(Holding::bytes).sum() - bytes / 4;
        for (int i = 0; excess > 0; i++) {
            largestFirst.get(i).tenant().startFlush();
            excess -= largestFirst.get(i).bytes();
        }
    }

    @Override
    public synchronized void close() {
        memtables.close();
        blocks.close();
    }
}
