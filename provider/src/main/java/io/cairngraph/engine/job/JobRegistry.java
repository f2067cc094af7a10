package io.cairngraph.engine.job;

import io.cairngraph.JobStatus;
import io.cairngraph.JobStatus.State;
import io.cairngraph.codec.Values;
import io.cairngraph.concurrent.Daemons;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Store.Lease;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The jobs of one space. A job stops only by asking {@link Job#checkStopping}: nothing interrupts it. Background jobs
 * are stored, and the last {@value #HISTORY} that ended stay listed, also after a restart.
 *
 * <p>Where processes share a store, a job's runner holds a lease. The others follow its record, and one of them goes on
 * with it once the lease is free.
 */
public final class JobRegistry {
    public static final int MAX_RUNNING = 64;
    public static final int HISTORY = 100;

    private static final Logger LOG = LoggerFactory.getLogger(JobRegistry.class);
    private static final ScheduledThreadPoolExecutor FOLLOWERS = Daemons.scheduler("cairn-job-follower", 2);
    private static final long FOLLOW_MILLIS = 500;
    private static final Duration CANCEL_WAIT = Duration.ofSeconds(5);
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

    /** What a background job does. Its result is stored, so it holds only what a property can. */
    public interface Work {
        Map<String, Object> run(Job job);
    }

    private final Store store;
    private final Supplier<Snapshot> newest;
    private final LongSupplier sharedIds;
    private final JobRecords records;
    private final Map<String, Work> resumable = new HashMap<>();
    private final NavigableMap<Long, Job> background = new TreeMap<>();
    private final Map<Long, Job> attached = new ConcurrentHashMap<>();

    /** The background jobs that have a thread in this process. */
    private final Set<Job> running = ConcurrentHashMap.newKeySet();

    private @Nullable ScheduledFuture<?> following;
    private long followedAt;
    private long lastId;
    private boolean closed;

    /**
     * @param newest gives the newest snapshot, once the catalog has reached it
     * @param sharedIds ascending numbers that no other process draws
     */
    public JobRegistry(Store store, Supplier<Snapshot> newest, LongSupplier sharedIds) {
        this.store = store;
        this.newest = newest;
        this.sharedIds = sharedIds;
        this.records = new JobRecords(store, newest);
    }

    /** Names work that can go on after a restart. Comes before {@link #open}. */
    public synchronized void define(String kind, Work work) {
        resumable.put(kind, work);
    }

    /** Reads the stored jobs, and goes on with those that a close or a kill cut short. */
    public synchronized void open() {
        follow();
        if (othersWrite()) {
            following = FOLLOWERS.scheduleWithFixedDelay(
                    this::followQuietly, FOLLOW_MILLIS, FOLLOW_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private boolean othersWrite() {
        return store.isShared() || store.isStandby();
    }

    private void followQuietly() {
        // Also keeps an idle process from holding on to an old snapshot.
        try (Snapshot snapshot = newest.get()) {
            long number = snapshot.number();
            synchronized (this) {
                if (number != followedAt || !background.values().stream().allMatch(Job::hasEnded)) {
                    refresh();
                    followedAt = number;
                }
            }
        } catch (RuntimeException e) {
            LOG.debug("Cannot follow the jobs just now", e);
        }
    }

    private void refresh() {
        if (othersWrite() && !closed) {
            follow();
        }
    }

    /** Takes in the stored jobs, and takes over each that nobody runs. */
    private void follow() {
        Set<Long> stored = new HashSet<>();
        for (JobRecords.Stored record : records.readAll()) {
            long id = record.status().id();
            stored.add(id);
            lastId = Math.max(lastId, id);
            Job job = background.get(id);
            if (job == null
                    || (job.hasEnded()
                            && job.status().state() != record.status().state())) {
                job = new Job(records, record);
                background.put(id, job);
            }
            if (!job.hasEnded()) {
                follow(job, record);
            }
        }
        background.values().stream()
                .filter(job -> !stored.contains(job.id()) && !job.hasEnded())
                .forEach(job -> job.end(job.status(State.FAILED, "Its record is no longer kept.", Map.of()), null));
        background.keySet().retainAll(stored);
    }

    private void follow(Job job, JobRecords.Stored record) {
        boolean own = running.contains(job);
        if (record.status().state().isFinal()) {
            if (!own) {
                job.end(record.status(), null);
            }
            return;
        }
        if (records.isCancelRequested(job.id())) {
            job.cancel();
        }
        if (!own) {
            job.mirror(record);
            if (!store.isStandby()) {
                takeOver(job);
            }
        }
    }

    private void takeOver(Job job) {
        Lease lease = tryLease(job);
        boolean launched = false;
        try {
            // Its runner may have ended it between the last reading and the lease.
            JobRecords.Stored record = lease == null ? null : records.read(job.id());
            if (lease == null || record == null || record.status().state().isFinal()) {
                return;
            }
            job.mirror(record);
            Work work = resumable.get(record.status().kind());
            if (record.resumable() && work != null) {
                job.resume();
                launch(job, work, lease);
                launched = true;
            } else {
                JobStatus failed =
                        job.status(State.FAILED, "The process ended while it ran. Start it again.", Map.of());
                if (othersWrite()) {
                    records.write(job.record(failed), List.of());
                }
                job.end(failed, null);
            }
        } finally {
            if (lease != null && !launched) {
                lease.close();
            }
        }
    }

    private @Nullable Lease tryLease(Job job) {
        return store.tryLease("job " + job.id());
    }

    /** Does work on the calling thread. It is listed, and can be cancelled, only while it runs. */
    public <R> R run(String kind, String description, Function<Job, R> work) {
        Job job;
        synchronized (this) {
            job = create(kind, description, false, Map.of());
            attached.put(job.id(), job);
        }
        try {
            R result = work.apply(job);
            job.end(job.status(State.DONE, null, Map.of()), null);
            return result;
        } catch (RuntimeException | Error e) {
            job.end(statusAfter(job, e), e);
            throw e;
        } finally {
            attached.remove(job.id());
        }
    }

    /** Does work on a thread of its own, which outlives the caller but not the process. */
    public synchronized Job start(String kind, String description, Work work) {
        refresh();
        return admit(create(kind, description, false, Map.of()), work);
    }

    /** Starts work of a {@linkplain #define defined} kind. If the same work is running, that job is returned. */
    public synchronized Job submit(String kind, String description, Map<String, Object> parameters) {
        refresh();
        return background.values().stream()
                .filter(job -> job.repeats(kind, parameters))
                .findFirst()
                .orElseGet(() -> admit(
                        create(kind, description, true, parameters), Objects.requireNonNull(resumable.get(kind))));
    }

    /** Oldest first. */
    public synchronized List<JobStatus> list() {
        refresh();
        NavigableMap<Long, Job> all = new TreeMap<>(background);
        all.putAll(attached);
        return all.values().stream().map(Job::status).toList();
    }

    /** Throws {@link IllegalArgumentException} if no such job is listed. */
    public synchronized Job get(long id) {
        refresh();
        Job job = background.getOrDefault(id, attached.get(id));
        if (job == null) {
            throw new IllegalArgumentException(
                    "There is no job " + id + ". Of those that have ended, the last " + HISTORY + " are kept.");
        }
        return job;
    }

    /** Tells a job to stop, and gives it a few seconds to do so. One that has ended is left as it is. */
    public JobStatus cancel(long id) {
        Job job = get(id);
        cancel(job);
        job.awaitStop(CANCEL_WAIT);
        return job.status();
    }

    /** Tells some running jobs of a kind to stop, and waits for none. Says whether there were any. */
    public synchronized boolean cancelAll(String kind, Predicate<Job> chosen) {
        refresh();
        List<Job> jobs = background.values().stream()
                .filter(job -> !job.hasEnded() && job.status().kind().equals(kind) && chosen.test(job))
                .toList();
        jobs.forEach(this::cancel);
        return !jobs.isEmpty();
    }

    /** The request is stored, so that a job which a kill cuts short while it stops is not taken up again. */
    private void cancel(Job job) {
        if (!attached.containsKey(job.id()) && !job.hasEnded()) {
            records.requestCancel(job.id());
        }
        job.cancel();
    }

    /** Stops every job, before the store closes. One that is slow to stop fails at its next use of the store. */
    public void close() {
        List<Job> own;
        synchronized (this) {
            closed = true;
            attached.values().forEach(Job::closeGraph);
            if (following != null) {
                following.cancel(false);
            }
            own = List.copyOf(running);
            background.values().stream()
                    .filter(job -> !running.contains(job) && !job.hasEnded())
                    .forEach(job -> job.end(job.status(State.SUSPENDED, null, Map.of()), null));
        }
        own.forEach(Job::closeGraph);
        long deadline = System.nanoTime() + CLOSE_WAIT.toNanos();
        try {
            own.forEach(job -> job.awaitStop(Duration.ofNanos(deadline - System.nanoTime())));
        } catch (TraversalInterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Job create(String kind, String description, boolean canResume, Map<String, Object> parameters) {
        if (closed) {
            throw new IllegalStateException("The graph is closed");
        }
        long id;
        do {
            id = store.isShared() ? sharedIds.getAsLong() : lastId + 1;
        } while (id <= lastId);
        lastId = id;
        JobStatus status = new JobStatus(
                id, kind, description, State.RUNNING, "starting", 0, 0, Instant.now(), null, null, Map.of());
        return new Job(records, new JobRecords.Stored(status, canResume, parameters, Map.of()));
    }

    private Job admit(Job job, Work work) {
        List<Long> ended = background.values().stream()
                .filter(each -> each.status().state().isFinal())
                .map(Job::id)
                .toList();
        if (background.size() - ended.size() >= MAX_RUNNING) {
            throw new IllegalStateException(
                    MAX_RUNNING + " jobs are running, which is the limit. Wait for one to end, or cancel one.");
        }
        List<Long> forgotten = ended.subList(0, Math.max(0, ended.size() + 1 - HISTORY));
        Lease lease = Objects.requireNonNull(tryLease(job));
        try {
            records.write(job.record(job.status()), forgotten);
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
        forgotten.forEach(background::remove);
        background.put(job.id(), job);
        launch(job, work, lease);
        return job;
    }

    private void launch(Job job, Work work, Lease lease) {
        running.add(job);
        Thread thread = new Thread(
                () -> {
                    try (lease) {
                        lease.guarding(() -> execute(job, work));
                    } finally {
                        running.remove(job);
                    }
                },
                "cairn-job-" + job.id());
        thread.setDaemon(true);
        thread.start();
    }

    private JobStatus execute(Job job, Work work) {
        JobStatus status;
        @Nullable Throwable failure = null;
        try {
            status = job.status(State.DONE, null, Values.copy(work.run(job)));
        } catch (RuntimeException | Error e) {
            failure = e;
            status = statusAfter(job, e);
        }
        try {
            if (status.state().isFinal()) {
                records.write(job.record(status), List.of());
            }
        } catch (RuntimeException e) {
            // The store still says that it runs, so the next open, or another process, looks at it again.
            if (failure == null) {
                failure = e;
                status = statusAfter(job, e);
            }
        } finally {
            job.end(status, failure);
        }
        return status;
    }

    private static JobStatus statusAfter(Job job, Throwable failure) {
        if (job.isSuspending() && job.isResumable()) {
            return job.status(State.SUSPENDED, null, Map.of());
        }
        return failure instanceof CancellationException && !job.isSuspending()
                ? job.status(State.CANCELLED, null, Map.of())
                : job.status(
                        State.FAILED, Objects.requireNonNullElse(failure.getMessage(), failure.toString()), Map.of());
    }
}
