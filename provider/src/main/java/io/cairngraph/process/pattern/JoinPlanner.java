package io.cairngraph.process.pattern;

import io.cairngraph.engine.tx.Access;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses a pattern's order by dynamic programming over the sets of variables that are left. Costs are about nanoseconds. */
final class JoinPlanner {
    /** A list that was just read, or that follows one that was; any other; and any other among too many for the processor's caches. */
    private static final double OPENING_NEXT = 6;

    private static final double OPENING_ANY = 15;
    private static final double OPENING_FAR = 50;
    private static final int MANY_EDGES = 300_000;

    /** For each entry of a list. */
    private static final double MAKING_A_ROW = 5;

    private static final double PROBING = 2;
    private static final double MARKING = 5;
    private static final double COMPARING_CODES = 1;
    private static final double READING_A_COLUMN = 5;
    private static final double READING_A_VALUE = 50;
    private static final double MERGING_A_ROW = 30;

    private static final double RUNNING_A_CHILD = 200;
    private static final double GIVING_A_ROW = 40;
    private static final double REMEMBERING = 8;

    /** Graphs have far more short cycles than chance would give them. */
    private static final double CLUSTERING = 8;

    /** @param scattered the variable whose vertices come in no order, a new one with each row; -1 for none */
    private record Problem(long left, boolean listed, int magnitude, int scattered) {}

    /** A way to bind something next, with what one start of it reads and gives. */
    private record Option(
            int vertex,
            int edge,
            boolean forward,
            Pattern.@Nullable Comparison join,
            long binds,
            double reads,
            double rows,
            double setUp,
            double perEntry) {}

    private final Pattern pattern;
    private final Estimates estimates;
    private final Domains domains;
    private final boolean scansAnything;
    private final long all;
    private final long inputs;
    private final long outputs;
    private final long[] neighbours;
    private final Map<Problem, JoinOrder> solved = new HashMap<>();

    /** The input's variables, if a whole run of the order has the same vertices for them. */
    private long staying;

    /** What is left of the number of the order that a test has asked for; negative for the cheapest. */
    private int forced;

    JoinPlanner(Run run, Pattern pattern, Domains domains, Estimates estimates) {
        this.pattern = pattern;
        this.estimates = estimates;
        this.domains = domains;
        // A role may forbid scans, and then none may be added to those that were written.
        this.scansAnything = run.transaction.access() == Access.UNRESTRICTED;
        this.forced = run.tuning.joinOrder();
        this.inputs = pattern.variablesOf(Pattern.Origin.INPUT);
        this.staying = inputs;
        this.all = pattern.variablesOf(Pattern.Origin.SCAN, Pattern.Origin.HOP, Pattern.Origin.EDGE) | inputs;
        this.outputs = Pattern.listsAll(pattern.demand()) ? all : pattern.variablesRead();
        this.neighbours = new long[pattern.variables().size()];
        pattern.edges().forEach(edge -> link(variablesOf(edge)));
        pattern.constraints().forEach(constraint -> link(constraint.variables()));
    }

    static long variablesOf(Pattern.Edge edge) {
        return 1L << edge.from() | 1L << edge.to() | (edge.variable() < 0 ? 0 : 1L << edge.variable());
    }

    private void link(long variables) {
        for (long rest = variables; rest != 0; rest &= rest - 1) {
            neighbours[Long.numberOfTrailingZeros(rest)] |= variables;
        }
    }

    private long around(long variables) {
        long around = 0;
        for (long rest = variables; rest != 0; rest &= rest - 1) {
            around |= neighbours[Long.numberOfTrailingZeros(rest)];
        }
        return around;
    }

    /** Its first step binds the input's variables, and reads nothing. A pattern that starts with a scan lists its second, so that cores can share it. */
    JoinOrder plan() {
        long left = all & ~inputs;
        JoinOrder rest = inputs == 0 ? best(left, true, 1, -1) : null;
        return rest == null
                ? continued(new Option(-1, -1, true, null, inputs, 0, 1, 0, 0), all, true, 1, -1)
                : new JoinOrder(-1, -1, true, null, 0, 0, List.of(), rest, 1, 0, rest.rows(), rest.cost());
    }

    /** For a pattern whose matches are counted for each of so many rows of another. */
    JoinOrder planCount(double runs) {
        staying = 0;
        return continued(new Option(-1, -1, true, null, inputs, 0, 1, 0, 0), all, false, runs, -1);
    }

