package io.cairngraph.process.computer;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** A traversal that is one {@code outE()}, {@code inE()} or {@code bothE()}. No labels means all. */
record Incident(Direction direction, Set<String> labels) {
    /** Null for any other traversal, and for one that names a label twice and so gives edges twice. */
    static @Nullable Incident of(Traversal.Admin<?, ?> traversal) {
        if (traversal.getSteps().size() != 1
                || !(traversal.getStartStep() instanceof VertexStep<?> step)
                || !step.returnsEdge()) {
            return null;
        }
        Set<String> labels = new LinkedHashSet<>(Arrays.asList(step.getEdgeLabels()));
        return labels.size() == step.getEdgeLabels().length && !labels.contains(null)
                ? new Incident(step.getDirection(), labels)
                : null;
    }
}
