package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Query;
import java.util.ArrayDeque;
import java.util.List;

interface Rewrite {
    /**
     * Changes one list of nodes. It is called for the children afterwards.
     *
     * @param after the demand on the plan's results
     */
    Plan apply(Plan plan, Demand after);

    default Query apply(Query query) {
        return query.with(query.plan().transform(query.demand(), this::apply));
    }

    /** One that puts other nodes, or none, in the place of single nodes. */
    interface OfNodes extends Rewrite {
        /** The nodes to stand in one's place, given the demand on its results as the later nodes have become. */
        List<Node> replace(Plan plan, int position, Demand after);

        @Override
        default Plan apply(Plan plan, Demand after) {
            ArrayDeque<Node> nodes = new ArrayDeque<>();
            Demand demand = after;
            for (int i = plan.size() - 1; i >= 0; i--) {
                List<Node> others = replace(plan, i, demand);
                for (int j = others.size() - 1; j >= 0; j--) {
                    nodes.addFirst(others.get(j));
                    demand = i > 0 ? others.get(j).before(demand) : demand;
                }
            }
            return new Plan(List.copyOf(nodes));
        }
    }
}
