package io.cairngraph.process.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.Tree;
import org.apache.tinkerpop.gremlin.util.NumberHelper;
import org.jspecify.annotations.Nullable;

/** {@code count()}, {@code sum()}, {@code min()}, {@code max()}, {@code mean()}, {@code fold()}, {@code tree()} and {@code group()}. */
final class Accumulators {
    private Accumulators() {}

    static final class Count implements Accumulator {
        private final Bulk bulk;
        private long count;

        Count(Bulk bulk) {
            this.bulk = bulk;
        }

        @Override
        public void addAll(Operator rows) {
            count += rows.count(bulk);
        }

        @Override
        public Object result() {
            return count;
        }

        @Override
        public void absorb(Accumulator other) {
            count += ((Count) other).count;
        }
    }

    /** Gives the classes that TinkerPop gives: a sum keeps its operands' class until it overflows, a mean widens at once. */
    static final class Sum implements Accumulator {
        private final Run run;
        private final Slot slot;
        private final Bulk bulk;
        private final boolean mean;
        private @Nullable Number sum;
        private long count;

        Sum(Shape shape, boolean mean) {
            this.run = shape.run;
            this.slot = shape.current;
            this.bulk = shape.bulk;
            this.mean = mean;
        }

        @Override
        public void addAll(Operator rows) {
            while (rows.next()) {
                add(times((Number) slot.object(run), bulk.value), bulk.value);
            }
        }

        private Number times(Number value, long factor) {
            if (value instanceof Double real) {
                return factor == 1 ? real : (Number) (real * factor);
            }
            if (factor == 1 && Comparisons.isWhole(value)) {
                return mean ? (Number) value.longValue() : value;
            }
            return NumberHelper.mul(value, mean ? (Number) factor : NumberHelper.coerceTo(factor, value.getClass()));
        }

        private void add(Number term, long terms) {
            count += terms;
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
            return mean && sum != null ? NumberHelper.div(sum, count, true) : sum;
        }

        @Override
        public void absorb(Accumulator other) {
            Sum part = (Sum) other;
            if (part.sum != null) {
                add(part.sum, part.count);
            }
        }
    }

    static final class Extreme implements Accumulator {
        private final Run run;
        private final Slot slot;
        private final boolean greatest;
        private final @Nullable Ranked source;
        private @Nullable Object best;

        Extreme(Shape shape, boolean greatest, @Nullable Ranked source) {
            this.run = shape.run;
            this.slot = shape.current;
            this.greatest = greatest;
            this.source = source;
        }

        @Override
        public void addAll(Operator rows) {
            while (rows.next()) {
                Object value = slot.object(run);
                add(value);
                // NaN sorts last, yet loses to every number.
                if (source != null && !(value instanceof Number number && Double.isNaN(number.doubleValue()))) {
                    source.skipWorse();
                }
            }
        }

        private void add(Object value) {
            if (best == null) {
                best = (Comparable<?>) value;
            } else if (best.getClass() == value.getClass() && isPlain(best) && isPlain(value)) {
                best = (Comparisons.order(value, best) > 0) == greatest ? value : best;
            } else {
                best = (greatest
                                ? org.apache.tinkerpop.gremlin.process.traversal.Operator.max
                                : org.apache.tinkerpop.gremlin.process.traversal.Operator.min)
                        .apply(best, value);
            }
        }

        private static boolean isPlain(Object value) {
            return value instanceof Integer
                    || value instanceof Long
                    || (value instanceof Double real && Math.abs(real) > 0);
        }

        @Override
        public @Nullable Object result() {
            return best;
        }

        @Override
        public void absorb(Accumulator other) {
            Object value = other.result();
            if (value != null) {
                add(value);
            }
        }
    }

    static final class Fold implements Accumulator {

        private final Run run;
        private final Slot slot;
        private final Bulk bulk;
        private final Budget budget;
        private final List<Object> items = new ArrayList<>();

        Fold(Shape shape, Budget budget) {
            this.run = shape.run;
            this.slot = shape.current;
            this.bulk = shape.bulk;
            this.budget = budget;
        }

        @Override
        public void addAll(Operator rows) {
            while (rows.next()) {
                Object item = slot.object(run);
                budget.add(Sizes.of(item) + 6 * Math.min(bulk.value, Integer.MAX_VALUE));
                for (long i = 0; i < bulk.value; i++) {
                    items.add(item);
                }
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

    static final class Paths implements Accumulator {
        private static final int NODE_BYTES = 160;

        private final PathValues paths;
        private final Budget budget;
        private final Tree<Object> root = new Tree<>();

        Paths(PathValues paths, Budget budget) {
            this.paths = paths;
            this.budget = budget;
        }

        @Override
        public void addAll(Operator rows) {
            while (rows.next()) {
                Tree<Object> node = root;
                for (Trail step : paths.steps()) {
                    Object object = paths.objectOf(step);
                    node = object == null ? node : node.computeIfAbsent(object, this::newNode);
                }
            }
        }

        private Tree<Object> newNode(Object object) {
            budget.add(NODE_BYTES + Sizes.of(object));
            return new Tree<>();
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

    static final class Group implements Accumulator {
        private static final int GROUP_BYTES = 160;

        private final Value key;
        private final @Nullable Operator members;
        private final Bulk bulk;
        private final Supplier<Accumulator> newGroup;
        private final Budget budget;
        private final Map<Object, Accumulator> groups = new HashMap<>();

        /** @param members the rows that each input row adds to its group; null if groups only count their rows */
        Group(Value key, @Nullable Operator members, Bulk bulk, Supplier<Accumulator> newGroup, Budget budget) {
            this.key = key;
            this.members = members;
            this.bulk = bulk;
            this.newGroup = newGroup;
            this.budget = budget;
        }

        @Override
        public void addAll(Operator rows) {
            while (rows.next()) {
                Object name = key.get();
                if (name == null) {
                    continue;
                }
                Accumulator group = groups.get(name);
                if (group == null) {
                    budget.add(GROUP_BYTES + Sizes.of(name));
                    group = newGroup.get();
                    groups.put(name, group);
                }
                if (members == null) {
                    ((Count) group).count += bulk.value;
                } else {
                    members.reset();
                    group.addAll(members);
                }
            }
        }

        @Override
        public Object result() {
            Map<Object, Object> results = new HashMap<>(Math.max(16, (int) Math.ceil(groups.size() / 0.75)));
            groups.forEach((name, group) -> {
                Object result = group.result();
                if (result != null) {
                    results.put(name, result);
                }
            });
            return results;
        }

        @Override
        public void absorb(Accumulator other) {
            ((Group) other).groups.forEach((name, part) -> {
                Accumulator own = groups.putIfAbsent(name, part);
                if (own != null) {
                    own.absorb(part);
                }
            });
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
