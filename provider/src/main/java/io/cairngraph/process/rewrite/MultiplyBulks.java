package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import java.util.List;

/** A child runs once for a row of any bulk, and its results keep their bulks, if nothing can tell. */
final class MultiplyBulks implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        if (node instanceof Apply apply && apply.traits().isPure() && after.allowsMerging()) {
            return List.of(new Apply(apply.mode(), apply.children(), true));
        }
        return List.of(node);
    }
}
