package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.logical.SortKey;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.strategy.OverflowStrategy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ConstantTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.ComparatorHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.LocalBarrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.SampleGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TailGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MaxGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MinGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalSelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AggregateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupCountSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SeedStrategy;
import org.apache.tinkerpop.gremlin.util.function.ArrayListSupplier;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;
import org.jspecify.annotations.Nullable;

/** Steps that look at more than one row. */
final class StreamRules {
    private StreamRules() {}

    static void register(Binder.Rules rules) {
        rules.put(DedupGlobalStep.class, StreamRules::dedup);
        rules.put(RangeGlobalStep.class, StreamRules::range);
        rules.put(TailGlobalStep.class, StreamRules::tail);
        rules.put(SampleGlobalStep.class, StreamRules::sample);
        rules.put(OrderGlobalStep.class, StreamRules::order);
        rules.put(NoOpBarrierStep.class, StreamRules::barrier);
        rules.put(AggregateStep.class, StreamRules::aggregate);
        rules.put(GroupCountSideEffectStep.class, StreamRules::countInto);
        rules.put(GroupSideEffectStep.class, StreamRules::groupInto);
        rules.put(SideEffectCapStep.class, StreamRules::cap);
        rules.put(CountGlobalStep.class, StreamRules::reduce);
        rules.put(SumGlobalStep.class, StreamRules::reduce);
        rules.put(MeanGlobalStep.class, StreamRules::reduce);
        rules.put(MinGlobalStep.class, StreamRules::reduce);
        rules.put(MaxGlobalStep.class, StreamRules::reduce);
        rules.put(FoldStep.class, StreamRules::reduce);
        rules.put(TreeStep.class, StreamRules::reduce);
        rules.put(GroupCountStep.class, StreamRules::reduce);
        rules.put(GroupStep.class, StreamRules::reduce);
    }

    private static boolean dedup(DedupGlobalStep<?> step, Binder binder) {
        Traversal.Admin<?, ?> by = step.getLocalChildren().isEmpty()
                ? null
                : step.getLocalChildren().get(0).asAdmin();
        List<@Nullable Expr> keys = new ArrayList<>(1);
        if (step.getScopeKeys().isEmpty()) {
            keys.add(Modulators.value(binder, by, binder.scope));
        }
        step.getScopeKeys()
                .forEach(name -> keys.add(Modulators.on(binder, Modulators.required(binder, name), by, false)));
        return !keys.contains(null) && binder.add(new Node.Distinct(List.copyOf(keys)));
    }

    private static boolean range(RangeGlobalStep<?> step, Binder binder) {
        long high = step.getHighRange() == -1 ? Demand.ANY_NUMBER : step.getHighRange();
        // Within a loop TinkerPop's step never ends its input, which shows if that has an effect.
        boolean drains = !binder.scope.loops().isEmpty() && binder.hasEffects();
        return step.getLowRange() >= 0
                && high >= 0
                && binder.add(new Node.Limit(
                        step.getLowRange(), high, binder.scope.inRounds() || drains, false, binder.hasEffects()));
    }

    private static boolean tail(TailGlobalStep<?> step, Binder binder) {
        return step.getLimit() > 0 && binder.add(new Node.Tail(step.getLimit()));
    }

    /** With a seed, TinkerPop's own draws are part of the answer. */
    private static boolean sample(SampleGlobalStep<?> step, Binder binder) {
        binder.binding.effects++;
        Traversal.Admin<?, ?> by = step.getLocalChildren().get(0);
        Expr weight = by instanceof ConstantTraversal ? null : Modulators.value(binder, by, binder.scope);
        return (weight != null || by instanceof ConstantTraversal)
                && step.getAmountToSample() > 0
                && binder.binding
                        .root
                        .getStrategies()
                        .getStrategy(SeedStrategy.class)
                        .isEmpty()
                && binder.add(new Node.Sample(step.getAmountToSample(), weight));
    }

