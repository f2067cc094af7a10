package io.cairngraph.process.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.jspecify.annotations.Nullable;

/**
 * Turns steps into operators, one after another. It takes them both as the user wrote them and as TinkerPop's strategies
 * leave them. Steps are matched by exact class, since a subclass may mean something else.
 */
final class Compiler {
    /** Compiles the step at a position, and says how many steps it took. It may leave the shape spoiled if it throws. */
    interface Rule {
        int apply(Position at, Shape shape) throws Unsupported;
    }

    /** A place in a list of steps, and what comes after the list. */
    record Position(Compiler compiler, List<Step<?, ?>> steps, int index, Demand afterwards, boolean topLevel) {
        Step<?, ?> step() {
            return steps.get(index);
        }

        /** Null past the end. */
        @Nullable
        Step<?, ?> ahead(int distance) {
            return index + distance < steps.size() ? steps.get(index + distance) : null;
        }

        /** The demand on the rows that enter the step so far ahead. */
        Demand demand(int distance) {
            return afterwards.before(steps, index + distance);
        }
    }

    private static final int MAX_DEPTH = 32;
    private static final int MAX_OPERATORS = 512;
    private static final Map<Class<?>, Rule> RULES = new HashMap<>();

    static {
        SourceRules.register(RULES);
        HopRules.register(RULES);
        FilterRules.register(RULES);
        MapRules.register(RULES);
        StreamRules.register(RULES);
        BranchRules.register(RULES);
        RepeatRules.register(RULES);
        SackRules.register(RULES);
    }

    /** Set when a step wanted the path although none was kept; the caller may compile again with one. */
    boolean missedPath;

    private int depth;
    private int compiled;

    /** Compiles as many steps as it can, and returns the shape after them with their number. */
    Prefix prefix(List<Step<?, ?>> steps, Shape start, Demand afterwards, boolean topLevel) {
        Shape shape = start;
        int index = 0;
        while (index < steps.size()) {
            Shape next = shape.copy();
            try {
                index += step(new Position(this, steps, index, afterwards, topLevel), next);
            } catch (Unsupported e) {
                break;
            }
            shape = next;
        }
        return new Prefix(shape, index);
    }

    record Prefix(Shape shape, int length) {}

    /** Compiles all of some steps onto a shape. */
    Shape all(List<Step<?, ?>> steps, Shape shape, Demand afterwards) throws Unsupported {
        Unsupported.unless(depth < MAX_DEPTH);
        depth++;
        try {
            int index = 0;
            while (index < steps.size()) {
                index += step(new Position(this, steps, index, afterwards, false), shape);
            }
            return shape;
        } finally {
            depth--;
        }
    }

    /** Compiles a child traversal, which may be one of the stand-ins that {@code by()} makes. */
    Shape child(Traversal.Admin<?, ?> traversal, Shape start, Demand afterwards) throws Unsupported {
        if (traversal instanceof AbstractLambdaTraversal) {
            start.map(Modulators.value(this, traversal, start.copy()));
            return start;
        }
        Unsupported.unless(!traversal.getSteps().isEmpty());
        return all(Steps.of(traversal), start, afterwards);
    }

    Slot pathOf(Shape shape) throws Unsupported {
        missedPath |= shape.path == null;
        return Unsupported.unlessPresent(shape.path);
    }

    private int step(Position at, Shape shape) throws Unsupported {
        // Operators call each other, so their number bounds the depth of the stack.
        Unsupported.unless(++compiled < MAX_OPERATORS);
        int taken = Unsupported.unlessPresent(RULES.get(at.step().getClass())).apply(at, shape);
        Set<String> labels = at.steps().get(at.index() + taken - 1).getLabels();
        if (!labels.isEmpty()) {
            shape.bind(labels);
        }
        return taken;
    }
}
