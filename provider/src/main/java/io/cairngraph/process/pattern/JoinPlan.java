package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.access.Conditions;
import io.cairngraph.process.access.Expand;
import io.cairngraph.process.access.Scan;
import io.cairngraph.process.cost.Statistics;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.logical.Traits;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A pattern with its order for one execution, and what the threads that run it share. */
final class JoinPlan {
    /** Fewer edges than this, as written, are read sooner than an order is chosen. */
    private static final int WORTH_PLANNING = 20_000;

    private static final int FEW_STARTS = 64;

    private static final int WORTH_SHELVING = 1024;

    /** Reading one list with its tests takes as long as filtering so many with the rest of their extent. */
    private static final int FILTERED_TO_A_READ = 10;

    /** Testing a vertex takes as long as reading so many edges. */
    private static final int EDGES_TO_A_TEST = 6;

    final Pattern pattern;
    final Domains domains;
    final Estimates estimates;
    final JoinOrder order;

    private final Map<Object, Object> shared = new HashMap<>();
    private final AtomicLong room;
    private final Transaction madeIn;

    private JoinPlan(Run run, Pattern pattern, Domains domains, Estimates estimates, JoinOrder order, AtomicLong room) {
        this.pattern = pattern;
        this.domains = domains;
        this.estimates = estimates;
        this.order = order;
        this.madeIn = run.transaction;
        this.room = room;
    }

    /**
     * Null if the pattern had better run as it was written.
     *
     * @param inputs the vertices of the present input row, by variable
     */
    static @Nullable JoinPlan choose(Run run, Pattern pattern, int[] inputs) {
        boolean isForced = run.tuning.joinOrder() >= 0;
        double work = workAsWritten(run, pattern, inputs);
        if ((!isForced && !run.tuning.isLarge((long) work, WORTH_PLANNING)) || mayFail(run, pattern)) {
            return null;
        }
        Domains domains = new Domains(run, pattern, Math.max(work, WORTH_PLANNING));
        Estimates estimates = new Estimates(
                run,
                pattern,
                domains,
                Arrays.stream(inputs).mapToObj(vertex -> new int[] {vertex}).toArray(int[][]::new));
        JoinPlanner planner = new JoinPlanner(run, pattern, domains, estimates);
        JoinOrder order = planner.plan();
        return isForced || order.cost() < planner.costAsWritten()
                ? new JoinPlan(
                        run,
                        pattern,
                        domains,
                        estimates,
                        order,
                        new AtomicLong(run.internals.engine().memory().queryBytes() / 2))
                : null;
    }

    /**
     * The plan for a pattern within this one, which is counted for so many rows; null if it had better run row by row.
     *
     * @param outer for each of its input's variables, the one of this pattern that gives the vertex
     */
    @Nullable
    JoinPlan ofChild(Run run, Pattern child, int[] outer, double runs) {
        int[][] inputs = Arrays.stream(outer)
                .mapToObj(variable -> variable < 0 ? null : estimates.sampleOf(variable))
                .toArray(int[][]::new);
        if (!(run.tuning.joinOrder() >= 0 || run.tuning.isLarge((long) runs, WORTH_SHELVING))
                || Arrays.stream(inputs).anyMatch(sample -> sample != null && sample.length == 0)
                || mayFail(run, child)) {
            return null;
        }
        return shared(List.of(child, Arrays.stream(outer).boxed().toList()), () -> {
            Domains known = new Domains(run, child, runs * child.edges().size());
            Estimates sizes = new Estimates(run, child, known, inputs);
            return new JoinPlan(
                    run, child, known, sizes, new JoinPlanner(run, child, known, sizes).planCount(runs), room);
        });
    }

