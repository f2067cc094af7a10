package io.cairngraph.store.rocks;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.CommitSource.GapException;
import io.cairngraph.store.Frame;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a {@link CommitStream} in order, from its files. For one thread at a time. */
public final class StreamReader extends CommitSource.Reader {
    private static final int LARGEST_KEPT_BUFFER = 1 << 20;

    private final RetainedLogs retained;
    private Bytes batch = new Bytes(0);
    private long logNumber;
    private @Nullable LogFile log;
    private @Nullable IngestFrames ingesting;

    StreamReader(RetainedLogs retained, long after) {
        super(after);
        this.retained = retained;
    }

    @Override
    protected Frame nextOf(long commit, long limit) throws IOException {
        RetainedLogs.Ingest ingest = retained.ingest(commit);
        return ingest == null ? nextBatch(commit) : nextPiece(commit, ingest);
    }

    private Frame nextPiece(long number, RetainedLogs.Ingest ingest) throws IOException {
        IngestFrames frames = ingesting != null ? ingesting : new IngestFrames(number, ingest.time(), ingest.files());
        ingesting = frames;
        Frame frame = frames.next();
        if (frame.endsCommit()) {
            ingesting = null;
        }
        return frame;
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
        if (content.length > LARGEST_KEPT_BUFFER) {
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
                IngestFrames openFiles = ingesting) {
            log = null;
            ingesting = null;
        }
    }
}
