package io.cairngraph.process;

import io.cairngraph.process.query.Pipeline;
import io.cairngraph.process.query.Pipeline.Input;
import io.cairngraph.process.query.Steps;
import io.cairngraph.structure.BaseGraph;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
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

    /** Which of the other strategies have work left. */
    enum Rest {
        NONE,
        THOSE_FOR_PLAIN_WRITES,
        ALL
    }

    /** Null in the shared instance. */
    private final transient @Nullable Consumer<Rest> listener;

    private WholeTraversalStrategy() {
        this.listener = null;
    }

    /** The listener is told once, about the root traversal. */
    WholeTraversalStrategy(Consumer<Rest> listener) {
        this.listener = listener;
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
        if (traversal.isRoot()) {
            Rest rest = compile(traversal);
            if (listener != null) {
                listener.accept(rest);
            }
        }
    }

    private static Rest compile(Traversal.Admin<?, ?> traversal) {
        BaseGraph graph = CompileStrategy.graphOf(traversal);
        if (graph == null
                || !(traversal.getStrategies() instanceof CairnStrategies strategies && strategies.areStock())) {
            return Rest.ALL;
        }
        List<Step<?, ?>> steps = Steps.of(traversal);
        if (GraphStep.isStartStep(traversal.getStartStep())) {
            Pipeline pipeline = Pipeline.compile(graph, traversal::getSideEffects, steps, Input.NONE);
            if (pipeline.length() == steps.size()) {
                CairnStep.replace(traversal, 0, graph, Input.NONE, pipeline);
                return Rest.NONE;
            }
        }
        return PlainWrites.are(steps) ? Rest.THOSE_FOR_PLAIN_WRITES : Rest.ALL;
    }
}
