package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Repeat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.PredicateTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.ChooseStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.HasNextStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalFlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.StartStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TraversalSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ComputerAwareStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.jspecify.annotations.Nullable;

/** Steps that hand rows to child traversals, and go on with what those give. */
final class BranchRules {
    private BranchRules() {}

    static void register(Binder.Rules rules) {
        rules.put(UnionStep.class, BranchRules::union);
        rules.put(ChooseStep.class, BranchRules::choose);
        rules.put(RepeatStep.class, BranchRules::repeat);
        rules.put(OptionalStep.class, BranchRules::optional);
        rules.put(LocalStep.class, BranchRules::local);
        rules.put(CoalesceStep.class, BranchRules::flatMap);
        rules.put(TraversalFlatMapStep.class, BranchRules::flatMap);
        rules.put(TraversalSideEffectStep.class, BranchRules::sideEffect);
        rules.add(IdentityStep.class, binder -> true);
        rules.add(RepeatStep.RepeatEndStep.class, binder -> true);
        rules.add(ComputerAwareStep.EndStep.class, binder -> true);
        rules.put(StartStep.class, BranchRules::start);
    }

    /** What {@code as()} makes at the start of a child. It attaches a detached element, which no own one needs. */
    private static boolean start(StartStep<?> step, Binder binder) {
        return step.getStart() == null && (binder.scope.kind() != Scope.Kind.ANY || !binder.binding.mayBeForeign());
    }

    /** Adds each child's plan to a list, and returns the scope of all their rows; null if one cannot be bound. */
    private static @Nullable Scope bindAll(
            Binder binder, List<? extends Traversal.Admin<?, ?>> children, Scope start, List<Plan> plans) {
        Scope all = null;
        for (Traversal.Admin<?, ?> traversal : children) {
            Binder child = binder.child(traversal, start);
            if (child == null) {
                return null;
            }
            plans.add(child.plan());
            all = all == null ? child.scope : all.or(child.scope);
        }
        return all;
    }

    private static boolean hasBarrier(List<? extends Traversal.Admin<?, ?>> children) {
        return children.stream().anyMatch(child -> Steps.any(Steps.of(child), Barrier.class::isInstance));
    }

    private static boolean union(UnionStep<?, ?> step, Binder binder) {
        List<? extends Traversal.Admin<?, ?>> children = step.getGlobalChildren();
        boolean startsAnew = children.stream().allMatch(child -> child.getStartStep() instanceof GraphStep);
        return (!step.isStart() || startsAnew) && branch(binder, null, children);
    }

    private static boolean branch(
            Binder binder, Branch.@Nullable Choice choice, List<? extends Traversal.Admin<?, ?>> children) {
        List<Plan> options = new ArrayList<>();
        Scope after = bindAll(binder, children, binder.scope, options);
        binder.scope = after == null ? binder.scope : after;
        return after != null
                && options.stream().noneMatch(BranchRules::polls)
                && binder.add(new Branch(choice, options, hasBarrier(children)));
    }

    /** Whether a plan has an effect each time that it is asked past a limit. Only TinkerPop's own steps ask as often as they do. */
    static boolean polls(Plan plan) {
        return plan.nodes().stream()
                .anyMatch(node -> node instanceof Node.Limit limit && limit.polls() && !limit.perRound());
    }

    private static boolean choose(ChooseStep<?, ?, ?> step, Binder binder) {
        List<Traversal.Admin<?, ?>> options = new ArrayList<>();
        if (step.getChooseSemantics() == ChooseStep.ChooseSemantics.IF_THEN) {
            step.getTraversalOptions().forEach(option -> options.add(option.getValue1()));
            List<Step<?, ?>> test = Steps.of(step.getBranchTraversal());
            if (options.size() != 2
                    || test.get(0) instanceof InjectStep
                    || !(step.getBranchTraversal().getEndStep() instanceof HasNextStep)) {
                return false;
            }
            Plan plan = binder.child(test.subList(0, test.size() - 1), binder.scope.perRow())
                    .plan();
            return branch(
                    binder,
                    new Branch.Choice(null, List.of(new Branch.Case(FilterRules.gives(plan), 0)), 1, 1),
                    options);
        }
        options.addAll(step.getGlobalChildren());
        List<Branch.Case> cases = new ArrayList<>();
        for (var option : step.getTraversalOptions()) {
            if (!(option.getValue0() instanceof PredicateTraversal<?> key && key.getPredicate() instanceof P<?> test)) {
                return false;
            }
            cases.add(new Branch.Case(
                    new Criterion.Is(Expr.CURRENT, binder.predicate(test)),
                    Steps.positionOf(option.getValue1(), options)));
        }
        Expr value = Modulators.value(binder, step.getBranchTraversal(), binder.scope);
        return value != null
                && branch(
                        binder,
                        new Branch.Choice(
                                value,
                                cases,
                                positionOf(step, Pick.none, options),
                                positionOf(step, Pick.unproductive, options)),
                        options);
    }

