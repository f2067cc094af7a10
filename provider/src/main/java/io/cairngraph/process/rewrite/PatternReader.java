package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/** Reads a pattern from nodes. A hop makes two variables, for its edge and for the vertex that it reaches. */
final class PatternReader {
    /** Keeps the planning of the largest pattern near a millisecond. */
    private static final int MAX_HOPS = 12;

    private static final int MAX_VARIABLES = Long.SIZE - 4;

    /** Stands for an object that the pattern only counts. */
    private static final int UNKNOWN = -1;

    private static final Demand ALONE = Demand.ofResults(false, Traits.NONE);

    private final List<Pattern.Origin> origins = new ArrayList<>();
    private final Map<Integer, String> inputLabels = new HashMap<>();
    private final Map<String, Integer> labels = new HashMap<>();
    private final List<Pattern.Edge> hops = new ArrayList<>();

    /** For each variable, an earlier one that it must equal, or itself. */
    private final List<Integer> sameAs = new ArrayList<>();

    private final List<Pattern.Test> tests = new ArrayList<>();
    private final Map<Integer, List<Pattern.Weight>> weights = new HashMap<>();
    private int current = UNKNOWN;
    private boolean hidesLabel;

    private PatternReader() {}

    /** How many nodes at the start of a plan can be part of a pattern. */
    static int readable(Plan plan) {
        return new PatternReader().take(plan);
    }

    /** Null if the rest of the plan reads something that a pattern cannot give. */
    static @Nullable Pattern read(Plan plan, Demand demand) {
        PatternReader reader = new PatternReader();
        return reader.take(plan) == plan.size() ? reader.finish(plan, demand) : null;
    }

    private int take(Plan plan) {
        current = plan.at(0) instanceof Node.Scan ? UNKNOWN : add(Pattern.Origin.INPUT);
        int count = 0;
        while (count < plan.size()
                && origins.size() < MAX_VARIABLES
                && take(plan.nodes().get(count))) {
            count++;
        }
        return count;
    }

    private int add(Pattern.Origin origin) {
        sameAs.add(origins.size());
        origins.add(origin);
        return origins.size() - 1;
    }

    private boolean isVertex(int variable) {
        return variable != UNKNOWN && origins.get(variable) != Pattern.Origin.EDGE;
    }

    private int resolve(int variable) {
        return variable == UNKNOWN || sameAs.get(variable) == variable ? variable : resolve(sameAs.get(variable));
    }

    /** One that the pattern has not given comes with the input. */
    private int labelled(String name) {
        if (!labels.containsKey(name)) {
            labels.put(name, add(Pattern.Origin.INPUT));
            inputLabels.put(origins.size() - 1, name);
        }
        return Objects.requireNonNull(labels.get(name));
    }

    private int variableOf(@Nullable Expr expr) {
        return expr instanceof Expr.Current
                ? current
                : expr instanceof Expr.Label label && label.certain() ? labelled(label.name()) : UNKNOWN;
    }

    private boolean take(Node node) {
        if (node instanceof Node.Label label) {
            label.names().forEach(name -> hidesLabel |= labels.put(name, current) != null);
            return true;
        }
        if (node instanceof Node.Project project) {
            int next = project.value() instanceof Expr.End end ? endOf(end) : variableOf(project.value());
            current = next == UNKNOWN ? current : next;
            return next != UNKNOWN;
        }
        if (node instanceof Node.Scan scan && !scan.edges() && scan.ids() < 0) {
            current = add(Pattern.Origin.SCAN);
            return true;
        }
        if (node instanceof Node.Filter filter) {
            return current != UNKNOWN && take(filter.criterion());
        }
        if (!isVertex(current)) {
            return false;
        }
        if (node instanceof Node.Expand hop && hops.size() < MAX_HOPS) {
            int edge = add(Pattern.Origin.EDGE);
            hops.add(new Pattern.Edge(current, add(Pattern.Origin.HOP), hop, List.of(), edge, Pattern.Role.JOIN));
            current = hop.edges() ? edge : edge + 1;
            return true;
        }
        if ((node instanceof Apply || node instanceof Branch)
                && node.moves()
                && isSafe(node.traits())
                && node.traits().isLocal()
                && !givesLabels(node)) {
            Pattern optional = node instanceof Apply apply && apply.mode() == Apply.Mode.OPTIONAL
                    ? childPattern(apply.children().get(0), ALONE.ofCount())
                    : null;
            weights.computeIfAbsent(current, absent -> new ArrayList<>())
                    .add(new Pattern.Weight(Plan.of(node), optional));
            current = UNKNOWN;
            return true;
        }
        return false;
    }

