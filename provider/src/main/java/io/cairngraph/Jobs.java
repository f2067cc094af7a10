package io.cairngraph;

import io.cairngraph.engine.Engine;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;

/** A graph's long-running work. The jobs that concern one index or label are started through {@link Schema}. */
public final class Jobs {
    private final BaseGraph graph;
    private final Engine engine;

    Jobs(BaseGraph graph) {
        this.graph = graph;
        this.engine = Internals.of(graph).engine();
    }

    /** Those that run, and the last hundred that ended, oldest first. */
    public List<JobStatus> list() {
        return engine.jobs().list();
    }

    /** Throws {@link IllegalArgumentException} if no such job is listed. */
    public JobHandle get(long id) {
        return new JobHandle(graph, engine.jobs().get(id));
    }

    /** Starts to remove every vertex and edge, all at once. Schemas, indexes and variables stay. */
    public JobHandle startClearing() {
        return new JobHandle(graph, engine.removals().clear());
    }

    /** Starts to rewrite the files without what was deleted. */
    public JobHandle startCompacting() {
        return new JobHandle(graph, engine.removals().compact());
    }

    /** Starts to remove what has expired, which also happens by itself while the graph is open. */
    public JobHandle startSweeping() {
        return new JobHandle(graph, engine.sweeper().startSweep());
    }
}
