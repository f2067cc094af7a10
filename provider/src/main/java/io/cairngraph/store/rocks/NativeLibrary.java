package io.cairngraph.store.rocks;

import io.cairngraph.StorageException;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/** RocksDB's native code. Unpacking it from its jar takes about a third of the time that a first open does. */
public final class NativeLibrary {
    private static final String FOLDER_VARIABLE = "ROCKSDB_SHAREDLIB_DIR";

    private static boolean loaded;

    private NativeLibrary() {}

    /** A failure is left for the first store to meet again, and report. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void loadInBackground() {
        CompletableFuture.runAsync(NativeLibrary::load, task -> new Thread(task, "cairn-native-library").start());
    }

    /** The unpacked file is deleted as soon as it is loaded, so that a kill leaves nothing behind. */
    static synchronized void load() {
        if (loaded) {
            return;
        }
        Path parent = Path.of(
                Objects.requireNonNullElse(System.getenv(FOLDER_VARIABLE), System.getProperty("java.io.tmpdir")));
        Path folder = parent.resolve("cairn-library-" + UUID.randomUUID());
        try {
            // If this fails, the loader may still find the library on java.library.path.
            if (folder.toFile().mkdir()) {
                folder.toFile().deleteOnExit();
            }
            NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
            RocksDB.loadLibrary();
            loaded = true;
        } catch (IOException | RuntimeException | UnsatisfiedLinkError e) {
            throw new StorageException(
                    "Cannot load RocksDB's native library from the temporary folder " + parent + " ("
                            + (Files.exists(folder) ? e.getMessage() : "it is missing or cannot be written")
                            + "). It needs 20 MB, and must allow programs to run. Set " + FOLDER_VARIABLE
                            + " or java.io.tmpdir to such a folder.",
                    e);
        } finally {
            try {
                Folders.delete(folder);
            } catch (IOException inUse) {
                // Windows keeps a loaded library's file.
            }
        }
    }
}