    /** Null unless all of a child is hops and tests from the vertices that it is given. */
    private static @Nullable Pattern childPattern(Plan child, Demand demand) {
        Pattern pattern = child.size() == 0 ? null : read(child, demand);
        return pattern == null || pattern.edges().isEmpty() || pattern.variablesOf(Pattern.Origin.SCAN) != 0
                ? null
                : pattern;
    }

    private static boolean givesLabels(Node node) {
        boolean[] found = {false};
        Plan.of(node).transform(ALONE, (plan, demand) -> {
            found[0] |= plan.nodes().stream().anyMatch(Node.Label.class::isInstance);
            return plan;
        });
        return found[0];
    }

    private int endOf(Expr.End end) {
        for (Pattern.Edge edge : hops) {
            if (edge.variable() == current) {
                return edge.hop().leadsOn(end)
                        ? edge.to()
                        : end.direction() == edge.hop().direction() ? edge.from() : UNKNOWN;
            }
        }
        return UNKNOWN;
    }

    /** Whether it may meet elements that it would not meet as written, and in any order. */
    private static boolean isSafe(Traits traits) {
        return traits.isPure()
                && !traits.hasAny(
                        Trait.MAY_FAIL, Trait.OPAQUE, Trait.PATH, Trait.SACK, Trait.LOOPS, Trait.SIDE_EFFECTS);
    }

    private boolean take(Criterion criterion) {
        if (criterion instanceof Criterion.And all) {
            int known = tests.size();
            List<Integer> before = List.copyOf(sameAs);
            boolean taken = all.parts().stream().allMatch(this::take);
            if (!taken) {
                tests.subList(known, tests.size()).clear();
                IntStream.range(0, before.size()).forEach(i -> sameAs.set(i, before.get(i)));
            }
            return taken;
        }
        if (criterion.equals(Criterion.NEVER)) {
            return false;
        }
        int[] same = sameVertices(criterion);
        if (same.length > 0) {
            sameAs.set(same[1], same[0]);
            return true;
        }
        // What these two throw for is known from the catalog, and is checked before each run.
        boolean isChecked =
                (criterion instanceof Criterion.Has has && has.predicate().form() == Predicate.Form.TEXT)
                        || isComparison(criterion);
        Map<String, Integer> read = new HashMap<>();
        criterion.traits().labels().forEach(name -> read.put(name, labelled(name)));
        if (!(isChecked || isSafe(criterion.traits()))
                || read.containsValue(UNKNOWN)
                || origins.size() > MAX_VARIABLES) {
            return false;
        }
        return tests.add(new Pattern.Test(criterion, current, read, null));
    }

    /** The variable that stays and the one that goes, if a criterion only asks that two vertices are one; otherwise none. */
    private int[] sameVertices(Criterion criterion) {
        boolean ofTwo = criterion instanceof Criterion.Compare compare && compare.isEquality(true);
        int first = resolve(ofTwo ? variableOf(((Criterion.Compare) criterion).left()) : current);
        int second = resolve(variableOf(ofTwo ? ((Criterion.Compare) criterion).right() : criterion.equalTo()));
        if (!isVertex(first) || !isVertex(second) || first == second) {
            return new int[0];
        }
        boolean firstStays = origins.get(second) != Pattern.Origin.INPUT
                && (origins.get(first) == Pattern.Origin.INPUT || first < second);
        int[] pair = firstStays ? new int[] {first, second} : new int[] {second, first};
        return origins.get(pair[1]) == Pattern.Origin.HOP ? pair : new int[0];
    }

    private static boolean isComparison(Criterion criterion) {
        return criterion instanceof Criterion.Compare compare
                && compare.test() instanceof Compare
                && keyOf(compare.left()) != null
                && keyOf(compare.right()) != null;
    }

    private static @Nullable String keyOf(Expr operand) {
        Expr read = operand instanceof Expr.On on && on.subject() instanceof Expr.Label label && label.certain()
                ? on.modulator()
                : operand;
        return read instanceof Expr.Property property ? property.key() : null;
    }

