package io.cairngraph.store.rocks;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * A small file that says how far other files have been synced. It is overwritten after each of their syncs and not synced
 * itself, so it may fall behind but is never ahead: whatever is missing below it was lost to damage, not to a crash.
 */
public final class Watermark implements Closeable {
    private static final int CONTENT = 2 * Long.BYTES;

    /** A commit's number, and a time in microseconds for those who need one. */
    public record Level(long number, long time) {
        public static final Level NONE = new Level(0, 0);
    }

    private final RandomAccessFile file;

    /** Makes the file, durably, if it is missing. */
    public Watermark(Path path) throws IOException {
        boolean isNew = !Files.exists(path);
        this.file = new RandomAccessFile(path.toFile(), "rw");
        if (isNew) {
            try {
                Folders.syncEntries(path.toAbsolutePath().resolveSibling("."));
            } catch (IOException e) {
                file.close();
                throw e;
            }
        }
    }

    /** {@link Level#NONE} if the file is missing, or a power cut has spoilt it. */
    public static Level read(Path path) throws IOException {
        // Twice, since one reading can meet a write.
        for (int attempt = 0; attempt < 2 && Files.exists(path); attempt++) {
            byte[] stored = Files.readAllBytes(path);
            if (stored.length > CONTENT) {
                Level level = new Level(Bytes.longLittle(stored, 0), Bytes.longLittle(stored, Long.BYTES));
                if (Arrays.equals(stored, encode(level))) {
                    return level;
                }
            }
        }
        return Level.NONE;
    }

    public synchronized void set(Level level) throws IOException {
        file.seek(0);
        file.write(encode(level));
    }

    private static byte[] encode(Level level) {
        Bytes out =
                new Bytes(CONTENT + Integer.BYTES).putLongLittle(level.number()).putLongLittle(level.time());
        CRC32C checksum = new CRC32C();
        checksum.update(out.array(), 0, CONTENT);
        return out.putIntLittle((int) checksum.getValue()).finish();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
