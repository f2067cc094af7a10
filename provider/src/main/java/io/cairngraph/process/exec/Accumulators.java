package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.expr.PathModulators;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Sizes;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.Tree;
import org.apache.tinkerpop.gremlin.util.NumberHelper;
import org.jspecify.annotations.Nullable;

/** {@code count()}, {@code sum()}, {@code min()}, {@code max()}, {@code mean()}, {@code fold()} and {@code tree()}. */
public final class Accumulators {
    private Accumulators() {}

    /** Makes accumulators for the rows of a layout. */
    static Supplier<Accumulator> of(Reducer reducer, Layout layout, Budget budget) {
        Run run = layout.run;
        Slot slot = layout.current;
        Bulk bulk = layout.bulk;
        if (reducer instanceof Reducer.Group group) {
            return Groups.of(group, layout, budget);
        }
        if (reducer instanceof Reducer.Tree tree) {
            PathModulators modulators = new PathModulators(tree.modulators(), layout);
            Supplier<Trail> trail = layout.trailValue();
            return () -> new Paths(trail, modulators, budget);
        }
        Value value = () -> slot.object(run);
        if (reducer instanceof Reducer.Fold fold) {
            return () -> new FromSeed(value, run.parameter(fold.seed()), fold.operator());
        }
        return switch ((Reducer.Simple) reducer) {
            case COUNT -> () -> new Count(bulk);
            case SUM, MEAN -> () -> new Sum(value, bulk, reducer == Reducer.Simple.MEAN);
            case MIN, MAX -> () -> new Extreme(value, reducer == Reducer.Simple.MAX);
            case FOLD -> () -> new Fold(value, bulk, budget);
            case DISTINCT -> () -> new Different(value, budget);
            case LAST -> () -> new Last(value);
        };
    }

    static final class Count implements Accumulator {
        private final Bulk bulk;
        private long count;

        Count(Bulk bulk) {
            this.bulk = bulk;
        }

        @Override
        public void add() {
            count = Bulk.add(count, bulk.value);
        }

        @Override
        public void addAll(Operator rows) {
            count = Bulk.add(count, rows.count(bulk));
        }

        @Override
        public Object result() {
            return count;
        }

        @Override
        public void absorb(Accumulator other) {
            count = Bulk.add(count, ((Count) other).count);
        }
    }

    /** Gives the classes that TinkerPop gives: a sum keeps its operands' class until it overflows, a mean widens at once. */
    private static final class Sum implements Accumulator {
        private final Value value;
        private final Bulk bulk;
        private final boolean mean;
        private @Nullable Number sum;
        private long count;
        private boolean hasRows;

        Sum(Value value, Bulk bulk, boolean mean) {
            this.value = value;
            this.bulk = bulk;
            this.mean = mean;
        }

        @Override
        public void add() {
            hasRows = true;
            Number term = (Number) value.get();
            if (term != null) {
                add(times(term, bulk.value), bulk.value);
            }
        }

        private Number times(Number term, long factor) {
            if (term instanceof Double real) {
                return factor == 1 ? real : (Number) (real * factor);
            }
            if (factor == 1 && Comparisons.isWhole(term)) {
                return mean ? (Number) term.longValue() : term;
            }
            return NumberHelper.mul(term, mean ? (Number) factor : NumberHelper.coerceTo(factor, term.getClass()));
        }

        private void add(Number term, long terms) {
            count = Bulk.add(count, terms);
            if (sum == null) {
                sum = term;
            } else if (sum instanceof Double total && term instanceof Double real && Double.isFinite(total + real)) {
                sum = total + real;
            } else if (sum instanceof Integer total
                    && term instanceof Integer whole
                    && total + whole == (long) total + whole) {
                sum = total + whole;
            } else if (sum instanceof Long total && (term instanceof Long || term instanceof Integer)) {
                sum = Math.addExact(total, term.longValue());
            } else {
                sum = NumberHelper.add(sum, term);
            }
        }

        @Override
        public @Nullable Object result() {
            return !hasRows ? Value.NONE : mean && sum != null ? NumberHelper.div(sum, count, true) : sum;
        }

        @Override
        public void absorb(Accumulator other) {
            Sum part = (Sum) other;
            hasRows |= part.hasRows;
            if (part.sum != null) {
                add(part.sum, part.count);
            }
        }
    }

    private static final class Extreme implements Accumulator {
        private final Value value;
        private final boolean greatest;
        private @Nullable Object best = Value.NONE;

        Extreme(Value value, boolean greatest) {
            this.value = value;
            this.greatest = greatest;
        }

        @Override
        public void add() {
            add(value.get());
        }

