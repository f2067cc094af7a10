package io.cairngraph.process.pattern;

import io.cairngraph.process.access.Expand;
import io.cairngraph.process.cost.Statistics;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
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

    /** The length of a variable's list, or a number if that is more. */
    static Factor degree(Neighbours list, int variable, int least) {
        return (rows, factors) -> list.count(rows.vertices(variable), rows.size, least, factors);
    }

    /** Each sees only the rows for which none before it gave 0. */
    static Factor product(Match match, List<Factor> all, long most) {
        if (all.size() == 1) {
            return all.get(0);
        }
        Batch left = new Batch(match, 0, 0);
        return (rows, factors) -> {
            left.clear(rows, rows.parents.length);
            left.size = rows.size;
            Arrays.setAll(left.parents, row -> row);
            left.multiply(all, most);
            Arrays.fill(factors, 0, rows.size, 0);
            for (int i = 0; i < left.size; i++) {
                factors[left.parents[i]] = left.weights[i];
            }
        };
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
                size += (int) (factors[row] >>> Long.SIZE - 1);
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

    Factor test(Pattern.Test test) {
        Layout layout = new Layout(run, match.slots[test.at()]);
        test.labels().forEach((name, variable) -> layout.bind(name, match.slots[variable]));
        BooleanSupplier holds = Criteria.of(test.criterion(), layout);
        return rowByRow(test.variables(), () -> holds.getAsBoolean() ? 1 : 0);
    }

    /** Counts the rows that a plan gives for a variable. */
    Factor rowsOf(Plan weight, int variable, double runs) {
        Slot slot = match.slots[variable];
        Node.Expand hop = optionalHopOf(weight);
        if (slot.kind == Slot.Kind.VERTEX && hop != null) {
            List<Criterion> filter = hop.lookup().filter();
            Neighbours optional = new Neighbours(
                    run,
                    new ListReader(
                            run,
                            hop,
                            true,
                            hop.edges() ? filter : List.of(),
                            hop.edges()
                                    ? null
                                    : plan.test(
                                            run,
                                            filter,
                                            weight,
                                            runs * new Statistics(run.transaction).meanDegree(Expand.hopOf(hop)),
                                            plan.estimates.population(variable)),
                            List.of(),
                            false));
            plan.shelve(run, optional, variable, runs, List.of(weight, variable));
            return degree(optional, variable, 1);
        }
        Layout rows = new Layout(run, slot).append(weight);
        return rowByRow(1L << variable, () -> {
            rows.operator.reset();
            return rows.operator.count(rows.bulk);
        });
    }

    private Factor rowByRow(long variables, LongSupplier factor) {
        return (rows, factors) -> {
            for (int row = 0; row < rows.size; row++) {
                match.load(rows, row, variables);
                factors[row] = factor.getAsLong();
            }
        };
    }

    /** The hop of {@code optional(out())} with its filters; null for any other plan. */
    static Node.@Nullable Expand optionalHopOf(Plan plan) {
        return onlyNodeOf(plan) instanceof Apply apply
                        && apply.mode() == Apply.Mode.OPTIONAL
                        && onlyNodeOf(apply.children().get(0)) instanceof Node.Expand hop
                ? hop
                : null;
    }

    private static @Nullable Node onlyNodeOf(Plan plan) {
        List<Node> nodes = plan.nodes().stream()
                .filter(node -> !(node instanceof Node.Retain))
                .toList();
        return nodes.size() == 1 ? nodes.get(0) : null;
    }
}
