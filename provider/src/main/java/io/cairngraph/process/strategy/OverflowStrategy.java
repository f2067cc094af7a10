package io.cairngraph.process.strategy;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.VertexProgramStep;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupCountSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/**
 * Makes TinkerPop's steps throw where a bulk or a count passes the range of a long. By themselves they wrap round, and
 * then drop the traverser or give a plausible number.
 */
public final class OverflowStrategy extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
        implements TraversalStrategy.FinalizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final OverflowStrategy INSTANCE = new OverflowStrategy();

    /** Fewer steps that multiply traversers, outside a loop, cannot make enough of them in any time that one would wait. */
    private static final int FEWEST_FAN_OUTS = 3;

    private OverflowStrategy() {}

    public static OverflowStrategy instance() {
        return INSTANCE;
    }

    /** The sum of two counts of traversers. */
    public static long add(long count, long more) {
        return checked(count + more);
    }

    /** @param sum of two counts, and so negative exactly if it has overflowed */
    static long checked(long sum) {
        if (sum < 0) {
            throw new ArithmeticException("The number of traversers overflows a long. Use dedup() or fewer hops.");
        }
        return sum;
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if ((traversal.isRoot() || traversal.getParent() instanceof VertexProgramStep) && mayOverflow(traversal)) {
            CheckedTraversers.install(traversal);
            List<Grouping<?, ?, ?>> groupings = new ArrayList<>();
            TraversalHelper.anyStepRecursively(
                    step -> {
                        checkSums(step);
                        if (step instanceof Grouping<?, ?, ?> grouping) {
                            groupings.add(grouping);
                        }
                        return false;
                    },
                    traversal);
            // A group copies the reducer of its value's barrier, which may be another group.
            Collections.reverse(groupings);
            groupings.forEach(Grouping::resetBarrierFromValueTraversal);
        }
    }

    private static boolean mayOverflow(Traversal.Admin<?, ?> traversal) {
        int[] fanOuts = {0};
        return TraversalHelper.anyStepRecursively(
                step -> step instanceof RepeatStep
                        || ((step instanceof FlatMapStep
                                        || step instanceof BranchStep
                                        || (step instanceof GraphStep<?, ?> scan && !scan.isStartStep()))
                                && ++fanOuts[0] == FEWEST_FAN_OUTS),
                traversal);
    }

    private static void checkSums(Step<?, ?> step) {
        if (step instanceof CountGlobalStep<?> count) {
            count.setReducingBiOperator((BinaryOperator<Long> & Serializable) OverflowStrategy::add);
        } else if (step instanceof GroupCountStep<?, ?> counts) {
            checkSums(counts);
        } else if (step instanceof GroupCountSideEffectStep<?, ?> counts) {
            TraversalSideEffects sideEffects =
                    TraversalHelper.getRootTraversal(step.getTraversal()).getSideEffects();
            String key = counts.getSideEffectKey();
            Object reducer = sideEffects.exists(key) ? sideEffects.getReducer(key) : null;
            if (reducer instanceof GroupCountStep.GroupCountBiOperator) {
                sideEffects.register(key, null, new AddCounts<>());
            }
        }
    }

    private static <K> void checkSums(GroupCountStep<?, K> step) {
        step.setReducingBiOperator(new AddCounts<>());
    }

    /** Takes the place of the reducer of {@code groupCount()}. */
    public static final class AddCounts<K> implements BinaryOperator<Map<K, Long>>, Serializable {
        private static final long serialVersionUID = 1L;

        @Override
        public Map<K, Long> apply(Map<K, Long> counts, Map<K, Long> more) {
            // Not merge(), which puts a key elsewhere in its bucket than TinkerPop does, and unfold() would show it.
            more.forEach((key, count) -> counts.put(key, add(counts.getOrDefault(key, 0L), count)));
            return counts;
        }
    }
}
