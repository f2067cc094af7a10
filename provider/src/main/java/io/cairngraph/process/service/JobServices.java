package io.cairngraph.process.service;

import io.cairngraph.JobStatus;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.admin.Removals;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.job.list}, {@code status}, {@code wait} and {@code cancel}, and the jobs that concern a whole graph. */
public final class JobServices {
    private static final Map<String, String> ID = Map.of("id", "the job's id");

    private JobServices() {}

    static void register(ServiceRegistry registry) {
        registry.registerService(new StartService(
                "cairn.job.list",
                Map.of(),
                false,
                (graph, arguments) -> Internals.of(graph).engine().jobs().list().stream()
                        .map(status -> describe(status, Internals.of(graph).access()))
                        .iterator()));
        registry.registerService(new StartService("cairn.job.status", ID, false, (graph, arguments) -> {
            Job job = Internals.of(graph).engine().jobs().get(arguments.whole("id"));
            return one(graph, job.status());
        }));
        registry.registerService(new StartService("cairn.job.wait", ID, false, (graph, arguments) -> {
            Job job = Internals.of(graph).engine().jobs().get(arguments.whole("id"));
            return one(graph, showing(graph, job.awaitEnd()));
        }));
        registerJob(registry, "cairn.clear", engine -> engine.removals().clear());
        registerJob(registry, "cairn.compact", engine -> engine.removals().compact());
        registerJob(registry, "cairn.sweep", engine -> engine.sweeper().startSweep());
        registry.registerService(StartService.administering(
                "cairn.job.cancel",
                ID,
                (graph, arguments) ->
                        one(graph, Internals.of(graph).engine().jobs().cancel(arguments.whole("id")))));
    }

    /** Starts a job and gives it when it is done, or at once if the call says {@code wait: false}. */
    static Iterator<?> run(BaseGraph graph, Arguments arguments, Supplier<Job> start) {
        boolean waits = waits(arguments);
        Job job = start.get();
        return one(graph, waits ? await(graph, job) : job.status());
    }

    /** As {@link Job#await}, for the calling thread's transaction too. */
    public static JobStatus await(BaseGraph graph, Job job) {
        return showing(graph, job.await());
    }

    /** Whoever waits for a removal should not go on seeing what it removed. */
    private static JobStatus showing(BaseGraph graph, JobStatus status) {
        if (Removals.removesElements(status.kind())) {
            graph.tx().renew();
        }
        return status;
    }

    static boolean waits(Arguments arguments) {
        return arguments.optional("wait", Boolean.class).orElse(true);
    }

    /** Parameters, and the one that {@link #run} reads. */
    static Map<String, String> withWait(Map<String, String> parameters) {
        Map<String, String> all = new HashMap<>(parameters);
        all.put("wait", "false to get the job at once, instead of when it is done");
        return all;
    }

    private static void registerJob(ServiceRegistry registry, String name, Function<Engine, Job> start) {
        registry.registerService(StartService.administering(
                name,
                withWait(Map.of()),
                (graph, arguments) -> run(
                        graph, arguments, () -> start.apply(Internals.of(graph).engine()))));
    }

    static Iterator<?> one(BaseGraph graph, JobStatus status) {
        return IteratorUtils.of(describe(status, Internals.of(graph).access()));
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
