package io.cairngraph.process.service;

import io.cairngraph.JobStatus;
import io.cairngraph.engine.Access;
import io.cairngraph.engine.job.Job;
import io.cairngraph.structure.BaseGraph;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.job.list}, {@code wait} and {@code cancel}. */
public final class JobServices {
    private static final Map<String, String> ID = Map.of("id", "the job's id");

    private JobServices() {}

    static void register(ServiceRegistry registry) {
        registry.registerService(new StartService(
                "cairn.job.list",
                Map.of(),
                false,
                (graph, arguments) -> graph.engine().jobs().list().stream()
                        .map(status -> describe(status, graph.access()))
                        .iterator()));
        registry.registerService(new StartService("cairn.job.wait", ID, false, (graph, arguments) -> {
            Job job = graph.engine().jobs().get(arguments.whole("id"));
            return one(graph, job.awaitEnd());
        }));
        registry.registerService(new StartService(
                "cairn.job.cancel",
                ID,
                true,
                (graph, arguments) -> one(graph, graph.engine().jobs().cancel(arguments.whole("id")))));
    }

    static Iterator<?> one(BaseGraph graph, JobStatus status) {
        return IteratorUtils.of(describe(status, graph.access()));
    }

    /** A job as services give it. A caller from whom anything is hidden gets nothing that could name it. */
    public static Map<String, Object> describe(JobStatus status, Access access) {
        Map<String, Object> description = new LinkedHashMap<>();
        description.put("id", status.id());
        description.put("kind", status.kind());
        description.put("state", status.state().toString());
        description.put("started", status.started().atOffset(ZoneOffset.UTC));
        if (status.ended() != null) {
            description.put("ended", status.ended().atOffset(ZoneOffset.UTC));
        }
        if (!access.hidesAnything()) {
            description.put("description", status.description());
            description.put("stage", status.stage());
            description.put("done", status.done());
            description.put("total", status.total());
            description.compute("error", (name, absent) -> status.error());
            description.put("result", new LinkedHashMap<>(status.result()));
        }
        return description;
    }
}
