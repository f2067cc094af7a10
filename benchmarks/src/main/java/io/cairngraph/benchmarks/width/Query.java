package io.cairngraph.benchmarks.width;

import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/**
 * A question to which Gremlin allows one answer only.
 *
 * @param ordered whether the order of the results is part of the answer
 */
record Query(String name, boolean ordered, Function<GraphTraversalSource, Traversal<?, ?>> traversal) {
    static Query of(String name, Function<GraphTraversalSource, Traversal<?, ?>> traversal) {
        return new Query(name, false, traversal);
    }

    static Query ordered(String name, Function<GraphTraversalSource, Traversal<?, ?>> traversal) {
        return new Query(name, true, traversal);
    }
}