        private void add(@Nullable Object found) {
            if (best == Value.NONE) {
                best = (Comparable<?>) found;
            } else if (best != null && found != null && isPlain(best) && best.getClass() == found.getClass()) {
                best = (Comparisons.order(found, best) > 0) == greatest ? found : best;
            } else {
                best = (greatest
                                ? org.apache.tinkerpop.gremlin.process.traversal.Operator.max
                                : org.apache.tinkerpop.gremlin.process.traversal.Operator.min)
                        .apply(best, (Comparable<?>) found);
            }
        }

        private static boolean isPlain(@Nullable Object found) {
            return found instanceof Integer
                    || found instanceof Long
                    || (found instanceof Double real && Math.abs(real) > 0);
        }

        @Override
        public @Nullable Object result() {
            return best;
        }

        @Override
        public void absorb(Accumulator other) {
            if (other.result() != Value.NONE) {
                add(other.result());
            }
        }
    }

    private static final class Fold implements Accumulator {
        private final Value value;
        private final Bulk bulk;
        private final Budget budget;
        private final List<@Nullable Object> items = new ArrayList<>();

        Fold(Value value, Bulk bulk, Budget budget) {
            this.value = value;
            this.bulk = bulk;
            this.budget = budget;
        }

        @Override
        public void add() {
            Object item = value.get();
            budget.add(Sizes.of(item) + 6 * Math.min(bulk.value, Integer.MAX_VALUE));
            for (long i = 0; i < bulk.value; i++) {
                items.add(item);
            }
        }

        @Override
        public Object result() {
            return items;
        }

        @Override
        public void absorb(Accumulator other) {
            items.addAll(((Fold) other).items);
        }
    }

    private static final class FromSeed implements Accumulator {
        private final Value value;
        private final BinaryOperator<@Nullable Object> operator;
        private @Nullable Object result;

        FromSeed(Value value, @Nullable Object seed, BinaryOperator<@Nullable Object> operator) {
            this.value = value;
            this.result = seed;
            this.operator = operator;
        }

        @Override
        public void add() {
            result = operator.apply(result, value.get());
        }

        @Override
        public @Nullable Object result() {
            return result;
        }

        @Override
        public void absorb(Accumulator other) {
            throw new IllegalStateException("A fold from a seed runs on one thread");
        }
    }

    private static final class Different implements Accumulator {
        private final Value value;
        private final Budget budget;
        private final Set<@Nullable Object> items = new HashSet<>();

        Different(Value value, Budget budget) {
            this.value = value;
            this.budget = budget;
        }

        @Override
        public void add() {
            Object item = value.get();
            if (items.add(item)) {
                budget.add(48 + Sizes.of(item));
            }
        }

        /** In the order of TinkerPop's copy of its map, whose table is only as large as it need be. */
        @Override
        public Object result() {
            Set<@Nullable Object> copy = new HashSet<>((int) (items.size() / 0.75f + 1));
            copy.addAll(items);
            return copy;
        }

        @Override
        public void absorb(Accumulator other) {
            items.addAll(((Different) other).items);
        }
    }

    /** Null gives way to any earlier object. */
    private static final class Last implements Accumulator {
        private final Value value;
        private @Nullable Object last = Value.NONE;

        Last(Value value) {
            this.value = value;
        }

        @Override
        public void add() {
            keep(value.get());
        }

        private void keep(@Nullable Object found) {
            last = found != Value.NONE && (found != null || last == Value.NONE) ? found : last;
        }

        @Override
        public @Nullable Object result() {
            return last;
        }

        @Override
        public void absorb(Accumulator other) {
            keep(other.result());
        }
    }

    private static final class Paths implements Accumulator {
        private static final int NODE_BYTES = 160;

        private final Supplier<Trail> trail;
        private final PathModulators modulators;
        private final Budget budget;
        private final Tree<@Nullable Object> root = new Tree<>();

        Paths(Supplier<Trail> trail, PathModulators modulators, Budget budget) {
            this.trail = trail;
            this.modulators = modulators;
            this.budget = budget;
        }

        @Override
        public void add() {
            Tree<@Nullable Object> node = root;
            for (Trail step : trail.get().steps()) {
                Object object = modulators.apply(step, step.length - 1);
                Tree<@Nullable Object> next = object == Value.NONE ? node : node.get(object);
                if (next == null) {
                    budget.add(NODE_BYTES + Sizes.of(object));
                    next = new Tree<>();
                    node.put(object, next);
                }
                node = next;
            }
        }

        @Override
        public Object result() {
            return root;
        }

        @Override
        public void absorb(Accumulator other) {
            root.addTree(((Paths) other).root);
        }
    }

    /** The memory that one reducing step's accumulators hold together. */
    static final class Budget {
        private final Run.Holding holding;
        private long bytes;

        Budget(Run run) {
            this.holding = run.new Holding();
        }

        void add(long more) {
            bytes += more;
            holding.reach(bytes);
        }

        void clear() {
            bytes = 0;
        }
    }
}