    private static boolean order(OrderGlobalStep<?, ?> step, Binder binder) {
        binder.binding.sorted = true;
        int effects = binder.binding.effects;
        List<SortKey> keys = sortKeys(step, by -> Modulators.value(binder, by, binder.scope));
        // Equal properties of different edges merge before the sort, and only element() gives them different keys.
        return keys != null
                && binder.binding.effects == effects
                && !binder.holdsWhatChanges(keys)
                && !copiesMayDiffer(keys, binder)
                && !Steps.any(List.of(step), ElementStep.class::isInstance)
                && binder.add(new Node.Sort(keys, Demand.ANY_NUMBER, true));
    }

    /** TinkerPop sorts a row's later copies by the keys that the first had, where a plan looks for copies only among ties. */
    private static boolean copiesMayDiffer(List<SortKey> keys, Binder binder) {
        return binder.hasEffects()
                && (binder.binding.changesGraph
                        || keys.stream().anyMatch(key -> key.traits().has(Trait.SIDE_EFFECTS)))
                && binder.writesBetweenRows(keys);
    }

    @SuppressWarnings("rawtypes") // As TinkerPop declares the comparators.
    static @Nullable List<SortKey> sortKeys(
            ComparatorHolder<?, ?> step, Function<Traversal.Admin<?, ?>, @Nullable Expr> modulator) {
        List<SortKey> keys = new ArrayList<>(2);
        for (var comparator : step.getComparators()) {
            Object order = comparator.getValue1();
            Expr value = modulator.apply(comparator.getValue0());
            if (value == null || (order != Order.asc && order != Order.desc)) {
                return null;
            }
            keys.add(new SortKey(value, order == Order.desc));
        }
        return keys;
    }

    private static boolean barrier(NoOpBarrierStep<?> step, Binder binder) {
        return step.getMaxBarrierSize() > 0 && binder.add(Node.Barrier.of(step.getMaxBarrierSize()));
    }

    private static boolean aggregate(AggregateStep<?> step, Binder binder) {
        Object reducer = binder.binding.root.getSideEffects().getReducer(step.getSideEffectKey());
        return reducer == Operator.addAll && collect(step, step.getSideEffectKey(), false, binder);
    }

    private static boolean countInto(GroupCountSideEffectStep<?, ?> step, Binder binder) {
        String name = step.getSideEffectKey();
        Object reducer = binder.binding.root.getSideEffects().getReducer(name);
        return (reducer instanceof GroupCountStep.GroupCountBiOperator || reducer instanceof OverflowStrategy.AddCounts)
                && !isReadMeanwhile(step, name, binder)
                && collect(step, name, true, binder);
    }

    /**
     * The side effect holds the working state of the value's first barrier, which {@code cap()} finishes. For most reducing
     * steps that is their result.
     */
    private static boolean groupInto(GroupSideEffectStep<?, ?, ?> step, Binder binder) {
        String name = step.getSideEffectKey();
        List<Step<?, ?>> steps = Steps.of(step.getValueTraversal());
        // Any other first step may change the very traverser that goes on.
        if (steps.isEmpty()
                || !(steps.get(0) instanceof MapStep
                        || steps.get(0) instanceof FlatMapStep
                        || steps.get(0) instanceof ReducingBarrierStep)
                || !(binder.binding.root.getSideEffects().getReducer(name) instanceof GroupStep.GroupBiOperator)
                || isReadMeanwhile(step, name, binder)
                || Steps.any(
                        Steps.of(binder.binding.root),
                        other -> other != step
                                && other instanceof SideEffectCapable<?, ?> writer
                                && name.equals(writer.getSideEffectKey()))) {
            return false;
        }
        if (!(group(step.getKeyTraversal(), steps, binder) instanceof Reducer.Group group
                && group.values() instanceof Reducer.Simple values
                && values != Reducer.Simple.MEAN
                && values != Reducer.Simple.DISTINCT
                && !group.members().traits().has(Trait.OPAQUE)
                && group.finish().size() == 0)) {
            return false;
        }
        binder.binding.effects++;
        return !binder.holdsWhatChanges(List.of(group))
                && binder.add(new Node.Barrier(Integer.MAX_VALUE, name, Expr.CURRENT, false, group));
    }

