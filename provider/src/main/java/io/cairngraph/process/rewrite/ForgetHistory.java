package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.ArrayList;
import java.util.List;

/** Rows stop carrying a label, the path or the sack once nothing further on reads it. */
final class ForgetHistory implements Rewrite {
    @Override
    public Plan apply(Plan plan, Demand after) {
        if (after.identity().equals(Traits.NONE)) {
            return plan;
        }
        List<Demand> demands = plan.demands(after);
        List<Node> nodes = new ArrayList<>();
        Traits kept = null;
        for (int i = 0; i < plan.size(); i++) {
            Traits needed = demands.get(i).reads().without(Trait.CURRENT, Trait.ENTRY_ORDER);
            if (kept == null || !needed.and(kept).equals(needed)) {
                nodes.add(new Node.Retain(needed));
            }
            Node node = plan.nodes().get(i);
            nodes.add(node);
            boolean startsAnew = node.moves()
                    && !(node instanceof Node.Source || node instanceof Node.Project || node instanceof Node.Unnest);
            kept = startsAnew ? null : needed;
        }
        return new Plan(List.copyOf(nodes));
    }
}
