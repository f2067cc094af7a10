package io.cairngraph.process.pattern;

import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/** The code for a pattern's conditions, each a loop over a batch. */
final class Factors {
    private final Run run;
    private final JoinPlan plan;
    private final Match match;

    Factors(Run run, JoinPlan plan, Match match) {
        this.run = run;
        this.plan = plan;
        this.match = match;
    }

    static Factor passing(int variable, IntPredicate test) {
        return (rows, factors) -> {
            int[] vertices = rows.vertices(variable);
            for (int row = 0; row < rows.size; row++) {
                factors[row] = test.test(vertices[row]) ? 1 : 0;
            }
        };
    }

    static Factor different(int first, int second) {
        return (rows, factors) -> {
            int[] these = rows.vertices(first);
            int[] those = rows.vertices(second);
            for (int row = 0; row < rows.size; row++) {
                factors[row] = these[row] != those[row] ? 1 : 0;
            }
        };
    }

    static Factor closing(Marks marks, int marked, int probing, Pattern.Role role) {
        return (rows, factors) -> {
            int[] from = rows.vertices(marked);
            int[] to = rows.vertices(probing);
            for (int row = 0; row < rows.size; ) {
                int end = row + 1;
                while (end < rows.size && from[end] == from[row]) {
                    end++;
                }
                for (marks.mark(from[row], end - row); row < end; row++) {
                    int edges = marks.edgesTo(to[row]);
                    factors[row] =
                            role == Pattern.Role.JOIN ? edges : (edges == 0) == (role == Pattern.Role.ABSENT) ? 1 : 0;
                }
            }
        };
    }

    static Factor comparison(int left, Compare test, boolean negated, int right) {
        return (rows, factors) -> {
            ValueVector these = rows.values(left);
            ValueVector those = rows.values(right);
            for (int row = 0; row < rows.size; row++) {
                factors[row] = these.test(row, test, those, row) != negated ? 1 : 0;
            }
        };
    }

    static Factor degree(Neighbours list, int variable) {
        return (rows, factors) -> list.count(rows.vertices(variable), rows.size, factors);
    }

    /** Each sees only the rows for which none before it gave 0. */
    static Factor product(Match match, List<Factor> all, long most) {
        if (all.size() == 1) {
            return all.get(0);
        }
        Batch left = new Batch(match, 0, 0);
        return (rows, factors) -> {
            left.clear(rows, rows.parents.length);
            multiply(left, rows.size, all, most, factors);
        };
    }

    /** @param left an empty batch, which becomes a copy of another */
    private static void multiply(Batch left, int size, List<Factor> all, long most, long[] products) {
        left.size = size;
        for (int row = 0; row < size; row++) {
            left.parents[row] = row;
        }
        left.multiply(all, most);
        Arrays.fill(products, 0, size, 0);
        for (int i = 0; i < left.size; i++) {
            products[left.parents[i]] = left.weights[i];
        }
    }

    /** Asks a second for the rows for which the first gives a negative number. */
    static Factor orElse(Match match, Factor first, Factor second) {
        Batch left = new Batch(match, 0, 0);
        return (rows, factors) -> {
            first.weigh(rows, factors);
            left.clear(rows, rows.parents.length);
            int size = 0;
            for (int row = 0; row < rows.size; row++) {
                left.parents[size] = row;
                size += (int) (factors[row] >>> (Long.SIZE - 1));
            }
            left.size = size;
            left.multiply(List.of(second), Demand.ANY_NUMBER);
            for (int row = 0; row < rows.size && size > 0; row++) {
                factors[row] = Math.max(0, factors[row]);
            }
            for (int i = 0; i < left.size; i++) {
                factors[left.parents[i]] = left.weights[i];
            }
        };
    }

    static Factor difference(Factor all, Factor excluded) {
        long[][] part = {{}};
        return (rows, factors) -> {
            part[0] = part[0].length < rows.size ? new long[factors.length] : part[0];
            all.weigh(rows, factors);
            excluded.weigh(rows, part[0]);
            for (int row = 0; row < rows.size; row++) {
                factors[row] -= part[0][row];
            }
        };
    }

