package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import java.util.List;

/**
 * Gremlin does not say which rows a limit takes of those that nobody has sorted. Taking them as an index gives them is what
 * keeps such a query lazy. This is the one rewrite whose results may be other rows than as written.
 */
final class AnyRowsUnderLimit implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        // The value of a group that nothing reduces is its child's first row, with a limit that the user did not write.
        boolean mayBeImplied = position == plan.size() - 1 && after.all() && after.order() == Demand.Order.EXACT;
        if (node instanceof Node.Limit limit
                && !(mayBeImplied && limit.high() == 1)
                && !limit.perRound()
                && !limit.polls()
                && plan.nodes().subList(0, position).stream().noneMatch(Node.Sort.class::isInstance)) {
            return List.of(new Node.Limit(limit.low(), limit.high(), false, true, false));
        }
        return List.of(node);
    }
}