    /** TinkerPop's steps add each row to their side effect at once, which shows if it is read on the way to them. */
    private static boolean isReadMeanwhile(Step<?, ?> step, String sideEffect, Binder binder) {
        for (Step<?, ?> outermost : Steps.of(binder.binding.root)) {
            if (Steps.any(List.of(outermost), each -> mayRead(each, sideEffect))) {
                return true;
            }
            if (Steps.any(List.of(outermost), each -> each == step)) {
                break;
            }
        }
        return false;
    }

    private static boolean mayRead(Step<?, ?> step, String sideEffect) {
        if (step instanceof SideEffectCapStep<?, ?> cap) {
            return cap.getSideEffectKeys().contains(sideEffect);
        }
        return step instanceof Scoping scoping
                ? scoping.getScopeKeys().contains(sideEffect)
                : step instanceof TraversalSelectStep
                        || (step instanceof LambdaHolder && !(step instanceof SackValueStep));
    }

    private static boolean collect(TraversalParent step, String name, boolean counts, Binder binder) {
        Expr value = Modulators.value(binder, Modulators.inTurn(step.getLocalChildren(), 0), binder.scope);
        binder.binding.effects++;
        return value != null && binder.add(new Node.Barrier(Integer.MAX_VALUE, name, value, counts, null));
    }

    /** It only waits for its input, so no traverser need be made of that. */
    private static boolean cap(SideEffectCapStep<?, ?> step, Binder binder) {
        binder.filter(Criterion.NEVER);
        OpaqueSteps.bind(step, binder);
        return true;
    }

    private static boolean reduce(Step<?, ?> step, Binder binder) {
        boolean polls = binder.hasEffects() && BranchRules.polls(binder.plan());
        Reducer reducer =
                step instanceof FoldStep<?, ?> fold && !fold.isListFold() ? fold(fold, binder) : reducer(step, binder);
        binder.scope = binder.scope.afterReducing();
        boolean keysMayChange = reducer instanceof Reducer.Group && binder.holdsWhatChanges(List.of(reducer));
        return reducer != null && !keysMayChange && !polls && binder.add(new Node.Aggregate(reducer));
    }

    /** Null if the operator is the user's own, or may change the seed. */
    private static @Nullable Reducer fold(FoldStep<?, ?> step, Binder binder) {
        return step.getSeedSupplier() instanceof ConstantSupplier<?> seed
                        && Steps.field(step.getBiOperator(), "biFunction") instanceof Operator operator
                        && operator != Operator.addAll
                ? new Reducer.Fold(binder.binding.parameter(seed.get()), operator)
                : null;
    }

    private static @Nullable Reducer reducer(Step<?, ?> step, Binder binder) {
        Class<?> type = step.getClass();
        if (type == CountGlobalStep.class) {
            return Reducer.Simple.COUNT;
        }
        if (type == SumGlobalStep.class || type == MeanGlobalStep.class) {
            return type == SumGlobalStep.class ? Reducer.Simple.SUM : Reducer.Simple.MEAN;
        }
        if (type == MinGlobalStep.class || type == MaxGlobalStep.class) {
            return type == MinGlobalStep.class ? Reducer.Simple.MIN : Reducer.Simple.MAX;
        }
        if (type == FoldStep.class) {
            return (Object) ((FoldStep<?, ?>) step).getSeedSupplier() == ArrayListSupplier.instance()
                    ? Reducer.Simple.FOLD
                    : null;
        }
        if (type == TreeStep.class) {
            binder.binding.usePaths();
            List<Expr> modulators = Modulators.ofObjects(binder, ((TreeStep<?>) step).getLocalChildren());
            return modulators == null ? null : new Reducer.Tree(modulators);
        }
        if (type == GroupCountStep.class) {
            Expr key = Modulators.value(
                    binder, Modulators.inTurn(((TraversalParent) step).getLocalChildren(), 0), binder.scope);
            return key == null ? null : Reducer.Group.counting(key);
        }
        return step instanceof GroupStep<?, ?, ?> group
                ? group(group.getKeyTraversal(), Steps.of(group.getValueTraversal()), binder)
                : null;
    }

