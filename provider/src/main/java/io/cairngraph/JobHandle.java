package io.cairngraph;

import io.cairngraph.engine.job.Job;
import io.cairngraph.process.service.JobServices;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.concurrent.CancellationException;

/** A job that was started. It goes on whether or not anyone keeps this handle. */
public final class JobHandle {
    private final BaseGraph graph;
    private final Job job;

    JobHandle(BaseGraph graph, Job job) {
        this.graph = graph;
        this.job = job;
    }

    public JobStatus status() {
        return job.status();
    }

    /**
     * Waits until the job is done, and throws what it threw if it failed. An interrupt ends the wait, not the job.
     * After a job that removes elements, the caller's transaction moves to the newest commit, unless it has writes.
     *
     * @throws CancellationException if it was cancelled, or the graph was closed
     */
    public JobStatus await() {
        return JobServices.await(graph, job);
    }

    /** Tells the job to stop, and gives it a few seconds to do so. */
    public JobStatus cancel() {
        return job.status().state().isFinal()
                ? job.status()
                : Internals.of(graph).engine().jobs().cancel(job.id());
    }
}
