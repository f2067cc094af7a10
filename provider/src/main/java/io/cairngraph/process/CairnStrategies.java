package io.cairngraph.process;

import io.cairngraph.process.WholeTraversalStrategy.Rest;
import io.cairngraph.process.query.Pipeline;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.jspecify.annotations.Nullable;

/**
 * TinkerPop's default strategies and Cairn's. Every traversal clones and runs these, so a clone shares them until it is
 * changed, and running them leaves out those for which {@link WholeTraversalStrategy} has found no work.
 */
public final class CairnStrategies extends DefaultTraversalStrategies {
    private static final long serialVersionUID = 1L;

    private boolean stock = true;

    private CairnStrategies(Set<TraversalStrategy<?>> strategies) {
        this.traversalStrategies = strategies;
    }

    public static CairnStrategies defaults() {
        Set<TraversalStrategy<?>> all = new LinkedHashSet<>(
                TraversalStrategies.GlobalCache.getStrategies(Graph.class).toList());
        all.addAll(List.of(
                WholeTraversalStrategy.instance(),
                EdgeLabelFilterStrategy.instance(),
                CompileStrategy.instance(),
                GuardedMergeStrategy.instance()));
        return new CairnStrategies(TraversalStrategies.sortStrategies(all));
    }

    /**
     * Loads the classes that a first query needs, on another core. In a new JVM that takes longer than the query, and
     * opening the store takes longer still, so the one hides behind the other.
     */
    public static void preloadInBackground() {
        Thread thread = new Thread(
                () -> {
                    EmptyGraph.instance()
                            .traversal()
                            .V(1)
                            .out("a")
                            .has("b", P.gt(1))
                            .dedup()
                            .count()
                            .toList();
                    Pipeline.preload();
                },
                "cairn-preload");
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether nothing has been added or removed that could change a traversal. */
    boolean areStock() {
        return stock;
    }

    @Override
    public TraversalStrategies addStrategies(TraversalStrategy<?>... strategies) {
        traversalStrategies = new LinkedHashSet<>(traversalStrategies);
        if (strategies.length == 1 && strategies[0].getClass() == OptionsStrategy.class) {
            // It does nothing, so it needs no place in the order, and sorting costs more than a small query.
            traversalStrategies.removeIf(OptionsStrategy.class::isInstance);
            traversalStrategies.add(strategies[0]);
            return this;
        }
        stock = false;
        return super.addStrategies(strategies);
    }

    @Override
    @SuppressWarnings({"unchecked", "rawtypes"})
    public TraversalStrategies removeStrategies(Class<? extends TraversalStrategy>... classes) {
        traversalStrategies = new LinkedHashSet<>(traversalStrategies);
        stock = false;
        return super.removeStrategies(classes);
    }

    @Override
    public Iterator<TraversalStrategy<?>> iterator() {
        Iterator<TraversalStrategy<?>> all = traversalStrategies.iterator();
        return new Iterator<>() {
            private Rest rest = Rest.ALL;
            private @Nullable TraversalStrategy<?> ahead;

            @Override
            public boolean hasNext() {
                while (ahead == null && rest != Rest.NONE && all.hasNext()) {
                    TraversalStrategy<?> strategy = all.next();
                    ahead = rest == Rest.ALL || !PlainWrites.escape(strategy) ? strategy : null;
                }
                return ahead != null;
            }

            @Override
            public TraversalStrategy<?> next() {
                TraversalStrategy<?> strategy = hasNext() ? ahead : null;
                if (strategy == null) {
                    throw new NoSuchElementException();
                }
                ahead = null;
                return strategy instanceof WholeTraversalStrategy
                        ? new WholeTraversalStrategy(found -> rest = found)
                        : strategy;
            }
        };
    }

    @Override
    @SuppressWarnings("MissingSuperCall")
    public CairnStrategies clone() {
        CairnStrategies clone = new CairnStrategies(traversalStrategies);
        clone.stock = stock;
        return clone;
    }
}
