package io.cairngraph.process.algorithm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * What {@link SubgraphStrategy} and {@link PartitionStrategy} ask of elements. They work by adding steps, and so do not
 * reach inside a {@code call()} by themselves.
 *
 * @param ofEnds what both ends of an edge must pass
 */
public record StrategyFilters(
        List<Traversal.Admin<?, ?>> ofVertices,
        List<Traversal.Admin<?, ?>> ofEdges,
        List<Traversal.Admin<?, ?>> ofEnds) {
    public static StrategyFilters of(TraversalStrategies strategies) {
        List<Traversal.Admin<?, ?>> ofVertices = new ArrayList<>();
        List<Traversal.Admin<?, ?>> ofEdges = new ArrayList<>();
        List<Traversal.Admin<?, ?>> ofEnds = new ArrayList<>();
        strategies.getStrategy(SubgraphStrategy.class).ifPresent(subgraph -> {
            Optional.ofNullable(subgraph.getVertexCriterion()).ifPresent(filter -> ofVertices.add(filter.asAdmin()));
            Optional.ofNullable(subgraph.getEdgeCriterion()).ifPresent(filter -> ofEdges.add(filter.asAdmin()));
            if (subgraph.getConfiguration().getBoolean(SubgraphStrategy.CHECK_ADJACENT_VERTICES, true)) {
                ofEnds.addAll(ofVertices);
            }
        });
        strategies.getStrategy(PartitionStrategy.class).ifPresent(partition -> {
            Traversal.Admin<?, ?> filter = __.has(partition.getPartitionKey(), P.within(partition.getReadPartitions()))
                    .asAdmin();
            ofVertices.add(filter);
            ofEdges.add(filter);
        });
        return new StrategyFilters(ofVertices, ofEdges, ofEnds);
    }

    public boolean isEmpty() {
        return ofVertices.isEmpty() && ofEdges.isEmpty();
    }

    /** Passes what {@code V()} and {@code E()} give under the strategies. For one thread. */
    public Predicate<Element> bind(Graph graph) {
        Predicate<Element> vertices = Filters.all(graph, ofVertices);
        Predicate<Element> edges = Filters.all(graph, ofEdges);
        Predicate<Element> ends = Filters.all(graph, ofEnds);
        return element -> element instanceof Edge edge
                ? edges.test(edge) && ends.test(edge.outVertex()) && ends.test(edge.inVertex())
                : vertices.test(element);
    }
}
