package io.cairngraph;

import io.cairngraph.engine.Engine;
import io.cairngraph.engine.job.Job;

/** A job that was started. It goes on whether or not anyone keeps this handle. */
public final class JobHandle {
    private final Engine engine;
    private final Job job;

    JobHandle(Engine engine, Job job) {
        this.engine = engine;
        this.job = job;
    }

    public JobStatus status() {
        return job.status();
    }

    /**
     * Waits until the job is done, and throws what it threw if it failed. An interrupt ends the wait, not the job.
     *
     * @throws CancellationException if it was cancelled, or the graph was closed
     */
    public JobStatus await() {
        return job.await();
    }

    /** Tells the job to stop, and gives it a few seconds to do so. */
    public JobStatus cancel() {
        return job.status().state().isFinal() ? job.status() : engine.jobs().cancel(job.id());
    }
}
