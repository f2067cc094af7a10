package io.cairngraph.engine.job;

import io.cairngraph.JobStatus;
import io.cairngraph.JobStatus.State;
import io.cairngraph.store.Commit;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** One piece of long work, as the work itself and those who wait for it see it. Safe for many threads. */
public final class Job {
    private final JobRecords records;
    private final JobRecords.Stored origin;
    private final AtomicLong done = new AtomicLong();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile Map<String, Object> saved;
    private volatile String stage;
    private volatile long total;
    private volatile boolean cancelled;
    private volatile boolean closing;

    /** Whether an earlier run may have left something to undo, which needs the lock that this run has yet to take. */
    private volatile boolean mayOweUndo;

    private volatile @Nullable JobStatus outcome;
    private volatile @Nullable Throwable failure;

    Job(JobRecords records, JobRecords.Stored origin) {
        this.records = records;
        this.origin = origin;
        this.saved = origin.saved();
        this.stage = origin.status().stage();
        mirror(origin);
    }

    /** Takes the progress that was stored, perhaps by another process. */
    void mirror(JobRecords.Stored record) {
        saved = record.saved();
        stage = record.status().stage();
        total = record.status().total();
        done.set(record.status().done());
    }

    boolean hasEnded() {
        return outcome != null;
    }

    public long id() {
        return origin.status().id();
    }

    /** What a resumable job was submitted with. */
    public <V> V parameter(String name, Class<V> type) {
        return type.cast(Objects.requireNonNull(origin.parameters().get(name), name));
    }

    public <V> Optional<V> optionalParameter(String name, Class<V> type) {
        return Optional.ofNullable(type.cast(origin.parameters().get(name)));
    }

    /** Begins a named part of the work, with nothing done of an estimated total, which is 0 if unknown. */
    public void stage(String name, long estimatedTotal) {
        done.set(0);
        total = estimatedTotal;
        stage = name;
    }

    public void advance(long units) {
        done.addAndGet(units);
    }

    /** Whether the job was cancelled, or its graph is closing. Cheap enough for an inner loop. */
    public boolean isStopping() {
        return cancelled || closing;
    }

    /** Whether the job must stop but will be resumed, so that it should undo nothing. */
    public boolean isSuspending() {
        return closing && (!cancelled || mayOweUndo);
    }

    /** Throws {@link CancellationException} if the job {@linkplain #isStopping must stop}. */
    public void checkStopping() {
        if (isStopping()) {
            throw new CancellationException(
                    "Job " + id() + " (" + origin.status().description() + ") "
                            + (cancelled ? "was cancelled." : "stopped, because the graph was closed."));
        }
    }

    /** Does work under a lock. It can be stopped while it waits for that, but a resumed job is cancelled only within it. */
    public <R> R whileHolding(JobLock lock, Supplier<R> work) {
        return lock.holding(
                () -> {
                    stage("waiting for another job", 0);
                    if (closing || !mayOweUndo) {
                        checkStopping();
                    }
                },
                () -> {
                    mayOweUndo = false;
                    return work.get();
                });
    }

    /** Does work, and undoes it if it fails or is cancelled, but not if it will be resumed. */
    public <R> R undoing(Supplier<R> work, Runnable undo) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            try {
                if (!isSuspending()) {
                    undo.run();
                }
            } catch (RuntimeException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }

    /** What was last saved, in this run or before a restart. */
    public Map<String, Object> saved() {
        return saved;
    }

    /** Notes how far the work has come. A kill may lose the last notes, so work after one must bear repeating. */
    public void save(Map<String, Object> progress) {
        saved = Map.copyOf(progress);
        if (origin.resumable()) {
            records.writeLazily(record(status()));
        }
    }

    /** Notes progress in the same commit as the work, for work that must not be repeated. */
    public void saveWith(Commit commit, Map<String, Object> progress) {
        saved = Map.copyOf(progress);
        JobRecords.addTo(commit, record(status()));
    }

    public JobStatus status() {
        JobStatus last = outcome;
        return last != null ? last : status(cancelled ? State.CANCELLING : State.RUNNING, null, Map.of());
    }

    /**
     * Waits until the job is done, and throws what it threw if it is not. An interrupt ends the wait, not the job.
     *
     * @throws CancellationException if it was cancelled, or the graph was closed
     */
    public JobStatus await() {
        JobStatus status = awaitEnd();
        if (status.state() == State.DONE) {
            return status;
        }
        if (failure instanceof RuntimeException original) {
            throw original;
        }
        String message = "Job " + id() + " (" + status.description() + ") ";
        throw status.state() == State.FAILED
                ? new IllegalStateException(message + "failed: " + status.error(), failure)
                : new CancellationException(message + "was " + status.state() + ".");
    }

    /** Waits until the job has stopped, in whichever state. */
    public JobStatus awaitEnd() {
        awaitStop(Duration.ofNanos(Long.MAX_VALUE));
        return status();
    }

    boolean awaitStop(Duration limit) {
        try {
            return stopped.await(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw new TraversalInterruptedException();
        }
    }

    boolean isResumable() {
        return origin.resumable();
    }

    boolean repeats(String kind, Map<String, Object> parameters) {
        return outcome == null
                && !isStopping()
                && origin.status().kind().equals(kind)
                && origin.parameters().equals(parameters);
    }

    void resume() {
        mayOweUndo = true;
    }

    void cancel() {
        cancelled = true;
    }

    void closeGraph() {
        closing = true;
    }

    JobRecords.Stored record(JobStatus status) {
        return new JobRecords.Stored(status, origin.resumable(), origin.parameters(), saved);
    }

    JobStatus status(State state, @Nullable String error, Map<String, Object> result) {
        JobStatus first = origin.status();
        long doneNow = done.get();
        return new JobStatus(
                first.id(),
                first.kind(),
                first.description(),
                state,
                stage,
                doneNow,
                total == 0 ? 0 : state == State.DONE ? doneNow : Math.max(total, doneNow),
                first.started(),
                state.isFinal() ? Instant.now() : null,
                error,
                result);
    }

    void end(JobStatus status, @Nullable Throwable cause) {
        failure = cause;
        outcome = status;
        stopped.countDown();
    }
}
