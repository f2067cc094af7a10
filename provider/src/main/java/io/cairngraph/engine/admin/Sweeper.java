package io.cairngraph.engine.admin;

import io.cairngraph.ConflictException;
import io.cairngraph.TransactionTooLargeException;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Lifetime;
import io.cairngraph.codec.Keys;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.commit.RemovalBatch;
import io.cairngraph.engine.feed.Feed;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.job.JobLock;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.KeyRange;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Frees the space of what is already gone for readers: expired elements, the edges of condemned vertices, and old
 * entries of the change feed. What there is to do is all in the store, so after a kill the next sweep simply goes on.
 * A sweep that comes by itself goes by the clock's settled time, and one that is asked for by what readers see.
 */
public final class Sweeper {
    private static final Logger LOG = LoggerFactory.getLogger(Sweeper.class);
    private static final long LEAST_PAUSE = TimeUnit.MINUTES.toMicros(1);
    /** A sweep reads every element of its labels, so it rests this many times as long as it ran. */
    private static final int REST_FACTOR = 20;

    private static final ScheduledThreadPoolExecutor THREADS = Daemons.scheduler("cairn-sweeper", 2);

    public final ClockMark clockMark;

    private final EngineCore engine;
    private final IndexBuilder indexBuilder;
    private final Feed feed;

    private final JobLock lock;
    private List<ScheduledFuture<?>> ticking = List.of();
    private volatile long nextSweep;
    private volatile long notBefore;

    public Sweeper(EngineCore engine, IndexBuilder indexBuilder, Feed feed) {
        this.indexBuilder = indexBuilder;
        this.feed = feed;

        this.engine = engine;
        this.clockMark = new ClockMark(engine, this);
        this.lock = new JobLock(engine.store(), "sweep", engine::catchUp);
    }

    public synchronized void start() {
        notBefore = engine.clock().ticks();
        nextSweep = notBefore + LEAST_PAUSE;
        ticking = List.of(
                THREADS.scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS), clockMark.storeEverySecond());
    }

    /** Ends the sweeps and the clock's marks that come by themselves, and says whether they were still on. */
    public synchronized boolean stop() {
        boolean wasOn = !ticking.isEmpty();
        ticking.forEach(task -> task.cancel(false));
        ticking = List.of();
        return wasOn;
    }

    /** Sweeps on the calling thread. When it returns, nothing is stored that had expired when it was called. */
    public void sweepNow() {
        engine.catchUp();
        if (!engine.expiry().isEmpty()) {
            engine.jobs().run("sweep", "Sweep", job -> sweep(job, engine.clock()::now));
        }
    }

    /** As {@link #sweepNow}, but leaves the change feed alone. */
    long sweepExpired() {
        return engine.jobs().run("sweep", "Sweep", job -> sweep(job, Lifetime::isActive, engine.clock()::now));
    }

    public Job startSweep() {
        return engine.jobs().start("sweep", "Sweep", job -> sweep(job, engine.clock()::now));
    }

    /** Sweeps if that is due. It comes by itself every second, until {@link #stop}. */
    public void tick() {
        long now = engine.clock().ticks();
        LongSupplier settled = engine.clock()::settled;
        if (now < notBefore || engine.store().isStandby()) {
            return;
        }
        try {
            if (now >= nextSweep && (!engine.expiry().isEmpty() || feed.isOn())) {
                engine.clock().noteUse();
                engine.jobs().run("sweep", "Sweep", job -> sweep(job, settled));
            } else if (engine.expiry().condemned().length > 0
                    || !labels(Lifetime::isUnsettled).isEmpty()) {
                engine.jobs()
                        .run(
                                "sweep",
                                "Sweep",
                                job -> job.whileHolding(lock, () -> sweep(job, Lifetime::isUnsettled, settled)));
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            notBefore = engine.clock().ticks() + LEAST_PAUSE;
            if (!engine.isClosed() && !(e instanceof CancellationException)) {
                LOG.warn("A sweep failed, and is tried again in a minute", e);
            }
        }
    }

    private List<Label> labels(Predicate<Lifetime> wanted) {
        return engine.catalog().rules().labels().stream()
                .filter(label -> wanted.test(label.rules().lifetime()))
                .toList();
    }

    private Map<String, Object> sweep(Job job, LongSupplier time) {
        return job.whileHolding(lock, () -> {
            long start = engine.clock().ticks();
            long removed = sweep(job, Lifetime::isActive, time);
            feed.trim(job, time.getAsLong());
            long end = engine.clock().ticks();
            nextSweep = end + Math.max(LEAST_PAUSE, REST_FACTOR * (end - start));
            return Map.of("expired", removed);
        });
    }

    private long sweep(Job job, Predicate<Lifetime> wanted, LongSupplier time) {
        long removed = 0;
        for (Label label : labels(wanted)) {
            Lifetime lifetime = label.rules().lifetime();
            // Whoever begins a transaction from here on has the lifetime that was just read, or a newer one.
            engine.catchUp();
            removed += new LabelScan(engine, label)
                    .run(job, "sweeping " + label, label.id(), (transaction, contended) -> {
                        long now = Math.min(transaction.now(), time.getAsLong());
                        return new RemovalBatch(
                                transaction, element -> transaction.expiry().isOver(element, now), contended);
                    });
            if (!lifetime.stamped()) {
                engine.catalog().indexes().on(label).stream()
                        .filter(index -> !index.isSearch())
                        .forEach(index -> indexBuilder.fill(job, index));
            }
            if (lifetime.isUnsettled() && !label.isRetired()) {
                engine.catalog()
                        .rules()
                        .change(label, rules -> rules.with(rules.lifetime().settled(lifetime)));
            }
        }
        purge(job);
        return removed;
    }

    /** Removes the condemned vertices for good. */
    void purge(Job job) {
        job.whileHolding(lock, () -> {
            int[] condemned = engine.expiry().condemned();
            job.stage("removing the edges of dropped vertices", 0);
            for (int vertex : condemned) {
                purge(job, vertex);
            }
            return condemned.length;
        });
    }

    private void purge(Job job, int vertex) {
        KeyRange all = KeyRange.withPrefix(engine.catalog().keys().vertexPrefix(Keys.EDGE, vertex));
        KeyRange unread = all;
        int size = LabelScan.BATCH;
        while (true) {
            job.checkStopping();
            try (Transaction transaction = engine.beginUnfiltered()) {
                VertexRecord empty = transaction.vertex(vertex);
                if (empty == null) {
                    return;
                }
                RemovalBatch batch = new RemovalBatch(transaction, edge -> true, false);
                int[] room = {size};
                byte[][] last = {unread.from()};
                transaction.snapshot().scan(unread, entry -> {
                    last[0] = entry.copyKey();
                    room[0] -= batch.add(LabelScan.edgeAt(engine.catalog(), entry));
                    return room[0] > 0;
                });
                boolean atEnd = room[0] == size;
                if (atEnd) {
                    transaction.ensureBuffer().put(empty, null);
                }
                job.advance(batch.commit());
                // The row outlives that commit only if a bulk load has added many edges behind the position.
                unread = atEnd ? all : unread.after(last[0]);
                size = Math.min(LabelScan.BATCH, size * 2);
            } catch (ConflictException raced) {
                size = Math.max(1, size / 4);
            } catch (TransactionTooLargeException e) {
                if (size == 1) {
                    throw e;
                }
                size = Math.max(1, size / 4);
            }
        }
    }
}