    private JoinOrder best(long left, boolean listed, double runs, int last) {
        int scattered = last >= 0 && (neighbours[last] & left) != 0 ? last : -1;
        Problem problem = new Problem(left, listed, Math.getExponent(Math.max(runs, 1e-3)), scattered);
        JoinOrder best = forced < 0 ? solved.get(problem) : null;
        if (best != null) {
            return best;
        }
        List<Option> options = options(left, listed && pattern.demand().isOrdered() && (left & outputs) != 0, runs);
        if (forced >= 0) {
            Option option = options.get(forced % options.size());
            forced /= options.size();
            return continued(option, left, listed, runs, scattered);
        }
        for (Option option : options) {
            if (best == null
                    || option.setUp + runs * (OPENING_NEXT / 2 + option.reads * option.perEntry) < best.cost()) {
                JoinOrder order = continued(option, left, listed, runs, scattered);
                best = best == null || order.cost() < best.cost() ? order : best;
            }
        }
        solved.put(problem, best);
        return Objects.requireNonNull(best);
    }

    private JoinOrder continued(Option option, long left, boolean listed, double runs, int scattered) {
        long rest = left & ~option.binds;
        double rows = runs * option.rows;
        int start = option.edge < 0 ? -1 : startOf(option);
        int reached = option.edge < 0 && option.join == null ? -1 : option.vertex;
        double cost = option.setUp
                + runs
                        * (start >= 0 && start == scattered ? opening(option.edge, option.forward) : OPENING_NEXT)
                        / (option.perEntry == 0 && start >= 0 ? 2 : 1);
        // What each entry costs if a condition is tested within the list.
        double fused = option.edge >= 0 && option.vertex < 0 ? COMPARING_CODES : 0;
        for (int i = 0; i < pattern.edges().size(); i++) {
            Pattern.Edge edge = pattern.edges().get(i);
            if (i != option.edge && isCompleted(1L << edge.from() | 1L << edge.to(), option.binds, rest)) {
                boolean forward = (option.binds >> edge.to() & 1) != 0;
                Estimates.Fanout fanout = estimates.fanout(i, forward);
                int near = forward ? edge.from() : edge.to();
                double marked = near == scattered || near == start ? runs : Math.min(runs, estimates.size(near));
                cost += marked * (near == scattered ? opening(i, forward) : OPENING_NEXT)
                        + MARKING
                                * Math.min(
                                        marked * fanout.degree(),
                                        Math.max(1, marked / estimates.size(near)) * fanout.edges())
                        + (fused > 0 ? rows * MAKING_A_ROW : 0);
                fused = PROBING;
                // One that has a variable is listed by a later step, which also leaves out those that have none.
                rows *= edge.role() == Pattern.Role.ABSENT || edge.variable() >= 0
                        ? 1
                        : chanceOf(fanout, forward ? edge.to() : edge.from());
            }
        }
        for (Pattern.Constraint constraint : pattern.constraints()) {
            if (isCompleted(constraint.variables(), option.binds, rest) && !constraint.equals(option.join)) {
                boolean fuses = fused == 0 && start >= 0 && constraint instanceof Pattern.Comparison;
                cost += fuses
                        ? 0
                        : rows
                                * (constraint instanceof Pattern.Test test
                                        ? (test.child() == null
                                                ? RUNNING_A_CHILD
                                                : test.child().edges().size() * 2 * OPENING_ANY)
                                        : constraint instanceof Pattern.Differ ? 1 : MAKING_A_ROW);
                fused = fuses ? COMPARING_CODES : fused;
                rows *= constraint instanceof Pattern.Differ
                        ? 1
                        : constraint instanceof Pattern.Comparison equal && equal.isEquality() ? 0.05 : 0.5;
            }
        }
        List<JoinOrder.Part> counted = new ArrayList<>();
        long toList = 0;
        boolean onlySums = !listed;
        for (long unsplit = rest; unsplit != 0; ) {
            long part = partOf(unsplit);
            unsplit &= ~part;
            if (listed && (part & outputs) != 0) {
                toList |= part;
            } else {
                JoinOrder.Part count = count(part, rows, reached);
                counted.add(count);
                cost += count.first().cost() + (count.key() < 0 ? 0 : remembering(count, rows));
                onlySums &= count.key() >= 0 && count.key() == option.vertex;
            }
        }
        double entries = runs * option.reads * option.perEntry;
        cost += fused > 0
                ? entries * fused + (rest == 0 && !listed ? 0 : rows * MAKING_A_ROW)
                : entries * (onlySums ? PROBING : MAKING_A_ROW);
        cost += onlySums ? 0 : rows * PROBING * counted.size();
        // A count of zero spares the others.
        counted.sort(Comparator.comparingDouble(part -> part.first().cost()));
        JoinOrder next = toList == 0 ? null : best(toList, true, rows, reached);
        cost += next != null ? next.cost() : listed ? rows * GIVING_A_ROW : 0;
        return new JoinOrder(
                option.vertex,
                option.edge,
                option.forward,
                option.join,
                option.binds,
                all & ~rest,
                counted,
                next,
                runs,
                runs * option.reads,
                next == null ? rows : next.rows(),
                cost);
    }

