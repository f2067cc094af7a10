package io.cairngraph.process.bind;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Generating;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalSelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TreeSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.jspecify.annotations.Nullable;

/** Typed views of TinkerPop's raw lists of steps. */
public final class Steps {
    private Steps() {}

    @SuppressWarnings("unchecked")
    public static List<Step<?, ?>> of(Traversal.Admin<?, ?> traversal) {
        return (List<Step<?, ?>>) (List<?>) traversal.getSteps();
    }

    /** Whether one of the steps, or of their children at any depth, passes a test. */
    public static boolean any(List<Step<?, ?>> steps, java.util.function.Predicate<Step<?, ?>> test) {
        for (int i = 0; i < steps.size(); i++) {
            Step<?, ?> step = steps.get(i);
            if (test.test(step)
                    || (step instanceof TraversalParent parent
                            && (anyIn(parent.getLocalChildren(), test) || anyIn(parent.getGlobalChildren(), test)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean anyIn(
            List<? extends Traversal.Admin<?, ?>> children, java.util.function.Predicate<Step<?, ?>> test) {
        for (Traversal.Admin<?, ?> child : children) {
            if (any(of(child), test)) {
                return true;
            }
        }
        return false;
    }

    /** By identity, since two steps or children may be equal. */
    public static int positionOf(Object wanted, List<?> all) {
        int position = 0;
        while (all.get(position) != wanted) {
            position++;
        }
        return position;
    }

    /** The labels that the steps and their children give. */
    static Set<String> labelsIn(List<Step<?, ?>> steps) {
        Set<String> labels = new HashSet<>();
        any(steps, step -> {
            labels.addAll(step.getLabels());
            if (step instanceof MatchStep<?, ?> match) {
                labels.addAll(match.getMatchStartLabels());
                labels.addAll(match.getMatchEndLabels());
            }
            return false;
        });
        return labels;
    }

    /** Whether it gives traversers that have no history, and may give one although it got none. */
    static boolean generates(Step<?, ?> step) {
        return step instanceof Generating || step instanceof InjectStep || step instanceof SideEffectCapStep;
    }

    /** Whether the step itself makes TinkerPop keep whole paths. */
    static boolean needsPath(Step<?, ?> step) {
        if (step instanceof TraversalParent && !(step instanceof CallStep)) {
            return step instanceof PathStep
                    || step instanceof PathFilterStep
                    || step instanceof TreeStep
                    || step instanceof TreeSideEffectStep
                    || step instanceof TraversalSelectStep;
        }
        return step.getRequirements().contains(TraverserRequirement.PATH);
    }

    /** What a step was made with, where it has no getter. */
    static @Nullable Object field(Object step, String name) {
        try {
            return FieldUtils.readDeclaredField(step, name, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
