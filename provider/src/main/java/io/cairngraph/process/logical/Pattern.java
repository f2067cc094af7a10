package io.cairngraph.process.logical;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/**
 * Vertices, edges and conditions that must all hold together, with no order among them. Whether they were written as
 * {@code match()}, as a chain or as filters no longer shows.
 *
 * @param written the same as nodes, in the written order, for where that is best or the only right one
 * @param variables a constraint names them by their positions, which follow the written order
 * @param outputs the variables of the labels that are read afterwards
 * @param current the variable of the present object afterwards; -1 if that is not read
 * @param demand of the rest of the plan
 * @param divisible as for a scan
 */
public record Pattern(
        Plan written,
        List<Variable> variables,
        List<Edge> edges,
        List<Constraint> constraints,
        Map<String, Integer> outputs,
        int current,
        Demand demand,
        boolean divisible)
        implements Node {
    /** How a variable gets its element as written. */
    public enum Origin {
        /** The input row has it: under a label, or with none as its present object. */
        INPUT,
        SCAN,
        HOP,
        /** It is an edge that something reads. */
        EDGE,
        /** Nothing is left of it: an edge that nothing reads, or a vertex that must be an earlier one. */
        UNUSED
    }

    /**
     * A vertex or an edge of the pattern.
     *
     * @param label its name, which for one of the input says where it is
     * @param filter depends on the vertex alone
     * @param reaches further such tests, which an index at their far end may answer
     * @param weights each counts how often a match comes for the vertex
     */
    public record Variable(
            Origin origin, @Nullable String label, List<Criterion> filter, List<Reach> reaches, List<Weight> weights) {
        /** With the reaches as they were written. */
        public List<Criterion> tests() {
            return Stream.concat(filter.stream(), reaches.stream().map(Reach::written))
                    .toList();
        }
    }

    /**
     * {@code where(out().out().has(…))}: some hops, each with the filter of the vertex that it reaches.
     *
     * @param count if the child ends in {@code count().is()}, that predicate. A way along the hops is then not enough, and is needed only if 0 fails it
     */
    public record Reach(
            Criterion written,
            List<Edge> hops,
            List<List<Criterion>> filters,
            @Nullable Predicate count) {}

    /** A step whose rows are only counted, and if it is an {@code optional()} of a pattern, that pattern. */
    public record Weight(Plan written, @Nullable Pattern optional) {}

    public enum Role {
        /** Each edge makes a match of its own. */
        JOIN,
        /** There must be one. */
        EXISTS,
        /** There must be none. */
        ABSENT
    }

    /** A hop between two variables, with the edge's own variable or -1. */
    public record Edge(int from, int to, Node.Expand hop, List<Criterion> filter, int variable, Role role) {}

    /** Whether a filter tests more than a label. */
    public static boolean isSelective(Criterion criterion) {
        return criterion instanceof Criterion.Has has && !has.isOfLabel();
    }

    public sealed interface Constraint {
        /** A bit for each variable that it reads. */
        long variables();
    }

    public record Differ(int first, int second) implements Constraint {
        @Override
        public long variables() {
            return 1L << first | 1L << second;
        }
    }

    /** The only value of a key of a variable's element. */
    public record Operand(int variable, String key) {}

    /** Both values exist, and the test holds, or if negated does not. */
    public record Comparison(Operand left, Compare test, boolean negated, Operand right) implements Constraint {
        public boolean isEquality() {
            return test == (negated ? Compare.neq : Compare.eq);
        }

        @Override
        public long variables() {
            return 1L << left.variable | 1L << right.variable;
        }
    }

    /**
     * Any other criterion, with the variables of the present object and of the labels that it reads.
     *
     * @param child if it asks that a pattern has a match, or under a {@code not} that it has none, that one
     */
    public record Test(
            Criterion criterion,
            int at,
            Map<String, Integer> labels,
            @Nullable Pattern child) implements Constraint {
        @Override
        public long variables() {
            return labels.values().stream()
                    .mapToLong(variable -> 1L << variable)
                    .reduce(1L << at, (first, second) -> first | second);
        }
    }

    /** A bit for each variable that has one of some origins. */
    public long variablesOf(Origin... origins) {
        long found = 0;
        for (int i = 0; i < variables.size(); i++) {
            found |= Arrays.asList(origins).contains(variables.get(i).origin) ? 1L << i : 0;
        }
        return found;
    }

    /** A bit for each variable that is read afterwards. */
    public long variablesRead() {
        long read = current < 0 ? 0 : 1L << current;
        for (int variable : outputs.values()) {
            read |= 1L << variable;
        }
        return read;
    }

    /** Whether every match must be a row of its own, in the written order. */
    public static boolean listsAll(Demand demand) {
        return demand.seesMerging();
    }

    public Pattern asDivisible() {
        return new Pattern(written, variables, edges, constraints, outputs, current, demand, true);
    }

    @Override
    public Traits traits() {
        return written.traits();
    }

    @Override
    public boolean moves() {
        return true;
    }

    @Override
    public Demand before(Demand after) {
        return written.before(after);
    }

    @Override
    public Node withChildren(Demand after, Children children) {
        UnaryOperator<List<Criterion>> change = criteria -> Criterion.withChildren(criteria, after, children);
        Demand counted = after.ofCount();
        List<Variable> others = new ArrayList<>();
        for (Variable each : variables) {
            others.add(new Variable(
                    each.origin,
                    each.label,
                    change.apply(each.filter),
                    each.reaches.stream()
                            .map(reach -> new Reach(
                                    reach.written.withChildren(after, children),
                                    reach.hops,
                                    reach.filters,
                                    reach.count))
                            .toList(),
                    each.weights.stream()
                            .map(weight -> new Weight(children.replace(weight.written, counted), weight.optional))
                            .toList()));
        }
        return new Pattern(
                children.replace(written, after),
                others,
                edges.stream()
                        .map(each -> new Edge(
                                each.from, each.to, each.hop, change.apply(each.filter), each.variable, each.role))
                        .toList(),
                constraints.stream()
                        .map(each -> each instanceof Test test
                                ? new Test(
                                        test.criterion.withChildren(after, children), test.at, test.labels, test.child)
                                : each)
                        .toList(),
                outputs,
                current,
                demand,
                divisible);
    }
}
