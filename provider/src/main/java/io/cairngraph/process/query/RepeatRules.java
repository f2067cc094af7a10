package io.cairngraph.process.query;

import io.cairngraph.process.query.Compiler.Position;
import io.cairngraph.process.query.Shape.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TrueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.jspecify.annotations.Nullable;

/** {@code repeat()}: unrolled where it has a few plain rounds, and else run by {@link Repeat}. */
final class RepeatRules {
    private static final int MAX_UNROLLED = 8;

    private RepeatRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        rules.put(RepeatStep.class, RepeatRules::repeat);
    }

    private static int repeat(Position at, Shape shape) throws Unsupported {
        RepeatStep<?> step = (RepeatStep<?>) at.step();
        Traversal.Admin<?, ?> body = Unsupported.unlessPresent(step.getRepeatTraversal());
        List<Step<?, ?>> steps = Steps.of(body);
        Unsupported.unless(shape.current.kind == Slot.Kind.VERTEX && !Steps.haveLabels(steps));
        boolean seesRounds =
                steps.stream().anyMatch(each -> each instanceof Barrier && !(each instanceof NoOpBarrierStep));
        boolean countsLoops = Steps.any(List.of(step), LoopsStep.class::isInstance);
        if (!seesRounds
                && !countsLoops
                && step.getEmitTraversal() == null
                && step.getUntilTraversal() instanceof LoopTraversal<?> times
                && times.getMaxLoops() <= MAX_UNROLLED) {
            Reach reach = shape.reach;
            shape.reach = Reach.ROW;
            Demand between = at.demand(1).before(steps, 0);
            for (long round = Math.max(times.getMaxLoops(), step.untilFirst ? 0 : 1); round > 0; round--) {
                at.compiler().all(steps, shape, round > 1 ? between : at.demand(1));
            }
            shape.reach = reach;
            return 1;
        }
        HopRules.mergeRows(at, shape);
        boolean labelsVary = !shape.bindings.stream().allMatch(Shape.Binding::fromOutside);
        Unsupported.unless(!seesRounds || (shape.reach == Reach.STREAM && (!labelsVary || shape.spread == 0)));
        shape.divisible = seesRounds ? null : shape.divisible;
        Repeat repeat = new Repeat(shape);
        Shape round = shape.child(seesRounds ? Reach.ROUND : Reach.ROW);
        round.arrive(repeat.feed, repeat.bodyStart, repeat.bodyPath);
        round.bulk = repeat.bodyBulk;
        round.loops = repeat.bodyLoops;
        round.enclosingRepeat = repeat;
        round.spread = 1;
        Demand demand = at.demand(1);
        at.compiler().all(steps, round, demand.readsAll() ? Demand.ALL : Demand.SOME);
        Unsupported.unless(round.current.kind == Slot.Kind.VERTEX);

        shape.arrive(repeat, repeat.output, repeat.path);
        shape.bulk = repeat.bulk;
        shape.spread = 2;
        Shape tested = shape.copy();
        tested.loops = repeat.loops;
        boolean stateless = !seesRounds && !countsLoops;
        boolean onlyReach = stateless && demand.ignoresRepeats() && shape.path == null && emitsAll(step);
        repeat.follow(new Repeat.Rules(
                round,
                test(at, step.getUntilTraversal(), tested),
                step.untilFirst,
                test(at, step.getEmitTraversal(), tested),
                step.emitFirst,
                seesRounds || (!labelsVary && shape.path == null && demand.readsAll()),
                onlyReach || (stateless && wantsOnePath(at, step, steps))));
        return 1;
    }

    private static BooleanSupplier test(Position at, Traversal.@Nullable Admin<?, ?> condition, Shape shape)
            throws Unsupported {
        return condition == null ? () -> false : FilterRules.gives(at.compiler(), condition, shape);
    }

    /** Then a vertex that is reached again adds nothing: it was given before, and had at least as many rounds left. */
    private static boolean emitsAll(RepeatStep<?> step) {
        return step.getEmitTraversal() instanceof TrueTraversal;
    }

    /**
     * The idiom {@code repeat(out().simplePath()).until(…).limit(1)}. With one hop a round and nothing else that looks at
     * the path, a breadth-first search finds a simple path to a match whenever there is one, and a shortest.
     */
    private static boolean wantsOnePath(Position at, RepeatStep<?> step, List<Step<?, ?>> body) {
        int distance = 1;
        while (at.ahead(distance) instanceof NoOpBarrierStep || at.ahead(distance) instanceof PathStep) {
            distance++;
        }
        boolean one = at.ahead(distance) instanceof RangeGlobalStep<?> range && range.getHighRange() == 1;
        Traversal.Admin<?, ?> until = step.getUntilTraversal();
        if (!one
                || step.getEmitTraversal() != null
                || until == null
                || until instanceof LoopTraversal
                || Steps.readPath(Steps.of(until))) {
            return false;
        }
        List<Step<?, ?>> moves = new ArrayList<>();
        for (Step<?, ?> each : body) {
            if (each instanceof PathFilterStep<?> filter ? !filter.isSimple() : Steps.readPath(List.of(each))) {
                return false;
            }
            if (!(each instanceof FilterStep
                    || each instanceof NoOpBarrierStep
                    || each instanceof RepeatStep.RepeatEndStep)) {
                moves.add(each);
            }
        }
        return !moves.isEmpty()
                && moves.get(0) instanceof VertexStep
                && (moves.size() == 1
                        || (moves.size() == 2
                                && !(moves.get(1) instanceof VertexStep)
                                && !(moves.get(1) instanceof TraversalParent)));
    }
}
