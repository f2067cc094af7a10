package io.cairngraph.process.service;

import io.cairngraph.LabelSchema;
import io.cairngraph.PropertySchema;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.admin.LabelChanges;
import io.cairngraph.engine.admin.LabelSchemas;
import io.cairngraph.engine.admin.LabelStatistics;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.schema}, and its {@code export}, {@code apply} and {@code strict}. */
public final class SchemaServices {
    private SchemaServices() {}

    static void register(ServiceRegistry registry) {
        registry.registerService(new StartService(
                "cairn.schema",
                Map.of(),
                false,
                (graph, arguments) -> describe(graph).iterator()));
        registry.registerService(new StartService(
                "cairn.schema.export",
                Map.of(),
                false,
                (graph, arguments) -> IteratorUtils.of(
                        Map.of("schema", SchemaDocument.of(graph).toJson()))));
        registry.registerService(StartService.administering(
                "cairn.schema.apply",
                JobServices.withWait(Map.of("schema", "a schema file's text, or the same as a map")),
                (graph, arguments) -> {
                    SchemaDocument document = arguments.required("schema", Object.class) instanceof Map<?, ?> map
                            ? SchemaDocument.parse(map)
                            : SchemaDocument.parse(arguments.required("schema", String.class));
                    if (JobServices.waits(arguments)) {
                        return IteratorUtils.of(Map.of("changes", document.applyTo(graph, () -> {})));
                    }
                    Job applying = Internals.of(graph)
                            .engine()
                            .jobs()
                            .start("schema.apply", "Apply a schema file", job -> {
                                job.stage("applying", 0);
                                return Map.of("changes", document.applyTo(graph, job::checkStopping));
                            });
                    return JobServices.one(graph, applying.status());
                }));
        registry.registerService(StartService.administering(
                "cairn.schema.strict",
                Map.of("strict", "whether labels and keys that are not declared are refused"),
                (graph, arguments) -> {
                    boolean strict = arguments.required("strict", Boolean.class);
                    return IteratorUtils.of(Map.of(
                            "strict",
                            strict,
                            "changed",
                            Internals.of(graph).engine().declarations().setStrict(strict)));
                }));
    }

    static List<Label> visibleLabels(BaseGraph graph) {
        return Arrays.stream(ElementKind.values())
                .flatMap(kind -> Internals.of(graph).engine().catalog().labels(kind).stream())
                .filter(label -> Internals.of(graph).access().sees(label))
                .sorted(Comparator.comparing(Label::kind).thenComparing(Label::name))
                .toList();
    }

    /** The labels that have elements, a declaration, a TTL or an index, as the newest commit left them. */
    public static List<Map<String, Object>> describe(BaseGraph graph) {
        try (Transaction transaction =
                Internals.of(graph).engine().begin(Internals.of(graph).access())) {
            List<IndexDefinition> indexes = IndexServices.visible(graph).toList();
            List<Map<String, Object>> labels = new ArrayList<>();
            for (Label label : visibleLabels(graph)) {
                LabelStatistics census = LabelStatistics.of(transaction, label);
                List<String> names = indexes.stream()
                        .filter(index -> index.label().equals(label))
                        .map(IndexDefinition::name)
                        .toList();
                if (census.elements() > 0
                        || !names.isEmpty()
                        || label.rules().declared() != null
                        || label.rules().lifetime().term() != null) {
                    labels.add(describe(transaction, label, census, names));
                }
            }
            return labels;
        }
    }

    private static Map<String, Object> describe(
            Transaction transaction, Label label, LabelStatistics census, List<String> indexes) {
        Catalog catalog = transaction.catalog();
        Optional<LabelSchema> declared = LabelSchemas.of(catalog, label, transaction.access());
        Map<String, Object> map = SchemaMaps.label(label.kind() == ElementKind.EDGE, label.name());
        map.put("count", census.elements());
        map.put("declared", declared.isPresent());
        declared.map(SchemaMaps::of).ifPresent(map::putAll);
        map.put(
                "strict",
                catalog.rules().space().strict()
                        || declared.filter(LabelSchema::strict).isPresent());
        map.put("properties", properties(declared.map(LabelSchema::properties).orElse(List.of()), census));
        if (label.kind() == ElementKind.EDGE) {
            map.put("joins", SchemaMaps.listOf(census.joins().entrySet(), join -> {
                Map<String, Object> ends = SchemaMaps.of(join.getKey());
                ends.put("count", join.getValue());
                return ends;
            }));
        }
        LabelChanges.ttlOf(catalog, label, transaction.access()).ifPresent(ttl -> map.put("ttl", SchemaMaps.of(ttl)));
        map.put("indexes", new ArrayList<>(indexes));
        return map;
    }

    private static List<Map<String, Object>> properties(List<PropertySchema> declared, LabelStatistics census) {
        Map<String, Map<String, Object>> byKey = new LinkedHashMap<>();
        declared.forEach(property -> byKey.put(property.key(), SchemaMaps.of(property)));
        census.types().keySet().forEach(key -> byKey.putIfAbsent(key, new LinkedHashMap<>(Map.of("key", key))));
        byKey.forEach((key, property) -> {
            Map<String, Long> types = new LinkedHashMap<>();
            census.types().getOrDefault(key, Map.of()).forEach((type, count) -> types.put(type.title(), count));
            property.put("types", types);
        });
        return new ArrayList<>(byKey.values());
    }
}
