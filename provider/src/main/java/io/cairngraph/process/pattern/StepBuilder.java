package io.cairngraph.process.pattern;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/** Makes the code for one step of an order: where its candidates come from, and which condition is tested when. */
final class StepBuilder {
    private record Compared(int left, Compare test, boolean negated, int right) {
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

    /** An edge between this step's vertex and one that is bound. */
    private record Closing(Marks marks, int marked, int probing, Pattern.Role role) {}

    /** Null unless the step takes the variable's own vertices. */
    Sources.@Nullable Given given;

    private final Run run;
    private final JoinPlan plan;
    private final Pattern pattern;
    private final JoinOrder order;
    private final Match match;
    private final Factors make;
    private final Pattern.@Nullable Edge along;
    private final int near;
    private final int far;
    private final long maxWeight;

    /** How many candidates are expected in all. */
    private final double rows;

    /** The conditions that this step completes, and that neither its list nor its filter has taken. */
    private final List<Closing> closings = new ArrayList<>(0);

    private final List<Pattern.Differ> different = new ArrayList<>(0);
    private final List<Compared> comparisons = new ArrayList<>(0);
    private final List<Factor> tests = new ArrayList<>(0);
    private @Nullable IntPredicate farTest;

    private final List<Integer> listedOperands = new ArrayList<>(0);
    private final List<Factor> counts = new ArrayList<>(0);

    /** The product of the far end's test and of all counts, if they depend on that vertex alone and are worth remembering. */
    private @Nullable RememberedCount ofVertex;

    private final int keptEdge;
    private @Nullable ListFilter filter;
    private final @Nullable Neighbours list;

    StepBuilder(Run run, JoinPlan plan, JoinOrder order, Match match) {
        this.run = run;
        this.plan = plan;
        this.pattern = plan.pattern;
        this.order = order;
        this.match = match;
        this.make = new Factors(run, plan, match);
        this.rows = order.vertex() < 0 && order.edge() < 0 ? order.runs() : order.reads();
        this.maxWeight = pattern.demand().repeats();
        this.along = order.edge() < 0 ? null : pattern.edges().get(order.edge());
        this.near = along == null ? -1 : order.forward() ? along.from() : along.to();
        this.far = along == null ? -1 : order.forward() ? along.to() : along.from();
        this.keptEdge = along != null && along.variable() >= 0 && isRead(along.variable()) ? along.variable() : -1;
        this.farTest = along == null || order.vertex() < 0 ? null : plan.test(run, far, order.reads());
        for (Pattern.Constraint each : pattern.constraints()) {
            if (order.completes(each.variables())) {
                add(each);
            }
        }
        for (int i = 0; i < pattern.edges().size(); i++) {
            Pattern.Edge edge = pattern.edges().get(i);
            if (i != order.edge() && order.completes(1L << edge.from() | 1L << edge.to())) {
                closings.add(closing(i));
            }
        }
        closings.sort(Comparator.comparing(Closing::role));
        if (along != null && order.vertex() < 0) {
            filter = new ListFilter.Equal(far);
        } else if (!closings.isEmpty() && closings.get(0).role != Pattern.Role.ABSENT && isProbed(closings.get(0))) {
            Closing first = closings.remove(0);
            filter = new ListFilter.Probe(first.marks, first.marked, first.role == Pattern.Role.JOIN, -1);
        }
        this.list = along == null ? null : listOf(along);
        addCounts();
    }

    /** Whether anything needs an edge itself, and not only its values. */
    private boolean isRead(int variable) {
        return pattern.current() == variable
                || pattern.outputs().containsValue(variable)
                || pattern.constraints().stream()
                        .anyMatch(each -> each instanceof Pattern.Test && (each.variables() >> variable & 1) != 0);
    }

    private void add(Pattern.Constraint constraint) {
        if (constraint instanceof Pattern.Differ differ) {
            different.add(differ);
        } else if (constraint instanceof Pattern.Comparison both) {
            comparisons.add(new Compared(
                    match.operands.indexOf(both.left()),
                    both.test(),
                    both.negated(),
                    match.operands.indexOf(both.right())));
        } else if (constraint instanceof Pattern.Test test) {
            tests.add(make.test(test, rows));
        }
    }

    private Closing closing(int number) {
        Pattern.Edge closed = pattern.edges().get(number);
        boolean forward = order.binds(closed.to());
        int limit = run.catalog.ordinals().limit();
        int marked = forward ? closed.from() : closed.to();
        Neighbours there = new Neighbours(run, closed, forward, null);
        boolean isOuter = order.edge() >= 0 && marked != near;
        plan.shelve(
                run,
                there,
                marked,
                isOuter ? Math.min(order.runs(), plan.estimates.size(marked)) : order.runs(),
                List.of(number, order.bound()));
        match.lists.add(there);
        boolean byOrdinal = run.tuning.isLarge((long) order.reads(), limit / 64) && plan.reserve(limit);
        // An edge that has a variable is listed by a later step, which can be spared where there is none.
        return new Closing(
                new Marks(run, there, new Neighbours(run, closed, !forward, null), byOrdinal),
                marked,
                forward ? closed.to() : closed.from(),
                closed.variable() < 0 ? closed.role() : Pattern.Role.EXISTS);
    }

