package io.cairngraph.process.strategy;

import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.computer.traversal.strategy.finalization.ComputerFinalizationStrategy;
import org.apache.tinkerpop.gremlin.process.computer.traversal.strategy.optimization.GraphFilterStrategy;
import org.apache.tinkerpop.gremlin.process.computer.traversal.strategy.optimization.MessagePassingReductionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.ConnectiveStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.finalization.ProfileStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.AdjacentToIncidentStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.ByModulatorOptimizationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.CountStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.EarlyLimitStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.FilterRankingStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.IdentityRemovalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.InlineFilterStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.MatchPredicateStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.OrderLimitStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.PathProcessorStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.PathRetractionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.RepeatUnrollStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ComputerVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.StandardVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;

/**
 * Which of TinkerPop's strategies may run. A traversal means what its steps give as written, and most of the optimising
 * strategies change that for some traversal, as {@code StockStrategiesTest} shows. The others would only add speed.
 */
public final class StockStrategies {
    private static final Set<Class<?>> CHANGE_ANSWERS = Set.of(
            ByModulatorOptimizationStrategy.class,
            CountStrategy.class,
            EarlyLimitStrategy.class,
            FilterRankingStrategy.class,
            GraphFilterStrategy.class,
            IdentityRemovalStrategy.class,
            InlineFilterStrategy.class,
            LazyBarrierStrategy.class,
            MatchPredicateStrategy.class,
            MessagePassingReductionStrategy.class,
            OrderLimitStrategy.class,
            PathProcessorStrategy.class,
            PathRetractionStrategy.class,
            RepeatUnrollStrategy.class);

    private StockStrategies() {}

    /** All that TinkerPop's steps need to run, to stop in time and to notice an overflow. */
    public static List<TraversalStrategy<?>> defaults() {
        return List.of(
                InfixStrategy.instance(),
                ConnectiveStrategy.instance(),
                GValueReductionStrategy.instance(),
                InterruptibleRegexStrategy.instance(),
                OverflowStrategy.instance(),
                ProfileStrategy.instance(),
                StandardVerificationStrategy.instance());
    }

    /** What {@code withComputer()} adds to the {@link #defaults}. */
    public static List<TraversalStrategy<?>> forComputer() {
        return List.of(
                // It keeps answers, and without it the verification takes where(out()) for a move to another vertex.
                AdjacentToIncidentStrategy.instance(),
                RemoteLabelStrategy.instance(),
                ComputerFinalizationStrategy.instance(),
                ComputerVerificationStrategy.instance());
    }

    /**
     * Whether a strategy must be left out even if a user asks for it. {@code IncidentToAdjacentStrategy} may be asked for,
     * since TinkerPop's suite does; it changes only which traversers are equal at a barrier.
     */
    public static boolean changesAnswers(TraversalStrategy<?> strategy) {
        return CHANGE_ANSWERS.contains(strategy.getClass());
    }

    public static TraversalStrategies sorted(List<TraversalStrategy<?>> strategies) {
        return new DefaultTraversalStrategies().addStrategies(strategies.toArray(new TraversalStrategy<?>[0]));
    }
}
