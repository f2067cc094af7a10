package io.cairngraph.maintenance;

import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.Engine;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.Epochs;
import io.cairngraph.store.FolderLock;
import io.cairngraph.store.Frame;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.rocks.Watermark;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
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
 * hold the commits back. No failure reaches a writer: it shows in the store's health, and the store keeps what commits it
 * can until the archive works again.
 *
 * <p>The folder's lock decides which of a cluster's processes writes to it. The others watch it advance, and try to take over.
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
    /** How long another process that writes the archive may show no progress. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);
    /** How long a gap shows in the store's health once it has ended. Nothing mends it, and it must not hide the next. */
    private static final Duration GAP_IS_NEWS = Duration.ofHours(1);

    private final Archive archive;
    private final Engine engine;
    private final CommitSource stream;
    private final ArchiveBases bases;
    private final ScheduledThreadPoolExecutor copier = Daemons.scheduler("cairn-archive", 1);
    private final ScheduledThreadPoolExecutor baseTaker = Daemons.scheduler("cairn-archive-base", 1);

    private @Nullable FolderLock lock;
    private CommitSource.@Nullable Reader reader;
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
    private @Nullable String gap;
    private Watermark.Level watched = Watermark.Level.NONE;

    private Archiver(Engine engine, Maintenance maintenance, Path folder, Duration keep) {
        this.archive = new Archive(folder.toAbsolutePath(), maintenance.space());
        this.engine = engine;
        this.stream = engine.store().commits();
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
            if (takeLock()) {
                copyAcrossGap(newest, time);
                upToDateAt = started;
            } else {
                watchOtherWriter(started);
            }
            report(true, null);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            disconnect();
            pausesLeft = PAUSES_AFTER_FAILURE;
            report(true, e);
        }
        reportGaps();
        stream.report("archiveLagCommits", Math.max(0, newest - archived));
        stream.report("archiveLagMillis", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - upToDateAt));
    }

    private boolean takeLock() throws IOException {
        lock = lock != null ? lock : FolderLock.tryLock(archive.runs.resolve("lock"));
        if (lock == null && !stream.isCommonLog()) {
            throw new IOException("another open graph is writing to it");
        }
        return lock != null;
    }

    /** Its watermark changes with each round even if there is no commit, so no clocks are compared. */
    private void watchOtherWriter(long now) throws IOException {
        run = null;
        hasGap = false;
        ArchiveRun last = lastRunOf(epoch());
        Watermark.Level level = last == null ? Watermark.Level.NONE : Watermark.read(last.watermark());
        if (!level.equals(watched) && !level.equals(Watermark.Level.NONE)) {
            watched = level;
            archived = level.number();
            upToDateAt = now;
        }
        if (now - upToDateAt > PATIENCE_NANOS) {
            throw new IOException("another process has its lock, and is not adding this graph's commits");
        }
    }

    private void copyAcrossGap(long newest, long time) throws IOException {
        try {
            copyUpTo(newest, time);
        } catch (CommitSource.GapException e) {
            LOG.error("The archive in {} has a gap and starts a new span, because {}", archive.runs, e.getMessage());
            hasGap = true;
            closeRun();
            copyUpTo(newest, time);
        }
    }

    private void copyUpTo(long newest, long time) throws IOException {
        ArchiveWriter out = writer != null ? writer : connect();
        CommitSource.Reader in = reader != null ? reader : stream.read(out.last());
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
    private ArchiveWriter connect() throws IOException {
        // Only now, since another process may have gone further before it gave up the lock.
        long newest = stream.durable();
        long epoch = epoch();
        ArchiveRun last = lastRunOf(epoch);
        ArchiveWriter resumed =
                last != null && !hasGap && last.end().number() <= newest ? ArchiveWriter.resume(last) : null;
        ArchiveWriter connected = resumed != null ? resumed : ArchiveWriter.begin(archive.runs, epoch, newest);
        hasGap = false;
        return connected;
    }

    private long epoch() {
        try (Snapshot snapshot = engine.store().lastSeen()) {
            return Epochs.of(snapshot).current().id();
        }
    }

    /** Null unless the archive's last run is of this epoch. */
    private @Nullable ArchiveRun lastRunOf(long epoch) throws IOException {
        List<ArchiveRun> runs = ArchiveRun.all(archive.runs);
        return runs.isEmpty() || runs.get(runs.size() - 1).epoch() != epoch ? null : runs.get(runs.size() - 1);
    }

    private void closeRun() throws IOException {
        try (Closeable in = reader;
                Closeable out = writer) {
            reader = null;
            writer = null;
        }
    }

    private void disconnect() {
        try (Closeable held = lock) {
            lock = null;
            closeRun();
        } catch (IOException e) {
            LOG.debug("Cannot close the archive in {}", archive.runs, e);
        }
    }

    private void keepBases() {
        long started = System.nanoTime();
        ArchiveRun current = run;
        if (current == null) {
            report(false, null);
        } else if (started - nextBase >= 0) {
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
                : "Cannot keep up the archive in " + archive.runs.getParent() + " (" + cause + "). "
                        + (stream.isCommonLog()
                                ? "It will have a gap unless it works again before the cluster's log has moved on."
                                : "The graph keeps the commits until it works again.");
        if (ofCopying) {
            copyFailure = text;
        } else {
            baseFailure = text;
        }
        String failure = failure();
        stream.reportArchive(failure, gap);
        stream.report("archiveFailing", failure == null ? 0 : 1);
        if (failure != null && !wasFailing) {
            LOG.error("{}", failure);
        } else if (failure == null && wasFailing) {
            LOG.info("The archive in {} works again", archive.runs.getParent());
        }
    }

    private synchronized @Nullable String failure() {
        return copyFailure != null ? copyFailure : baseFailure;
    }

    /** They are read from the folder, so they show after a restart, and in every process that names it. */
    private void reportGaps() {
        try {
            List<ArchiveGap> gaps = ArchiveGap.all(archive.runs);
            long since = Frame.micros(Instant.now().minus(GAP_IS_NEWS));
            synchronized (this) {
                gap = gaps.stream()
                        .filter(each -> each.end().time() > since)
                        .map(each -> "The archive in " + archive.runs.getParent() + " " + each.describe() + ".")
                        .reduce((earlier, later) -> later)
                        .orElse(null);
                stream.reportArchive(failure(), gap);
            }
            stream.report("archiveGaps", gaps.size());
        } catch (IOException | UncheckedIOException e) {
            LOG.debug("Cannot look for gaps in {} just now", archive.runs, e);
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