    private boolean isProbed(Closing closing) {
        return closing.probing == order.vertex() && !order.binds(closing.marked);
    }

    /** A list that is read again and again takes the test of its far end, and a value of that to compare, once for all. */
    private Neighbours listOf(Pattern.Edge edge) {
        boolean isReused = filter == null && plan.isReused(run, near, order.runs());
        Compared sieve = filter != null
                ? null
                : comparisons.stream()
                        .filter(each -> isSieve(each, isReused) || isSieve(each.reversed(), isReused))
                        .min(Comparator.comparing(each -> each.test != Compare.eq))
                        .orElse(null);
        comparisons.remove(sieve);
        sieve = sieve == null || isSieve(sieve, isReused) ? sieve : sieve.reversed();
        List<ListReader.Column> columns = new ArrayList<>(0);
        for (int i = 0; i < match.operands.size(); i++) {
            Pattern.Operand operand = match.operands.get(i);
            boolean isOfEdge = operand.variable() == edge.variable();
            if (isOfEdge || (sieve != null && sieve.left == i)) {
                listedOperands.add(i);
                columns.add(new ListReader.Column(
                        operand.key(), isOfEdge ? null : new VertexValues(run, plan, operand, order.reads())));
            }
        }
        if (sieve != null) {
            filter = new ListFilter.Range(listedOperands.indexOf(sieve.left), sieve.test, sieve.right);
        }
        Neighbours neighbours = new Neighbours(
                run,
                new ListReader(
                        run,
                        edge.hop(),
                        order.forward(),
                        edge.filter(),
                        isReused ? farTest : null,
                        columns,
                        keptEdge >= 0));
        farTest = isReused ? null : farTest;
        plan.shelve(run, neighbours, near, order.runs(), List.of(order.edge(), order.bound()));
        match.lists.add(neighbours);
        return neighbours;
    }

    /** Whether it compares a value that the list can hold with one that is bound before. */
    private boolean isSieve(Compared compared, boolean isReused) {
        int own = match.operands.get(compared.left).variable();
        return !compared.negated
                && compared.test != Compare.neq
                && order.binds(own)
                && (isReused || own != order.vertex())
                && !order.binds(match.operands.get(compared.right).variable());
    }

    private void addCounts() {
        for (long rest = order.binds(); rest != 0; rest &= rest - 1) {
            int variable = Long.numberOfTrailingZeros(rest);
            pattern.variables()
                    .get(variable)
                    .weights()
                    .forEach(weight -> counts.add(make.rowsOf(weight, variable, rows)));
        }
        boolean isRemembered = order.counted().stream().anyMatch(part -> part.key() >= 0);
        boolean together = list != null
                && order.vertex() >= 0
                && (keptEdge < 0 || pattern.variables().get(keptEdge).weights().isEmpty())
                && order.counted().stream().allMatch(part -> part.boundary() == 1L << far)
                && (isRemembered
                        || (filter == null
                                && (farTest != null || !counts.isEmpty())
                                && plan.isReused(run, far, order.reads())));
        for (JoinOrder.Part part : order.counted()) {
            Factor count = new StepBuilder(run, plan, part.first(), match).counted();
            counts.add(
                    part.key() < 0 || together
                            ? count
                            : remembered(part.key(), part.boundary(), List.of(part), count, part.sweeps()));
        }
        if (together) {
            if (farTest != null) {
                counts.add(0, Factors.passing(far, farTest));
            }
            ofVertex = remembered(
                    far,
                    1L << far,
                    order.counted(),
                    Factors.product(match, List.copyOf(counts), maxWeight),
                    order.counted().stream().allMatch(JoinOrder.Part::sweeps));
            farTest = null;
            counts.clear();
            counts.add(ofVertex);
        }
    }

    /** @param sweeps whether most vertices of each extent will be asked for */
    private RememberedCount remembered(
            int key, long boundary, List<JoinOrder.Part> parts, Factor count, boolean sweeps) {
        Pattern.Variable variable = pattern.variables().get(key);
        boolean needsOnlyTheVertex =
                boundary == 1L << key && match.operands.stream().noneMatch(each -> each.variable() == key);
        boolean takesAnyOrdinal = variable.weights().stream()
                        .allMatch(weight -> weight.optional() != null
                                && weight.optional().constraints().isEmpty())
                && VertexTest.isPlain(variable.tests())
                && parts.stream().allMatch(part -> part.first().edge() >= 0);
        IntPredicate passes = Objects.requireNonNullElse(plan.test(run, key, order.reads()), vertex -> true);
        IntPredicate wanted =
                takesAnyOrdinal ? passes : vertex -> run.transaction.vertex(vertex) != null && passes.test(vertex);
        Object name = List.of(
                "count",
                order.binds(),
                key,
                parts.stream().map(part -> part.first().binds()).toList());
        return new RememberedCount(
                run, plan, match, key, boundary, rows, name, count, sweeps && needsOnlyTheVertex ? wanted : null);
    }

