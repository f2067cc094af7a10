package io.cairngraph;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.structure.BaseGraph;
import java.util.List;

/** Administers a graph's indexes. Each call takes effect at once, outside any transaction. */
public final class Schema {
    private final BaseGraph graph;

    Schema(BaseGraph graph) {
        this.graph = graph;
    }

    /**
     * Returns the index, with its name, once it is usable. Does nothing if it exists already.
     *
     * @throws ConstraintException if it is unique and the data has duplicates
     */
    public Index createIndex(Index index) {
        ElementKind kind = index.isOnEdges() ? ElementKind.EDGE : ElementKind.VERTEX;
        IndexDefinition created =
                graph.engine().indexBuilder().create(kind, index.label(), index.keys(), index.unique(), index.name());
        graph.tx().adoptNewIndexes();
        return describe(created);
    }

    /** Whether there was an index of this name. */
    public boolean dropIndex(String name) {
        return graph.engine().indexBuilder().drop(name);
    }

    public List<Index> indexes() {
        graph.engine().catchUp();
        return graph.engine().catalog().indexes().all().stream()
                .map(this::describe)
                .toList();
    }

    private Index describe(IndexDefinition index) {
        return new Index(
                index.label().kind() == ElementKind.EDGE,
                index.label().name(),
                graph.engine().catalog().keyNames(index),
                index.unique(),
                index.name());
    }
}
