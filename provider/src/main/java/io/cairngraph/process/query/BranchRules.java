package io.cairngraph.process.query;

import io.cairngraph.process.query.Compiler.Position;
import io.cairngraph.process.query.Shape.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.PredicateTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.ChooseStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.HasNextStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalFlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.jspecify.annotations.Nullable;

/** Steps that hand each row to one or more child traversals, and go on with what those give. */
final class BranchRules {
    private BranchRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        rules.put(UnionStep.class, BranchRules::union);
        rules.put(ChooseStep.class, BranchRules::choose);
        rules.put(OptionalStep.class, BranchRules::optional);
        rules.put(LocalStep.class, BranchRules::local);
        rules.put(CoalesceStep.class, BranchRules::takeObjects);
        rules.put(TraversalFlatMapStep.class, BranchRules::takeObjects);
        rules.put(TraversalMapStep.class, BranchRules::takeObjects);
    }

    private static int union(Position at, Shape shape) throws Unsupported {
        UnionStep<?, ?> step = (UnionStep<?, ?>) at.step();
        Unsupported.unless(!step.isStart());
        HopRules.mergeRows(at, shape);
        handOn(shape, children(at, shape, step.getGlobalChildren(), Reach.ROW), false);
        return 1;
    }

    private static int choose(Position at, Shape shape) throws Unsupported {
        ChooseStep<?, ?, ?> step = (ChooseStep<?, ?, ?>) at.step();
        HopRules.mergeRows(at, shape);
        List<Traversal.Admin<?, ?>> options = new ArrayList<>();
        List<Predicate<Object>> tests = new ArrayList<>();
        for (var option : step.getTraversalOptions()) {
            Object test = option.getValue0() instanceof PredicateTraversal<?> key ? key.getPredicate() : null;
            Unsupported.unless(test instanceof P);
            tests.add(FilterRules.predicate((P<?>) Unsupported.unlessPresent(test), shape.run));
            options.add(option.getValue1());
        }
        IntSupplier chooser;
        if (step.getChooseSemantics() == ChooseStep.ChooseSemantics.IF_THEN) {
            List<Step<?, ?>> steps = Steps.of(step.getBranchTraversal());
            Unsupported.unless(step.getBranchTraversal().getEndStep() instanceof HasNextStep && options.size() == 2);
            BooleanSupplier holds = FilterRules.gives(at.compiler(), steps.subList(0, steps.size() - 1), shape);
            chooser = () -> holds.getAsBoolean() ? 0 : 1;
        } else {
            options.add(step.getTraversalPickOptions()
                    .getOrDefault(Pick.none, List.of())
                    .get(0));
            options.add(step.getTraversalPickOptions()
                    .getOrDefault(Pick.unproductive, List.of())
                    .get(0));
            Value choice = Modulators.firstOf(at.compiler(), step.getBranchTraversal(), shape);
            chooser = () -> optionFor(choice.get(), tests);
        }
        handOn(shape, children(at, shape, options, Reach.ROW), false).chooseBy(chooser);
        return 1;
    }

    /** After the options that have a test come those for {@code none} and {@code unproductive}. */
    private static int optionFor(@Nullable Object choice, List<Predicate<Object>> tests) {
        if (choice == null || choice instanceof Pick) {
            return choice == null || choice == Pick.unproductive ? tests.size() + 1 : tests.size();
        }
        int option = 0;
        while (option < tests.size() && !tests.get(option).test(choice)) {
            option++;
        }
        return option;
    }

    private static int optional(Position at, Shape shape) throws Unsupported {
        HopRules.mergeRows(at, shape);
        List<Shape> children = children(at, shape, ((OptionalStep<?>) at.step()).getLocalChildren(), Reach.STREAM);
        // TinkerPop asks the child before it has a start, and a reducing one answers.
        Unsupported.unless(!children.get(0).reduced);
        children.add(shape.child(Reach.STREAM));
        handOn(shape, children, true);
        return 1;
    }

    private static int local(Position at, Shape shape) throws Unsupported {
        HopRules.mergeRows(at, shape);
        handOn(shape, children(at, shape, ((LocalStep<?, ?>) at.step()).getLocalChildren(), Reach.STREAM), true);
        return 1;
    }

    /** For steps that keep only the objects that their children give. */
    private static int takeObjects(Position at, Shape shape) throws Unsupported {
        boolean firstOnly = at.step() instanceof TraversalMapStep;
        HopRules.mergeRows(at, shape);
        List<Shape> children = new ArrayList<>(2);
        for (Traversal.Admin<?, ?> traversal : ((TraversalParent) at.step()).getLocalChildren()) {
            Shape child =
                    at.compiler().child(traversal, shape.child(Reach.STREAM), firstOnly ? Demand.SOME : at.demand(1));
            if (firstOnly) {
                Window first = new Window(child, 0, 1);
                child.operator = first;
                child.bulk = first.bulk;
            }
            children.add(child);
        }
        Branch branch = branch(shape, children, true);
        shape.moveTo(branch, branch.output);
        return 1;
    }

    /** For {@link #handOn}. */
    private static List<Shape> children(
            Position at, Shape shape, List<? extends Traversal.Admin<?, ?>> traversals, Reach reach)
            throws Unsupported {
        List<Shape> children = new ArrayList<>(2);
        for (Traversal.Admin<?, ?> traversal : traversals) {
            Unsupported.unless(!Steps.haveLabels(Steps.of(traversal)));
            Shape child = at.compiler().child(traversal, shape.child(reach), at.demand(1));
            // After a reducing step TinkerPop has lost count of the loops, which only it can reproduce.
            Unsupported.unless(!(child.reduced && shape.loops != null));
            children.add(child);
        }
        return children;
    }

    /** For steps that hand on their children's traversers, with their paths. */
    private static Branch handOn(Shape shape, List<Shape> children, boolean firstThatGives) throws Unsupported {
        Branch branch = branch(shape, children, firstThatGives);
        if (children.stream().anyMatch(child -> child.reduced)) {
            shape.bindings = List.of();
            shape.reduced = true;
        }
        shape.arrive(branch, branch.output, shape.path == null ? null : branch.path);
        shape.knowsOrigin = children.stream().allMatch(child -> child.knowsOrigin);
        return branch;
    }

    private static Branch branch(Shape shape, List<Shape> children, boolean firstThatGives) throws Unsupported {
        Unsupported.unless(!children.isEmpty());
        Branch branch = new Branch(shape, children, firstThatGives);
        shape.bulk = branch.bulk;
        shape.spread += 2;
        return branch;
    }
}
