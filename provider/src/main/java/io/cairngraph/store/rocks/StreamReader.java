package io.cairngraph.store.rocks;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.Frame;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a {@link CommitStream} in order, from its files. For one thread at a time. */
public final class StreamReader implements Closeable {
    private static final int PIECE_BYTES = 1 << 20;

    private final RetainedLogs retained;
    private Bytes batch = new Bytes(0);
    private long last;
    private long logNumber;
    private @Nullable LogFile log;
    private int filesBegun;
    private @Nullable InputStream file;

    /** The store no longer has the next commit, so its reader must start from a new copy. */
    public static final class GapException extends IOException {
        private static final long serialVersionUID = 1L;

        GapException(long number) {
            super("the store no longer keeps commit " + number);
        }
    }

    StreamReader(RetainedLogs retained, long after) {
        this.retained = retained;
        this.last = after;
    }

    /** The last commit that was read whole. */
    public long last() {
        return last;
    }

    /**
     * Null once it has reached the limit.
     *
     * @param limit from {@link CommitStream#durable}
     */
    public @Nullable Frame next(long limit) throws IOException {
        if (last >= limit) {
            return null;
        }
        RetainedLogs.Ingest ingest = retained.ingest(last + 1);
        Frame frame = ingest == null ? nextBatch(last + 1) : nextPiece(last + 1, ingest);
        if (frame.endsCommit()) {
            last++;
        }
        return frame;
    }

    private Frame nextPiece(long number, RetainedLogs.Ingest ingest) throws IOException {
        if (file != null) {
            byte[] piece = file.readNBytes(PIECE_BYTES);
            if (piece.length > 0) {
                return new Frame(Frame.Kind.MORE, number, ingest.time(), piece);
            }
            file.close();
            file = null;
        }
        if (filesBegun == ingest.count()) {
            filesBegun = 0;
            return new Frame(Frame.Kind.INGEST, number, ingest.time(), Bytes.EMPTY);
        }
        file = new FileInputStream(ingest.files().get(filesBegun++).toFile());
        return new Frame(Frame.Kind.FILE, number, ingest.time(), file.readNBytes(PIECE_BYTES));
    }

    /** The commit is durable, so if this log does not have it, a later one does or none ever will. */
    private Frame nextBatch(long wanted) throws IOException {
        LogFile commits = log != null ? log : open(retained.logOf(wanted), wanted);
        for (long number = commits.nextCommit(batch); number != wanted; number = commits.nextCommit(batch)) {
            if (number > wanted) {
                throw new GapException(wanted);
            }
            if (number < 0) {
                Long following = retained.logs().higher(logNumber);
                commits = open(following == null ? -1 : following, wanted);
            }
        }
        byte[] content = Arrays.copyOf(batch.array(), batch.size());
        if (content.length > PIECE_BYTES) {
            batch = new Bytes(0);
        }
        long time = RocksBatch.timeOf(content).orElseThrow(() -> new GapException(wanted));
        return new Frame(Frame.Kind.BATCH, wanted, time, content);
    }

    private LogFile open(long number, long wanted) throws IOException {
        close();
        LogFile opened = number < 0 ? null : retained.open(number);
        if (opened == null) {
            throw new GapException(wanted);
        }
        log = opened;
        logNumber = number;
        return opened;
    }

    @Override
    public void close() throws IOException {
        try (LogFile openLog = log;
                InputStream openFile = file) {
            log = null;
            file = null;
        }
    }
}