    /** The cheapest come first. */
    List<Factor> factors() {
        List<Factor> all = new ArrayList<>();
        if (farTest != null) {
            all.add(Factors.passing(far, farTest));
        }
        different.forEach(each -> all.add(Factors.different(each.first(), each.second())));
        closings.forEach(each -> all.add(Factors.closing(each.marks, each.marked, each.probing, each.role)));
        for (int i = 0; i < match.operands.size(); i++) {
            if (order.binds(match.operands.get(i).variable()) && !listedOperands.contains(i)) {
                all.add(make.valuesOf(i, rows));
            }
        }
        comparisons.forEach(each -> all.add(Factors.comparison(each.left, each.test, each.negated, each.right)));
        all.addAll(tests);
        all.addAll(counts);
        return all;
    }

    private JoinStep step(@Nullable ListFilter fused, List<Factor> factors, boolean isCounted) {
        Candidates.Source source;
        if (list != null) {
            ListFilter.Probe probe = fused instanceof ListFilter.Probe own ? own : null;
            boolean turns = isCounted && probe != null && fused == filter && keptEdge < 0 && listedOperands.isEmpty();
            source = new Sources.Adjacent(
                    run,
                    list,
                    near,
                    probe,
                    turns ? new Neighbours(run, Objects.requireNonNull(along), !order.forward(), null) : null);
        } else if (order.join() != null) {
            source = new Sources.Joined(run, plan, match, order.vertex(), order.join(), order.runs());
        } else {
            given = new Sources.Given(() -> order.vertex() < 0 ? new int[1] : plan.vertices(run, order.vertex()));
            source = given;
        }

        Candidates.Binding binding = new Candidates.Binding(order.binds(), order.vertex(), keptEdge, listedOperands);
        boolean isLazy =
                isCounted ? maxWeight != Demand.ANY_NUMBER : !pattern.demand().all();
        return new JoinStep(new Candidates(run, match, source, fused, binding, isLazy), factors, maxWeight);
    }

    /** For a step whose rows are given out. */
    JoinStep listed() {
        return step(filter, factors(), false);
    }

    /** For the first step of a part that is only counted. It makes as few rows as it can. */
    Factor counted() {
        List<Factor> factors = factors();
        Neighbours own = list;
        if (own != null && factors.isEmpty() && filter == null) {
            return Factors.degree(own, near);
        }
        if (factors.isEmpty() && filter instanceof ListFilter.Range range) {
            return step(range, factors, true).candidates.counting(range::count);
        }
        Factor bySubtracting = own == null || filter != null || maxWeight != Demand.ANY_NUMBER
                ? null
                : bySubtracting(own, factors.size());
        return bySubtracting != null ? bySubtracting : sumOver(filter, factors);
    }

    /** Adds up the weights of each row's candidates, straight from the list where they are remembered. */
    private Factor sumOver(@Nullable ListFilter fused, List<Factor> factors) {
        JoinStep step = step(fused, factors, true);
        Factor byRows = step.counted(fused == null && list != null);
        RememberedCount known = ofVertex;
        return fused != null || known == null || factors.size() > 1 || !known.hasArray()
                ? byRows
                : Factors.orElse(
                        match,
                        step.candidates.counting((row, page, from, to) -> known.sum(page.targets(), from, to)),
                        byRows);
    }

    /** Counts without an inequality and an absent edge, and takes off the few that fail them; null if that would not pay. */
    private @Nullable Factor bySubtracting(Neighbours own, int factors) {
        Pattern.Differ differ = different.size() == 1 ? different.get(0) : null;
        int other = differ == null ? -1 : differ.first() == far ? differ.second() : differ.first();
        Closing absent = closings.size() == 1 ? closings.get(0) : null;
        boolean hasOther = other >= 0 && other != far;
        boolean hasAbsent = absent != null && absent.role == Pattern.Role.ABSENT && isProbed(absent);
        List<Factor> rest = new ArrayList<>(counts);
        if (farTest != null) {
            rest.add(0, Factors.passing(far, farTest));
        }
        if (!(hasOther || hasAbsent)
                || factors != rest.size() + (hasOther ? 1 : 0) + (hasAbsent ? 1 : 0)
                || order.counted().stream().anyMatch(part -> (part.boundary() & ~(1L << far)) != 0)
                || !(rest.isEmpty() || plan.isReused(run, near, order.runs()))) {
            return null;
        }
        Factor total = rest.isEmpty()
                ? Factors.degree(own, near)
                : new RememberedCount(
                        run,
                        plan,
                        match,
                        near,
                        1L << near,
                        order.runs(),
                        List.of("total", order.binds()),
                        sumOver(null, rest),
                        null);
        ListFilter excluded = absent == null
                ? new ListFilter.Equal(other)
                : new ListFilter.Probe(absent.marks, absent.marked, false, other);
        return Factors.difference(total, sumOver(excluded, rest));
    }
}
