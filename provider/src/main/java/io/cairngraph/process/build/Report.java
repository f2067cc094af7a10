package io.cairngraph.process.build;

import io.cairngraph.process.access.AccessPath;
import io.cairngraph.process.access.Scan;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.jspecify.annotations.Nullable;

/** What one operator is and has done, with the reports of its children's operators. The root has only those. */
final class Report {
    private final List<Report> children = new ArrayList<>();
    private final @Nullable Report parent;

    /** The one whose rows are this one's input, and whose time is part of this one's. */
    private final @Nullable Report previous;

    /** The reports on the copies of this one's children that ran on other cores. */
    private final List<Report> copies = Collections.synchronizedList(new ArrayList<>());

    private List<Node> nodes = List.of();
    private @Nullable Run run;
    private @Nullable AccessPath access;
    private long rows;
    private long elements;
    private long nanos;

    Report() {
        this(null, null);
    }

    private Report(@Nullable Report parent, @Nullable Report previous) {
        this.parent = parent;
        this.previous = previous;
    }

    boolean isRoot() {
        return parent == null;
    }

    Report addChild(@Nullable Report input) {
        children.add(new Report(this, input));
        return children.get(children.size() - 1);
    }

    Report addCopyOfSiblings() {
        Report copy = new Report();
        Objects.requireNonNull(parent).copies.add(copy);
        return copy;
    }

    void noteAccess(AccessPath path) {
        access = path;
    }

    /** Returns what stands in the place of the layout's last operator. */
    Operator watch(List<Node> built, Layout layout) {
        nodes = built;
        run = layout.run;
        Operator watched = layout.operator;
        Bulk bulk = layout.bulk;
        return new Operator() {
            @Override
            public boolean next() {
                long start = System.nanoTime();
                boolean found = watched.next();
                nanos += System.nanoTime() - start;
                rows += found ? 1 : 0;
                elements += found ? bulk.value : 0;
                return found;
            }

            @Override
            public long count(Bulk counted) {
                long start = System.nanoTime();
                long count = watched.count(counted);
                nanos += System.nanoTime() - start;
                rows += count;
                elements += count;
                return count;
            }

            @Override
            public void reset() {
                watched.reset();
            }
        };
    }

    private String name() {
        return new Printer(Objects.requireNonNull(run)).steps(nodes);
    }

    /** Of the children, each for the rows of the one before it. */
    private double[] estimates(double input) {
        double[] estimates = new double[children.size()];
        for (int i = 0; i < estimates.length; i++) {
            Report child = children.get(i);
            double rowsIn = child.previous == null ? input : estimates[children.indexOf(child.previous)];
            double read = child.access == null ? -1 : child.access.describe().elements();
            estimates[i] = new Estimates(Objects.requireNonNull(child.run)).after(child.nodes, rowsIn, read);
        }
        return estimates;
    }

    String explain() {
        StringBuilder text = new StringBuilder();
        explain(text, "\n  ", 1);
        return text.append('\n').toString();
    }

    private void explain(StringBuilder text, String indent, double input) {
        double[] estimates = estimates(input);
        for (int i = 0; i < estimates.length; i++) {
            Report child = children.get(i);
            boolean startsChild = parent != null && child.previous == null;
            text.append(indent)
                    .append(parent == null ? "" : startsChild ? "+ " : "  ")
                    .append(child.name());
            text.append("  ~")
                    .append(Math.round(Math.ceil(estimates[i])))
                    .append(Math.ceil(estimates[i]) == 1 ? " row" : " rows");
            if (child.access != null) {
                AccessPath.Description access = child.access.describe();
                text.append(", ").append(access.words()).append(adviceFor(access));
            }
            child.explain(
                    text,
                    indent + (parent == null ? "  " : "    "),
                    child.previous == null ? input : estimates[children.indexOf(child.previous)]);
        }
    }

    private static String adviceFor(AccessPath.Description access) {
        return access.suggestedIndex() == null
                ? ""
                : "; an index on " + nameOf(access.suggestedIndex()) + " would help";
    }

    private static String nameOf(Map<String, Object> index) {
        return ((List<?>) Objects.requireNonNull(index.get("keys")))
                .stream().map(String::valueOf).collect(Collectors.joining(",", index.get("label") + "(", ")"));
    }

    List<MutableMetrics> metrics(String path) {
        return metrics(path, copies, 1, 1);
    }

    /** @param others the copies of this report, whose times overlap and so count for a share each */
    private List<MutableMetrics> metrics(String path, List<Report> others, int threads, double input) {
        List<MutableMetrics> all = new ArrayList<>();
        double[] estimates = estimates(input);
        int shares = parent == null ? Math.max(1, others.size()) : threads;
        long inCopies = 0;
        for (int i = 0; i < children.size(); i++) {
            int position = i;
            Report child = children.get(i);
            List<Report> twins = others.stream()
                    .filter(other -> position < other.children.size())
                    .map(other -> other.children.get(position))
                    .toList();
            boolean endsCopies = parent == null
                    && !twins.isEmpty()
                    && position == others.get(0).children.size() - 1;
            long elsewhere = endsCopies
                    ? -inCopies
                    : twins.stream().mapToLong(Report::ownNanos).sum() / shares;
            inCopies += elsewhere;
            MutableMetrics metrics = new MutableMetrics(path + i, child.name());
            metrics.setDuration(Math.max(0, child.ownNanos() + elsewhere), TimeUnit.NANOSECONDS);
            metrics.setCount(
                    TraversalMetrics.TRAVERSER_COUNT_ID,
                    child.rows + twins.stream().mapToLong(twin -> twin.rows).sum());
            metrics.setCount(
                    TraversalMetrics.ELEMENT_COUNT_ID,
                    child.elements
                            + twins.stream().mapToLong(twin -> twin.elements).sum());
            metrics.setAnnotation("estimate", Math.round(Math.ceil(estimates[i])));
            child.annotateAccess(metrics, twins);
            child.metrics(
                            path + i + ".",
                            twins,
                            shares,
                            child.previous == null ? input : estimates[children.indexOf(child.previous)])
                    .forEach(metrics::addNested);
            all.add(metrics);
        }
        return all;
    }

    private long ownNanos() {
        return nanos - (previous == null ? 0 : previous.nanos);
    }

    private void annotateAccess(MutableMetrics metrics, List<Report> twins) {
        if (access == null) {
            return;
        }
        long keys = access.keysRead()
                + twins.stream()
                        .mapToLong(twin -> twin.access == null ? 0 : twin.access.keysRead())
                        .sum();
        AccessPath.Description description = access.describe();
        boolean counted = access instanceof Scan && keys == 0 && elements > 0;
        metrics.setAnnotation(
                "access",
                counted
                        ? "counters"
                        : description.words()
                                + (twins.size() > 1 ? " on " + twins.size() + " threads" : "")
                                + adviceFor(description));
        metrics.setAnnotation("keysRead", keys);
        if (description.suggestedIndex() != null) {
            metrics.setAnnotation("suggestedIndex", nameOf(description.suggestedIndex()));
        }
    }
}