    private @Nullable Pattern finish(Plan written, Demand demand) {
        boolean listsAll = Pattern.listsAll(demand);
        boolean readsAllLabels = demand.reads().has(Trait.ALL_LABELS);
        Map<String, Integer> outputs = new HashMap<>();
        labels.forEach((name, variable) -> {
            if ((readsAllLabels || demand.reads().labels().contains(name)) && !name.equals(inputLabels.get(variable))) {
                outputs.put(name, resolve(variable));
            }
        });
        boolean readsCurrent = demand.reads().has(Trait.CURRENT);
        if (outputs.containsValue(UNKNOWN)
                || (readsCurrent && current == UNKNOWN)
                || (readsAllLabels && hidesLabel)
                || (listsAll && !weights.isEmpty())) {
            return null;
        }
        Map<Integer, List<Criterion>> filters = new HashMap<>();
        List<Pattern.Constraint> constraints = new ArrayList<>();
        List<Pattern.Edge> conditions = new ArrayList<>();
        tests.forEach(test -> sort(resolved(test), filters, constraints, conditions));

        long read = constraints.stream()
                .mapToLong(Pattern.Constraint::variables)
                .reduce(readsCurrent ? 1L << current : 0, (first, second) -> first | second);
        for (int variable : outputs.values()) {
            read |= 1L << variable;
        }
        List<Pattern.Edge> edges = new ArrayList<>();
        for (Pattern.Edge hop : hops) {
            boolean named = (read >> hop.variable() & 1) != 0 || (listsAll && resolve(hop.to()) != hop.to());
            origins.set(hop.variable(), named ? Pattern.Origin.EDGE : Pattern.Origin.UNUSED);
            edges.add(new Pattern.Edge(
                    resolve(hop.from()),
                    resolve(hop.to()),
                    hop.hop(),
                    Objects.requireNonNullElse(filters.remove(hop.variable()), List.of()),
                    named ? hop.variable() : -1,
                    Pattern.Role.JOIN));
        }
        edges.addAll(conditions);
        List<Pattern.Variable> variables = IntStream.range(0, origins.size())
                .mapToObj(i -> variable(i, filters.getOrDefault(i, List.of())))
                .toList();
        return new Pattern(
                written, variables, edges, constraints, outputs, readsCurrent ? resolve(current) : -1, demand, false);
    }

    private Pattern.Test resolved(Pattern.Test test) {
        Map<String, Integer> read = new HashMap<>(test.labels());
        read.replaceAll((name, variable) -> resolve(variable));
        boolean readsCurrent = test.criterion().traits().has(Trait.CURRENT) || read.isEmpty();
        return new Pattern.Test(
                test.criterion(), readsCurrent ? resolve(test.at()) : Collections.min(read.values()), read, null);
    }

    /** Puts a test into the form of which the planner can make the most. */
    private void sort(
            Pattern.Test test,
            Map<Integer, List<Criterion>> filters,
            List<Pattern.Constraint> constraints,
            List<Pattern.Edge> edges) {
        Criterion criterion = test.criterion();
        Pattern.Edge edge = edgeIn(test);
        if (edge != null) {
            edges.add(edge);
        } else if (criterion instanceof Criterion.Compare compare && isComparison(compare)) {
            constraints.add(new Pattern.Comparison(
                    operand(compare.left(), test),
                    (Compare) (Object) compare.test(),
                    compare.negated(),
                    operand(compare.right(), test)));
        } else if (criterion instanceof Criterion.Compare compare
                && compare.isEquality(false)
                && isVertex(variableIn(test, compare.left()))
                && isVertex(variableIn(test, compare.right()))) {
            constraints.add(new Pattern.Differ(variableIn(test, compare.left()), variableIn(test, compare.right())));
        } else if (test.labels().isEmpty() && origins.get(test.at()) != Pattern.Origin.INPUT) {
            filters.computeIfAbsent(test.at(), absent -> new ArrayList<>()).add(criterion);
        } else {
            Pattern child = withoutNot(criterion) instanceof Criterion.Exists exists
                    ? childPattern(exists.child(), ALONE.ofTest())
                    : null;
            constraints.add(new Pattern.Test(criterion, test.at(), test.labels(), child));
        }
    }

    private static Criterion withoutNot(Criterion criterion) {
        return criterion instanceof Criterion.Not not ? not.criterion() : criterion;
    }

