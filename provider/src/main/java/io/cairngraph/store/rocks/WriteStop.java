package io.cairngraph.store.rocks;

import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.StorageException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;

/**
 * Whatever is thrown between a write and its numbering, or by a sync, leaves memory and disk in doubt. The store then takes
 * and publishes no more commits, and the next open finds out what the disk holds.
 */
final class WriteStop {
    interface Write {
        void run() throws RocksDBException, IOException;
    }

    private final Path folder;
    private volatile @Nullable Throwable cause;

    WriteStop(Path folder) {
        this.folder = folder;
    }

    void onFailureOf(Write write) {
        try {
            write.run();
        } catch (Throwable e) {
            // First, since after an OutOfMemoryError even making the exception may fail.
            cause = e;
            throw outcomeUnknown(e);
        }
    }

    @Nullable
    Throwable cause() {
        return cause;
    }

    /** Before a write. */
    void check() {
        Throwable failure = cause;
        if (failure != null) {
            throw new StorageException(explain(failure), failure);
        }
    }

    /** For a commit that was written, and is not yet published. */
    void checkWritten() {
        Throwable failure = cause;
        if (failure != null) {
            throw outcomeUnknown(failure);
        }
    }

    String explain(Throwable failure) {
        return "Writes to " + folder + " have stopped (" + describe(failure)
                + "). Mend the cause, then reopen the graph.";
    }

    private OutcomeUnknownException outcomeUnknown(Throwable failure) {
        return new OutcomeUnknownException(
                "Cannot write to " + folder + " (" + describe(failure)
                        + "). The outcome of the commit is unknown until the graph is reopened.",
                failure);
    }

    private static String describe(Throwable failure) {
        return failure instanceof RocksDBException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
