package io.cairngraph.store.rocks;

import io.cairngraph.store.Frame;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Applies another store's {@link CommitStream} to a copy of that store, which takes no other commits. For one thread. */
public final class Replayer implements Closeable {
    private final RocksStore store;
    private final RocksFolder folder;
    private final List<Path> files = new ArrayList<>();

    Replayer(RocksStore store, RocksFolder folder) {
        this.store = store;
        this.folder = folder;
    }

    /** The last commit that was applied whole. */
    public long last() {
        return store.written();
    }

    /** Throws unless the frame is of the commit after the last. Readers see nothing before {@link #publish}. */
    public void apply(Frame frame) throws IOException {
        if (frame.number() != last() + 1 || (frame.kind() == Frame.Kind.MORE && files.isEmpty())) {
            throw new IOException("commit " + (last() + 1) + " is missing: the next is " + frame.number());
        }
        switch (frame.kind()) {
            case BATCH -> store.replay(frame);
            case FILE -> {
                files.add(folder.newStagedPath());
                append(frame.content());
            }
            case MORE -> append(frame.content());
            case INGEST -> {
                // RocksDB syncs the files that it takes in.
                store.replayIngest(frame, files);
                close();
            }
        }
    }

    private void append(byte[] piece) throws IOException {
        try (FileOutputStream out =
                new FileOutputStream(files.get(files.size() - 1).toFile(), true)) {
            out.write(piece);
        }
    }

    /** On a standby, makes what was applied durable and visible. Elsewhere only a flush makes it durable. */
    public void publish() {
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