    private double remembering(JoinOrder.Part part, double looks) {
        return REMEMBERING * (part.first().runs() + (estimates.population(part.key()) > MANY_EDGES ? looks : 0));
    }

    /** Of a list that lies anywhere. One with values lies in two places. */
    private double opening(int edge, boolean forward) {
        Pattern.Edge own = pattern.edges().get(edge);
        return (estimates.fanout(edge, forward).edges() > MANY_EDGES ? OPENING_FAR : OPENING_ANY)
                * (own.variable() >= 0 ? 2 : 1);
    }

    private double chanceOf(Estimates.Fanout fanout, int far) {
        return Math.min(1, CLUSTERING * fanout.degree() * fanout.passing() / Math.max(1, estimates.size(far)));
    }

    private int startOf(Option option) {
        Pattern.Edge edge = pattern.edges().get(option.edge);
        return option.forward ? edge.from() : edge.to();
    }

    private static boolean isCompleted(long variables, long binds, long rest) {
        return (variables & binds) != 0 && (variables & rest) == 0;
    }

    private long partOf(long variables) {
        long part = Long.lowestOneBit(variables);
        while ((around(part) & variables & ~part) != 0) {
            part |= around(part) & variables;
        }
        return part;
    }

    /** A count is remembered for each vertex if it depends on one variable, apart from those that stay as they are. */
    private JoinOrder.Part count(long part, double runs, int scattered) {
        long boundary = around(part) & ~part;
        long changing = 0;
        for (long rest = boundary; rest != 0; rest &= rest - 1) {
            int variable = Long.numberOfTrailingZeros(rest);
            boolean stays =
                    (staying >> variable & 1) != 0 || (domains.of(variable) != null && estimates.size(variable) <= 1);
            changing |= stays ? 0 : 1L << variable;
        }
        int key = Long.numberOfTrailingZeros(changing);
        boolean remembers = Long.bitCount(changing) == 1
                && ((changing & inputs) == 0 || Long.bitCount(part) > 1)
                && pattern.variables().get(key).origin() != Pattern.Origin.EDGE;
        double distinct =
                !remembers ? runs : estimates.size(key) * -Math.expm1(-runs / Math.max(1, estimates.size(key)));
        boolean sweeps = remembers
                && boundary == changing
                && (forced >= 0
                        ? forced % 2 == 0
                        : key == scattered && runs > estimates.size(key) / 2 && runs > Batch.LARGEST);
        boolean pays = remembers
                && (forced >= 0
                        || sweeps
                        || runs > 1.7 * distinct
                        || runs > 2 * estimates.size(key)
                        || (Long.bitCount(part) > 1 && runs > 64 && runs != estimates.size(key)));
        return new JoinOrder.Part(
                sweeps
                        ? best(part, false, estimates.size(key), -1)
                        : best(part, false, pays ? distinct : runs, scattered),
                boundary,
                pays ? key : -1,
                sweeps);
    }

    /** @param asWritten whether the rows must come in the written order */
    private List<Option> options(long left, boolean asWritten, double runs) {
        List<Option> options = new ArrayList<>();
        long wanted = asWritten ? Long.lowestOneBit(left) : left;
        for (int i = 0; i < pattern.edges().size(); i++) {
            Pattern.Edge edge = pattern.edges().get(i);
            boolean fromIsBound = (left >> edge.from() & 1) == 0;
            boolean toIsBound = (left >> edge.to() & 1) == 0;
            long binds = variablesOf(edge) & left;
            boolean isNext = !asWritten
                    || (options.isEmpty()
                            && pattern.variables()
                                            .get(Long.numberOfTrailingZeros(wanted))
                                            .origin()
                                    != Pattern.Origin.SCAN);
            if (edge.role() == Pattern.Role.JOIN && (binds & wanted) != 0 && isNext) {
                if (fromIsBound) {
                    options.add(follow(i, true, binds, runs));
                }
                if (toIsBound && !asWritten) {
                    options.add(follow(i, false, binds, runs));
                }
            }
        }
        boolean hasEdges = !options.isEmpty();
        for (long rest = asWritten && hasEdges ? 0 : wanted; rest != 0; rest &= rest - 1) {
            int variable = Long.numberOfTrailingZeros(rest);
            Pattern.Origin origin = pattern.variables().get(variable).origin();
            boolean isKnown = domains.of(variable) != null;
            if (origin == Pattern.Origin.SCAN || (origin == Pattern.Origin.HOP && (isKnown || scansAnything))) {
                addVertices(variable, left, !hasEdges || isKnown || forced >= 0, options);
            }
        }
        return options;
    }

