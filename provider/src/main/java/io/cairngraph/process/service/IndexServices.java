package io.cairngraph.process.service;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.Engine;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.BaseGraph;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.index.create}, {@code drop} and {@code list}. */
final class IndexServices {
    private IndexServices() {}

    static void register(ServiceRegistry registry) {
        registry.registerService(new StartService(
                "cairn.index.create",
                Map.of(
                        "on", "vertex (the default) or edge",
                        "label", "the label whose elements are indexed",
                        "keys", "the keys, in order; on edges also ~from and ~to",
                        "unique", "whether two elements may not share the values",
                        "name", "a name, instead of label(keys)"),
                true,
                IndexServices::create));
        registry.registerService(new StartService(
                "cairn.index.drop", Map.of("name", "the index's name"), true, (graph, arguments) -> {
                    String name = arguments.required("name", String.class);
                    return IteratorUtils.of(Map.of(
                            "name",
                            name,
                            "dropped",
                            graph.engine().indexBuilder().drop(name)));
                }));
        registry.registerService(new StartService("cairn.index.list", Map.of(), false, (graph, arguments) -> {
            graph.engine().catchUp();
            return graph.engine().catalog().indexes().all().stream()
                    .filter(index -> graph.access().sees(graph.engine().catalog(), index))
                    .map(index -> describe(graph, index))
                    .iterator();
        }));
    }

    private static Iterator<?> create(BaseGraph graph, Arguments arguments) {
        IndexDefinition index = graph.engine()
                .indexBuilder()
                .create(
                        arguments.kind(),
                        arguments.required("label", String.class),
                        arguments.texts("keys"),
                        arguments.flag("unique"),
                        arguments.optional("name", String.class).orElse(null));
        graph.tx().adoptNewIndexes();
        return IteratorUtils.of(describe(graph, index));
    }

    private static Map<String, Object> describe(BaseGraph graph, IndexDefinition index) {
        Engine engine = graph.engine();
        Map<String, Object> description = new LinkedHashMap<>();
        description.put("name", index.name());
        description.put("on", index.label().kind().toString());
        description.put("label", index.label().name());
        description.put("keys", new ArrayList<>(engine.catalog().keyNames(index)));
        description.put("unique", index.unique());
        description.put("state", index.state().name().toLowerCase(Locale.ROOT));
        if (index.state() == IndexDefinition.State.READY && !graph.access().hidesAnything()) {
            try (Snapshot snapshot = engine.snapshot()) {
                description.put("entries", engine.count(snapshot, Counters.entries(index.id())));
            }
        }
        return description;
    }
}
