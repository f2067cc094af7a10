package io.cairngraph.process.strategy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.StartStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.ConnectiveStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * Runs {@link ConnectiveStrategy} ahead of its turn, unless it was removed. That moves the steps around an infix {@code and()}
 * or {@code or()} into its children, but finds each by its hash code, so in {@code is(0).is('').or().is(1)} it would move one
 * step twice and lose the other. Meanwhile each step therefore has a label of its own.
 */
public final class InfixStrategy extends AbstractTraversalStrategy<TraversalStrategy.DecorationStrategy>
        implements TraversalStrategy.DecorationStrategy {
    private static final long serialVersionUID = 1L;
    private static final InfixStrategy INSTANCE = new InfixStrategy();

    private InfixStrategy() {}

    public static InfixStrategy instance() {
        return INSTANCE;
    }

    @Override
    public Set<Class<? extends DecorationStrategy>> applyPost() {
        return Set.of(ConnectiveStrategy.class);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if (!TraversalHelper.hasStepOfAssignableClass(ConnectiveStep.class, traversal)
                || TraversalHelper.getRootTraversal(traversal)
                        .getStrategies()
                        .getStrategy(ConnectiveStrategy.class)
                        .isEmpty()) {
            return;
        }
        List<Step<?, ?>> marked = new ArrayList<>();
        for (Step<?, ?> step : traversal.getSteps()) {
            // The labels of these two say where a child starts.
            if (!(step instanceof StartStep
                    || (step instanceof ConnectiveStep<?> infix
                            && infix.getLocalChildren().isEmpty()))) {
                step.addLabel(mark(marked.size()));
                marked.add(step);
            }
        }
        ConnectiveStrategy.instance().apply(traversal);
        for (int i = 0; i < marked.size(); i++) {
            marked.get(i).removeLabel(mark(i));
        }
    }

    private static String mark(int position) {
        return Graph.Hidden.hide("infix" + position);
    }
}
