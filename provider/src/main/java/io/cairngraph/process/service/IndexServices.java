package io.cairngraph.process.service;

import io.cairngraph.Index;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.index.create}, {@code drop} and {@code list}. */
public final class IndexServices {
    private IndexServices() {}

    static void register(ServiceRegistry registry) {
        registry.registerService(new StartService(
                "cairn.index.create", JobServices.withWait(SchemaMaps.INDEX), true, (graph, arguments) -> {
                    Index index = SchemaMaps.index(arguments);
                    checkSeen(graph, index);
                    return JobServices.waits(arguments)
                            ? IteratorUtils.of(describe(graph, create(graph, index)))
                            : JobServices.one(graph, start(graph, index).status());
                }));
        registry.registerService(new StartService(
                "cairn.index.drop", Map.of("name", "the index's name"), true, (graph, arguments) -> {
                    String name = arguments.required("name", String.class);
                    boolean dropped = (!Internals.of(graph).access().hidesAnything()
                                    || visible(graph)
                                            .anyMatch(index -> index.name().equals(name)))
                            && Internals.of(graph).engine().indexBuilder().drop(name);
                    return IteratorUtils.of(Map.of("name", name, "dropped", dropped));
                }));
        registry.registerService(new StartService(
                "cairn.index.list",
                Map.of(),
                false,
                (graph, arguments) ->
                        visible(graph).map(index -> describe(graph, index)).iterator()));
    }

    /** Returns once the index is usable, if possible by the caller's open transaction too. */
    public static IndexDefinition create(BaseGraph graph, Index index) {
        IndexDefinition created = Internals.of(graph).engine().indexBuilder().create(index);
        graph.tx().adoptNewIndexes();
        return created;
    }

    public static Job start(BaseGraph graph, Index index) {
        return Internals.of(graph).engine().indexBuilder().start(index);
    }

    /** The users' indexes that the caller may know of. One that is being made unique is given once, as it was. */
    static Stream<IndexDefinition> visible(BaseGraph graph) {
        Internals.of(graph).engine().catchUp();
        Catalog catalog = Internals.of(graph).engine().catalog();
        Indexes indexes = catalog.indexes();
        return indexes.all().stream()
                .filter(index -> indexes.named(index.name()).equals(Optional.of(index)))
                .filter(index ->
                        !index.isInternal() && Internals.of(graph).access().sees(catalog, index));
    }

    /** A unique build names duplicates, which would give away hidden values and ids. */
    private static void checkSeen(BaseGraph graph, Index index) {
        Access access = Internals.of(graph).access();
        Label label = Internals.of(graph).engine().catalog().label(ElementKind.of(index.isOnEdges()), index.label());
        if (access.hidesAnything()
                && (label == null
                        || !access.sees(label)
                        || (index.unique() && index.isOnEdges())
                        || !index.keys().stream()
                                .allMatch(key -> Graph.Hidden.isHidden(key) || access.sees(label, key)))) {
            throw new IllegalStateException(
                    "A role that is narrowed cannot create an index on what it may not see all of.");
        }
    }

    private static Map<String, Object> describe(BaseGraph graph, IndexDefinition index) {
        Map<String, Object> description = SchemaMaps.of(
                SchemaDocument.describe(Internals.of(graph).engine().catalog(), index));
        description.put("state", index.state().name().toLowerCase(Locale.ROOT));
        try (Transaction transaction =
                Internals.of(graph).engine().begin(Internals.of(graph).access())) {
            if (index.state() == IndexDefinition.State.READY && !transaction.isFiltered(index.label())) {
                description.put(
                        "entries",
                        Internals.of(graph)
                                .engine()
                                .searchIndexes()
                                .entries(index, transaction.stored(Counters.entries(index.id()))));
            }
        }
        return description;
    }
}
