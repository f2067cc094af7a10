package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.ArrayList;
import java.util.List;

/** Before a node that does much for each row, where many rows may stand on one vertex, lets fewer stand for them. */
final class MergeRows implements Rewrite {
    /** 0 is one row, 1 is rows on different vertices, and each hop adds one. */
    private static final int MAY_REPEAT = 2;

    @Override
    public Plan apply(Plan plan, Demand after) {
        List<Demand> demands = plan.demands(after);
        List<Node> nodes = new ArrayList<>();
        int spread = 0;
        boolean onVertices = false;
        for (int i = 0; i < plan.size(); i++) {
            Node node = plan.nodes().get(i);
            Demand demand = demands.get(i);
            boolean endsHop = node instanceof Node.Distinct distinct
                    && distinct.isOfObject()
                    && demand.all()
                    && !demand.reads().readsHistory()
                    && plan.at(i - 1) instanceof Node.Expand hop
                    && hop.lookup().filter().isEmpty();
            if (onVertices
                    && (endsHop || (spread >= MAY_REPEAT && isCostly(node)))
                    && isAllowed(demand)
                    && !plan.writesBefore(i)) {
                nodes.add(new Node.Merge(demand));
                spread = 1;
            }
            nodes.add(node);
            spread = spreadAfter(node, spread);
            onVertices = node.moves() ? givesVertices(node) : onVertices;
        }
        return new Plan(List.copyOf(nodes));
    }

    private static boolean isAllowed(Demand demand) {
        return (demand.allowsMerging() || (demand.repeats() != Demand.ANY_NUMBER && !demand.writes()))
                && !demand.reads().hasAny(Trait.PATH, Trait.SACK);
    }

    private static boolean isCostly(Node node) {
        return node instanceof Node.Expand
                || node instanceof Node.Scan
                || node instanceof Apply
                || node instanceof Branch
                || node instanceof Repeat
                || (node instanceof Node.Filter filter && hasChild(filter.criterion()));
    }

    static boolean hasChild(Criterion criterion) {
        boolean[] found = {false};
        criterion.withChildren(Demand.ofResults(false, Traits.NONE), (child, demand) -> {
            found[0] |= child.nodes().stream().anyMatch(Node.Source.class::isInstance);
            return child;
        });
        return found[0];
    }

    private static int spreadAfter(Node node, int spread) {
        if (node instanceof Node.Scan scan) {
            return scan.oneId() && spread == 0 ? 0 : spread + 1;
        }
        if (node instanceof Node.Distinct distinct && distinct.isOfObject()) {
            return Math.min(spread, 1);
        }
        if (node instanceof Node.Aggregate) {
            return 0;
        }
        if (node instanceof Node.Project project) {
            // Many edges share an end, and many rows a label.
            return project.value() instanceof Expr.Current || spread == 0 ? spread : spread + 1;
        }
        return node instanceof Node.Expand || node instanceof Node.Unnest
                ? spread + 1
                : node.moves() ? spread + MAY_REPEAT : spread;
    }

    /** Only a guess: a merge that meets other rows lets them pass. */
    private static boolean givesVertices(Node node) {
        if (node instanceof Node.Source source) {
            return !source.edges();
        }
        if (node instanceof Node.Project project) {
            return project.value() instanceof Expr.End || project.value() instanceof Expr.Label;
        }
        return node instanceof Node.Unnest unnest
                ? unnest.kind() == Node.Unnest.Kind.ENDS
                : !(node instanceof Node.Aggregate || node instanceof Node.Opaque);
    }
}
