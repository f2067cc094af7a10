package io.cairngraph.process.query;

import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LabelStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AggregateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ComputerAwareStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;

/** What the steps further on make of the rows at some point, which decides how rows may be merged and batched there. */
enum Demand {
    /** They may stop at any row. */
    SOME,
    /** They read every row. */
    ALL,
    /** A row that repeats an earlier one changes nothing, and they may stop at any row. */
    DISTINCT,
    /** A row that repeats an earlier one changes nothing, and they read every row. */
    ALL_DISTINCT;

    /** Steps that treat each row alike whenever it comes, and have no effect beyond their output. */
    private static final Set<Class<?>> ROW_BY_ROW = Set.of(
            VertexStep.class,
            EdgeVertexStep.class,
            EdgeOtherVertexStep.class,
            HasStep.class,
            PropertiesStep.class,
            IdStep.class,
            LabelStep.class,
            IsStep.class,
            WherePredicateStep.class,
            IdentityStep.class,
            NoOpBarrierStep.class,
            RepeatStep.RepeatEndStep.class,
            ComputerAwareStep.EndStep.class);

    boolean readsAll() {
        return this == ALL || this == ALL_DISTINCT;
    }

    boolean ignoresRepeats() {
        return this == DISTINCT || this == ALL_DISTINCT;
    }

    /** The demand before the steps from a position on, given this one after them. */
    Demand before(List<Step<?, ?>> steps, int from) {
        Demand demand = this;
        for (int i = steps.size() - 1; i >= from; i--) {
            Step<?, ?> step = steps.get(i);
            if (step instanceof DedupGlobalStep<?> dedup && isPure(dedup)) {
                demand = demand.readsAll() ? ALL_DISTINCT : DISTINCT;
            } else if (step instanceof RangeGlobalStep) {
                demand = SOME;
            } else if (step instanceof ReducingBarrierStep
                    || step instanceof OrderGlobalStep
                    || step instanceof AggregateStep) {
                demand = ALL;
            } else if (!isRowByRow(step)) {
                demand = demand.readsAll() ? ALL : SOME;
            }
        }
        return demand;
    }

    private static boolean isRowByRow(Step<?, ?> step) {
        boolean testsChildren =
                step instanceof TraversalFilterStep || step instanceof NotStep || step instanceof ConnectiveStep;
        return (testsChildren || ROW_BY_ROW.contains(step.getClass()))
                && (!(step instanceof TraversalParent parent) || isPure(parent));
    }

    private static boolean isPure(TraversalParent parent) {
        for (Traversal.Admin<?, ?> child : parent.getLocalChildren()) {
            for (Step<?, ?> step : Steps.of(child)) {
                if (!isRowByRow(step) && !(step instanceof CountGlobalStep) && !(step instanceof RangeGlobalStep)) {
                    return false;
                }
            }
            if (child instanceof LambdaHolder) {
                return false;
            }
        }
        return true;
    }
}
