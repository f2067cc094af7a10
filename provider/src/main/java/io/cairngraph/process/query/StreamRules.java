package io.cairngraph.process.query;

import io.cairngraph.process.plan.Ranking;
import io.cairngraph.process.query.Accumulators.Budget;
import io.cairngraph.process.query.Compiler.Position;
import io.cairngraph.process.query.Shape.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LabelStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MaxGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MinGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AggregateStep;
import org.apache.tinkerpop.gremlin.util.function.ArrayListSupplier;
import org.jspecify.annotations.Nullable;

/** Steps that look at more than one row: {@code dedup()}, {@code range()}, {@code order()} and the reducing ones. */
final class StreamRules {
    private static final List<Class<?>> REDUCING = List.of(
            CountGlobalStep.class,
            SumGlobalStep.class,
            MeanGlobalStep.class,
            MinGlobalStep.class,
            MaxGlobalStep.class,
            FoldStep.class,
            TreeStep.class,
            GroupCountStep.class,
            GroupStep.class);

    /** Steps that give exactly one row for each, so that a limit after them is also one before them. */
    private static final Set<Class<?>> ONE_FOR_ONE =
            Set.of(IdStep.class, LabelStep.class, ProjectStep.class, PropertyMapStep.class, ElementMapStep.class);

