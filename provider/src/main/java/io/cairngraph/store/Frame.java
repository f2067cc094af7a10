package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a store's stream of commits. An archive stores these bytes, and a standby receives them.
 *
 * @param number the commit that it belongs to
 * @param time when that commit was made, in microseconds since the epoch
 */
@SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
public record Frame(Kind kind, long number, long time, byte[] content) {
    private static final int HEADER = 1 + 2 * Long.BYTES + Integer.BYTES;

    /** Stored by position. */
    public enum Kind {
        /** A whole commit, as a write batch. */
        BATCH,
        /** The start of a file that the commit ingests. */
        FILE,
        /** More of that file. */
        MORE,
        /** Ingests the files so far. */
        INGEST;

        private static final Kind[] ALL = values();
    }

    public static long micros(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.getNano() / 1000);
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public boolean endsCommit() {
        return kind == Kind.BATCH || kind == Kind.INGEST;
    }

    /** What {@link #writeTo} writes. */
    public long size() {
        return (long) HEADER + content.length + Integer.BYTES;
    }

    @SuppressWarnings("EnumOrdinal")
    public void writeTo(OutputStream out) throws IOException {
        byte[] header = new Bytes(HEADER)
                .put(kind.ordinal())
                .putLongLittle(number)
                .putLongLittle(time)
                .putIntLittle(content.length)
                .finish();
        out.write(header);
        out.write(content);
        out.write(
                new Bytes(Integer.BYTES).putIntLittle(checksum(header, content)).finish());
    }

    /** Null at the end of the input. Throws {@link DamagedException} for a frame that is cut short or has changed. */
    public static @Nullable Frame readFrom(InputStream in) throws IOException {
        byte[] header = in.readNBytes(HEADER);
        if (header.length == 0) {
            return null;
        }
        int length = header.length < HEADER ? -1 : Bytes.intLittle(header, HEADER - Integer.BYTES);
        if (length < 0 || header[0] < 0 || header[0] >= Kind.ALL.length) {
            throw new DamagedException();
        }
        byte[] content = in.readNBytes(length);
        byte[] stated = in.readNBytes(Integer.BYTES);
        if (stated.length < Integer.BYTES || Bytes.intLittle(stated, 0) != checksum(header, content)) {
            throw new DamagedException();
        }
        return new Frame(
                Kind.ALL[header[0]], Bytes.longLittle(header, 1), Bytes.longLittle(header, 1 + Long.BYTES), content);
    }

    private static int checksum(byte[] header, byte[] content) {
        CRC32C checksum = new CRC32C();
        checksum.update(header);
        checksum.update(content);
        return (int) checksum.getValue();
    }

    /** The input was read without fault, but holds no frame. */
    public static final class DamagedException extends IOException {
        private static final long serialVersionUID = 1L;

        DamagedException() {
            super("a commit is cut short or fails its checksum");
        }
    }
}
