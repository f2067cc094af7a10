package io.cairngraph.server.output;

import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpResponse;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The messages that wait for one client, in order. Netty is handed a piece only when it has sent those before, so it holds
 * next to nothing. A message arrives whole or its connection is reset: each states its length first, so no client can take
 * a part for the whole. Thread-safe.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel, and that is handled.
public final class Outbox {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    /** With more than this waiting, the connection's requests wait too. */
    private static final int WINDOW_BYTES = 128 << 10;

    private static final int PIECE_BYTES = 32 << 10;

    /** Then the I/O thread turns to its other connections. */
    private static final int PIECES_IN_A_TURN = 8;

    private static final class Message {
        final Spool body;
        final long size;
        final @Nullable HttpResponse head;
        final boolean last;
        final long queued = System.nanoTime();
        long written;

        Message(Spool body, @Nullable HttpResponse head, boolean last) {
            this.body = body;
            this.size = body.size();
            this.head = head;
            this.last = last;
        }
    }

    private final Channel channel;
    private final Outboxes all;
    private final AtomicLong inMemory = new AtomicLong();
    private final AtomicLong onDisk = new AtomicLong();

    /** Those that the socket has not taken in full, and of them those that Netty has not. */
    private final Queue<Message> unsent = new ArrayDeque<>();

    private final Queue<Message> unwritten = new ArrayDeque<>();
    private long queuedCount;
    private long backlog;
    private long lastProgress;
    private int waitingThreads;
    private boolean scheduled;
    private boolean closed;

    Outbox(Channel channel, Outboxes all) {
        this.channel = channel;
        this.all = all;
    }

    /** An empty message, which the caller sends or closes. */
    public Spool spool() {
        return new Spool(this);
    }

    /** A short message. Unlike writing to a spool, this never waits or fails. */
    public Spool spool(byte[] bytes) {
        return spool().insert(0, bytes);
    }

    /**
     * Queues a message and takes over its spool. Never waits.
     *
     * @param head null for bytes that go out as they are
     * @param last close the connection after it
     * @return its number, for {@link #awaitSent}
     */
    public long send(@Nullable HttpResponse head, Spool body, boolean last) {
        Message message = new Message(body, head, last);
        synchronized (this) {
            if (!closed) {
                if (unsent.isEmpty()) {
                    lastProgress = message.queued;
                }
                unsent.add(message);
                unwritten.add(message);
                backlog += message.size;
                resume();
                return ++queuedCount;
            }
        }
        body.close();
        return 0;
    }

    /** Goes on sending. To be called when the channel has become writable. */
    public synchronized void resume() {
        if (!scheduled && !unwritten.isEmpty()) {
            scheduled = true;
            channel.eventLoop().execute(this::writeSome);
        }
    }

    private void writeSome() {
        try {
            for (int i = 0; i < PIECES_IN_A_TURN && channel.isWritable(); i++) {
                Message message = nextToWrite();
                if (message == null) {
                    break;
                }
                writePiece(message);
            }
            channel.flush();
        } catch (IOException | RuntimeException | Error e) {
            channel.pipeline().fireExceptionCaught(e);
        }
        synchronized (this) {
            scheduled = false;
            if (channel.isWritable()) {
                resume();
            }
        }
    }

    private synchronized @Nullable Message nextToWrite() {
        lastProgress = System.nanoTime();
        return unwritten.peek();
    }

    private void writePiece(Message message) throws IOException {
        int length = (int) Math.min(PIECE_BYTES, message.size - message.written);
        ByteBuf piece = channel.alloc().ioBuffer(length, length);
        try {
            message.body.readInto(piece);
        } catch (IOException | RuntimeException e) {
            piece.release();
            throw e;
        }
        if (message.head != null && message.written == 0) {
            channel.write(message.head, channel.voidPromise());
        }
        message.written += length;
        if (message.written < message.size) {
            channel.write(message.head == null ? piece : new DefaultHttpContent(piece), channel.voidPromise());
            return;
        }
        synchronized (this) {
            unwritten.poll();
        }
        channel.write(message.head == null ? piece : new DefaultLastHttpContent(piece))
                .addListener(write -> sent(message, write.isSuccess()));
    }

    private void sent(Message message, boolean success) {
        message.body.close();
        synchronized (this) {
            if (unsent.remove(message)) {
                backlog -= message.size;
            }
            notifyAll();
        }
        if (message.last || !success) {
            channel.close();
        }
    }

    /** Waits while the client is behind with its reading. Throws if the connection closes meanwhile. */
    public synchronized void awaitRoom() throws InterruptedException {
        if (backlog > WINDOW_BYTES) {
            await(Long.MAX_VALUE, Long.MAX_VALUE);
            if (closed) {
                throw RequestException.temporary("The connection closed.");
            }
        }
    }

    /** Waits until little or nothing of a message is left. If the time ends first, so does the connection. */
    public synchronized void awaitSent(long number, Duration time) {
        try {
            if (!await(number, time.toNanos())) {
                abort("a reply was not read within cairn.server.queryTime");
            }
        } catch (InterruptedException e) {
            abort("its request was cancelled while the reply was being sent");
        }
    }

    private synchronized boolean await(long number, long nanoseconds) throws InterruptedException {
        long start = System.nanoTime();
        waitingThreads++;
        try {
            while (backlog > WINDOW_BYTES && queuedCount - unsent.size() < number) {
                long left = nanoseconds - (System.nanoTime() - start);
                if (left <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            return true;
        } finally {
            waitingThreads--;
        }
    }

    /** Resets the connection, which also frees what the operating system holds for it. */
    synchronized void abort(String reason) {
        if (closed) {
            return;
        }
        closed = true;
        all.noteAborted();
        LOG.info("Closing the connection from {}, because {}.", channel.remoteAddress(), reason);
        channel.eventLoop().execute(() -> {
            if (channel.isOpen()) {
                channel.config().setOption(ChannelOption.SO_LINGER, 0);
                // Past the handler for TLS, which would wait for the client to read its farewell.
                channel.pipeline().firstContext().close();
            }
        });
    }

    /** Called by the I/O thread once the channel has closed. */
    void discard() {
        List<Message> dropped;
        synchronized (this) {
            closed = true;
            dropped = List.copyOf(unsent);
            unsent.clear();
            unwritten.clear();
            backlog = 0;
            notifyAll();
        }
        dropped.forEach(message -> message.body.close());
    }

    public synchronized boolean isEmpty() {
        return unsent.isEmpty();
    }

    /** Whether the client has taken nothing for a while, though there is more. */
    public boolean isStalled() {
        return state().isStalled();
    }

    /** How long the oldest message has waited and how long nothing has moved, in nanoseconds; and what is held. */
    record State(Outbox outbox, long age, long pause, long inMemory, long size, int waitingThreads) {
        boolean isStalled() {
            return pause > Outboxes.STALL.toNanos();
        }
    }

    synchronized State state() {
        Message oldest = unsent.peek();
        long now = System.nanoTime();
        return new State(
                this,
                oldest == null ? 0 : now - oldest.queued,
                oldest == null || channel.isWritable() ? 0 : now - lastProgress,
                inMemory.get(),
                size(),
                waitingThreads);
    }

    long size() {
        return inMemory.get() + onDisk.get();
    }

    Outboxes all() {
        return all;
    }

    void makeRoom(int bytes) throws InterruptedIOException {
        all.makeRoom(this, bytes);
    }

    void count(long memoryBytes, long diskBytes) {
        inMemory.addAndGet(memoryBytes);
        onDisk.addAndGet(diskBytes);
        all.count(memoryBytes, diskBytes);
    }
}
