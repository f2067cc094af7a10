package io.cairngraph.process;

import io.cairngraph.process.bind.Binding;
import io.cairngraph.process.bind.Steps;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.VertexComputing;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DiscardStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.ProfileSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.finalization.ProfileStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.StandardVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/**
 * Puts one {@link CairnStep} in the place of a traversal's steps. It runs last, so that decorations have added their steps
 * and verifications have seen all of them.
 */
public final class CompileStrategy extends AbstractTraversalStrategy<TraversalStrategy.VerificationStrategy>
        implements TraversalStrategy.VerificationStrategy {
    private static final long serialVersionUID = 1L;
    private static final CompileStrategy INSTANCE = new CompileStrategy();

    private CompileStrategy() {}

    public static CompileStrategy instance() {
        return INSTANCE;
    }

    /** The graph to compile for; null if the traversal is to run as it stands. */
    static @Nullable BaseGraph graphOf(Traversal.Admin<?, ?> traversal) {
        return traversal.getGraph().orElse(null) instanceof BaseGraph graph
                        && Internals.of(graph).optimizes()
                ? graph
                : null;
    }

    @Override
    public Set<Class<? extends VerificationStrategy>> applyPrior() {
        return Set.of(StandardVerificationStrategy.class);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> root) {
        BaseGraph graph = root.isRoot() ? graphOf(root) : null;
        if (graph == null
                || Steps.any(Steps.of(root), step -> step instanceof VertexComputing || step instanceof CairnStep)) {
            return;
        }
        int profile = 0;
        if (TraversalHelper.hasStepOfClass(ProfileSideEffectStep.class, root)) {
            TraversalHelper.applyTraversalRecursively(
                    each -> TraversalHelper.getStepsOfClass(ProfileStep.class, each)
                            .forEach(step -> each.removeStep(Steps.positionOf(step, Steps.of(each)))),
                    root);
        }
        List<Step<?, ?>> steps = Steps.of(root);
        while (profile < steps.size() && !(steps.get(profile) instanceof ProfileSideEffectStep)) {
            profile++;
        }
        List<Step<?, ?>> own = steps.subList(0, profile);
        boolean profiled = profile < steps.size();
        if (!Binding.canBind(root)
                || !isWorthCompiling(own)
                || (root.getStrategies() instanceof CairnStrategies all && all.keepsSteps())) {
            compileLookups(graph, root, root, false);
            if (profiled) {
                TraversalHelper.applyTraversalRecursively(ProfileStrategy.instance()::apply, root);
            }
            return;
        }
        Binding binding = Binding.ofRoot(graph, root, own);
        for (Step<?, ?> opaque : binding.opaqueSteps()) {
            compileChildren(graph, root, opaque, !binding.mayBeForeign());
        }
        CairnStep<?, ?> step = CairnStep.replace(root, 0, profile, graph, binding);
        if (profiled) {
            step.profileInto(((ProfileSideEffectStep<?>) Steps.of(root).get(1)).getSideEffectKey());
            root.removeStep(1);
        }
    }

    /** Compiles a traversal that no other strategy would change, unless TinkerPop's code must run some of its steps. */
    static boolean compileAtOnce(Traversal.Admin<?, ?> root) {
        BaseGraph graph = graphOf(root);
        List<Step<?, ?>> steps = Steps.of(root);
        if (graph == null || !Binding.canBind(root)) {
            return false;
        }
        Binding binding = Binding.ofRoot(graph, root, steps);
        boolean isWhole = binding.opaqueSteps().isEmpty();
        if (isWhole) {
            CairnStep.replace(root, 0, steps.size(), graph, binding);
        }
        return isWhole;
    }

    /** Steps that only write gain nothing from a plan. */
    private static boolean isWorthCompiling(List<Step<?, ?>> steps) {
        return !steps.stream()
                .allMatch(step -> step instanceof Mutating || step instanceof DiscardStep || step instanceof IdStep);
    }

    /** Among steps that TinkerPop runs, lets each {@code V()} and {@code E()} use the indexes. */
    private static void compileLookups(
            BaseGraph graph, Traversal.Admin<?, ?> root, Traversal.Admin<?, ?> traversal, boolean alsoHops) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i).getClass() != GraphStep.class) {
                compileChildren(graph, root, steps.get(i), alsoHops);
                continue;
            }
            int end = i + 1;
            while (end < steps.size() && steps.get(end - 1).getLabels().isEmpty() && isTest(steps.get(end))) {
                end++;
            }
            while (end > i && !compile(graph, root, traversal, i, end)) {
                end--;
            }
        }
    }

    private static boolean isTest(Step<?, ?> step) {
        return step instanceof HasStep || step instanceof ConnectiveStep || step instanceof TraversalFilterStep;
    }

    /** A step that takes only its children's objects can have them compiled whole. */
    private static void compileChildren(
            BaseGraph graph, Traversal.Admin<?, ?> root, Step<?, ?> step, boolean alsoHops) {
        if (!(step instanceof TraversalParent parent)) {
            return;
        }
        for (Traversal.Admin<?, ?> child : parent.getLocalChildren()) {
            boolean whole = alsoHops
                    && (step instanceof Mutating || step instanceof MapStep)
                    && child.getStartStep() instanceof VertexStep;
            if (!whole || !compile(graph, root, child, 0, child.getSteps().size())) {
                compileLookups(graph, root, child, alsoHops);
            }
        }
        parent.getGlobalChildren().forEach(child -> compileLookups(graph, root, child, alsoHops));
        if (step instanceof Grouping<?, ?, ?> grouping) {
            grouping.resetBarrierFromValueTraversal();
        }
    }

    private static boolean compile(
            BaseGraph graph, Traversal.Admin<?, ?> root, Traversal.Admin<?, ?> traversal, int from, int to) {
        List<Step<?, ?>> steps = Steps.of(traversal).subList(from, to);
        Set<String> labels = steps.get(steps.size() - 1).getLabels();
        Binding binding = Binding.ofFunction(graph, root, steps);
        if (binding != null) {
            labels.forEach(CairnStep.replace(traversal, from, to - from, graph, binding)::addLabel);
        }
        return binding != null;
    }
}
