package io.cairngraph.process.strategy;

import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.PredicateTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AllStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AnyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NoneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;

/** Puts an {@link InterruptibleRegex} in the place of every {@code regex()}. */
public final class InterruptibleRegexStrategy extends AbstractTraversalStrategy<TraversalStrategy.OptimizationStrategy>
        implements TraversalStrategy.OptimizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final InterruptibleRegexStrategy INSTANCE = new InterruptibleRegexStrategy();

    /** All that hold a predicate keep it under this name. None has a setter, and some have no getter. */
    private static final String FIELD = "predicate";

    private InterruptibleRegexStrategy() {}

    public static InterruptibleRegexStrategy instance() {
        return INSTANCE;
    }

    @Override
    public Set<Class<? extends OptimizationStrategy>> applyPrior() {
        return Set.of(GValueReductionStrategy.class);
    }

    @Override
    public Set<Class<? extends OptimizationStrategy>> applyPost() {
        return Set.of();
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if (traversal instanceof PredicateTraversal) {
            replaceIn(traversal);
        }
        for (Step<?, ?> step : traversal.getSteps()) {
            if (step instanceof HasStep<?> has) {
                for (HasContainer container : has.getHasContainers()) {
                    if (container.getPredicate() != null && InterruptibleRegex.isIn(container.getPredicate())) {
                        replaceIn(container);
                    }
                }
            } else if (step instanceof IsStep<?> is
                    ? InterruptibleRegex.isIn(is.getPredicate())
                    : step instanceof AllStep || step instanceof AnyStep || step instanceof NoneStep) {
                replaceIn(step);
            }
        }
    }

    private static void replaceIn(Object holder) {
        try {
            if (FieldUtils.readField(holder, FIELD, true) instanceof P<?> predicate) {
                FieldUtils.writeField(holder, FIELD, InterruptibleRegex.in(predicate), true);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
