package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import io.cairngraph.process.upsert.UpsertStep;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.ComparatorHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.PathProcessor;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.Seedable;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TimeLimitStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalSelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.FailStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IoStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TreeSideEffectStep;

/** Says how a step that TinkerPop's own code will run takes its rows, and what it may read and do. */
final class OpaqueSteps {
    private static final String TINKERPOP = "org.apache.tinkerpop.";

    private OpaqueSteps() {}

    static void bind(Step<?, ?> step, Binder binder) {
        Binding binding = binder.binding;
        Scope scope = binder.scope;
        List<Step<?, ?>> own = List.of(step);
        Node.Opaque.Form form = binder.isAtStart() ? Node.Opaque.Form.START : formOf(step);
        boolean isStream = form == Node.Opaque.Form.STREAM || form == Node.Opaque.Form.START;
        Traits traits = Traits.of(Trait.CURRENT, Trait.ENTRY_ORDER, Trait.MAY_FAIL, Trait.OPAQUE, Trait.OWN_THREAD);
        if (Steps.any(own, OpaqueSteps::writes)) {
            traits = traits.with(Trait.EFFECT, Trait.WRITES);
            binding.changesGraph |= Steps.any(own, each -> each instanceof Mutating || each instanceof UpsertStep);
        } else if (Steps.any(own, OpaqueSteps::hasEffect)) {
            traits = traits.with(Trait.EFFECT);
        }
        if (isStream || Steps.any(own, OpaqueSteps::readsTraverser)) {
            traits = binding.keepsPaths() || !scope.labels().isEmpty() || isStream ? traits.with(Trait.PATH) : traits;
            traits = binding.hasSack() ? traits.with(Trait.SACK) : traits;
            traits = traits.with(Trait.LOOPS, Trait.SIDE_EFFECTS);
        }
        binding.effects += traits.isPure() ? 0 : 1;
        binding.mapsByLambda |= form != Node.Opaque.Form.FILTER && Steps.any(own, OpaqueSteps::makesAnything);
        binding.selectsSideEffect |=
                form != Node.Opaque.Form.FILTER && Steps.any(own, each -> givesSideEffect(each, binding));
        if (isStream) {
            traits = traits.with(Trait.STREAM, Trait.BULK);
            Set<String> labels = Steps.labelsIn(own);
            binding.hasLabels |= !labels.isEmpty();
            binding.hasLabelsOnlyInPaths |= !step.getLabels().containsAll(labels);
            binding.sorted = true;
            scope = scope.blurred().labelledSomewhere(labels);
            if (Steps.any(own, Steps::generates)) {
                scope = scope.or(scope.afterReducing());
            }
        }
        binder.scope = form == Node.Opaque.Form.FILTER ? scope : scope.at(Scope.Kind.ANY);
        binder.add(new Node.Opaque(binding.parameter(new TinkerPopStep(step, scope.loops())), form, traits));
    }

    private static Node.Opaque.Form formOf(Step<?, ?> step) {
        if (step instanceof Barrier || step instanceof TimeLimitStep) {
            return Node.Opaque.Form.STREAM;
        }
        if (step instanceof FilterStep || step instanceof SideEffectStep || step instanceof SackValueStep) {
            return Node.Opaque.Form.FILTER;
        }
        return step instanceof MapStep
                ? Node.Opaque.Form.MAP
                : step instanceof FlatMapStep ? Node.Opaque.Form.FLAT_MAP : Node.Opaque.Form.STREAM;
    }

    private static boolean givesSideEffect(Step<?, ?> step, Binding binding) {
        return step instanceof SideEffectCapStep
                || step instanceof TraversalSelectStep
                || ((step instanceof SelectOneStep || step instanceof SelectStep)
                        && ((Scoping) step)
                                .getScopeKeys().stream().anyMatch(name -> name != null && binding.isSideEffect(name)));
    }

    private static boolean isKnown(Step<?, ?> step) {
        return step instanceof UpsertStep || step.getClass().getName().startsWith(TINKERPOP);
    }

    private static boolean writes(Step<?, ?> step) {
        return step instanceof Mutating
                || step instanceof SideEffectCapable
                || step instanceof SideEffectStep
                || step instanceof CallStep
                || step instanceof IoStep
                || !isKnown(step);
    }

    private static boolean hasEffect(Step<?, ?> step) {
        return step instanceof LambdaHolder
                || step instanceof TimeLimitStep
                || step instanceof InjectStep
                || (step instanceof ComparatorHolder<?, ?> order
                        ? order.getComparators().stream().anyMatch(each -> (Object) each.getValue1() == Order.shuffle)
                        : step instanceof Seedable);
    }

    private static boolean makesAnything(Step<?, ?> step) {
        return step instanceof LambdaHolder || (!isKnown(step) && !(step instanceof Mutating));
    }

    /** Whether it may read more of a traverser than its object. */
    private static boolean readsTraverser(Step<?, ?> step) {
        return (step instanceof Scoping scoping && !scoping.getScopeKeys().isEmpty())
                || step instanceof PathProcessor
                || step instanceof LambdaHolder
                || step instanceof EdgeOtherVertexStep
                || step instanceof TreeSideEffectStep
                || step instanceof SackStep
                || step instanceof LoopsStep
                || step instanceof RepeatStep
                || step instanceof RangeGlobalStep
                || step instanceof CallStep
                || step instanceof FailStep
                || (!isKnown(step) && !(step instanceof Mutating));
    }
}
