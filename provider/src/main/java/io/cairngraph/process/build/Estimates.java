package io.cairngraph.process.build;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.process.access.Conditions;
import io.cairngraph.process.access.Expand;
import io.cairngraph.process.cost.Statistics;
import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Call;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Identifiers;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.row.Run;
import java.util.List;

/** How many rows each node is expected to give, for people to read. No plan depends on these. */
final class Estimates {
    private static final double OF_EQUALITY = 0.05;
    private static final double OF_ANY_TEST = 0.4;
    private static final int ITEMS = 10;

    private final Run run;

    Estimates(Run run) {
        this.run = run;
    }

    /** @param read how many elements the first node reads for each row, or a negative number */
    double after(List<Node> nodes, double input, double read) {
        double rows = input;
        for (Node node : nodes) {
            rows = after(node, rows, read);
        }
        return rows;
    }

    private double after(Node node, double rows, double read) {
        if (node instanceof Node.Scan scan) {
            double found = scan.ids() >= 0
                    ? run.parameter(scan.ids(), Identifiers.class).ids().length
                    : read >= 0 ? read : 1;
            boolean isWholeLabel = read
                    >= new Statistics(run.transaction)
                            .size(
                                    scan.edges() ? ElementKind.EDGE : ElementKind.VERTEX,
                                    Conditions.of(scan.lookup().filter(), run));
            return rows * found * (isWholeLabel ? share(scan.lookup().filter()) : 1);
        }
        if (node instanceof Node.Expand hop) {
            return rows
                    * new Statistics(run.transaction).meanDegree(Expand.hopOf(hop))
                    * share(hop.lookup().filter());
        }
        if (node instanceof Call call) {
            return call.rows() instanceof Call.First first
                    ? first.count()
                    : call.rows() instanceof Call.One
                            ? 1
                            : run.catalog.ordinals().limit();
        }
        if (node instanceof Pattern pattern) {
            return read >= 0 ? rows * read : after(pattern.written().nodes(), rows, -1);
        }
        if (node instanceof Node.Filter filter) {
            return filter.criterion().equals(Criterion.NEVER) ? 0 : rows * share(List.of(filter.criterion()));
        }
        if (node instanceof Node.Limit limit) {
            return Math.max(0, Math.min(rows, (double) limit.high()) - (double) limit.low());
        }
        if (node instanceof Node.Sort sort) {
            return Math.min(rows, (double) sort.limit());
        }
        if (node instanceof Node.Tail || node instanceof Node.Sample) {
            return Math.min(rows, node instanceof Node.Tail tail ? tail.count() : ((Node.Sample) node).count());
        }
        if (node instanceof Node.Merge || node instanceof Node.Distinct) {
            return Math.min(rows, run.catalog.ordinals().limit());
        }
        if (node instanceof Branch branch && branch.choice() == null) {
            return branch.options().stream()
                    .mapToDouble(option -> after(option.nodes(), rows, -1))
                    .sum();
        }
        if (node instanceof Apply apply && apply.mode() != Apply.Mode.SIDE_EFFECT) {
            return rows * after(apply.children().get(0).nodes(), 1, -1);
        }
        if (node instanceof Repeat loop) {
            double rounds = loop.until() instanceof Criterion.Times times ? Math.min(times.rounds(), ITEMS) : 2;
            return rows * Math.pow(after(loop.body().nodes(), 1, -1), rounds);
        }
        return node instanceof Node.Aggregate
                ? 1
                : node instanceof Node.Unnest items && items.kind() == Node.Unnest.Kind.ITEMS ? rows * ITEMS : rows;
    }

    private static double share(List<Criterion> criteria) {
        double share = 1;
        for (Criterion criterion : criteria) {
            boolean isEquality =
                    criterion instanceof Criterion.Has has && has.predicate().form() == Predicate.Form.EQUALITY;
            share *= criterion instanceof Criterion.Has has && has.isOfLabel()
                    ? 1
                    : isEquality ? OF_EQUALITY : OF_ANY_TEST;
        }
        return share;
    }
}
