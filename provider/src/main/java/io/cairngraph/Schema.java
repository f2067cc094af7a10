package io.cairngraph;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.engine.Engine;
import io.cairngraph.process.service.IndexServices;
import io.cairngraph.process.service.SchemaDocument;
import io.cairngraph.process.service.SchemaServices;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Map;

/**
 * Administers a graph's indexes and declared schemas. Each call takes effect at once, outside any transaction, and does
 * nothing if the graph is already as it asks.
 */
public final class Schema {
    private final BaseGraph graph;
    private final Engine engine;

    Schema(BaseGraph graph) {
        this.graph = graph;
        this.engine = Internals.of(graph).engine();
    }

    /**
     * Returns the index, with its name, once it is usable.
     *
     * @throws ConstraintException if it is unique and the data has duplicates
     */
    public Index createIndex(Index index) {
        return SchemaDocument.describe(engine.catalog(), IndexServices.create(graph, index));
    }

    /** As {@link #createIndex}, without waiting. */
    public JobHandle startIndex(Index index) {
        return new JobHandle(graph, IndexServices.start(graph, index));
    }

    /** Whether there was an index of this name. */
    public boolean dropIndex(String name) {
        return engine.indexBuilder().drop(name);
    }

    /** With those that are still being built. */
    public List<Index> indexes() {
        engine.refresh();
        return SchemaDocument.of(graph).indexes();
    }

    /**
     * Replaces a label's declaration, once the stored elements are found to conform.
     *
     * @throws ConstraintException if some do not; it names them, and the old declaration stays
     */
    public void declare(LabelSchema schema) {
        engine.declarations().declare(schema);
    }

    /** As {@link #declare}, without waiting. */
    public JobHandle startDeclaring(LabelSchema schema) {
        return new JobHandle(graph, engine.declarations().start(schema));
    }

    /**
     * Sets whether the graph refuses every label and key that is not declared.
     *
     * @throws ConstraintException if it already has such data
     */
    public void setStrict(boolean strict) {
        engine.declarations().setStrict(strict);
    }

    public boolean isStrict() {
        engine.refresh();
        return engine.catalog().rules().space().strict();
    }

    public SchemaLabel vertexLabel(String name) {
        return new SchemaLabel(graph, ElementKind.VERTEX, name);
    }

    public SchemaLabel edgeLabel(String name) {
        return new SchemaLabel(graph, ElementKind.EDGE, name);
    }

    /** In every label. No row is rewritten. */
    public void renameKey(String key, String newKey) {
        engine.labelChanges().renameKey(key, newKey);
    }

    /** The graph as it is, declared or not: one map for each label, as {@code cairn.schema} gives them. */
    public List<Map<String, Object>> describe() {
        engine.refresh();
        return SchemaServices.describe(graph);
    }

    /** The declarations, TTLs and indexes, as JSON for {@link #apply}. */
    public String export() {
        engine.refresh();
        return SchemaDocument.of(graph).toJson();
    }

    /**
     * Makes the graph as a schema file says, and leaves alone what the file does not mention. A malformed file changes
     * nothing. If the data is in the way of one item, those before it stay applied.
     *
     * @return what was changed, which is nothing the second time
     */
    public List<String> apply(String json) {
        engine.refresh();
        return SchemaDocument.parse(json).applyTo(graph, () -> {});
    }
}
