package io.cairngraph.process;

import io.cairngraph.process.query.Pipeline;
import io.cairngraph.process.query.Pipeline.Input;
import io.cairngraph.process.query.Steps;
import io.cairngraph.structure.BaseGraph;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.ConnectiveStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a traversal just as it was written, if all of it is understood and no strategy has been added or removed.
 * TinkerPop's strategies then have nothing left to do, and for a small query they are most of the cost.
 */
public final class WholeTraversalStrategy extends AbstractTraversalStrategy<TraversalStrategy.DecorationStrategy>
        implements TraversalStrategy.DecorationStrategy {
    private static final long serialVersionUID = 1L;
    private static final WholeTraversalStrategy INSTANCE = new WholeTraversalStrategy();

    /** Null in the shared instance. */
    private final transient @Nullable Runnable onSuccess;

    private WholeTraversalStrategy() {
        this.onSuccess = null;
    }

    WholeTraversalStrategy(Runnable onSuccess) {
        this.onSuccess = onSuccess;
    }

    public static WholeTraversalStrategy instance() {
        return INSTANCE;
    }

    @Override
    public Set<Class<? extends DecorationStrategy>> applyPost() {
        return Set.of(ConnectiveStrategy.class);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if (!traversal.isRoot()
                || !GraphStep.isStartStep(traversal.getStartStep())
                || !(traversal.getStrategies() instanceof CairnStrategies strategies && strategies.areStock())) {
            return;
        }
        BaseGraph graph = CompileStrategy.graphOf(traversal);
        List<Step<?, ?>> steps = Steps.of(traversal);
        Pipeline pipeline =
                graph == null ? null : Pipeline.compile(graph, traversal::getSideEffects, steps, Input.NONE);
        if (graph != null && pipeline != null && pipeline.length() == steps.size()) {
            CairnStep.replace(traversal, 0, graph, Input.NONE, pipeline);
            if (onSuccess != null) {
                onSuccess.run();
            }
        }
    }
}
