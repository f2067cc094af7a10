package io.cairngraph.store.rocks;

import io.cairngraph.StorageException;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Frame;
import io.cairngraph.store.Health;
import io.cairngraph.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A store's commits as a stream of {@link Frame}s, for an archive or a standby. It is read from the store's own logs, so it
 * costs a commit nothing, and after any crash holds exactly what the store does. Safe for many threads.
 *
 * <p>Each consumer has a named hold, which outlasts restarts and keeps what it has yet to read. Once the commits that are
 * kept outweigh a fresh copy of the store, the hold that is furthest behind is given up, unless it is firm.
 */
public final class CommitStream implements CommitSource {
    private static final String HOLD = ".hold";
    private static final long LEAST_ALLOWANCE = 1L << 30;

    private static final Executor PUBLISHER = Daemons.scheduler("cairn-late-commits", 2);

    private record Hold(long after, boolean firm) {}

    final StandbyWait standbyWait = new StandbyWait();
    private final RocksStore store;
    private final RocksFolder folder;
    private final Path holdFiles;
    private final RetainedLogs retained;
    private final Map<String, Hold> holds = new HashMap<>();
    private final Map<String, LongSupplier> figures = new ConcurrentSkipListMap<>();
    private final Object news = new Object();
    private final AtomicLong offered = new AtomicLong();
    private volatile boolean isAwaited;
    private volatile @Nullable String archiveFailure;
    private volatile @Nullable String archiveGap;
    private volatile @Nullable String followFailure;

    CommitStream(RocksStore store, RocksFolder folder, long lastCommit) throws IOException {
        this.store = store;
        this.offered.set(lastCommit);
        this.folder = folder;
        this.holdFiles = folder.path.resolve("stream");
        this.retained = new RetainedLogs(folder, holdFiles, lastCommit);
        for (Path file : Folders.list(holdFiles)) {
            String name = file.getFileName().toString();
            if (name.endsWith(HOLD)) {
                // How far it had come is not stored: all that it could spare is gone already.
                holds.put(name.substring(0, name.length() - HOLD.length()), new Hold(0, false));
            }
        }
    }

    /** Throws {@link IllegalArgumentException} for a store that is not in a folder. */
    public static CommitStream of(Store store) {
        if (store instanceof RocksStore embedded) {
            return embedded.commits();
        }
        throw new IllegalArgumentException("Only a graph in a folder can have a standby.");
    }

    @Override
    public boolean isCommonLog() {
        return false;
    }

    @Override
    public synchronized void hold(String name, long after, boolean firm) {
        if (!holds.containsKey(name)) {
            try {
                Files.createDirectories(holdFiles);
                Folders.write(holdFiles.resolve(name + HOLD), "");
                Folders.syncEntries(folder.path);
            } catch (IOException e) {
                throw folder.failure("keep commits in", e);
            }
        }
        holds.put(name, new Hold(after, firm));
    }

    /** A store that does not sync its commits does so now, lest a copy get ahead. */
    @Override
    public long durable() {
        return store.syncUpTo(offered.get());
    }

    @Override
    public long syncAll() {
        offer(store.written());
        return durable();
    }

    /** Returns once there is a commit to ship after a number, or the time is up. */
    public void awaitAfter(long number, Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        synchronized (news) {
            for (isAwaited = true; offered.get() <= number && deadline - System.nanoTime() > 0; isAwaited = true) {
                TimeUnit.NANOSECONDS.timedWait(news, deadline - System.nanoTime());
            }
        }
    }

    /** The commit is written, and may be shipped. */
    void offer(long number) {
        offered.accumulateAndGet(number, Math::max);
        if (isAwaited) {
            synchronized (news) {
                isAwaited = false;
                news.notifyAll();
            }
        }
    }

    /** From now on a commit takes effect only once a standby has {@linkplain #confirm confirmed} it. */
    public void requireStandby(Duration longestSilence) {
        standbyWait.require(longestSilence);
    }

    public boolean requiresStandby() {
        return standbyWait.isRequired();
    }

    /** A standby has every commit up to this one durably, and has made progress or has nothing left to fetch. */
    @SuppressWarnings("FutureReturnValueIgnored") // After a failure the next commit publishes them.
    public void confirm(long number) {
        if (standbyWait.confirm(number)) {
            // Not on this thread, since publishing what was given up on waits for the standby's next word.
            CompletableFuture.runAsync(store::publishDurably, PUBLISHER);
        }
    }

    /** From now on the store refuses, with this message, every commit but those of a {@link Replayer}. */
    public void becomeStandby(String refusal) {
        store.becomeStandby(refusal);
    }

    @Override
    public StreamReader read(long after) {
        return new StreamReader(retained, after);
    }

    /** For a store that is a copy of another. The caller closes it. */
    public Replayer replayer() {
        return new Replayer(store, folder);
    }

    @Override
    public void report(String name, long value) {
        report(name, () -> value);
    }

    /** As {@link #report(String, long)}, for a figure that changes by itself. */
    public void report(String name, LongSupplier value) {
        figures.put(name, value);
    }

    @Override
    public void reportArchive(@Nullable String failure, @Nullable String gap) {
        archiveFailure = failure;
        archiveGap = gap;
    }

    /** Shows in the store's {@link Health}, until it is called with null. */
    public void reportFollowFailure(@Nullable String failure) {
        followFailure = failure;
    }

    void addFiguresTo(Map<String, Long> statistics) {
        figures.forEach((name, figure) -> statistics.put(name, figure.getAsLong()));
    }

    Health health(@Nullable String writeFailure) {
        return new Health(
                writeFailure != null ? writeFailure : standbyWait.refusal(), archiveFailure, archiveGap, followFailure);
    }

    /** Comes before the ingest, which must not go on if this fails. */
    synchronized void keepIngested(long number, long time, List<Path> files) throws IOException {
        if (!holds.isEmpty()) {
            retained.link(number, time, files);
        }
    }

    /** Deletes what no hold needs. */
    synchronized void trim(long storeBytes) {
        try {
            while (true) {
                Optional<Map.Entry<String, Hold>> furthest = holds.entrySet().stream()
                        .min(Comparator.comparingLong(hold -> hold.getValue().after()));
                long kept = retained.discardUpTo(
                        furthest.map(hold -> hold.getValue().after()).orElse(Long.MAX_VALUE));
                report("retainedLogBytes", kept);
                if (kept <= LEAST_ALLOWANCE + storeBytes
                        || furthest.isEmpty()
                        || furthest.get().getValue().firm()) {
                    return;
                }
                Files.deleteIfExists(holdFiles.resolve(furthest.get().getKey() + HOLD));
                holds.remove(furthest.get().getKey());
            }
        } catch (IOException e) {
            throw new StorageException("Cannot delete old logs in " + folder.path + ": " + e, e);
        }
    }
}
