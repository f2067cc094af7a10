package io.cairngraph;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.admin.LabelChanges;
import io.cairngraph.engine.admin.LabelSchemas;
import io.cairngraph.process.service.LabelServices;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.Optional;

/** Administers the vertex label or edge label of one name. Each call takes effect outside any transaction. */
public final class SchemaLabel {
    private final BaseGraph graph;
    private final Engine engine;
    private final ElementKind kind;
    private final String name;

    SchemaLabel(BaseGraph graph, ElementKind kind, String name) {
        this.graph = graph;
        this.engine = Internals.of(graph).engine();
        this.kind = kind;
        this.name = name;
    }

    public Optional<LabelSchema> declaration() {
        return label().flatMap(label ->
                LabelSchemas.of(engine.catalog(), label, Internals.of(graph).access()));
    }

    /** Whether it was declared. Its elements stay as they are. */
    public boolean undeclare() {
        return engine.declarations().undeclare(kind, name);
    }

    public Optional<Ttl> ttl() {
        return label().flatMap(label ->
                LabelChanges.ttlOf(engine.catalog(), label, Internals.of(graph).access()));
    }

    /** Holds for the stored elements too. What has expired under an earlier TTL stays gone. */
    public void setTtl(Ttl ttl) {
        LabelServices.setTtl(graph, kind, name, ttl);
    }

    public void removeTtl() {
        LabelServices.setTtl(graph, kind, name, null);
    }

    /** No row is rewritten. This object goes on meaning the old name. */
    public void renameTo(String newName) {
        engine.labelChanges().rename(kind, name, newName);
    }

    /** Takes a key from every element of the label, and from its declaration, with no row rewritten. Whether it had it. */
    public boolean dropKey(String key) {
        return engine.labelChanges().dropKey(kind, name, key);
    }

    /** Starts to remove the elements that the label has now; a vertex takes its edges with it. */
    public JobHandle startEmptying() {
        return new JobHandle(graph, engine.removals().empty(kind, name));
    }

    /** Starts to remove the label with its elements, indexes, declaration and TTL. */
    public JobHandle startDropping() {
        return new JobHandle(graph, engine.removals().drop(kind, name));
    }

    private Optional<Label> label() {
        engine.catchUp();
        return Optional.ofNullable(engine.catalog().label(kind, name));
    }
}