    /** Reads a vertex's compared value into the batch. A missing one fails every comparison. */
    Factor valuesOf(int operand, double reads) {
        int variable = match.operands.get(operand).variable();
        VertexValues reader = new VertexValues(run, plan, match.operands.get(operand), reads);
        return (rows, factors) -> {
            int[] vertices = rows.vertices(variable);
            ValueVector values = rows.values(operand);
            for (int row = 0; row < rows.size; row++) {
                factors[row] = reader.read(vertices[row], values, row) ? 1 : 0;
                if (factors[row] == 0) {
                    values.skip(row);
                }
            }
        };
    }

    Factor test(Pattern.Test test, double runs) {
        Factor matches = matchesOf(test.child(), test.at(), test.labels(), runs);
        if (matches != null) {
            boolean isAbsent = test.criterion() instanceof Criterion.Not;
            return changed(matches, count -> (count == 0) == isAbsent ? 1 : 0);
        }
        Layout layout = new Layout(run, match.slots[test.at()]);
        test.labels().forEach((name, variable) -> layout.bind(name, match.slots[variable]));
        BooleanSupplier holds = Criteria.of(test.criterion(), layout);
        return rowByRow(test.variables(), () -> holds.getAsBoolean() ? 1 : 0);
    }

    /** Counts the rows that a plan gives for a variable. */
    Factor rowsOf(Pattern.Weight weight, int variable, double runs) {
        Factor matches = matchesOf(weight.optional(), variable, Map.of(), runs);
        if (matches != null) {
            return changed(matches, count -> Math.max(1, count));
        }
        Layout rows = new Layout(run, match.slots[variable]).append(weight.written());
        return rowByRow(1L << variable, () -> {
            rows.operator.reset();
            return rows.operator.count(rows.bulk);
        });
    }

    /** Counts the matches of a pattern within this one, for a whole batch at once; null if that cannot be done or would not pay. */
    private @Nullable Factor matchesOf(@Nullable Pattern child, int at, Map<String, Integer> labels, double runs) {
        if (child == null) {
            return null;
        }
        int[] outer = new int[child.variables().size()];
        for (int i = 0; i < outer.length; i++) {
            Pattern.Variable variable = child.variables().get(i);
            boolean isInput = variable.origin() == Pattern.Origin.INPUT;
            outer[i] = !isInput ? -1 : variable.label() == null ? at : labels.getOrDefault(variable.label(), -1);
            if (isInput && (outer[i] < 0 || match.slots[outer[i]].kind != Slot.Kind.VERTEX)) {
                return null;
            }
        }
        JoinPlan inner = plan.ofChild(run, child, outer, runs);
        if (inner == null) {
            return null;
        }
        Match own = new Match(child, match.lists);
        List<Factor> all = new StepBuilder(run, inner, inner.order, own).factors();
        Batch left = new Batch(own, inner.order.binds(), inner.order.binds());
        return (rows, factors) -> {
            left.clear(null, rows.parents.length);
            for (int i = 0; i < outer.length; i++) {
                if (outer[i] >= 0) {
                    System.arraycopy(rows.vertices(outer[i]), 0, left.vertices(i), 0, rows.size);
                }
            }
            multiply(left, rows.size, all, child.demand().repeats(), factors);
        };
    }

    private static Factor changed(Factor factor, LongUnaryOperator change) {
        return (rows, factors) -> {
            factor.weigh(rows, factors);
            for (int row = 0; row < rows.size; row++) {
                factors[row] = change.applyAsLong(factors[row]);
            }
        };
    }

    private Factor rowByRow(long variables, LongSupplier factor) {
        return (rows, factors) -> {
            for (int row = 0; row < rows.size; row++) {
                match.load(rows, row, variables);
                factors[row] = factor.getAsLong();
            }
        };
    }
}
