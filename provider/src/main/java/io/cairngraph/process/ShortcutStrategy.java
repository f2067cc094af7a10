package io.cairngraph.process;

import io.cairngraph.process.bind.Steps;
import io.cairngraph.process.strategy.InterruptibleRegexStrategy;
import io.cairngraph.process.strategy.OverflowStrategy;
import io.cairngraph.process.upsert.TurnStrategy;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.VertexComputing;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValueHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.ProfileSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.SupplyingBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * Runs before the default strategies, and does the work of those that a traversal needs unless it is an unusual one.
 * Each of them would walk all steps, which for a small query is most of the cost. For one traversal.
 */
final class ShortcutStrategy extends AbstractTraversalStrategy<TraversalStrategy.DecorationStrategy>
        implements TraversalStrategy.DecorationStrategy {
    private static final long serialVersionUID = 1L;

    private static final int PARENT = 1;
    private static final int PLACEHOLDER = 1 << 1;
    private static final int WRITES = 1 << 2;
    private static final int MAY_UPSERT = 1 << 3;
    private static final int REDUCES = 1 << 4;
    private static final int FINDS = 1 << 5;
    /** It may be refused or rearranged, so all strategies run. */
    private static final int UNUSUAL = 1 << 6;

    /** A test for an interface that fails is slow, so each class is asked once. */
    private static final ClassValue<Integer> FLAGS = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            return flag(type, PARENT, TraversalParent.class)
                    // A has() keeps its variables in its predicates, which give their values.
                    | (type == HasStep.class ? 0 : flag(type, PLACEHOLDER, GValueHolder.class))
                    | flag(type, WRITES, Mutating.class)
                    | flag(type, MAY_UPSERT, MergeStepContract.class, CoalesceStep.class)
                    | flag(type, REDUCES, ReducingBarrierStep.class, SupplyingBarrierStep.class)
                    | flag(type, FINDS, GraphStep.class, VertexStep.class, CallStep.class)
                    | flag(type, UNUSUAL, VertexComputing.class, ProfileSideEffectStep.class);
        }
    };

    private boolean done;

    private static int flag(Class<?> type, int flag, Class<?>... supertypes) {
        for (Class<?> supertype : supertypes) {
            if (supertype.isAssignableFrom(type)) {
                return flag;
            }
        }
        return 0;
    }

    /** Whether the other strategies have nothing left to do. */
    boolean isDone() {
        return done;
    }

    @Override
    public void apply(Traversal.Admin<?, ?> root) {
        if (done
                || !root.isRoot()
                || !(root.getStrategies() instanceof CairnStrategies all && all.isStock())
                || CompileStrategy.graphOf(root) == null) {
            return;
        }
        int flags = flagsOf(root);
        done = (flags & UNUSUAL) == 0;
        if (!done || ((flags & (PLACEHOLDER | WRITES)) == 0 && CompileStrategy.compileAtOnce(root))) {
            return;
        }
        TraversalHelper.applyTraversalRecursively(
                each -> {
                    if ((flags & PLACEHOLDER) != 0) {
                        GValueReductionStrategy.instance().apply(each);
                    }
                    InterruptibleRegexStrategy.instance().apply(each);
                },
                root);
        if ((flags & MAY_UPSERT) != 0) {
            TraversalHelper.applyTraversalRecursively(GuardedMergeStrategy.instance()::apply, root);
        }
        OverflowStrategy.instance().apply(root);
        // Functions of given values alone, some of them TinkerPop's, gain less from a plan than it costs.
        if ((flags & (FINDS | PLACEHOLDER | WRITES)) != 0) {
            CompileStrategy.instance().apply(root);
        }
        if ((flags & MAY_UPSERT) != 0) {
            TurnStrategy.instance().apply(root);
        }
    }

    /** Of all steps at any depth. */
    static int flagsOf(Traversal.Admin<?, ?> traversal) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        int all = 0;
        for (int i = 0; i < steps.size(); i++) {
            Step<?, ?> step = steps.get(i);
            int flags = FLAGS.get(step.getClass());
            all |= isUnusual(step, flags, traversal) ? UNUSUAL : flags;
            if ((flags & PARENT) != 0 && (all & UNUSUAL) == 0) {
                all |= flagsOf(((TraversalParent) step).getLocalChildren())
                        | flagsOf(((TraversalParent) step).getGlobalChildren());
            }
        }
        return all;
    }

    private static int flagsOf(List<? extends Traversal.Admin<?, ?>> children) {
        int all = 0;
        for (int i = 0; i < children.size(); i++) {
            all |= flagsOf(children.get(i));
        }
        return all;
    }

    private static boolean isUnusual(Step<?, ?> step, int flags, Traversal.Admin<?, ?> traversal) {
        Set<String> labels = step.getLabels();
        if (!labels.isEmpty()) {
            for (String label : labels) {
                if (Graph.Hidden.isHidden(label)) {
                    return true;
                }
            }
        }
        return (step instanceof InjectStep && !traversal.isRoot())
                || (step instanceof ConnectiveStep<?> infix
                        && infix.getLocalChildren().isEmpty())
                || (step instanceof RepeatStep<?> loop && loop.getRepeatTraversal() == null)
                || ((flags & REDUCES) != 0 && traversal.getParent() instanceof RepeatStep);
    }
}
