package io.cairngraph.server.standby;

import io.cairngraph.CairnGraph;
import io.cairngraph.Spaces;
import io.cairngraph.codec.Bytes;
import io.cairngraph.engine.Engine;
import io.cairngraph.store.Frame;
import io.cairngraph.store.rocks.CommitStream;
import io.cairngraph.store.rocks.Replayer;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that keeps one space in step with the primary's, through any failure of either. */
final class SpaceFollower {
    private static final Logger LOG = LoggerFactory.getLogger(SpaceFollower.class);
    private static final Duration RETRY = Duration.ofMillis(200);
    /** Where no commit waits for it, a short pause makes fewer and larger batches, which cost both sides less. */
    private static final Duration BATCHING = Duration.ofMillis(10);

    private final String space;
    private final Spaces spaces;
    private final PrimaryLink link;
    private final SpaceCopier copier;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread thread;
    private volatile boolean stopping;
    private volatile @Nullable String failure;
    private volatile long failingSince;
    private volatile long lagCommits;
    private volatile long lagMicros;
    private volatile long heardAt = System.nanoTime();

    SpaceFollower(String space, Spaces spaces, PrimaryLink link, SpaceCopier copier) {
        this.space = space;
        this.spaces = spaces;
        this.link = link;
        this.copier = copier;
        this.thread = new Thread(this::run, "cairn-follow-" + space);
        thread.setDaemon(true);
    }

    SpaceFollower start() {
        thread.start();
        return this;
    }

    /** It ends with its request under way. It is never interrupted, since that would close files. */
    void stop() {
        stopping = true;
        LockSupport.unpark(thread);
    }

    void stopAndWait() {
        stop();
        ended.join();
    }

    /** Null unless it has been failing for so long. */
    @Nullable
    String failureFor(Duration time) {
        String current = failure;
        return current != null && System.nanoTime() - failingSince >= time.toNanos() ? current : null;
    }

    /** How old the last batch's first commit was when readers got it, or how long the primary has been silent. */
    long lagMillis() {
        long silence = System.nanoTime() - heardAt;
        return failure != null || silence > 2 * Protocol.POLL.toNanos()
                ? Math.max(TimeUnit.NANOSECONDS.toMillis(silence), lagMicros / 1000)
                : lagMicros / 1000;
    }

    private void run() {
        try {
            while (!stopping) {
                long start = System.nanoTime();
                CommitStream stream = null;
                boolean copying = false;
                try {
                    CairnGraph graph = spaces.get(space);
                    if (graph != null) {
                        Engine engine = Internals.of(graph).engine();
                        stream = CommitStream.of(engine.store());
                        follow(engine, stream);
                    }
                    if (!stopping) {
                        copying = true;
                        start = System.nanoTime();
                        copier.copy(space);
                    }
                } catch (IOException | RuntimeException | OutOfMemoryError e) {
                    report(stream, e);
                    // A copy makes the primary read all its files, so one that keeps failing must not keep it busy.
                    long spent =
                            copying && !(e instanceof PrimaryLink.UnreachableException) ? System.nanoTime() - start : 0;
                    LockSupport.parkNanos(RETRY.toNanos() + spent);
                }
            }
        } finally {
            ended.complete(true);
        }
    }

    private void report(@Nullable CommitStream stream, Throwable cause) {
        if (failure == null && !stopping) {
            failingSince = System.nanoTime();
            LOG.warn("The space {} is not following its primary, and keeps trying. {}", space, describe(cause));
        }
        failure = describe(cause);
        if (stream != null) {
            stream.reportFollowFailure(failure);
        }
    }

    static String describe(Throwable cause) {
        return cause.getClass() == IOException.class
                        || cause instanceof PrimaryLink.UnreachableException
                        || cause instanceof PrimaryLink.TemporaryException
                ? String.valueOf(cause.getMessage())
                : cause.toString();
    }

    /** Returns when it must stop, or copy afresh. */
    private void follow(Engine engine, CommitStream stream) throws IOException {
        stream.report("standbyLagCommits", () -> lagCommits);
        stream.report("standbyLagMillis", this::lagMillis);
        try (Replayer replayer = stream.replayer()) {
            // An earlier attempt may have failed between applying and publishing.
            replayer.publish();
            Replies replies = new Replies(Protocol.SpaceState.of(engine.store()));
            while (!stopping && replies.fetch()) {
                long fetchedAt = System.nanoTime();
                long firstTime = replies.primaryTime;
                while (replies.available() > 0) {
                    Frame frame = Frame.readFrom(replies);
                    if (frame != null) {
                        firstTime = Math.min(firstTime, frame.time());
                        replayer.apply(frame);
                    }
                }
                replayer.publish();
                replies.confirmed = replayer.last();
                engine.catchUp();
                lagCommits = Math.max(0, replies.primaryCommit - replayer.last());
                lagMicros = replies.primaryTime - firstTime + (System.nanoTime() - fetchedAt) / 1000;
                if (failure != null) {
                    LOG.info("The space {} follows its primary again", space);
                    failure = null;
                    stream.reportFollowFailure(null);
                }
                if (!replies.isAwaited && lagCommits == 0) {
                    LockSupport.parkNanos(BATCHING.toNanos());
                }
            }
        }
    }

    /** The frames of one series of replies. Reading past the end of a reply fetches the next, since a frame can span several. */
    private final class Replies extends InputStream {
        long confirmed;
        long primaryCommit;
        long primaryTime;
        boolean isAwaited;
        private final long epoch;
        private Protocol.Series series = copier.newSeries(space);
        private ByteBuffer reply = ByteBuffer.allocate(0);

        Replies(Protocol.SpaceState start) {
            this.epoch = start.epochs().current().id();
            this.confirmed = start.commit();
        }

        /** False if the primary says to copy afresh. */
        boolean fetch() throws IOException {
            byte[] bytes = link.send("commits", new Protocol.Commits(series, epoch, confirmed));
            series = series.next();
            heardAt = System.nanoTime();
            isAwaited = bytes[0] == Protocol.AWAITED_FRAMES;
            primaryCommit = Bytes.longLittle(bytes, 1);
            primaryTime = Bytes.longLittle(bytes, 1 + Long.BYTES);
            reply = ByteBuffer.wrap(bytes).position(Protocol.COMMITS_HEADER);
            return bytes[0] != Protocol.COPY_AFRESH;
        }

        @Override
        public int available() {
            return reply.remaining();
        }

        @Override
        public int read() throws IOException {
            return hasMore() ? Byte.toUnsignedInt(reply.get()) : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (length > 0 && !hasMore()) {
                return -1;
            }
            int count = Math.min(length, reply.remaining());
            reply.get(target, offset, count);
            return count;
        }

        private boolean hasMore() throws IOException {
            return reply.hasRemaining() || (fetch() && reply.hasRemaining());
        }
    }
}
