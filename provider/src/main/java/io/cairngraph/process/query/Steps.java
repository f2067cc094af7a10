package io.cairngraph.process.query;

import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;

/** Typed views of TinkerPop's raw lists of steps. */
public final class Steps {
    private Steps() {}

    @SuppressWarnings("unchecked")
    public static List<Step<?, ?>> of(Traversal.Admin<?, ?> traversal) {
        return (List<Step<?, ?>>) (List<?>) traversal.getSteps();
    }

    /** Whether one of the steps, or of their children at any depth, passes a test. */
    public static boolean any(List<Step<?, ?>> steps, Predicate<Step<?, ?>> test) {
        for (Step<?, ?> step : steps) {
            if (test.test(step)
                    || (step instanceof TraversalParent parent
                            && (anyIn(parent.getLocalChildren(), test) || anyIn(parent.getGlobalChildren(), test)))) {
                return true;
            }
        }
        return false;
    }

    /** Whether one of the steps, or of their children, looks at the objects that a traverser has passed. */
    public static boolean readPath(List<Step<?, ?>> steps) {
        return any(
                steps, step -> step instanceof PathStep || step instanceof PathFilterStep || step instanceof TreeStep);
    }

    /** Whether one of the steps, or of their children, has an {@code as()}. */
    public static boolean haveLabels(List<Step<?, ?>> steps) {
        return any(steps, step -> !step.getLabels().isEmpty());
    }

    private static boolean anyIn(List<? extends Traversal.Admin<?, ?>> children, Predicate<Step<?, ?>> test) {
        for (Traversal.Admin<?, ?> child : children) {
            if (any(of(child), test)) {
                return true;
            }
        }
        return false;
    }
}
