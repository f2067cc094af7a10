package io.cairngraph.process;

import io.cairngraph.process.query.Steps;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DiscardStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddEdgeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddVertexStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConstantStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.UnfoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AddPropertyStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.ConnectiveStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.finalization.ProfileStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.AdjacentToIncidentStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.ByModulatorOptimizationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.CountStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.EarlyLimitStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.FilterRankingStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.IdentityRemovalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.IncidentToAdjacentStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.InlineFilterStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.MatchPredicateStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.PathRetractionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.RepeatUnrollStrategy;

/**
 * Recognises the usual writes and upserts. They are not compiled whole, yet most of TinkerPop's strategies look for steps
 * that they do not have, and looking costs more than the write.
 */
final class PlainWrites {
    private static final Set<Class<?>> STEPS = Set.of(
            FoldStep.class,
            UnfoldStep.class,
            CoalesceStep.class,
            InjectStep.class,
            CountGlobalStep.class,
            DiscardStep.class,
            IdStep.class,
            ConstantStep.class);

    /** Each needs a label, a hop, a {@code by()}, a second filter in a row, or a step of its own. */
    private static final Set<Class<?>> IDLE_STRATEGIES = Set.of(
            ConnectiveStrategy.class,
            IdentityRemovalStrategy.class,
            EarlyLimitStrategy.class,
            InlineFilterStrategy.class,
            IncidentToAdjacentStrategy.class,
            AdjacentToIncidentStrategy.class,
            ByModulatorOptimizationStrategy.class,
            FilterRankingStrategy.class,
            MatchPredicateStrategy.class,
            RepeatUnrollStrategy.class,
            CountStrategy.class,
            PathRetractionStrategy.class,
            ProfileStrategy.class,
            EdgeLabelFilterStrategy.class);

    private PlainWrites() {}

    static boolean are(List<Step<?, ?>> steps) {
        return !Steps.any(steps, step -> !step.getLabels().isEmpty() || !isPlain(step));
    }

    /** Whether a strategy is sure to leave such steps as they are. */
    static boolean escape(TraversalStrategy<?> strategy) {
        return IDLE_STRATEGIES.contains(strategy.getClass());
    }

    private static boolean isPlain(Step<?, ?> step) {
        return STEPS.contains(step.getClass())
                || (step instanceof HasStep && step.getPreviousStep() instanceof GraphStepContract)
                || step instanceof GraphStepContract
                || step instanceof AddVertexStepContract
                || step instanceof AddEdgeStepContract
                || step instanceof AddPropertyStepContract
                || step instanceof MergeStepContract;
    }
}
