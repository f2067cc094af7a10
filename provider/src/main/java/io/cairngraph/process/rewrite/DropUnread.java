package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Trait;
import java.util.List;

/** Leaves out labels and values that nothing reads, and barriers that nothing can tell. */
final class DropUnread implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        boolean unread = (node instanceof Node.Label label && !label.isRead(after))
                || (node instanceof Node.Project project
                        && !after.reads().hasAny(Trait.CURRENT, Trait.PATH)
                        && project.value().isTotal()
                        && project.traits().isPure()
                        && !project.traits().has(Trait.MAY_FAIL))
                || (node instanceof Node.Barrier barrier
                        && barrier.sideEffect() == null
                        && after.allowsMerging()
                        && plan.traits().isPure()
                        && !plan.traits().has(Trait.SIDE_EFFECTS)
                        && plan.at(position - 1) instanceof Node.Expand hop
                        && !hop.edges());
        return unread ? List.of() : List.of(node);
    }
}
