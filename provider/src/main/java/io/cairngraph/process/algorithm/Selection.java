package io.cairngraph.process.algorithm;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/**
 * The part of the graph that an algorithm runs on. An edge belongs to it only if both its ends do.
 *
 * @param vertexLabels empty for all, like {@code edgeLabels}
 * @param members if not null, no other vertex belongs
 * @param weight the key of the edges' weights
 */
public record Selection(
        Set<String> vertexLabels,
        @Nullable VertexSet members,
        List<Traversal.Admin<?, ?>> vertexFilters,
        Set<String> edgeLabels,
        List<Traversal.Admin<?, ?>> edgeFilters,
        @Nullable String weight) {
    public static Selection of(@Nullable VertexSet members, Set<String> edgeLabels, @Nullable String weight) {
        return new Selection(Set.of(), members, List.of(), edgeLabels, List.of(), weight);
    }

    /** Whether names alone describe it, so that two equal selections give the same graph. */
    boolean isPlain() {
        return members == null && vertexFilters.isEmpty() && edgeFilters.isEmpty();
    }

    boolean takesAllVertices() {
        return vertexLabels.isEmpty() && members == null && vertexFilters.isEmpty();
    }

    List<Label> labels(Catalog catalog, ElementKind kind) {
        Set<String> names = kind == ElementKind.VERTEX ? vertexLabels : edgeLabels;
        return catalog.labels(kind).stream()
                .filter(label -> names.isEmpty() || names.contains(label.name()))
                .toList();
    }

    /** Whether a vertex that exists belongs. For one thread. */
    IntPredicate vertexTest(BaseGraph view) {
        Transaction transaction = Internals.of(view).current();
        Predicate<Element> filters = Filters.all(view, vertexFilters);
        return ordinal -> (members == null || members.indexOf(ordinal) >= 0)
                && (vertexLabels.isEmpty()
                        || vertexLabels.contains(transaction.labelOf(ordinal).name()))
                && (vertexFilters.isEmpty() || filters.test(Internals.of(view).vertex(transaction, ordinal)));
    }
}