    /** TinkerPop runs the value's steps on each row up to their first barrier, and the rest once for each group. */
    private static @Nullable Reducer group(
            Traversal.@Nullable Admin<?, ?> byKey, List<Step<?, ?>> steps, Binder binder) {
        int effects = binder.binding.effects;
        Expr key = Modulators.value(binder, byKey, binder.scope);
        int cut = 0;
        while (cut < steps.size() && (!(steps.get(cut) instanceof Barrier) || steps.get(cut) instanceof LocalBarrier)) {
            cut++;
        }
        if (key == null
                || steps.isEmpty()
                || steps.get(0) instanceof InjectStep
                || BranchRules.givesWithoutStart(steps.subList(0, cut))) {
            return null;
        }
        Binder members = binder.child(steps.subList(0, cut), binder.scope.perRow());
        Reducer group =
                cut == steps.size() ? lastOf(key, members) : group(key, members, steps.subList(cut, steps.size()));
        return binder.binding.effects == effects ? group : null;
    }

    private static Reducer lastOf(Expr key, Binder members) {
        members.add(new Node.Limit(0, 1, false, false, false));
        return new Reducer.Group(key, members.plan(), Reducer.Simple.LAST, Plan.EMPTY, false);
    }

    private static @Nullable Reducer group(Expr key, Binder members, List<Step<?, ?>> steps) {
        Step<?, ?> barrier = steps.get(0);
        List<Step<?, ?>> rest = steps.subList(1, steps.size());
        if (barrier instanceof ReducingBarrierStep) {
            Reducer values = barrier.getLabels().isEmpty() ? reducer(barrier, members) : null;
            Plan finish = members.child(rest, Scope.START).plan();
            // Where the rest gives nothing TinkerPop leaves the step's working state, which for a mean is no double.
            boolean leavesState = values == Reducer.Simple.MEAN
                    && !finish.nodes().stream()
                            .allMatch(node -> node instanceof Node.Project map
                                    && map.value().isTotal());
            return values == null || leavesState
                    ? null
                    : new Reducer.Group(key, members.plan(), values, finish, values.alwaysGives());
        }
        // Where the rest may give nothing, TinkerPop leaves its own working state in the map.
        Step<?, ?> last = steps.get(steps.size() - 1);
        if (!(last instanceof CountGlobalStep || last instanceof FoldStep)) {
            return null;
        }
        if (barrier instanceof DedupGlobalStep<?> dedup) {
            Binder finish = members.child(List.of(), Scope.START);
            finish.add(new Node.Unnest(Node.Unnest.Kind.ITEMS, List.of()));
            Plan plan = finish.bind(rest).plan();
            return dedup.getScopeKeys().isEmpty()
                            && dedup.getLocalChildren().isEmpty()
                            && dedup.getLabels().isEmpty()
                            && plan.traits().perRow().isLocal()
                    ? new Reducer.Group(key, members.plan(), Reducer.Simple.DISTINCT, plan, true)
                    : null;
        }
        Plan finish = members.child(steps, members.scope).plan();
        return finish.at(0) instanceof Node.Sort || finish.at(0) instanceof Node.Limit
                ? new Reducer.Group(key, members.plan(), null, finish, true)
                : null;
    }
}
