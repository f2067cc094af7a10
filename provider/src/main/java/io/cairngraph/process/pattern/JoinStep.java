package io.cairngraph.process.pattern;

import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/**
 * Runs one step of a join: it goes through the candidates for its variables, and weighs each by how many matches it stands
 * for. For one thread.
 */
class JoinStep {
    /** The elements and compared values of the match that is being made. */
    static final class Match {
        final Slot[] slots;
        final List<Pattern.Operand> operands;
        final @Nullable Object[] values;

        /** Those that its steps read. */
        final List<Neighbours> lists = new ArrayList<>();

        Match(Pattern pattern) {
            this.slots = pattern.variables().stream()
                    .map(variable ->
                            new Slot(variable.origin() == Pattern.Origin.EDGE ? Slot.Kind.EDGE : Slot.Kind.VERTEX))
                    .toArray(Slot[]::new);
            this.operands = pattern.constraints().stream()
                    .flatMap(each -> each instanceof Pattern.Comparison both
                            ? Stream.of(both.left(), both.right())
                            : Stream.empty())
                    .distinct()
                    .toList();
            this.values = new Object[operands.size()];
        }
    }

    /** An edge between this step's vertex and one that is bound. */
    record Closing(Marks marks, Slot marked, Slot probing, Pattern.Role role) {}

    record Compared(int left, Compare test, boolean negated, int right) {
        Compared reversed() {
            return new Compared(
                    right,
                    switch (test) {
                        case lt -> Compare.gt;
                        case lte -> Compare.gte;
                        case gt -> Compare.lt;
                        case gte -> Compare.lte;
                        case eq, neq -> test;
                    },
                    negated,
                    left);
        }
    }

    final @Nullable JoinStep next;

    /** The candidates that are left, after {@link #open}. */
    int position;

    int end;

    final Run run;
    final JoinPlan plan;
    final JoinOrder order;
    final Match match;
    final long maxWeight;
    final Slot vertex;
    final @Nullable Slot edge;
    final @Nullable Neighbours list;
    final @Nullable IntPredicate farTest;
    final Slot start;
    final @Nullable Slot mustReach;
    final int[] valuesRead;
    private final List<Supplier<@Nullable Object>> ownValues = new ArrayList<>();
    final Closing[] closings;
    final Slot[] different;
    final Compared[] comparisons;
    final BooleanSupplier[] tests;
    final LongSupplier[] factors;
    final boolean takesAll;

    /** The next list, if it starts at this step's vertex and nearly every candidate will open it. */
    @Nullable
    Neighbours ahead;

    /** A comparison of one of this step's values with one that is bound, which codes can answer. */
    final @Nullable Compared sieve;

    int[] candidates = {};

    JoinStep(Run run, JoinPlan plan, JoinOrder order, Match match) {
        Pattern pattern = plan.pattern;
        Pattern.Edge along = order.edge() < 0 ? null : pattern.edges().get(order.edge());
        this.run = run;
        this.plan = plan;
        this.order = order;
        this.match = match;
        this.maxWeight = pattern.demand().repeats();
        this.vertex = order.vertex() < 0 ? new Slot(Slot.Kind.VERTEX) : match.slots[order.vertex()];
        this.edge = along == null || along.variable() < 0 || !isRead(along.variable())
                ? null
                : match.slots[along.variable()];
        this.start = along == null ? vertex : match.slots[order.forward() ? along.from() : along.to()];
        this.mustReach =
                along == null || order.vertex() >= 0 ? null : match.slots[order.forward() ? along.to() : along.from()];
        this.valuesRead = IntStream.range(0, match.operands.size())
                .filter(i -> order.binds(match.operands.get(i).variable()))
                .toArray();
        List<Slot> others = new ArrayList<>();
        List<Compared> compared = new ArrayList<>();
        List<BooleanSupplier> rest = new ArrayList<>();
        pattern.constraints().stream()
                .filter(each -> order.completes(each.variables()))
                .forEach(each -> add(each, others, compared, rest));
        this.different = others.toArray(new Slot[0]);
        this.comparisons = compared.toArray(new Compared[0]);
        this.tests = rest.toArray(new BooleanSupplier[0]);
        this.sieve = compared.stream()
                .map(each -> columnOf(each.left) >= 0 ? each : each.reversed())
                .filter(each -> !each.negated
                        && each.test != Compare.neq
                        && columnOf(each.left) >= 0
                        && columnOf(each.right) < 0)
                .min(Comparator.comparing(each -> each.test != Compare.eq))
                .orElse(null);
        this.farTest = along == null || order.vertex() < 0 ? null : plan.domains.test(run, order.vertex());
        this.list = along == null ? null : listOf(along);
        for (int i = 0; list == null && i < valuesRead.length; i++) {
            Pattern.Operand operand = match.operands.get(valuesRead[i]);
            ownValues.add(Reads.held(run, match.slots[operand.variable()], operand.key()));
        }
        this.closings = IntStream.range(0, pattern.edges().size())
                .filter(i -> i != order.edge()
                        && order.completes(1L << pattern.edges().get(i).from()
                                | 1L << pattern.edges().get(i).to()))
                .mapToObj(this::closing)
                .sorted(Comparator.comparing(Closing::role))
                .toArray(Closing[]::new);
        this.factors = factors();
        this.takesAll = mustReach == null
                && closings.length + comparisons.length + tests.length + factors.length + valuesRead.length == 0;
        this.next = order.next() == null ? null : new JoinStep(run, plan, order.next(), match);
    }