    /** A rough number of edges, from the degrees along one walk. */
    private static double workAsWritten(Run run, Pattern pattern, int[] inputs) {
        Statistics statistics = new Statistics(run.transaction);
        int[] walk = inputs.clone();
        double rows = 1;
        double work = 0;
        for (int variable = 0; variable < walk.length; variable++) {
            Pattern.Variable own = pattern.variables().get(variable);
            if (own.origin() == Pattern.Origin.SCAN) {
                Domain few = Domain.byIndex(run, own.filter(), List.of(), FEW_STARTS);
                List<Label> labels = statistics.labels(ElementKind.VERTEX, Conditions.of(own.filter(), run));
                rows *= few != null
                        ? few.vertices.length
                        : labels.stream().mapToLong(statistics::size).sum();
                walk[variable] = few == null ? anyOf(run, labels) : few.vertices.length > 0 ? few.vertices[0] : -1;
                work += rows;
            }
        }
        for (Pattern.Edge edge : pattern.edges()) {
            Hop hop = Expand.hopOf(edge.hop());
            int vertex = walk[edge.from()];
            double degree = Math.max(1, statistics.meanDegree(hop));
            if (vertex >= 0) {
                EdgeCursor cursor = new EdgeCursor(run, false);
                cursor.open(vertex, hop);
                int first = cursor.next();
                walk[edge.to()] = first >= 0 && walk[edge.to()] < 0 ? cursor.targets[first] : walk[edge.to()];
                degree = Math.max(
                        cursor.to - cursor.from + 1,
                        (double) statistics.edges(hop) / Math.max(1, statistics.size(run.transaction.labelOf(vertex))));
            }
            boolean isTested =
                    pattern.variables().get(edge.to()).filter().stream().anyMatch(Pattern::isSelective);
            work += rows * degree * (isTested ? EDGES_TO_A_TEST : 1);
            rows *= edge.to() > edge.from() && edge.role() == Pattern.Role.JOIN ? degree : 1;
        }
        for (Pattern.Variable variable : pattern.variables()) {
            work += rows * variable.weights().size() * EDGES_TO_A_TEST;
            for (Pattern.Reach reach : variable.reaches()) {
                work += reach.hops().stream()
                        .mapToDouble(hop -> Math.max(1, statistics.meanDegree(Expand.hopOf(hop.hop()))))
                        .reduce(rows, (a, b) -> a * b);
            }
        }
        return work;
    }

    private static int anyOf(Run run, List<Label> labels) {
        return VertexScan.rangesOf(run.catalog, labels).stream()
                .limit(FEW_STARTS)
                .mapToInt(Ordinals.Range::from)
                .filter(vertex -> run.transaction.vertex(vertex) != null)
                .findFirst()
                .orElse(-1);
    }

    /** Whether a test could throw for an element that the written order never meets. */
    private static boolean mayFail(Run run, Pattern pattern) {
        List<Criterion> tests = new ArrayList<>();
        pattern.variables().forEach(variable -> tests.addAll(variable.filter()));
        pattern.edges().forEach(edge -> tests.addAll(edge.filter()));
        List<Label> labels = new ArrayList<>(run.catalog.labels(ElementKind.VERTEX));
        labels.addAll(run.catalog.labels(ElementKind.EDGE));
        for (Pattern.Constraint constraint : pattern.constraints()) {
            if (constraint instanceof Pattern.Test test) {
                tests.add(test.criterion());
            } else if (constraint instanceof Pattern.Comparison comparison
                    && labels.stream()
                            .anyMatch(label -> label.mayRepeat(
                                            run.catalog.keyId(comparison.left().key()))
                                    || label.mayRepeat(
                                            run.catalog.keyId(comparison.right().key())))) {
                return true;
            }
        }
        return tests.stream()
                .anyMatch(test -> test instanceof Criterion.Has has
                        && has.predicate().form() == Predicate.Form.TEXT
                        && (has.key().equals(Criterion.Has.ID)
                                || labels.stream()
                                        .flatMap(label -> label.columns(run.catalog.keyId(has.key())).stream())
                                        .anyMatch(column -> column.type() != ValueType.STRING)));
    }

