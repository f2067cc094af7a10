package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Trait;
import java.util.List;

/** A sort before a limit keeps only that many rows, or items. */
final class SortOnlyTheFirst implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        // The later keys of a row that cannot be among the first are not computed.
        if (!node.traits().isPure()) {
            return List.of(node);
        }
        if (node instanceof Node.Sort sort) {
            return List.of(new Node.Sort(sort.keys(), limitFrom(plan, position + 1), sort.merges()));
        }
        if (node instanceof Node.Project project
                && project.value() instanceof Expr.Sorted sorted
                && plan.at(position + 1) instanceof Node.Unnest items
                && items.kind() == Node.Unnest.Kind.ITEMS
                && !after.reads().has(Trait.PATH)) {
            return List.of(new Node.Project(new Expr.Sorted(sorted.keys(), limitFrom(plan, position + 2))));
        }
        return List.of(node);
    }

    /** Looks past nodes that give exactly one row for each. */
    private static long limitFrom(Plan plan, int from) {
        int position = from;
        while (plan.at(position) instanceof Node.Label
                || (plan.at(position) instanceof Node.Project project
                        && project.value().isTotal()
                        && project.traits().isPure())) {
            position++;
        }
        return plan.at(position) instanceof Node.Limit limit && !limit.perRound()
                ? Math.max(1, limit.high())
                : Demand.ANY_NUMBER;
    }
}
