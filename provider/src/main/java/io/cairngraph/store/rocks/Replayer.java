package io.cairngraph.store.rocks;

import io.cairngraph.store.Commit;
import io.cairngraph.store.Frame;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies another store's {@link CommitStream} to a copy of that store, which takes no other commits. For one thread.
 *
 * <p>A standby writes each commit as it came, since its own log may be shipped in turn. Any other copy is only read at the
 * end, so its commits are merged: a key that many of them wrote is written once, and keys arrive in order.
 */
public final class Replayer implements Closeable {
    private static final int MERGED_BYTES = 4 << 20;

    private final RocksStore store;
    private final RocksFolder folder;
    private final List<Path> files = new ArrayList<>();
    private Commit merged = new Commit();
    private @Nullable Frame lastMerged;

    Replayer(RocksStore store, RocksFolder folder) {
        this.store = store;
        this.folder = folder;
    }

    /** The last commit that was applied whole. */
    public long last() {
        return lastMerged != null ? lastMerged.number() : store.written();
    }

    /** Throws unless the frame is of the commit after the last. Readers see nothing before {@link #publish}. */
    public void apply(Frame frame) throws IOException {
        if (frame.number() != last() + 1 || (frame.kind() == Frame.Kind.MORE && files.isEmpty())) {
            throw new IOException("commit " + (last() + 1) + " is missing: the next is " + frame.number());
        }
        switch (frame.kind()) {
            case BATCH -> {
                if (!merge(frame)) {
                    writeMerged();
                    store.replay(frame);
                }
            }
            case FILE -> {
                files.add(folder.newStagedPath());
                append(frame.content());
            }
            case MORE -> append(frame.content());
            case INGEST -> {
                writeMerged();
                // RocksDB syncs the files that it takes in.
                store.replayIngest(frame, files);
                close();
            }
        }
    }

    private boolean merge(Frame frame) {
        if (store.isStandby()
                || frame.content().length > MERGED_BYTES
                || !RocksBatch.addTo(merged.writes(), frame.content())) {
            return false;
        }
        lastMerged = frame;
        if (merged.writes().bytes() > MERGED_BYTES) {
            writeMerged();
        }
        return true;
    }

    private void writeMerged() {
        Frame last = lastMerged;
        if (last != null) {
            merged.writes().sort();
            store.replay(new Frame(last.kind(), last.number(), last.time(), RocksBatch.encode(merged, last.time())));
            merged = new Commit();
            lastMerged = null;
        }
    }

    private void append(byte[] piece) throws IOException {
        try (FileOutputStream out =
                new FileOutputStream(files.get(files.size() - 1).toFile(), true)) {
            out.write(piece);
        }
    }

    /** Makes what was applied visible, and on a standby durable. Elsewhere only a flush makes it durable. */
    public void publish() {
        writeMerged();
        store.publishDurably();
    }

    /** Gives up a commit that was begun. */
    @Override
    public void close() throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
        files.clear();
    }
}