    /** Whether what it has found and kept is still so. */
    boolean holdsIn(Transaction transaction) {
        return transaction == madeIn && !transaction.hasWrites();
    }

    /** What is kept under a key for all threads; the first to ask makes it. */
    @SuppressWarnings("unchecked")
    synchronized <V> V shared(Object key, Supplier<V> make) {
        Object known = shared.get(key);
        if (known == null) {
            known = make.get();
            shared.put(key, known);
        }
        return (V) known;
    }

    /** Takes room for something that only saves time, and says whether there was any. */
    boolean reserve(long bytes) {
        return room.addAndGet(-bytes) > 0;
    }

    /** Whether each vertex of a variable is expected to start a list several times. */
    boolean isReused(Run run, int variable, double runs) {
        return run.tuning.isLarge((long) (runs / Math.max(1, estimates.size(variable))), 2);
    }

    /**
     * Lets the threads share a list by extents: the cache's own where it is plain, filtered where much of each will be read, and
     * copied edge by edge if each start is expected several times.
     *
     * @param near the variable from which it is read
     * @param name tells it from the other lists of the pattern
     */
    void shelve(Run run, Neighbours list, int near, double runs, Object name) {
        boolean copies = isReused(run, near, runs);
        if (copies
                || run.tuning.isLarge(
                        (long) runs,
                        WORTH_SHELVING
                                + (list.isPlain() ? 0 : (int) (estimates.population(near) / FILTERED_TO_A_READ)))) {
            list.keepOn(
                    shared(name, () -> new Shelf(run, room, copies)),
                    copies && pattern.variables().get(near).origin() != Pattern.Origin.INPUT
                            ? domains.test(run, near)
                            : null);
        }
    }

    /** A variable's test; null if every vertex passes. For many candidates it remembers its answers, for all threads. */
    @Nullable
    IntPredicate test(Run run, int variable, double candidates) {
        Domain domain = domains.of(variable);
        int limit = run.catalog.ordinals().limit();
        if (domain != null && run.tuning.isLarge((long) candidates, WORTH_SHELVING + limit / Long.SIZE)) {
            long[] members = shared(List.of("members", variable), () -> domain.bits(limit));
            return vertex -> vertex >>> 6 < members.length && (members[vertex >>> 6] >>> vertex & 1) != 0;
        }
        if (domain != null) {
            return domain::contains;
        }
        List<Criterion> criteria = pattern.variables().get(variable).tests();
        IntPredicate test = VertexTest.of(run, criteria);
        boolean byLabel = VertexTest.readsOnlyLabels(criteria);
        int size = limit / (byLabel ? Page.SLOTS : 1);
        if (test == null
                || !run.tuning.isLarge(
                        (long) candidates, WORTH_SHELVING + (int) (byLabel ? 0 : estimates.population(variable) / 2))) {
            return test;
        }
        return VertexTest.remembering(
                test, criteria, shared(List.of("test", variable), () -> new byte[reserve(size) ? size : 0]));
    }

    /** Finds the vertices of a variable one by one. */
    Layout scan(Run run, int variable, Consumer<Operator> found) {
        Layout layout = new Layout(run, new Slot(Slot.Kind.VALUE));
        layout.retain(Traits.NONE);
        Demand demand = pattern.demand();
        Lookup lookup = new Lookup(pattern.variables().get(variable).tests(), null, demand.all(), demand.isOrdered());
        found.accept(Scan.append(layout, new Node.Scan(false, -1, false, lookup, false)));
        return layout;
    }

    int[] vertices(Run run, int variable) {
        Domain domain = domains.of(variable);
        return domain != null ? domain.vertices : shared(variable, () -> drain(run, scan(run, variable, found -> {})));
    }

    static int[] drain(Run run, Layout scan) {
        IntArrayList vertices = new IntArrayList();
        Run.Holding holding = run.new Holding();
        while (scan.operator.next()) {
            vertices.add(scan.current.vertex);
            holding.reach(8L * vertices.size());
        }
        return vertices.toArray();
    }
}
