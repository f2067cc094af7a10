package io.cairngraph.server.output;

import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The bytes of one message, written once and then read once. A small one stays on the heap; a large one goes on in a file
 * when the heap's share is taken, so that a client that does not read costs disk and not memory. Every byte counts against
 * its connection's limit until {@link #close}, which any thread may call at any time.
 */
public final class Spool extends OutputStream {
    private static final Logger LOG = LoggerFactory.getLogger(Spool.class);

    /** Up to this size a message never waits for room and never touches the disk. */
    static final int SMALL_BYTES = 128 << 10;

    /** The JDK keeps, for each thread, a native buffer as large as its largest write to a file. */
    private static final int SLICE_BYTES = 32 << 10;

    private record Insertion(long position, ByteBuffer bytes) {}

    private final Outbox outbox;
    private final Queue<ByteBuffer> chunks = new ArrayDeque<>(2);
    private final Queue<Insertion> insertions = new ArrayDeque<>(2);
    private @Nullable FileChannel file;
    private long inMemory;
    private long onDisk;
    private long inserted;
    private long position;
    private boolean closed;

    Spool(Outbox outbox) {
        this.outbox = outbox;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte});
    }

    /** Past {@link #SMALL_BYTES} it may wait for room, or throw the {@link RequestException} that names the limit. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int from = offset; from < offset + length; from += SLICE_BYTES) {
            int to = Math.min(from + SLICE_BYTES, offset + length);
            boolean small = length() + to - from <= SMALL_BYTES;
            if (!small) {
                outbox.makeRoom(to - from);
            }
            append(bytes, from, to, small);
        }
    }

    private synchronized void append(byte[] bytes, int from, int to, boolean small) throws IOException {
        if (closed) {
            throw new InterruptedIOException("The reply has ended.");
        }
        if (file == null && (small || outbox.all().hasMemory())) {
            chunks.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, to)));
            inMemory += to - from;
            outbox.count(to - from, 0);
            return;
        }
        try {
            if (file == null) {
                file = outbox.all().newFile();
            }
            for (ByteBuffer slice = ByteBuffer.wrap(bytes, from, to - from); slice.hasRemaining(); ) {
                file.write(slice);
            }
        } catch (IOException e) {
            throw new RequestException(
                    ResponseStatusCode.SERVER_ERROR, "The server could not keep a large reply on its disk: " + e, e);
        }
        onDisk += to - from;
        outbox.count(0, to - from);
    }

    /**
     * Puts a few bytes before those that were written from {@code position} on: a header that states their length. It
     * never waits. Positions must not decrease, and do not count earlier insertions.
     */
    public synchronized Spool insert(long position, byte[] bytes) {
        if (!closed) {
            insertions.add(new Insertion(position, ByteBuffer.wrap(bytes)));
            inserted += bytes.length;
            outbox.count(bytes.length, 0);
        }
        return this;
    }

    /** The bytes written, without insertions. */
    public synchronized long length() {
        return inMemory + onDisk;
    }

    /** The bytes that will be sent. */
    public synchronized long size() {
        return length() + inserted;
    }

    /** Moves the next bytes into the buffer, until it is full. It must not ask for more than are left. */
    synchronized void readInto(ByteBuf target) throws IOException {
        while (target.isWritable()) {
            Insertion next = insertions.peek();
            if (next != null && next.position() == position) {
                move(next.bytes(), target, target.writableBytes());
                if (!next.bytes().hasRemaining()) {
                    insertions.remove();
                }
            } else {
                long end = next == null ? length() : next.position();
                position += read(target, (int) Math.min(end - position, target.writableBytes()));
            }
        }
    }

    private int read(ByteBuf target, int most) throws IOException {
        ByteBuffer chunk = chunks.peek();
        if (chunk == null) {
            int count = file == null ? 0 : target.writeBytes(file, position - inMemory, most);
            if (count <= 0) {
                throw new EOFException("A reply is shorter than its stated length.");
            }
            return count;
        }
        int count = move(chunk, target, most);
        if (!chunk.hasRemaining()) {
            chunks.remove();
        }
        return count;
    }

    private static int move(ByteBuffer source, ByteBuf target, int most) {
        int count = Math.min(most, source.remaining());
        target.writeBytes(source.slice(source.position(), count));
        source.position(source.position() + count);
        return count;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            chunks.clear();
            insertions.clear();
            outbox.count(-inMemory - inserted, -onDisk);
            try {
                if (file != null) {
                    file.close();
                }
            } catch (IOException e) {
                LOG.warn("The file of a large reply could not be closed", e);
            }
        }
    }
}
