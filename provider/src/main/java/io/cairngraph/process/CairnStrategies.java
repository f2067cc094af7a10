package io.cairngraph.process;

import io.cairngraph.process.bind.Binding;
import io.cairngraph.process.bind.Steps;
import io.cairngraph.process.build.Pipeline;
import io.cairngraph.process.rewrite.Rewrites;
import io.cairngraph.process.row.Tuning;
import io.cairngraph.process.strategy.StockStrategies;
import io.cairngraph.process.upsert.TurnStrategy;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.jspecify.annotations.Nullable;

/**
 * The strategies of a Cairn graph. None of TinkerPop's that changes an answer can be added. Every traversal clones and runs
 * these, so a clone shares them until it is changed, and a traversal that only needs compiling skips the others.
 */
public final class CairnStrategies extends DefaultTraversalStrategies {
    private static final long serialVersionUID = 1L;

    /** Whether nothing has been added or removed that could change a traversal. */
    private boolean stock = true;

    private boolean keepsSteps;
    private boolean hasOptions;

    private CairnStrategies(Set<TraversalStrategy<?>> strategies) {
        this.traversalStrategies = strategies;
    }

    public static CairnStrategies defaults() {
        Set<TraversalStrategy<?>> all = new LinkedHashSet<>(StockStrategies.defaults());
        all.addAll(List.of(GuardedMergeStrategy.instance(), CompileStrategy.instance(), TurnStrategy.instance()));
        return new CairnStrategies(sorted(all));
    }

    private static Set<TraversalStrategy<?>> sorted(Set<TraversalStrategy<?>> strategies) {
        Set<TraversalStrategy<?>> sorted = new LinkedHashSet<>(TraversalStrategies.sortStrategies(strategies));
        for (TraversalStrategy<?> last : List.of(CompileStrategy.instance(), TurnStrategy.instance())) {
            if (sorted.remove(last)) {
                sorted.add(last);
            }
        }
        return sorted;
    }

    /**
     * Loads the classes that a first query needs, on another core. In a new JVM that takes longer than the query, and
     * opening the store takes longer still, so the one hides behind the other.
     */
    public static void preloadInBackground() {
        Thread thread = new Thread(CairnStrategies::preload, "cairn-preload");
        thread.setDaemon(true);
        thread.start();
    }

    private static void preload() {
        Traversal.Admin<?, ?> usual = EmptyGraph.instance()
                .traversal()
                .V(1)
                .out("a")
                .out("a")
                .out("a")
                .dedup()
                .has("b", P.gt(1))
                .values("b")
                .count()
                .asAdmin();
        ShortcutStrategy.flagsOf(usual);
        Rewrites.apply(
                Binding.ofRoot(EmptyGraph.instance(), usual, Steps.of(usual)).query(), List.of());
        usual.toList();
        Pipeline.preload();
        Class<?>[] unused = CairnStep.class.getNestMembers();
    }

    boolean isStock() {
        return stock;
    }

    /** Spares most traversals the search for an {@link OptionsStrategy}. */
    static Tuning tuningOf(TraversalStrategies strategies) {
        if (strategies instanceof CairnStrategies own && !own.hasOptions) {
            return Tuning.USUAL;
        }
        return strategies
                .getStrategy(OptionsStrategy.class)
                .map(options -> Tuning.of(options.getOptions()))
                .orElse(Tuning.USUAL);
    }

    /** Removing lazy barriers is how TinkerPop's users ask to see each of its own steps run. */
    boolean keepsSteps() {
        return keepsSteps;
    }

    @Override
    public TraversalStrategies addStrategies(TraversalStrategy<?>... strategies) {
        hasOptions |= Arrays.stream(strategies).anyMatch(OptionsStrategy.class::isInstance);
        traversalStrategies = new LinkedHashSet<>(traversalStrategies);
        if (strategies.length == 1 && strategies[0].getClass() == OptionsStrategy.class) {
            // It does nothing, so it needs no place in the order, and sorting costs more than a small query.
            traversalStrategies.removeIf(OptionsStrategy.class::isInstance);
            traversalStrategies.add(strategies[0]);
            return this;
        }
        stock = false;
        super.addStrategies(Arrays.stream(strategies)
                .filter(each -> !StockStrategies.changesAnswers(each))
                .toArray(TraversalStrategy<?>[]::new));
        traversalStrategies = sorted(traversalStrategies);
        return this;
    }

    @Override
    @SuppressWarnings({"unchecked", "rawtypes"})
    public TraversalStrategies removeStrategies(Class<? extends TraversalStrategy>... classes) {
        traversalStrategies = new LinkedHashSet<>(traversalStrategies);
        stock = false;
        keepsSteps |= Arrays.asList(classes).contains(LazyBarrierStrategy.class);
        super.removeStrategies(classes);
        traversalStrategies = sorted(traversalStrategies);
        return this;
    }

    @Override
    public Iterator<TraversalStrategy<?>> iterator() {
        if (!stock) {
            return traversalStrategies.iterator();
        }
        ShortcutStrategy shortcut = new ShortcutStrategy();
        return new Iterator<>() {
            private boolean started;
            private @Nullable Iterator<TraversalStrategy<?>> rest;

            @Override
            public boolean hasNext() {
                return !started || (!shortcut.isDone() && rest().hasNext());
            }

            @Override
            public TraversalStrategy<?> next() {
                TraversalStrategy<?> next = started ? rest().next() : shortcut;
                started = true;
                return next;
            }

            private Iterator<TraversalStrategy<?>> rest() {
                rest = rest != null ? rest : traversalStrategies.iterator();
                return rest;
            }
        };
    }

    @Override
    @SuppressWarnings("MissingSuperCall")
    public CairnStrategies clone() {
        CairnStrategies clone = new CairnStrategies(traversalStrategies);
        clone.stock = stock;
        clone.hasOptions = hasOptions;
        clone.keepsSteps = keepsSteps;
        return clone;
    }
}