    private static int positionOf(ChooseStep<?, ?, ?> step, Pick pick, List<Traversal.Admin<?, ?>> options) {
        return Steps.positionOf(
                Objects.requireNonNull(step.getTraversalPickOptions().get(pick)).get(0), options);
    }

    /** TinkerPop asks the child before it has a start, and one that can give anything then does. */
    private static boolean optional(OptionalStep<?> step, Binder binder) {
        Scope before = binder.scope;
        if (givesWithoutStart(Steps.of(step.getLocalChildren().get(0)))) {
            return false;
        }
        boolean bound = goOn(step, Apply.Mode.OPTIONAL, binder);
        binder.scope = binder.scope.or(before);
        return bound;
    }

    static boolean givesWithoutStart(List<Step<?, ?>> steps) {
        return steps.stream()
                .anyMatch(step -> Steps.generates(step)
                        || (step instanceof OptionalStep<?> inner
                                && givesWithoutStart(
                                        Steps.of(inner.getLocalChildren().get(0)))));
    }

    private static boolean local(LocalStep<?, ?> step, Binder binder) {
        return goOn(step, Apply.Mode.LOCAL, binder);
    }

    private static boolean goOn(TraversalParent step, Apply.Mode mode, Binder binder) {
        List<Plan> plans = new ArrayList<>(1);
        Scope after = bindAll(binder, step.getLocalChildren(), binder.scope.perRow(), plans);
        binder.scope = after == null ? binder.scope : after.within(binder.scope);
        return after != null && binder.add(new Apply(mode, plans, false));
    }

    private static boolean flatMap(Step<?, ?> step, Binder binder) {
        List<Plan> plans = new ArrayList<>(2);
        Scope after = bindAll(binder, ((TraversalParent) step).getLocalChildren(), binder.scope.perRow(), plans);
        return after != null
                && binder.move(
                        new Apply(Apply.Mode.FLAT_MAP, plans, false),
                        after.kind().recalled());
    }

    private static boolean sideEffect(TraversalSideEffectStep<?> step, Binder binder) {
        List<Plan> plans = new ArrayList<>(1);
        return bindAll(binder, step.getLocalChildren(), binder.scope.perRow(), plans) != null
                && binder.add(new Apply(Apply.Mode.SIDE_EFFECT, plans, false));
    }

    private static boolean repeat(RepeatStep<?> step, Binder binder) {
        // The rows of two loops would stand in one queue.
        if (step.getRepeatTraversal() == null
                || queuesBehindStarts(step.getRepeatTraversal().getStartStep())) {
            return false;
        }
        List<Step<?, ?>> steps = Steps.of(step.getRepeatTraversal());
        Set<String> bound = Steps.labelsIn(steps);
        binder.binding.hasLabelsOnlyInPaths |= !bound.isEmpty();
        Scope before = bound.isEmpty() ? binder.scope : binder.scope.labelledSomewhere(bound);
        boolean onVertices = before.kind() == Scope.Kind.VERTEX;
        int parameters = binder.binding.parameters.size();
        int lostRounds = binder.binding.lostRounds;
        Binder body = binder.child(
                steps,
                before.at(onVertices ? Scope.Kind.VERTEX : Scope.Kind.ANY).inside(step));
        if (onVertices && body.scope.kind() != Scope.Kind.VERTEX) {
            onVertices = false;
            binder.binding
                    .parameters
                    .subList(parameters, binder.binding.parameters.size())
                    .clear();
            body = binder.child(steps, before.at(Scope.Kind.ANY).inside(step));
        }
        Scope after = before.at(onVertices ? Scope.Kind.VERTEX : Scope.Kind.ANY);
        Criterion until = test(binder, step.getUntilTraversal(), after.inside(step));
        Criterion emit = test(binder, step.getEmitTraversal(), after.inside(step));
        binder.scope = after;
        // After a reducing step TinkerPop has lost count of the rounds, which only it can reproduce.
        return until != null
                && emit != null
                && !body.scope.reduced()
                && binder.binding.lostRounds == lostRounds
                && binder.add(new Repeat(
                        body.plan(),
                        until,
                        step.untilFirst,
                        emit,
                        step.emitFirst,
                        hasBarrier(step.getGlobalChildren()),
                        queuesBehindStarts(step)
                                && step.getTraversal().getParent() instanceof BranchStep<?, ?, ?> branch
                                && hasBarrier(branch.getGlobalChildren()),
                        onVertices,
                        bound,
                        Repeat.Shortcuts.NONE));
    }

    /** A loop with a test before it puts rows back among its own starts, where a parent puts those of a child's first step. */
    private static boolean queuesBehindStarts(Step<?, ?> step) {
        return step instanceof RepeatStep<?> loop
                && (loop.untilFirst || loop.emitFirst)
                && step.getPreviousStep() instanceof EmptyStep;
    }

    private static @Nullable Criterion test(Binder binder, Traversal.@Nullable Admin<?, ?> test, Scope scope) {
        return test == null ? Criterion.NEVER : FilterRules.gives(binder, test, scope);
    }
}