    private static int variableIn(Pattern.Test test, @Nullable Expr expr) {
        return expr instanceof Expr.Current
                ? test.at()
                : expr instanceof Expr.Label label && label.certain()
                        ? test.labels().getOrDefault(label.name(), UNKNOWN)
                        : UNKNOWN;
    }

    private static Pattern.Operand operand(Expr value, Pattern.Test test) {
        return new Pattern.Operand(
                value instanceof Expr.On on ? variableIn(test, on.subject()) : test.at(),
                Objects.requireNonNull(keyOf(value)));
    }

    /** The edge of {@code where(out().as('a'))} or of its negation; null for any other test. */
    private Pattern.@Nullable Edge edgeIn(Pattern.Test test) {
        boolean absent = test.criterion() instanceof Criterion.Not;
        if (!(withoutNot(test.criterion()) instanceof Criterion.Exists exists)) {
            return null;
        }
        Plan plan = exists.child();
        int first = plan.at(0) instanceof Node.Project ? 1 : 0;
        int from = plan.at(0) instanceof Node.Project start ? variableIn(test, start.value()) : test.at();
        if (plan.size() != first + 2
                || !(plan.at(first) instanceof Node.Expand hop)
                || hop.edges()
                || !(plan.at(first + 1) instanceof Node.Filter end)) {
            return null;
        }
        Expr other = end.criterion().equalTo();
        int to = other instanceof Expr.Label ? variableIn(test, other) : UNKNOWN;
        return isVertex(from) && isVertex(to)
                ? new Pattern.Edge(from, to, hop, List.of(), -1, absent ? Pattern.Role.ABSENT : Pattern.Role.EXISTS)
                : null;
    }

    private Pattern.Variable variable(int number, List<Criterion> criteria) {
        List<Criterion> filter = new ArrayList<>();
        List<Pattern.Reach> reaches = new ArrayList<>();
        for (Criterion criterion : criteria) {
            Pattern.Reach reach = criterion instanceof Criterion.Exists exists ? reachOf(exists) : null;
            if (reach != null) {
                reaches.add(reach);
            } else {
                filter.add(criterion);
            }
        }
        List<Pattern.Weight> own = new ArrayList<>();
        weights.forEach((variable, plans) -> own.addAll(resolve(variable) == number ? plans : List.of()));
        return new Pattern.Variable(
                resolve(number) == number ? origins.get(number) : Pattern.Origin.UNUSED,
                nameOf(number),
                filter,
                reaches,
                own);
    }

    private @Nullable String nameOf(int variable) {
        return origins.get(variable) == Pattern.Origin.INPUT
                ? inputLabels.get(variable)
                : labels.keySet().stream()
                        .filter(name -> labelled(name) == variable)
                        .sorted()
                        .findFirst()
                        .orElse(null);
    }

    /** Null unless the child is a plain chain with a test at its end that an index may serve. */
    private static Pattern.@Nullable Reach reachOf(Criterion.Exists exists) {
        Plan child = exists.child();
        int end = child.size();
        Predicate count = null;
        if (end > 2
                && child.at(end - 2) instanceof Node.Aggregate aggregate
                && aggregate.reducer() == Reducer.Simple.COUNT
                && child.at(end - 1) instanceof Node.Filter filter
                && filter.criterion() instanceof Criterion.Is is
                && is.value() instanceof Expr.Current
                && is.predicate() != null) {
            count = is.predicate();
            end -= 2;
            while (end > 1 && (child.at(end - 1) instanceof Node.Distinct || child.at(end - 1) instanceof Node.Limit)) {
                end--;
            }
        }
        Pattern chain = child.at(0) instanceof Node.Expand ? childPattern(child.slice(0, end), ALONE.ofTest()) : null;
        if (chain == null || !chain.constraints().isEmpty()) {
            return null;
        }
        List<List<Criterion>> filters = new ArrayList<>();
        int last = 0;
        for (Pattern.Edge edge : chain.edges()) {
            Pattern.Variable reached = chain.variables().get(edge.to());
            if (edge.role() != Pattern.Role.JOIN
                    || edge.from() != last
                    || edge.to() <= last
                    || !reached.weights().isEmpty()) {
                return null;
            }
            filters.add(reached.tests());
            last = edge.to();
        }
        return chain.variables().get(0).weights().isEmpty()
                        && filters.get(filters.size() - 1).stream().anyMatch(Pattern::isSelective)
                ? new Pattern.Reach(exists, chain.edges(), filters, count)
                : null;
    }
}
