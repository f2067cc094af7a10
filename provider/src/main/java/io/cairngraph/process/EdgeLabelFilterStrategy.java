package io.cairngraph.process;

import io.cairngraph.process.query.Steps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.FilterRankingStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.InlineFilterStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.apache.tinkerpop.gremlin.structure.T;
import org.javatuples.Pair;

/**
 * Keeps {@code InlineFilterStrategy} from folding a label filter into an edge step where it gets that wrong: it drops an
 * empty {@code within}, repeats edges for a repeated label, and unites two filters that should intersect. Such a filter is
 * put into a form that means the same and that it does not recognise.
 */
public final class EdgeLabelFilterStrategy extends AbstractTraversalStrategy<TraversalStrategy.OptimizationStrategy>
        implements TraversalStrategy.OptimizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final EdgeLabelFilterStrategy INSTANCE = new EdgeLabelFilterStrategy();

    private EdgeLabelFilterStrategy() {}

    public static EdgeLabelFilterStrategy instance() {
        return INSTANCE;
    }

    @Override
    public Set<Class<? extends OptimizationStrategy>> applyPost() {
        return Set.of(InlineFilterStrategy.class, FilterRankingStrategy.class);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof VertexStepContract<?> hop
                    && hop.returnsEdge()
                    && hop.getEdgeLabels().length == 0) {
                int end = i + 1;
                while (end < steps.size()
                        && !(steps.get(end) instanceof MapStep || steps.get(end) instanceof FlatMapStep)) {
                    end++;
                }
                protect(steps.subList(i + 1, end));
            }
        }
    }

    private static void protect(List<Step<?, ?>> filters) {
        List<Pair<HasStep<?>, HasContainer>> onLabel = new ArrayList<>();
        Steps.any(filters, step -> {
            if (step instanceof HasStep<?> has) {
                has.getHasContainers().stream()
                        .filter(container -> T.label.getAccessor().equals(container.getKey()))
                        .forEach(container -> onLabel.add(Pair.with(has, container)));
            }
            return false;
        });
        if (onLabel.size() == 1 && foldsRightly(onLabel.get(0).getValue1().getPredicate())) {
            return;
        }
        for (Pair<HasStep<?>, HasContainer> found : onLabel) {
            found.getValue0().removeHasContainer(found.getValue1());
            found.getValue0()
                    .addHasContainer(new HasContainer(
                            T.label.getAccessor(), disguised(found.getValue1().getPredicate())));
        }
    }

    private static boolean foldsRightly(P<?> predicate) {
        return !(predicate instanceof OrP)
                && (!(predicate.getValue() instanceof Collection<?> labels)
                        || (!labels.isEmpty()
                                && labels.stream().allMatch(String.class::isInstance)
                                && new HashSet<>(labels).size() == labels.size()));
    }

    private static <V> P<V> disguised(P<V> predicate) {
        return new AndP<>(List.of(predicate, predicate.clone()));
    }
}
