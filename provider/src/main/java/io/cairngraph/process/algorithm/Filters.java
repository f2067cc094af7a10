package io.cairngraph.process.algorithm;

import io.cairngraph.process.strategy.StockStrategies;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalUtil;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** Runs users' anonymous traversals as tests of elements, on any thread. */
public final class Filters {
    private static final TraversalStrategies STRATEGIES =
            StockStrategies.sorted(StockStrategies.defaults()).addStrategies(ReadOnlyStrategy.instance());

    private Filters() {}

    /** A copy for one thread, which reads only the given graph and changes nothing. */
    public static <S, E> Traversal.Admin<S, E> bind(Graph graph, Traversal.Admin<S, E> traversal) {
        Traversal.Admin<S, E> copy;
        // Cloning resets steps of the original, so two threads must not do it at once.
        synchronized (traversal) {
            copy = traversal.clone();
        }
        copy.setGraph(graph);
        if (!copy.isLocked()) {
            copy.setStrategies(STRATEGIES);
            copy.applyStrategies();
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // A filter that wants something else fails as it would in a traversal.
    static Predicate<Element> all(Graph graph, List<Traversal.Admin<?, ?>> filters) {
        Predicate<Element> all = element -> true;
        for (Traversal.Admin<?, ?> filter : filters) {
            Traversal.Admin<Element, ?> bound = bind(graph, (Traversal.Admin<Element, ?>) filter);
            all = all.and(element -> TraversalUtil.test(element, bound));
        }
        return all;
    }

    /** The conditions of a filter that does nothing but test the values of keys; null for any other. */
    static @Nullable List<HasContainer> conditionsOnValues(Traversal.Admin<?, ?> filter) {
        List<HasContainer> conditions = new ArrayList<>();
        for (Step<?, ?> step : filter.getSteps()) {
            if (!(step instanceof HasStep<?> has)) {
                return null;
            }
            conditions.addAll(has.getHasContainers());
        }
        boolean plain = conditions.stream()
                .allMatch(condition -> condition.getKey() != null && !Graph.Hidden.isHidden(condition.getKey()));
        return plain ? conditions : null;
    }
}
