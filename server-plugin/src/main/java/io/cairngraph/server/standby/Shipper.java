package io.cairngraph.server.standby;

import io.cairngraph.CairnGraph;
import io.cairngraph.Spaces;
import io.cairngraph.codec.Bytes;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.standby.Protocol.Series;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.Epochs;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Frame;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.rocks.CommitStream;
import io.cairngraph.store.rocks.StreamReader;
import io.cairngraph.structure.Internals;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The primary's side: gives standbys copies of its spaces, and their commits. It only ever reads what is on disk already. */
final class Shipper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Shipper.class);
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);

    private final Spaces spaces;
    private final Executor threads;
    /** Each standby has at most one series for a space. */
    private final Map<List<String>, Shipment> shipments = new ConcurrentHashMap<>();

    Shipper(Spaces spaces, Executor threads) {
        this.spaces = spaces;
        this.threads = threads;
    }

    static String holdOf(String standby) {
        if (!standby.matches("[0-9a-f-]{36}")) {
            throw RequestException.invalid("A standby's id is a UUID.");
        }
        return "standby-" + standby;
    }

    byte[] commits(Protocol.Commits request) throws IOException, InterruptedException {
        return shipment(request.series()).commits(request);
    }

    Protocol.Listing copy(Series series) throws IOException {
        return shipment(series).listing();
    }

    byte[] piece(Protocol.Piece request) throws IOException {
        return shipment(request.series()).piece(request);
    }

    private Shipment shipment(Series series) {
        List<String> key = List.of(series.standby(), series.space());
        if (series.step() == 0) {
            CairnGraph graph = spaces.get(series.space());
            if (graph == null) {
                throw RequestException.invalid("There is no space " + series.space() + ".");
            }
            Shipment replaced = shipments.put(key, new Shipment(series, graph));
            if (replaced != null) {
                threads.execute(replaced::close);
            }
        }
        Shipment shipment = shipments.get(key);
        if (shipment == null || !shipment.id.equals(series.id())) {
            throw RequestException.temporary("This series of requests has ended. Start another.");
        }
        shipment.usedAt = System.nanoTime();
        return shipment;
    }

    void closeIdle() {
        shipments.forEach((key, shipment) -> {
            if (System.nanoTime() - shipment.usedAt > LONGEST_IDLE.toNanos() && shipments.remove(key, shipment)) {
                shipment.close();
            }
        });
    }

    @Override
    public void close() {
        shipments.values().forEach(shipment -> threads.execute(shipment::close));
    }

    /** What the primary keeps between the requests of one series. */
    private final class Shipment {
        final String id;
        volatile long usedAt = System.nanoTime();
        private final String hold;
        private final CairnGraph graph;
        private final Store store;
        private final CommitStream stream;
        private @Nullable StreamReader reader;
        /** Frames that were read and did not fit a reply. */
        private ByteBuffer unsent = ByteBuffer.allocate(0);

        private @Nullable CompletableFuture<Path> checkpoint;
        private boolean closed;

        Shipment(Series series, CairnGraph graph) {
            this.id = series.id();
            this.hold = holdOf(series.standby());
            this.graph = graph;
            this.store = Internals.of(graph).engine().store();
            this.stream = CommitStream.of(store);
        }

        synchronized byte[] commits(Protocol.Commits request) throws IOException, InterruptedException {
            checkOpen();
            boolean first = reader == null;
            if (first && !isOwnPast(request)) {
                return header(Protocol.COPY_AFRESH, 0).finish();
            }
            StreamReader frames = reader != null ? reader : stream.read(request.commit());
            reader = frames;
            stream.hold(hold, request.commit(), false);
            // A standby that keeps starting over at one commit makes no progress.
            if (!first || request.commit() == stream.durable()) {
                stream.confirm(request.commit());
            }
            if (!first && !unsent.hasRemaining()) {
                stream.awaitAfter(frames.last(), Protocol.POLL);
            }
            long newest = stream.durable();
            try {
                read(frames, newest);
            } catch (CommitSource.GapException e) {
                return header(Protocol.COPY_AFRESH, 0).finish();
            }
            int length = Math.min(unsent.remaining(), 2 * Protocol.PIECE_BYTES);
            Bytes reply = header(stream.requiresStandby() ? Protocol.AWAITED_FRAMES : Protocol.FRAMES, newest)
                    .put(unsent.array(), unsent.position(), length);
            unsent.position(unsent.position() + length);
            return reply.finish();
        }

        private boolean isOwnPast(Protocol.Commits request) {
            try (Snapshot snapshot = store.snapshot()) {
                return request.commit() <= stream.durable()
                        && Epochs.of(snapshot).includes(request.epoch(), request.commit());
            }
        }

        private void read(StreamReader frames, long newest) throws IOException {
            if (!unsent.hasRemaining()) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                for (Frame frame; out.size() < Protocol.PIECE_BYTES && (frame = frames.next(newest)) != null; ) {
                    frame.writeTo(out);
                }
                unsent = ByteBuffer.wrap(out.toByteArray());
            }
        }

        private static Bytes header(byte kind, long newest) {
            return new Bytes(Protocol.COMMITS_HEADER)
                    .put(kind)
                    .putLongLittle(newest)
                    .putLongLittle(Frame.micros(Instant.now()));
        }

        /** A checkpoint reads the whole store, which may take longer than a request should. */
        synchronized Protocol.Listing listing() throws IOException {
            checkOpen();
            CompletableFuture<Path> made =
                    checkpoint != null ? checkpoint : CompletableFuture.supplyAsync(this::takeCheckpoint, threads);
            checkpoint = made;
            Path folder = made.copy()
                    .completeOnTimeout(null, Protocol.POLL.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            if (folder == null) {
                return new Protocol.Listing(null);
            }
            Map<String, Long> files = new TreeMap<>();
            for (Path file : Folders.list(folder)) {
                files.put(file.getFileName().toString(), Files.size(file));
            }
            return new Protocol.Listing(files);
        }

        private Path takeCheckpoint() {
            stream.hold(hold, stream.durable(), false);
            Path folder = graph.maintenance().checkpoint();
            // It may hold commits that a power cut could still take from the store.
            stream.syncAll();
            return folder;
        }

        synchronized byte[] piece(Protocol.Piece request) throws IOException {
            checkOpen();
            if (checkpoint == null || !SpaceCopier.isFileName(request.file()) || request.offset() < 0) {
                throw RequestException.invalid("This copy has no such file.");
            }
            try (InputStream file = new FileInputStream(
                    checkpoint.join().resolve(request.file()).toFile())) {
                file.skipNBytes(request.offset());
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                new Frame(Frame.Kind.MORE, 0, 0, file.readNBytes(Protocol.PIECE_BYTES)).writeTo(out);
                return out.toByteArray();
            }
        }

        private void checkOpen() {
            if (closed) {
                throw RequestException.temporary("This series of requests has ended. Start another.");
            }
        }

        synchronized void close() {
            closed = true;
            try {
                if (reader != null) {
                    reader.close();
                }
                if (checkpoint != null) {
                    Folders.delete(checkpoint.join());
                }
            } catch (IOException | RuntimeException e) {
                LOG.debug("What a standby's requests left behind goes when the space is next opened", e);
            }
        }
    }
}
