package io.cairngraph.process.strategy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.ByModulating;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.PathProcessor;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TreeSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.ProductiveByStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.T;

/**
 * On a computer a labelled element is only a reference, so a step that reads it must first go to it. This rewrites
 * {@code select().by()} and {@code where(as('a')...)} to do so. TinkerPop's {@code PathProcessorStrategy} does the same,
 * but overwrites the labels that it reads and loses those of the steps that it replaces.
 */
public final class RemoteLabelStrategy extends AbstractTraversalStrategy<TraversalStrategy.OptimizationStrategy>
        implements TraversalStrategy.OptimizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final RemoteLabelStrategy INSTANCE = new RemoteLabelStrategy();

    private RemoteLabelStrategy() {}

    public static RemoteLabelStrategy instance() {
        return INSTANCE;
    }

    @Override
    public Set<Class<? extends OptimizationStrategy>> applyPrior() {
        return Set.of(ProductiveByStrategy.class);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if (!TraversalHelper.onGraphComputer(traversal)) {
            return;
        }
        for (Step<?, ?> step : List.copyOf(traversal.getSteps())) {
            if (step instanceof PathProcessor reader && needsMoreThanIds(reader)) {
                useTokens(step);
                // What is left as it is, the computer's verification refuses.
                if (needsMoreThanIds(reader) && !pathIsReadAfter(step)) {
                    rewrite(step);
                }
            }
        }
    }

    private static boolean needsMoreThanIds(PathProcessor step) {
        return step.getMaxRequirement() != PathProcessor.ElementRequirement.ID;
    }

    /** The verification sees that {@code by(T.id)} needs only ids, but not that {@code by(id())} does. */
    private static void useTokens(Step<?, ?> step) {
        if (step instanceof ByModulating && step instanceof TraversalParent parent) {
            for (Traversal.Admin<?, ?> child : List.copyOf(parent.getLocalChildren())) {
                if (child.getSteps().size() == 1 && child.getStartStep() instanceof IdStep) {
                    parent.replaceLocalChild(child, new TokenTraversal<>(T.id));
                } else if (child.getSteps().size() == 1 && child.getStartStep() instanceof IdentityStep) {
                    parent.replaceLocalChild(child, new IdentityTraversal<>());
                }
            }
        }
    }

    /** The detours would show in it. */
    private static boolean pathIsReadAfter(Step<?, ?> step) {
        for (Step<?, ?> at = step;
                !(at instanceof EmptyStep);
                at = at.getTraversal().getParent().asStep()) {
            for (Step<?, ?> later = at instanceof RepeatStep ? at : at.getNextStep();
                    !(later instanceof EmptyStep);
                    later = later.getNextStep()) {
                if (readsPath(later)
                        || (later instanceof TraversalParent parent
                                && TraversalHelper.anyStepRecursively(RemoteLabelStrategy::readsPath, parent))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean readsPath(Step<?, ?> step) {
        return step instanceof PathStep
                || step instanceof PathFilterStep
                || step instanceof TreeStep
                || step instanceof TreeSideEffectStep
                || step instanceof LambdaHolder;
    }

    private static void rewrite(Step<?, ?> step) {
        // A label made from the step's id is the same in every worker.
        String origin = "[" + step.getId() + "]";
        GraphTraversal<Object, Object> detour = __.start();
        if (step instanceof SelectOneStep<?, ?> select && isOneObject(select.getPop())) {
            detour.select(select.getPop(), select.getScopeKeys().iterator().next())
                    .map(select.getLocalChildren().get(0));
        } else if (step instanceof SelectStep<?, ?> select && isOneObject(select.getPop())) {
            Map<String, ? extends Traversal.Admin<Object, ?>> children = select.getByTraversals();
            List<String> keys = select.getSelectKeys();
            detour.identity().as(origin);
            for (String key : keys) {
                detour.select(origin).select(select.getPop(), key);
                Traversal.Admin<Object, ?> child = children.get(key);
                if (child != null) {
                    detour.map(child.clone());
                }
                detour.as(origin + key);
            }
            List<String> distinct = keys.stream().distinct().toList();
            detour.project(distinct.get(0), distinct.stream().skip(1).toArray(String[]::new));
            distinct.forEach(key -> detour.by(__.select(origin + key)));
        } else if (step instanceof WhereTraversalStep<?> where
                && where.getLocalChildren().get(0).getStartStep() instanceof WhereTraversalStep.WhereStartStep<?> start
                && !start.getScopeKeys().isEmpty()) {
            Traversal.Admin<?, ?> child = where.getLocalChildren().get(0);
            detour.identity().as(origin);
            if (child.getEndStep() instanceof WhereTraversalStep.WhereEndStep end) {
                // The end may be a key of the map that the traverser is about to leave.
                detour.select(end.getScopeKeys().iterator().next())
                        .as(origin + "end")
                        .select(origin);
                child.removeStep(child.getSteps().size() - 1);
                child.addStep(new WhereTraversalStep.WhereEndStep(child, origin + "end"));
            }
            detour.select(start.getScopeKeys().iterator().next());
            start.removeScopeKey();
            detour.filter(child).select(origin);
        } else {
            return;
        }
        replace(step, detour.asAdmin());
    }

    private static boolean isOneObject(Pop pop) {
        return pop == Pop.first || pop == Pop.last;
    }

    private static void replace(Step<?, ?> step, Traversal.Admin<?, ?> detour) {
        Traversal.Admin<?, ?> traversal = step.getTraversal();
        step.getLabels().forEach(detour.getEndStep()::addLabel);
        int index = TraversalHelper.stepIndex(step, traversal);
        traversal.removeStep(index);
        for (Step<?, ?> each : List.copyOf(detour.getSteps())) {
            traversal.addStep(index++, each);
        }
    }
}
