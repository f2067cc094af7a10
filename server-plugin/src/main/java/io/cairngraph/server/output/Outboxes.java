package io.cairngraph.server.output;

import io.cairngraph.server.monitor.Readings;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import io.netty.channel.Channel;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/**
 * The limits on what waits for all clients together. When bytes, memory or threads run short, the connections that have
 * read nothing for longest are closed, so that the cost falls on those who cause it. Thread-safe.
 */
public final class Outboxes {
    /** A client that takes nothing for this long is the first to go when something runs short. */
    static final Duration STALL = Duration.ofSeconds(1);

    /** The least time that a finished reply has to reach its client, however little was left of the request's. */
    public static final Duration GRACE = Duration.ofSeconds(2);

    private static final long POLL_MILLISECONDS = 10;

    private final Limits limits;
    private final Path folder;
    private final long heap;
    private final Set<Outbox> outboxes = ConcurrentHashMap.newKeySet();
    private final AtomicLong inMemory = new AtomicLong();
    private final AtomicLong onDisk = new AtomicLong();
    private final LongAdder aborted = new LongAdder();
    private volatile long capacity;

    /** @param folder holds large replies, in files that vanish when they are closed or the process ends */
    public Outboxes(Limits limits, Path folder, long heap) {
        this.limits = limits;
        this.folder = folder;
        this.heap = heap;
        this.capacity = limits.totalUnsentSize();
    }

    /** The outbox of a new connection, which lasts as long as the channel. */
    @SuppressWarnings("FutureReturnValueIgnored") // It is the future that was listened to.
    public Outbox open(Channel channel) {
        Outbox outbox = new Outbox(channel, this);
        outboxes.add(outbox);
        channel.closeFuture().addListener(closed -> {
            outboxes.remove(outbox);
            outbox.discard();
        });
        return outbox;
    }

    /** Closes the connections that are out of time, or that must give way. Called often, by one thread. */
    public void enforce() {
        // Replies must never take the room that the graph needs to commit.
        long disk = onDisk.get();
        capacity = disk == 0
                ? limits.totalUnsentSize()
                : Math.min(
                        limits.totalUnsentSize(),
                        inMemory.get() + (folder.toFile().getUsableSpace() + disk) / 2);
        if (size() == 0) {
            return;
        }
        List<Outbox.State> stalled = new ArrayList<>();
        int threads = 0;
        for (Outbox outbox : outboxes) {
            Outbox.State state = outbox.state();
            threads += state.waitingThreads();
            if (state.age() > limits.queryTime().plus(GRACE).toNanos()) {
                outbox.abort("a reply was not read within cairn.server.queryTime");
            } else if (state.isStalled()) {
                stalled.add(state);
            }
        }
        stalled.sort(Comparator.comparingLong(Outbox.State::pause).reversed());
        // Each begins below its limit, so that the others find room without waiting for it.
        shed(stalled, size() - capacity / 4 * 3, Outbox.State::size, "cairn.server.totalUnsentSize");
        shed(stalled, inMemory.get() - heap / 4, Outbox.State::inMemory, "memory");
        shed(
                stalled,
                threads - (limits.runningQueries() + 1) / 2,
                Outbox.State::waitingThreads,
                "cairn.server.runningQueries");
    }

    private static void shed(List<Outbox.State> stalled, long excess, ToLongFunction<Outbox.State> share, String what) {
        for (Outbox.State state : stalled) {
            long held = share.applyAsLong(state);
            if (excess > 0 && held > 0) {
                state.outbox().abort("it reads nothing and the server is short of " + what);
                excess -= held;
            }
        }
    }

    /**
     * Returns when a large reply may grow. Replies that are all still being built would wait for each other for ever, so
     * after a while those that hold more than an equal share give up.
     */
    void makeRoom(Outbox outbox, int bytes) throws InterruptedIOException {
        if (outbox.size() + bytes > limits.unsentSize()) {
            throw full("this connection", limits.unsentSize(), "unsentSize");
        }
        for (long start = System.nanoTime(); size() + bytes > capacity; ) {
            if (System.nanoTime() - start > GRACE.toNanos() && outbox.size() + bytes > equalShare()) {
                throw capacity == limits.totalUnsentSize()
                        ? full("all clients", capacity, "totalUnsentSize")
                        : new RequestException(
                                ResponseStatusCode.TOO_MANY_REQUESTS,
                                "The replies that wait for clients take half of the server's free disk space.");
            }
            try {
                Thread.sleep(POLL_MILLISECONDS);
            } catch (InterruptedException e) {
                throw new InterruptedIOException("The request was cancelled.");
            }
        }
    }

    private long equalShare() {
        return capacity
                / Math.max(
                        1, outboxes.stream().filter(outbox -> outbox.size() > 0).count());
    }

    private static RequestException full(String whom, long bytes, String setting) {
        return RequestException.overLimit(
                ResponseStatusCode.TOO_MANY_REQUESTS,
                "The replies that wait for " + whom + " take more than " + bytes + " bytes",
                setting);
    }

    /** Whether a large reply may grow on the heap. */
    boolean hasMemory() {
        return inMemory.get() < heap / 16;
    }

    FileChannel newFile() throws IOException {
        return FileChannel.open(
                folder.resolve("reply-" + UUID.randomUUID()),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    void count(long memoryBytes, long diskBytes) {
        inMemory.addAndGet(memoryBytes);
        onDisk.addAndGet(diskBytes);
    }

    void noteAborted() {
        aborted.increment();
    }

    private long size() {
        return inMemory.get() + onDisk.get();
    }

    public void addTo(Readings page) {
        page.gauge("cairn_unsent_bytes", Labels.of("in", "memory"), inMemory.get());
        page.gauge("cairn_unsent_bytes", Labels.of("in", "files"), onDisk.get());
        page.counter("cairn_slow_readers_closed_total", Labels.EMPTY, aborted.sum());
    }
}
