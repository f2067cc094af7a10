package io.cairngraph.engine.job;

import io.cairngraph.JobStatus;
import io.cairngraph.JobStatus.State;
import io.cairngraph.codec.Values;
import io.cairngraph.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one space. A job stops only by asking {@link Job#checkStopping}: nothing interrupts it. Background jobs
 * are stored, and the last {@value #HISTORY} that ended stay listed, also after a restart.
 */
public final class JobRegistry {
    public static final int MAX_RUNNING = 64;
    public static final int HISTORY = 100;

    private static final Duration CANCEL_WAIT = Duration.ofSeconds(5);
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

    /** What a background job does. Its result is stored, so it holds only what a property can. */
    public interface Work {
        Map<String, Object> run(Job job);
    }

    private final JobRecords records;
    private final Map<String, Work> resumable = new HashMap<>();
    private final NavigableMap<Long, Job> background = new TreeMap<>();
    private final Map<Long, Job> attached = new ConcurrentHashMap<>();
    private long lastId;
    private boolean closed;

    public JobRegistry(Store store) {
        this.records = new JobRecords(store);
    }

    /** Names work that can go on after a restart. Comes before {@link #open}. */
    public synchronized void define(String kind, Work work) {
        resumable.put(kind, work);
    }

    /** Reads the stored jobs, and goes on with those that a close or a kill cut short. */
    public synchronized void open() {
        for (JobRecords.Stored record : records.readAll()) {
            Job job = new Job(records, record);
            background.put(job.id(), job);
            lastId = Math.max(lastId, job.id());
            Work work = resumable.get(record.status().kind());
            if (record.status().state().isFinal()) {
                job.end(record.status(), null);
            } else if (record.resumable() && work != null) {
                launch(job, work);
            } else {
                job.end(job.status(State.FAILED, "The process ended while it ran. Start it again.", Map.of()), null);
            }
        }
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
        return admit(create(kind, description, false, Map.of()), work);
    }

    /** Starts work of a {@linkplain #define defined} kind. If the same work is running, that job is returned. */
    public synchronized Job submit(String kind, String description, Map<String, Object> parameters) {
        return background.values().stream()
                .filter(job -> job.repeats(kind, parameters))
                .findFirst()
                .orElseGet(() -> admit(
                        create(kind, description, true, parameters), Objects.requireNonNull(resumable.get(kind))));
    }

    /** Oldest first. */
    public synchronized List<JobStatus> list() {
        NavigableMap<Long, Job> all = new TreeMap<>(background);
        all.putAll(attached);
        return all.values().stream().map(Job::status).toList();
    }

    /** Throws {@link IllegalArgumentException} if no such job is listed. */
    public synchronized Job get(long id) {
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
        job.cancel();
        job.awaitStop(CANCEL_WAIT);
        return job.status();
    }

    /** Stops every job, before the store closes. One that is slow to stop fails at its next use of the store. */
    public void close() {
        List<Job> running;
        synchronized (this) {
            closed = true;
            attached.values().forEach(Job::closeGraph);
            running = List.copyOf(background.values());
        }
        running.forEach(Job::closeGraph);
        long deadline = System.nanoTime() + CLOSE_WAIT.toNanos();
        try {
            running.forEach(job -> job.awaitStop(Duration.ofNanos(deadline - System.nanoTime())));
        } catch (TraversalInterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Job create(String kind, String description, boolean canResume, Map<String, Object> parameters) {
        if (closed) {
            throw new IllegalStateException("The graph is closed");
        }
        JobStatus status = new JobStatus(
                ++lastId, kind, description, State.RUNNING, "starting", 0, 0, Instant.now(), null, null, Map.of());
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
        records.write(job.record(job.status()), forgotten);
        forgotten.forEach(background::remove);
        background.put(job.id(), job);
        launch(job, work);
        return job;
    }

    private void launch(Job job, Work work) {
        Thread thread = new Thread(() -> execute(job, work), "cairn-job-" + job.id());
        thread.setDaemon(true);
        thread.start();
    }

    private void execute(Job job, Work work) {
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
            // The store still says that it runs, so the next open looks at it again.
            if (failure == null) {
                failure = e;
                status = statusAfter(job, e);
            }
        } finally {
            job.end(status, failure);
        }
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
