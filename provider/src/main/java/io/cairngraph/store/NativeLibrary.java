package io.cairngraph.store;

import java.util.concurrent.CompletableFuture;
import org.rocksdb.RocksDB;

/** RocksDB's native code. Unpacking it from its jar takes about a third of the time that a first open does. */
public final class NativeLibrary {
    private NativeLibrary() {}

    /** A failure is left for the first store to meet again, and report. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void loadInBackground() {
        CompletableFuture.runAsync(NativeLibrary::load, task -> new Thread(task, "cairn-native-library").start());
    }

    /** Synchronized, since RocksDB lets a caller that waited for another thread's failed attempt go on. */
    static synchronized void load() {
        RocksDB.loadLibrary();
    }
}
