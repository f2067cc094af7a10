package io.cairngraph.maintenance;

import io.cairngraph.store.CommitSource;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Frame;
import io.cairngraph.store.rocks.Watermark;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Appends commits to one run of an archive. For one thread. After a failure, close it and {@link #resume} the run. */
final class ArchiveWriter implements Closeable {
    private static final long SEGMENT_BYTES = 16 << 20;
    private static final int BUFFER_BYTES = 1 << 16;

    final ArchiveRun run;
    private final Watermark watermark;
    private Path segment;
    private long length;
    private long last;

    private ArchiveWriter(ArchiveRun run, Path segment, long length, long last) throws IOException {
        this.run = run;
        this.segment = segment;
        this.length = length;
        this.last = last;
        this.watermark = new Watermark(run.watermark());
    }

    static ArchiveWriter begin(Path runs, long epoch, long after) throws IOException {
        ArchiveRun run = ArchiveRun.create(runs, epoch);
        return new ArchiveWriter(run, Files.createFile(run.segment(after + 1)), 0, after);
    }

    /** Cuts off a commit that was begun. Null if the run has lost any that was synced, and so cannot go on. */
    static @Nullable ArchiveWriter resume(ArchiveRun run) throws IOException {
        ArchiveRun.Tail tail = run.tail();
        if (tail == null
                || tail.level().number() < Watermark.read(run.watermark()).number()) {
            return null;
        }
        try (FileOutputStream file = new FileOutputStream(tail.segment().toFile(), true)) {
            file.getChannel().truncate(tail.length());
            file.getFD().sync();
        }
        return new ArchiveWriter(
                run, tail.segment(), tail.length(), tail.level().number());
    }

    /** The last commit that is synced. */
    long last() {
        return last;
    }

    /**
     * Appends and syncs what a reader has, up to a commit or the end of a segment.
     *
     * @param time when that commit was the newest
     */
    void append(CommitSource.Reader reader, long upTo, long time) throws IOException {
        if (Files.size(segment) != length) {
            throw new NoSuchFileException(segment.toString(), null, "another program has changed it");
        }
        if (last < upTo) {
            if (length >= SEGMENT_BYTES) {
                segment = Files.createFile(run.segment(last + 1));
                length = 0;
                Folders.syncEntries(run.folder());
            }
            long lastTime = write(reader, upTo);
            watermark.set(new Watermark.Level(last, last < upTo ? lastTime : time));
        } else {
            watermark.set(new Watermark.Level(last, time));
        }
    }

    private long write(CommitSource.Reader reader, long upTo) throws IOException {
        long time = 0;
        try (FileOutputStream file = new FileOutputStream(segment.toFile(), true)) {
            OutputStream out = new BufferedOutputStream(file, BUFFER_BYTES);
            for (Frame frame = reader.next(upTo); frame != null; frame = reader.next(upTo)) {
                frame.writeTo(out);
                length += frame.size();
                time = frame.time();
                if (frame.endsCommit() && length >= SEGMENT_BYTES) {
                    break;
                }
            }
            out.flush();
            file.getFD().sync();
        }
        last = reader.last();
        return time;
    }

    @Override
    public void close() throws IOException {
        watermark.close();
    }
}
