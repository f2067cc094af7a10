package io.cairngraph.process.service;

import io.cairngraph.LabelSchema;
import io.cairngraph.Ttl;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.engine.admin.Declarations;
import io.cairngraph.engine.admin.Removals;
import io.cairngraph.engine.job.Job;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** The services that change one label or key: {@code cairn.label.*} and {@code cairn.key.*}. */
public final class LabelServices {
    /** Changes the label that a call names, and says whether anything changed. */
    private interface Change {
        boolean apply(BaseGraph graph, ElementKind kind, String label, Arguments arguments);
    }

    /** Starts a job on the label that a call names. */
    private interface Removal {
        Job start(Removals removals, ElementKind kind, String label);
    }

    private LabelServices() {}

    static void register(ServiceRegistry registry) {
        registry.registerService(StartService.administering(
                "cairn.label.declare", JobServices.withWait(SchemaMaps.DECLARATION), (graph, arguments) -> {
                    LabelSchema schema = SchemaMaps.declaration(arguments);
                    Declarations declarations = Internals.of(graph).engine().declarations();
                    return JobServices.waits(arguments)
                            ? result(arguments, declarations.declare(schema))
                            : JobServices.one(graph, declarations.start(schema).status());
                }));
        register(
                registry,
                "cairn.label.undeclare",
                Map.of(),
                (graph, kind, label, arguments) ->
                        Internals.of(graph).engine().declarations().undeclare(kind, label));
        Map<String, String> ttl = new HashMap<>(SchemaMaps.TTL);
        ttl.put("remove", "true to remove the TTL, instead of seconds");
        register(registry, "cairn.label.ttl", ttl, (graph, kind, label, arguments) -> {
            if (arguments.flag("remove") && (arguments.has("seconds") || arguments.has("key"))) {
                throw new IllegalArgumentException("cairn.label.ttl takes either seconds and a key, or remove.");
            }
            return setTtl(graph, kind, label, arguments.flag("remove") ? null : SchemaMaps.ttl(arguments));
        });
        register(registry, "cairn.label.rename", Map.of("to", "the new name"), (graph, kind, label, arguments) -> {
            String name = arguments.required("to", String.class);
            Internals.of(graph).engine().labelChanges().rename(kind, label, name);
            return !name.equals(label);
        });
        register(
                registry,
                "cairn.key.drop",
                Map.of("key", "the key that its elements lose"),
                (graph, kind, label, arguments) -> Internals.of(graph)
                        .engine()
                        .labelChanges()
                        .dropKey(kind, label, arguments.required("key", String.class)));
        registry.registerService(StartService.administering(
                "cairn.key.rename",
                Map.of("key", "the key, in every label", "to", "its new name"),
                (graph, arguments) -> {
                    String key = arguments.required("key", String.class);
                    String name = arguments.required("to", String.class);
                    Internals.of(graph).engine().labelChanges().renameKey(key, name);
                    return IteratorUtils.of(Map.of("key", name, "changed", !name.equals(key)));
                }));
        register(registry, "cairn.label.empty", Removals::empty);
        register(registry, "cairn.label.drop", Removals::drop);
    }

    /** Sets or, with null, removes a TTL, if possible for the caller's open transaction too. */
    public static boolean setTtl(BaseGraph graph, ElementKind kind, String label, @Nullable Ttl ttl) {
        boolean changed = Internals.of(graph).engine().labelChanges().setTtl(kind, label, ttl);
        graph.tx().adoptNewIndexes();
        return changed;
    }

    private static void register(ServiceRegistry registry, String name, Map<String, String> parameters, Change change) {
        registry.registerService(StartService.administering(
                name,
                SchemaMaps.withLabel(parameters),
                (graph, arguments) ->
                        result(arguments, change.apply(graph, arguments.kind(), label(arguments), arguments))));
    }

    private static void register(ServiceRegistry registry, String name, Removal removal) {
        registry.registerService(StartService.administering(
                name,
                JobServices.withWait(SchemaMaps.LABEL),
                (graph, arguments) -> JobServices.run(
                        graph,
                        arguments,
                        () -> removal.start(
                                Internals.of(graph).engine().removals(), arguments.kind(), label(arguments)))));
    }

    private static String label(Arguments arguments) {
        return arguments.required("label", String.class);
    }

    private static Iterator<?> result(Arguments arguments, boolean changed) {
        Map<String, Object> result = SchemaMaps.label(arguments.kind() == ElementKind.EDGE, label(arguments));
        result.put("changed", changed);
        return IteratorUtils.of(result);
    }
}