    private int columnOf(int operand) {
        return Arrays.binarySearch(valuesRead, operand);
    }

    /** Whether anything needs an edge itself, and not only its values. */
    private boolean isRead(int variable) {
        Pattern pattern = plan.pattern;
        return pattern.current() == variable
                || pattern.outputs().containsValue(variable)
                || pattern.constraints().stream()
                        .anyMatch(each -> each instanceof Pattern.Test && (each.variables() >> variable & 1) != 0);
    }

    private Neighbours listOf(Pattern.Edge along) {
        List<Neighbours.Column> columns = Arrays.stream(valuesRead)
                .mapToObj(match.operands::get)
                .map(operand -> new Neighbours.Column(operand.variable() == along.variable(), operand.key()))
                .toList();
        Neighbours neighbours =
                new Neighbours(run, along.hop(), order.forward(), along.filter(), farTest, columns, edge != null);
        plan.shelve(
                run,
                neighbours,
                order.forward() ? along.from() : along.to(),
                order.runs(),
                sieve == null ? -1 : columnOf(sieve.left),
                List.of(order.edge(), order.bound()));
        match.lists.add(neighbours);
        return neighbours;
    }

    @SuppressWarnings("ReferenceEquality")
    private Closing closing(int number) {
        Pattern.Edge closed = plan.pattern.edges().get(number);
        boolean forward = order.binds(closed.to());
        boolean byOrdinal = order.reads() * 16 > run.catalog.ordinals().limit()
                && plan.reserve(4L * run.catalog.ordinals().limit());
        int marked = forward ? closed.from() : closed.to();
        int probing = forward ? closed.to() : closed.from();
        Neighbours there = new Neighbours(run, closed, forward, null);
        Neighbours back = new Neighbours(run, closed, !forward, null);
        boolean isOuter = order.edge() >= 0 && match.slots[marked] != start;
        plan.shelve(
                run,
                there,
                marked,
                isOuter ? Math.min(order.runs(), plan.estimates.size(marked)) : order.runs(),
                -1,
                List.of(number, order.bound()));
        match.lists.add(there);
        // An edge that has a variable is listed by a later step, which can be spared where there is none.
        return new Closing(
                new Marks(run, there, back, byOrdinal),
                match.slots[marked],
                match.slots[probing],
                closed.variable() < 0 ? closed.role() : Pattern.Role.EXISTS);
    }

