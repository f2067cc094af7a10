package io.cairngraph.process.service;

import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.Ttl;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.admin.LabelChanges;
import io.cairngraph.engine.admin.LabelSchemas;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.io.UncheckedIOException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.util.DefaultIndenter;
import org.apache.tinkerpop.shaded.jackson.core.util.DefaultPrettyPrinter;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.apache.tinkerpop.shaded.jackson.databind.ser.std.ToStringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A schema file: declarations, TTLs and indexes, each in the form that its own service takes.
 *
 * @param strict null where the file leaves the graph's mode as it is
 */
public record SchemaDocument(
        @Nullable Boolean strict, List<LabelSchema> labels, List<LabelTtl> ttls, List<Index> indexes) {
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .registerModule(new SimpleModule().addSerializer(OffsetDateTime.class, ToStringSerializer.instance))
            .setDefaultPrettyPrinter(
                    new DefaultPrettyPrinter().withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));

    /** The TTL of one label. */
    public record LabelTtl(ElementKind kind, String label, Ttl ttl) {}

    /** What a graph has now, without what is hidden from the caller. */
    public static SchemaDocument of(BaseGraph graph) {
        List<Index> indexes = IndexServices.visible(graph)
                .map(index -> describe(Internals.of(graph).engine().catalog(), index))
                .toList();
        Catalog catalog = Internals.of(graph).engine().catalog();
        List<LabelSchema> labels = new ArrayList<>();
        List<LabelTtl> ttls = new ArrayList<>();
        for (Label label : SchemaServices.visibleLabels(graph)) {
            LabelSchemas.of(catalog, label, Internals.of(graph).access()).ifPresent(labels::add);
            LabelChanges.ttlOf(catalog, label, Internals.of(graph).access())
                    .ifPresent(ttl -> ttls.add(new LabelTtl(label.kind(), label.name(), ttl)));
        }
        return new SchemaDocument(catalog.rules().space().strict(), labels, ttls, indexes);
    }

    public static Index describe(Catalog catalog, IndexDefinition index) {
        return new Index(
                index.label().kind() == ElementKind.EDGE,
                index.label().name(),
                catalog.keyNames(index),
                index.unique(),
                index.name(),
                index.type(),
                index.options());
    }

    /** Throws {@link IllegalArgumentException} for anything that is wrong whatever the graph holds. */
    public static SchemaDocument parse(String json) {
        try {
            // Editors on Windows start a file with a byte order mark.
            if (JSON.readValue(json.replaceFirst("^\\uFEFF", ""), Object.class) instanceof Map<?, ?> map) {
                return parse(map);
            }
            throw new IllegalArgumentException("A schema is one JSON object, with labels, ttls, indexes or strict.");
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "The schema is not valid JSON"
                            + (e.getLocation() == null
                                    ? ""
                                    : " at line " + e.getLocation().getLineNr() + ", column "
                                            + e.getLocation().getColumnNr())
                            + ": " + e.getOriginalMessage(),
                    e);
        }
    }

    static SchemaDocument parse(Map<?, ?> map) {
        Arguments file = new Arguments("the schema", map, Set.of("strict", "labels", "ttls", "indexes"));
        SchemaDocument document = new SchemaDocument(
                file.optional("strict", Boolean.class).orElse(null),
                file.each("labels", SchemaMaps.DECLARATION.keySet()).stream()
                        .map(SchemaMaps::declaration)
                        .toList(),
                file.each("ttls", SchemaMaps.TTL.keySet()).stream()
                        .map(item ->
                                new LabelTtl(item.kind(), item.required("label", String.class), SchemaMaps.ttl(item)))
                        .toList(),
                file.each("indexes", SchemaMaps.INDEX.keySet()).stream()
                        .map(SchemaMaps::index)
                        .toList());
        checkOnce(
                "declares",
                document.labels.stream().map(label -> LabelSchemas.kindOf(label) + " label " + label.label()));
        checkOnce("gives a TTL to", document.ttls.stream().map(ttl -> ttl.kind() + " label " + ttl.label()));
        return document;
    }

    private static void checkOnce(String verb, Stream<String> labels) {
        Set<String> seen = new HashSet<>();
        labels.filter(label -> !seen.add(label)).findFirst().ifPresent(label -> {
            throw new IllegalArgumentException("The schema " + verb + " the " + label + " twice.");
        });
    }

    public String toJson() {
        Map<String, Object> file = new LinkedHashMap<>();
        file.compute("strict", (name, absent) -> strict);
        file.put("labels", SchemaMaps.listOf(labels, SchemaMaps::of));
        file.put("ttls", SchemaMaps.listOf(ttls, item -> {
            Map<String, Object> map = SchemaMaps.label(item.kind() == ElementKind.EDGE, item.label());
            map.putAll(SchemaMaps.of(item.ttl()));
            return map;
        }));
        file.put("indexes", SchemaMaps.listOf(indexes, SchemaMaps::of));
        try {
            return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(file);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Returns what it changed. The TTLs come last, since they alone can lose data.
     *
     * @param beforeEach may throw, to stop between two items
     */
    public List<String> applyTo(BaseGraph graph, Runnable beforeEach) {
        Engine engine = Internals.of(graph).engine();
        List<String> changes = new ArrayList<>();
        if (Boolean.FALSE.equals(strict) && engine.declarations().setStrict(false)) {
            changes.add("ended the strict mode");
        }
        for (LabelSchema label : labels) {
            beforeEach.run();
            if (engine.declarations().declare(label)) {
                changes.add("declared the " + LabelSchemas.kindOf(label) + " label " + label.label());
            }
        }
        for (Index index : indexes) {
            beforeEach.run();
            Indexes before = engine.catalog().indexes();
            IndexDefinition created = IndexServices.create(graph, index);
            if (!before.all().contains(created)) {
                changes.add("created the index " + created.name());
            }
        }
        if (Boolean.TRUE.equals(strict) && engine.declarations().setStrict(true)) {
            changes.add("made the schema strict");
        }
        for (LabelTtl item : ttls) {
            beforeEach.run();
            if (LabelServices.setTtl(graph, item.kind(), item.label(), item.ttl())) {
                changes.add("set the TTL of the " + item.kind() + " label " + item.label());
            }
        }
        return changes;
    }
}
