package io.cairngraph.process.upsert;

import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;

/**
 * In a threaded transaction, has a traversal with an {@link UpsertStep} work out each of its results in the transaction's
 * turn. The step's own would be too short: a folded search comes before it, and the steps that set the matched keys may
 * come after. It runs after the compiler, so that the plan is also built in the turn, on what the others have created.
 */
public final class TurnStrategy extends AbstractTraversalStrategy<TraversalStrategy.VerificationStrategy>
        implements TraversalStrategy.VerificationStrategy {
    private static final long serialVersionUID = 1L;
    private static final TurnStrategy INSTANCE = new TurnStrategy();

    private TurnStrategy() {}

    public static TurnStrategy instance() {
        return INSTANCE;
    }

    @Override
    public void apply(Traversal.Admin<?, ?> root) {
        if (root.isRoot()
                && root.getGraph().orElse(null) instanceof BaseGraph graph
                && graph.tx().isThreaded()
                && UpsertStep.stepsOf(root).stream()
                        .anyMatch(step -> UpsertStep.any(step, UpsertStep.class::isInstance))) {
            root.addStep(new TurnStep<>(root));
        }
    }

    private static final class TurnStep<E> extends AbstractStep<E, E> {
        private static final long serialVersionUID = 1L;

        TurnStep(Traversal.Admin<?, ?> traversal) {
            super(traversal);
        }

        @Override
        protected Traverser.Admin<E> processNextStart() {
            BaseGraph graph = (BaseGraph) getTraversal().getGraph().orElseThrow();
            return Internals.of(graph).current().inTurn(starts::next);
        }
    }
}