    private void add(
            Pattern.Constraint constraint, List<Slot> others, List<Compared> compared, List<BooleanSupplier> rest) {
        if (constraint instanceof Pattern.Differ differ) {
            Slot first = match.slots[differ.first()];
            Slot second = match.slots[differ.second()];
            if (first != second && (first == vertex || second == vertex)) {
                others.add(first == vertex ? second : first);
            } else {
                rest.add(() -> first.vertex != second.vertex);
            }
        } else if (constraint instanceof Pattern.Comparison both) {
            compared.add(new Compared(
                    match.operands.indexOf(both.left()),
                    both.test(),
                    both.negated(),
                    match.operands.indexOf(both.right())));
        } else if (constraint instanceof Pattern.Test test) {
            Layout layout = new Layout(run, match.slots[test.at()]);
            test.labels().forEach((name, variable) -> layout.bind(name, match.slots[variable]));
            rest.add(Criteria.of(test.criterion(), layout));
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private LongSupplier[] factors() {
        List<LongSupplier> all = new ArrayList<>();
        for (int variable = 0; variable < match.slots.length; variable++) {
            for (Plan weight : order.binds(variable)
                    ? plan.pattern.variables().get(variable).weights()
                    : List.<Plan>of()) {
                all.add(rowsOf(weight, variable));
            }
        }
        for (JoinOrder.Part part : order.counted()) {
            CountingStep first = new CountingStep(run, plan, part.first(), match);
            all.add(part.key() < 0 ? first::count : new RememberedCount(run, plan, part, "part", match, first::count));
            ahead = ahead == null && part.key() < 0 && first.start == vertex && closings.length == 0
                    ? first.list
                    : ahead;
        }
        return all.toArray(new LongSupplier[0]);
    }

    /** Counts the rows that a plan gives for a variable. */
    private LongSupplier rowsOf(Plan weight, int variable) {
        Slot slot = match.slots[variable];
        if (slot.kind == Slot.Kind.VERTEX
                && onlyNodeOf(weight) instanceof Apply apply
                && apply.mode() == Apply.Mode.OPTIONAL
                && onlyNodeOf(apply.children().get(0)) instanceof Node.Expand hop) {
            List<Criterion> filter = hop.lookup().filter();
            Neighbours optional = new Neighbours(
                    run,
                    hop,
                    true,
                    hop.edges() ? filter : List.of(),
                    hop.edges() ? null : VertexTest.of(run, filter),
                    List.of(),
                    false);
            plan.shelve(run, optional, variable, order.reads(), -1, List.of(weight, variable));
            return () -> Math.max(1, optional.count(slot.vertex));
        }
        Layout rows = new Layout(run, slot).append(weight);
        return () -> {
            rows.operator.reset();
            return rows.operator.count(rows.bulk);
        };
    }

    private static @Nullable Node onlyNodeOf(Plan plan) {
        List<Node> nodes = plan.nodes().stream()
                .filter(node -> !(node instanceof Node.Retain))
                .toList();
        return nodes.size() == 1 ? nodes.get(0) : null;
    }

    /** Finds the candidates for the variables that are bound now. */
    void open() {
        if (list != null) {
            list.read(start.vertex);
            open(list.targets, list.from, list.to);
        } else if (order.vertex() < 0) {
            open(new int[1], 0, 1);
        } else {
            int[] own = order.join() == null ? plan.vertices(run, order.vertex()) : joined(order.join());
            open(own, 0, own.length);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void open(int[] vertices, int from, int to) {
        candidates = vertices;
        position = from;
        end = to;
        for (int i = 0; i < closings.length && from < to; i++) {
            if (closings[i].marked != vertex) {
                closings[i].marks.mark(closings[i].marked.vertex, to - from);
            }
        }
    }

    private int[] joined(Pattern.Comparison join) {
        boolean isLeft = join.left().variable() == order.vertex();
        int variable = order.vertex();
        String key = (isLeft ? join.left() : join.right()).key();
        ValueTable table = plan.shared(
                List.of(variable, key),
                () -> new ValueTable(
                        plan.pattern.variables().get(variable),
                        key,
                        plan.estimates.size(variable),
                        own -> plan.vertices(own, variable)));
        return table.candidates(
                run, Objects.requireNonNull(match.values[match.operands.indexOf(isLeft ? join.right() : join.left())]));
    }

    final long timesFactors(long first) {
        long weight = first;
        for (int i = 0; i < factors.length && weight > 0; i++) {
            weight = times(weight, factors[i].getAsLong());
        }
        return weight;
    }

    /** Binds a candidate, and returns how many matches of the counted parts it has; 0 if it fails a test. */
    @SuppressWarnings("ReferenceEquality")
    long weigh(int at) {
        int candidate = candidates[at];
        for (Slot other : different) {
            if (other.vertex == candidate) {
                return 0;
            }
        }
        vertex.vertex = candidate;
        if (edge != null && list != null) {
            edge.copyFrom(list.edges[at]);
        }
        if (takesAll) {
            return 1;
        }
        if (mustReach != null && mustReach.vertex != candidate) {
            return 0;
        }
        long weight = 1;
        for (Closing closing : closings) {
            if (closing.marked == vertex) {
                closing.marks.mark(candidate, 1);
            }
            int edges = closing.marks.edgesTo(closing.probing.vertex);
            if ((edges == 0) != (closing.role == Pattern.Role.ABSENT)) {
                return 0;
            }
            weight = closing.role == Pattern.Role.JOIN ? times(weight, edges) : weight;
        }
        if (valuesRead.length > 0 && !comparisonsHold(at)) {
            return 0;
        }
        for (BooleanSupplier test : tests) {
            if (!test.getAsBoolean()) {
                return 0;
            }
        }
        return timesFactors(weight);
    }

    private boolean comparisonsHold(int at) {
        @Nullable Object[] values = match.values;
        for (int i = 0; i < valuesRead.length; i++) {
            Object value = list != null
                    ? list.values[at * valuesRead.length + i]
                    : ownValues.get(i).get();
            if (value == null) {
                return false;
            }
            values[valuesRead[i]] = value;
        }
        for (Compared each : comparisons) {
            if (Comparisons.test(each.test, values[each.left], values[each.right]) == each.negated) {
                return false;
            }
        }
        return true;
    }

    long times(long first, long second) {
        return maxWeight == Demand.ANY_NUMBER || (double) first * second < maxWeight
                ? Bulk.multiply(first, second)
                : maxWeight;
    }
}