    private Option follow(int number, boolean forward, long binds, double runs) {
        Pattern.Edge edge = pattern.edges().get(number);
        Estimates.Fanout fanout = estimates.fanout(number, forward);
        int near = forward ? edge.from() : edge.to();
        int far = forward ? edge.to() : edge.from();
        boolean closes = (binds >> far & 1) == 0;
        // Starts that are each vertex once read no edge twice.
        double degree = runs <= estimates.size(near) * 1.01
                ? Math.min(fanout.degree(), fanout.edges() / runs)
                : fanout.degree();
        double entries = runs * degree;
        List<Criterion> tests =
                closes ? List.of() : pattern.variables().get(far).tests();
        boolean readsEdges = edge.variable() >= 0 || !edge.filter().isEmpty();
        // What is read of edges and vertices is read once, and kept.
        double setUp = (readsEdges ? Math.min(entries * READING_A_VALUE, fanout.edges() * READING_A_COLUMN) : 0)
                + (tests.isEmpty()
                        ? 0
                        : Math.min(entries, fanout.edges()) * PROBING
                                + (domains.of(far) != null || VertexTest.readsOnlyLabels(tests)
                                        ? 0
                                        : VertexTest.isPlain(tests)
                                                ? Math.min(
                                                        entries * READING_A_VALUE,
                                                        estimates.population(far) * 2 * READING_A_COLUMN)
                                                : Math.min(entries, estimates.population(far)) * RUNNING_A_CHILD));
        double rows =
                degree * fanout.passing() * (closes ? Math.min(1, CLUSTERING / Math.max(1, estimates.size(far))) : 1);
        boolean isDegree = !readsEdges
                && tests.isEmpty()
                && Long.bitCount(neighbours[far] & ~(1L << far)) == 1
                && (outputs >> far & 1) == 0
                && !closes;
        return new Option(
                closes ? -1 : far,
                number,
                forward,
                null,
                binds,
                degree,
                rows,
                setUp,
                isDegree ? 0 : edge.filter().isEmpty() ? 1 : fanout.passing());
    }

    private void addVertices(int variable, long left, boolean allOfThem, List<Option> options) {
        double size = estimates.scanSize(variable);
        double setUp = domains.of(variable) != null
                ? 0
                : estimates.scanned(variable)
                        * (VertexTest.isPlain(pattern.variables().get(variable).tests())
                                ? READING_A_COLUMN
                                : RUNNING_A_CHILD);
        for (Pattern.Constraint constraint : pattern.constraints()) {
            if (constraint instanceof Pattern.Comparison equal
                    && equal.isEquality()
                    && (equal.variables() & left) == 1L << variable
                    && Long.bitCount(equal.variables()) == 2) {
                double matches = Math.sqrt(size);
                options.add(new Option(
                        variable,
                        -1,
                        true,
                        equal,
                        1L << variable,
                        matches,
                        matches,
                        setUp + size * 2 * READING_A_VALUE,
                        2));
            }
        }
        if (allOfThem) {
            options.add(new Option(variable, -1, true, null, 1L << variable, size, size, setUp, 1));
        }
    }

    /** What a plain chain costs as it was written, where the rows of each vertex are merged; infinite for any other pattern. */
    double costAsWritten() {
        int last = 0;
        double rows = inputs != 0 ? 1 : estimates.size(0);
        double cost = inputs != 0 || domains.of(0) != null ? rows : 2 * READING_A_COLUMN * estimates.population(0);
        for (int i = 0; i < pattern.edges().size(); i++) {
            Pattern.Edge edge = pattern.edges().get(i);
            if (edge.from() != last || edge.to() <= last || edge.role() != Pattern.Role.JOIN) {
                return Double.POSITIVE_INFINITY;
            }
            rows = Math.min(rows, estimates.size(last));
            Option hop = follow(i, true, 1L << edge.to(), rows);
            cost += rows * (opening(i, true) + hop.reads * MERGING_A_ROW) + hop.setUp;
            rows *= hop.rows;
            last = edge.to();
        }
        boolean merges = (outputs & ~(1L << last)) == 0
                && pattern.constraints().isEmpty()
                && pattern.variables().stream().allMatch(each -> each.reaches().isEmpty());
        return merges && last > 0 && pattern.variablesOf(Pattern.Origin.SCAN) <= 1
                ? cost + (outputs == 0 ? 0 : Math.min(rows, estimates.size(last)) * GIVING_A_ROW)
                : Double.POSITIVE_INFINITY;
    }
}