    private StreamRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        rules.put(DedupGlobalStep.class, StreamRules::dedup);
        rules.put(RangeGlobalStep.class, StreamRules::range);
        rules.put(OrderGlobalStep.class, StreamRules::order);
        rules.put(AggregateStep.class, StreamRules::aggregate);
        REDUCING.forEach(type -> rules.put(type, StreamRules::reduce));
    }

    private static int dedup(Position at, Shape shape) throws Unsupported {
        DedupGlobalStep<?> step = (DedupGlobalStep<?>) at.step();
        Unsupported.unless(shape.reach != Reach.ROW);
        Traversal.Admin<?, ?> by = step.getLocalChildren().isEmpty()
                ? null
                : step.getLocalChildren().get(0).asAdmin();
        shape.divisible = null;
        boolean plain = by == null && step.getScopeKeys().isEmpty() && shape.reach == Reach.STREAM;
        if (plain && at.demand(1).readsAll() && shape.mergeIntoHop(false)) {
            shape.spread = 1;
            return 1;
        }
        Slot slot = shape.current;
        Value key;
        if (!step.getScopeKeys().isEmpty()) {
            key = labelledKey(at.compiler(), step.getScopeKeys(), by, shape);
        } else if (by != null || slot.kind == Slot.Kind.VALUE) {
            key = Modulators.value(at.compiler(), by, shape);
        } else {
            key = slot.kind == Slot.Kind.EDGE ? () -> slot.rank : null;
        }
        Repeat repeat = shape.reach == Reach.ROUND ? shape.enclosingRepeat : null;
        Distinct distinct = new Distinct(shape, key, repeat != null);
        if (repeat != null) {
            repeat.distincts.add(distinct);
        }
        shape.operator = distinct;
        shape.bulk = new Bulk();
        shape.spread = step.getScopeKeys().isEmpty() ? Math.min(shape.spread, 1) : shape.spread;
        // Which row is the first depends on the order, so a later order() may not choose it for the source.
        shape.source = by == null && step.getScopeKeys().isEmpty() && shape.isBare() ? shape.source : null;
        return 1;
    }

    private static Value labelledKey(
            Compiler compiler, Set<String> labels, Traversal.@Nullable Admin<?, ?> by, Shape shape) throws Unsupported {
        List<Value> parts = new ArrayList<>();
        for (String label : labels) {
            parts.add(Modulators.value(compiler, by, shape.fresh(MapRules.labelled(shape, label))));
        }
        return () -> {
            List<@Nullable Object> key = new ArrayList<>(parts.size());
            parts.forEach(part -> key.add(part.get()));
            return key.contains(null) ? null : key;
        };
    }

    private static int range(Position at, Shape shape) throws Unsupported {
        RangeGlobalStep<?> step = (RangeGlobalStep<?>) at.step();
        Unsupported.unless(shape.reach != Reach.ROW && step.getLowRange() >= 0 && step.getHighRange() >= -1);
        Window window = new Window(shape, step.getLowRange(), end(step));
        shape.operator = window;
        shape.bulk = window.bulk;
        shape.divisible = null;
        shape.source = null;
        return 1;
    }

    private static long end(RangeGlobalStep<?> range) {
        return range.getHighRange() < 0 ? Long.MAX_VALUE : range.getHighRange();
    }

    @SuppressWarnings("rawtypes") // As TinkerPop declares the comparators.
    private static int order(Position at, Shape shape) throws Unsupported {
        Unsupported.unless(shape.reach != Reach.ROW);
        var comparators = ((OrderGlobalStep<?, ?>) at.step()).getComparators();
        List<Value> keys = new ArrayList<>(2);
        boolean[] descending = new boolean[comparators.size()];
        for (var comparator : comparators) {
            Object order = comparator.getValue1();
            Unsupported.unless(order == Order.asc || order == Order.desc);
            descending[keys.size()] = order == Order.desc;
            keys.add(Modulators.value(at.compiler(), comparator.getValue0(), shape));
        }
        int distance = 1;
        while (at.ahead(distance) != null
                && ONE_FOR_ONE.contains(at.steps().get(at.index() + distance).getClass())) {
            distance++;
        }
        long limit = at.ahead(distance) instanceof RangeGlobalStep<?> range ? Math.max(1, end(range)) : Long.MAX_VALUE;
        String key = Modulators.keyOf(comparators.get(0).getValue0());
        Ranked source = key == null || limit == Long.MAX_VALUE ? null : shape.source;
        if (source != null) {
            source.rankBy(new Ranking(Objects.requireNonNull(key), descending[0], limit, false));
        }
        Transfer transfer = shape.transfer();
        shape.cross(new Sort(shape, transfer, keys, descending, limit, source), transfer);
        return 1;
    }

    private static int aggregate(Position at, Shape shape) throws Unsupported {
        AggregateStep<?> step = (AggregateStep<?>) at.step();
        Object reducer = shape.run.sideEffects.get().getReducer(step.getSideEffectKey());
        Unsupported.unless(at.topLevel()
                && shape.reach == Reach.STREAM
                && reducer == org.apache.tinkerpop.gremlin.process.traversal.Operator.addAll);
        HopRules.mergeRows(at, shape);
        Value value = Modulators.value(at.compiler(), Modulators.inTurn(step.getLocalChildren(), 0), shape);
        Transfer transfer = shape.transfer();
        shape.divisible = null;
        shape.cross(new Aggregate(shape, transfer, step.getSideEffectKey(), value), transfer);
        return 1;
    }

    private static int reduce(Position at, Shape shape) throws Unsupported {
        Unsupported.unless(shape.reach == Reach.STREAM);
        Budget budget = new Budget(shape.run);
        Reduce reduce = new Reduce(shape, accumulators(at.compiler(), at.step(), shape, budget), budget);
        shape.bindings = List.of();
        shape.bulk = new Bulk();
        shape.loops = null;
        shape.rankedValues = null;
        shape.spread = 0;
        shape.reduced = true;
        shape.path = shape.path == null ? null : new Slot(Slot.Kind.VALUE);
        shape.moveTo(reduce, reduce.output);
        return 1;
    }

    private static Supplier<Accumulator> accumulators(Compiler compiler, Step<?, ?> step, Shape shape, Budget budget)
            throws Unsupported {
        Unsupported.unless(REDUCING.contains(step.getClass()));
        Shape rows = shape.copy();
        if (step instanceof CountGlobalStep) {
            return () -> new Accumulators.Count(rows.bulk);
        }
        if (step instanceof SumGlobalStep || step instanceof MeanGlobalStep) {
            return () -> new Accumulators.Sum(rows, step instanceof MeanGlobalStep);
        }
        if (step instanceof MinGlobalStep || step instanceof MaxGlobalStep) {
            Ranked source = rows.rankedValues;
            return () -> new Accumulators.Extreme(rows, step instanceof MaxGlobalStep, source);
        }
        if (step instanceof FoldStep<?, ?> fold) {
            Unsupported.unless((Object) fold.getSeedSupplier() == ArrayListSupplier.instance());
            return () -> new Accumulators.Fold(rows, budget);
        }
        if (step instanceof TreeStep<?> tree) {
            PathValues paths = PathValues.compile(compiler, tree, rows);
            return () -> new Accumulators.Paths(paths, budget);
        }
        if (step instanceof GroupCountStep<?, ?> counting) {
            Value key = Modulators.value(compiler, Modulators.inTurn(counting.getLocalChildren(), 0), rows);
            return () -> new Accumulators.Group(key, null, rows.bulk, () -> new Accumulators.Count(rows.bulk), budget);
        }
        return groups(compiler, (GroupStep<?, ?, ?>) step, rows, budget);
    }

    /** Only a value traversal that ends in its one reducing step; the others have quirks that are left to TinkerPop. */
    private static Supplier<Accumulator> groups(Compiler compiler, GroupStep<?, ?, ?> step, Shape rows, Budget budget)
            throws Unsupported {
        Value key = Modulators.value(compiler, step.getKeyTraversal(), rows);
        List<Step<?, ?>> steps = Steps.of(step.getValueTraversal());
        Unsupported.unless(!steps.isEmpty() && !(steps.get(steps.size() - 1) instanceof Grouping));
        Shape members = rows.child(Reach.ROW);
        members.bulk = rows.bulk;
        compiler.all(steps.subList(0, steps.size() - 1), members, Demand.ALL);

        Supplier<Accumulator> newGroup = accumulators(compiler, steps.get(steps.size() - 1), members, budget);
        return () -> new Accumulators.Group(key, members.operator, rows.bulk, newGroup, budget);
    }
}
