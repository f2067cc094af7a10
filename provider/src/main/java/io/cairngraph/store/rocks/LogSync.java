package io.cairngraph.store.rocks;

import java.io.Closeable;
import java.io.IOException;
import org.rocksdb.RocksDB;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Syncs a store's log, and keeps track of how far that has come, also in the folder's {@link Watermark}. */
final class LogSync implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(LogSync.class);

    private final RocksDB database;
    private final WriteStop stop;
    private final Runnable onSync;
    private final Watermark watermark;
    private volatile long synced;

    LogSync(RocksDB database, Watermark watermark, WriteStop stop, Runnable onSync) {
        this.database = database;
        this.watermark = watermark;
        this.stop = stop;
        this.onSync = onSync;
    }

    /** For a commit that is written. Returns the last that is synced, which may be a later one. The caller holds the gate. */
    long upTo(long number) {
        if (number > synced) {
            stop.checkWritten();
            onSync.run();
            stop.onFailureOf(database::syncWal);
            noteDurable(number);
        }
        return synced;
    }

    /** Also for commits that a flush has made durable. */
    synchronized void noteDurable(long number) {
        if (number > synced) {
            synced = number;
            try {
                watermark.set(new Watermark.Level(number, 0));
            } catch (IOException e) {
                LOG.debug("The watermark stays behind, which loses nothing", e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        watermark.close();
    }
}
