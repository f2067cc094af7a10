package io.cairngraph.server.wire;

import io.cairngraph.server.execution.Caller;
import io.cairngraph.server.execution.Dispatcher;
import io.cairngraph.server.output.Outbox;
import io.cairngraph.server.query.Driver;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.query.UserAgent;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client's share of the server. Only so many of its requests run at once; the rest wait here, and when too many
 * wait, or the client does not read its replies, the server stops reading from it. So it can hold up only itself.
 */
final class Connection implements Caller.Link {
    /** What a waiting request costs beside its own bytes. */
    private static final int REQUEST_OVERHEAD = 2_048;

    private static final long MOST_WAITING_BYTES = 4 << 20;

    private final Channel channel;
    private final Dispatcher dispatcher;
    private final Outbox outbox;
    private final String address;
    private final AtomicLong unansweredBytes = new AtomicLong();
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int width = 1;
    private int running;
    private boolean awaitingCredentials;
    private volatile Driver driver = new Driver(UserAgent.UNKNOWN);

    Connection(Channel channel, Dispatcher dispatcher, Outbox outbox) {
        this.outbox = outbox;
        this.channel = channel;
        this.dispatcher = dispatcher;
        this.address =
                ((InetSocketAddress) channel.remoteAddress()).getAddress().getHostAddress();
    }

    /** Lets requests run side by side. Until then they run in order, as HTTP needs. */
    synchronized void widen(int width) {
        this.width = width;
    }

    /** Runs the work on a worker thread when its turn comes, or says why it cannot. Called by the I/O thread. */
    void execute(Runnable work, Consumer<RequestException> refusal) {
        synchronized (this) {
            if (running == width) {
                waiting.add(work);
                return;
            }
            running++;
        }
        try {
            dispatcher.execute(() -> workFrom(work));
        } catch (RequestException e) {
            synchronized (this) {
                running--;
            }
            refusal.accept(e);
        }
    }

    private void workFrom(Runnable first) {
        for (Runnable work = first; work != null; work = next()) {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                // The request may be unanswered, and closing is the only way left to tell the client.
                channel.pipeline().fireExceptionCaught(e);
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        Runnable work = waiting.poll();
        if (work == null) {
            running--;
        }
        return work;
    }

    /** Counts a request until {@link #answered}. Called by the I/O thread. */
    void received(int bytes) {
        if (unansweredBytes.addAndGet(bytes + REQUEST_OVERHEAD) > MOST_WAITING_BYTES) {
            updateReading();
        }
    }

    void answered(int bytes) {
        if (unansweredBytes.getAndAdd(-bytes - REQUEST_OVERHEAD) > MOST_WAITING_BYTES && channel.isActive()) {
            channel.eventLoop().execute(this::updateReading);
        }
    }

    boolean isIdle() {
        return unansweredBytes.get() == 0 && outbox.isEmpty();
    }

    /** The answer to a challenge lies behind the requests that wait for it, so reading must go on until it comes. */
    void awaitCredentials(boolean awaiting) {
        awaitingCredentials = awaiting;
        updateReading();
    }

    /** Whether more waits than back pressure would have let in. */
    boolean isOverfull(int requestSize) {
        return unansweredBytes.get() > MOST_WAITING_BYTES + requestSize;
    }

    void updateReading() {
        boolean room = awaitingCredentials || unansweredBytes.get() <= MOST_WAITING_BYTES;
        channel.config().setAutoRead(channel.isWritable() && room);
    }

    /** The only way to the client, once any handshake is done. */
    Outbox outbox() {
        return outbox;
    }

    void closed() {
        dispatcher.disconnected(this);
    }

    Channel channel() {
        return channel;
    }

    void identify(Driver driver) {
        this.driver = driver;
    }

    @Override
    public Driver driver() {
        return driver;
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public boolean isOpen() {
        return channel.isActive();
    }

    @Override
    public boolean isStalled() {
        return outbox.isStalled();
    }
}
