package io.cairngraph.maintenance;

import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.Engine;
import io.cairngraph.store.Epochs;
import io.cairngraph.store.FolderLock;
import io.cairngraph.store.Frame;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.rocks.CommitStream;
import io.cairngraph.store.rocks.StreamReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one open space's {@link Archive} up. One thread copies commits, and another takes base backups, so that those never
 * hold the commits back. No failure reaches a writer: it shows in the store's health, and the store keeps the commits until
 * the archive works again.
 */
public final class Archiver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Archiver.class);
    private static final String HOLD = "archive";
    private static final long PAUSE_MILLIS = 200;
    /** Going on means reading the last segment again. */
    private static final int PAUSES_AFTER_FAILURE = 5;

    private static final long BASE_PAUSE_MILLIS = 1000;
    /** Opening waits for the first base of a store this small, so that its archive starts with its first commit. */
    private static final long SMALL_STORE_BYTES = 64 << 20;

    private static final long LONGEST_START_SECONDS = 30;
    /** A base reads the whole store, so after a failure it rests this many times as long as it ran. */
    private static final int REST_FACTOR = 10;

    private final Archive archive;
    private final Engine engine;
    private final CommitStream stream;
    private final ArchiveBases bases;
    private final ScheduledThreadPoolExecutor copier = Daemons.scheduler("cairn-archive", 1);
    private final ScheduledThreadPoolExecutor baseTaker = Daemons.scheduler("cairn-archive-base", 1);

    private @Nullable FolderLock lock;
    private @Nullable StreamReader reader;
    private volatile @Nullable ArchiveWriter writer;
    /** Outlasts a failed writer, since a full archive still needs pruning. */
    private volatile @Nullable ArchiveRun run;

    private int pausesLeft;
    private boolean hasGap;
    private long archived;
    private long upToDateAt = System.nanoTime();
    private long nextBase = System.nanoTime();
    private @Nullable String copyFailure;
    private @Nullable String baseFailure;

    private Archiver(Engine engine, Maintenance maintenance, Path folder, Duration keep) {
        this.archive = new Archive(folder.toAbsolutePath(), maintenance.space());
        this.engine = engine;
        this.stream = CommitStream.of(engine.store());
        this.bases = new ArchiveBases(archive, engine, maintenance, keep);
    }

    /** Close it before the engine. */
    @SuppressWarnings("FutureReturnValueIgnored") // The tasks report their own failures.
    public static Archiver start(Engine engine, Maintenance maintenance, Path folder, Duration keep) {
        Archiver archiver = new Archiver(engine, maintenance, folder, keep);
        CompletableFuture<?> started = CompletableFuture.runAsync(archiver::copy, archiver.copier)
                .thenRunAsync(archiver::keepBases, archiver.baseTaker);
        if (archiver.bases.storeBytes() < SMALL_STORE_BYTES) {
            started.copy()
                    .completeOnTimeout(null, LONGEST_START_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
        archiver.copier.scheduleWithFixedDelay(
                archiver::copyUnlessResting, PAUSE_MILLIS, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        archiver.baseTaker.scheduleWithFixedDelay(
                archiver::keepBases, BASE_PAUSE_MILLIS, BASE_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        return archiver;
    }

    private void copyUnlessResting() {
        pausesLeft = Math.max(0, pausesLeft - 1);
        if (pausesLeft == 0) {
            copy();
        }
    }

    private void copy() {
        long started = System.nanoTime();
        long time = Frame.micros(Instant.now());
        long newest = archived;
        try {
            // Before all else, since the archive may be failing from the start.
            stream.hold(HOLD, archived, true);
            newest = stream.durable();
            try {
                copyUpTo(newest, time);
            } catch (StreamReader.GapException e) {
                LOG.warn("The archive in {} starts a new span, because {}", archive.runs, e.getMessage());
                hasGap = true;
                disconnect();
                copyUpTo(newest, time);
            }
            upToDateAt = started;
            report(true, null);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            disconnect();
            pausesLeft = PAUSES_AFTER_FAILURE;
            report(true, e);
        }
        stream.report("archiveLagCommits", Math.max(0, newest - archived));
        stream.report("archiveLagMillis", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - upToDateAt));
    }

    private void copyUpTo(long newest, long time) throws IOException {
        ArchiveWriter out = writer != null ? writer : connect(newest);
        StreamReader in = reader != null ? reader : stream.read(out.last());
        writer = out;
        run = out.run;
        reader = in;
        do {
            out.append(in, newest, time);
            archived = out.last();
            stream.hold(HOLD, archived, true);
        } while (archived < newest);
    }

    /** Goes on with the last run if that is this store's own past. */
    private ArchiveWriter connect(long newest) throws IOException {
        lock = FolderLock.tryLock(archive.runs.resolve("lock"));
        if (lock == null) {
            throw new IOException("another open graph is writing to it");
        }
        long epoch;
        try (Snapshot snapshot = engine.store().snapshot()) {
            epoch = Epochs.of(snapshot).current().id();
        }
        List<ArchiveRun> runs = ArchiveRun.all(archive.runs);
        ArchiveRun last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        ArchiveWriter resumed =
                last != null && !hasGap && last.epoch() == epoch && last.end().number() <= newest
                        ? ArchiveWriter.resume(last)
                        : null;
        ArchiveWriter connected = resumed != null ? resumed : ArchiveWriter.begin(archive.runs, epoch, newest);
        hasGap = false;
        return connected;
    }

    private void disconnect() {
        try (Closeable held = lock;
                Closeable in = reader;
                Closeable out = writer) {
            lock = null;
            reader = null;
            writer = null;
        } catch (IOException e) {
            LOG.debug("Cannot close the archive in {}", archive.runs, e);
        }
    }

    private void keepBases() {
        long started = System.nanoTime();
        ArchiveRun current = run;
        if (current != null && started - nextBase >= 0) {
            try {
                bases.keepUp(current, writer != null);
                report(false, null);
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                nextBase = System.nanoTime() + REST_FACTOR * (System.nanoTime() - started);
                if (!baseTaker.isShutdown()) {
                    report(false, e);
                }
            }
        }
    }

    private synchronized void report(boolean ofCopying, @Nullable Throwable cause) {
        boolean wasFailing = copyFailure != null || baseFailure != null;
        String text = cause == null
                ? null
                : "Cannot keep up the archive in " + archive.runs.getParent() + " (" + cause
                        + "). The graph keeps the commits until it works again.";
        if (ofCopying) {
            copyFailure = text;
        } else {
            baseFailure = text;
        }
        String failure = copyFailure != null ? copyFailure : baseFailure;
        stream.reportArchiveFailure(failure);
        stream.report("archiveFailing", failure == null ? 0 : 1);
        if (failure != null && !wasFailing) {
            LOG.error("{}", failure);
        } else if (failure == null && wasFailing) {
            LOG.info("The archive in {} works again", archive.runs.getParent());
        }
    }

    /** Copies what is left, and gives up a base that is under way. */
    @Override
    public void close() {
        baseTaker.shutdownNow();
        CompletableFuture.runAsync(
                        () -> {
                            copier.shutdown();
                            copy();
                            Daemons.awaitEnd(baseTaker);
                            disconnect();
                        },
                        copier)
                .join();
    }
}
