package io.cairngraph.process;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.ComparatorHolder;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.javatuples.Pair;

/**
 * Notes the keys that a traversal's sorts compare. Gremlin promotes numbers pair by pair, so that -0.0 is less than 0
 * although both equal the decimal 0. Such keys have no right order, and each way of sorting gives another.
 */
@SuppressWarnings("serial") // Never serialised.
final class SortWatcher extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
        implements TraversalStrategy.FinalizationStrategy {
    private final List<Set<Object>> keysOfEachSort = new ArrayList<>();

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        for (Step<?, ?> step : traversal.getSteps()) {
            if (step instanceof ComparatorHolder<?, ?> sort) {
                List<Pair<?, ?>> watched = new ArrayList<>();
                for (Pair<?, ?> key : sort.getComparators()) {
                    watched.add(
                            key.getValue1() instanceof Order order && order != Order.shuffle
                                    ? key.setAt1(watch(order))
                                    : key);
                }
                try {
                    FieldUtils.writeField(step, "comparators", watched, true);
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    private Comparator<Object> watch(Order order) {
        Set<Object> keys = new HashSet<>();
        keysOfEachSort.add(keys);
        return (first, second) -> {
            keys.add(first);
            keys.add(second);
            return order.compare(first, second);
        };
    }

    boolean sawKeysWithoutAnOrder() {
        try {
            return !keysOfEachSort.stream().allMatch(SortWatcher::haveAnOrder);
        } catch (ClassCastException e) {
            // Traversers that group() has left in its map compare only if they hold the very same Java object.
            if (e.getStackTrace().length > 0
                    && e.getStackTrace()[0].getClassName().equals(Traverser.class.getName())) {
                return true;
            }
            throw e;
        }
    }

    /** They have one exactly if each pair compares as the numbers of the keys below them do. */
    static boolean haveAnOrder(Set<?> keys) {
        List<?> all = new ArrayList<>(keys);
        long[] below = all.stream()
                .mapToLong(key -> all.stream()
                        .filter(other -> Order.asc.compare(other, key) < 0)
                        .count())
                .toArray();
        for (int i = 0; i < below.length; i++) {
            for (int j = 0; j < i; j++) {
                if (Integer.signum(Order.asc.compare(all.get(i), all.get(j))) != Long.signum(below[i] - below[j])) {
                    return false;
                }
            }
        }
        return true;
    }
}
