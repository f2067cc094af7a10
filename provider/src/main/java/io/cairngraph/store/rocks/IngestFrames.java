package io.cairngraph.store.rocks;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.Frame;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the sorted files of one commit into frames. For one thread at a time. */
public final class IngestFrames implements Closeable {
    private static final int PIECE_BYTES = 1 << 20;

    private final long number;
    private final long time;
    private final Iterator<Path> files;
    private @Nullable InputStream file;

    IngestFrames(long number, long time, List<Path> files) {
        this.number = number;
        this.time = time;
        this.files = files.iterator();
    }

    /** The last is the one that {@linkplain Frame#endsCommit ends the commit}. No file is open after it. */
    public Frame next() throws IOException {
        if (file != null) {
            byte[] piece = file.readNBytes(PIECE_BYTES);
            if (piece.length > 0) {
                return new Frame(Frame.Kind.MORE, number, time, piece);
            }
            close();
        }
        if (!files.hasNext()) {
            return new Frame(Frame.Kind.INGEST, number, time, Bytes.EMPTY);
        }
        file = new FileInputStream(files.next().toFile());
        return new Frame(Frame.Kind.FILE, number, time, file.readNBytes(PIECE_BYTES));
    }

    @Override
    public void close() throws IOException {
        try (InputStream open = file) {
            file = null;
        }
    }
}
