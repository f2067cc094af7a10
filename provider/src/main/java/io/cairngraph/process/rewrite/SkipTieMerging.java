package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import java.util.List;

/** A sort need not bring the copies of a row together if there are none, or if nobody can tell. */
final class SkipTieMerging implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        boolean skips = node instanceof Node.Sort && (after.allowsMerging() || followsDistinct(plan, position));
        return List.of(
                skips && node instanceof Node.Sort sort ? new Node.Sort(sort.keys(), sort.limit(), false) : node);
    }

    private static boolean followsDistinct(Plan plan, int position) {
        for (int i = position - 1; i >= 0; i--) {
            Node node = plan.nodes().get(i);
            if (node instanceof Node.Distinct) {
                return node.traits().isPure();
            }
            if (node.moves()) {
                return false;
            }
        }
        return false;
    }
}
