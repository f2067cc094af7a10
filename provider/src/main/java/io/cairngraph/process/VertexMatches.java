package io.cairngraph.process;

import io.cairngraph.codec.ValueType;
import io.cairngraph.process.bind.Binding;
import io.cairngraph.process.build.Pipeline;
import io.cairngraph.process.row.Tuning;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Pull;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** The search of {@code mergeV()}, compiled directly. TinkerPop would build a traversal for each row, at twice the cost. */
final class VertexMatches {
    private VertexMatches() {}

    /** Null for a search by anything but a label and plain values. */
    static @Nullable CloseableIterator<Vertex> of(Traversal.Admin<?, ?> owner, Map<?, ?> search) {
        BaseGraph graph = CompileStrategy.graphOf(owner);
        if (graph == null || search.isEmpty() || search.containsKey(T.id)) {
            return null;
        }
        HasStep<Vertex> filter = new HasStep<>(owner);
        for (Map.Entry<?, ?> entry : search.entrySet()) {
            Object value = entry.getValue();
            if (value == null || ValueType.ofClass(value.getClass()) == null) {
                return null;
            }
            filter.addHasContainer(new HasContainer(
                    entry.getKey() instanceof T token ? token.getAccessor() : (String) entry.getKey(), P.eq(value)));
        }
        Binding binding = Objects.requireNonNull(
                Binding.ofFunction(graph, owner, List.of(new GraphStep<>(owner, Vertex.class, true), filter)));
        Pipeline matches =
                new Pipeline(graph, owner::getSideEffects, binding.query(), binding.parameters(), Tuning.USUAL, false);
        return CloseableIterator.of(Pull.of(() -> matches.next() ? (Vertex) matches.object() : null));
    }
}
