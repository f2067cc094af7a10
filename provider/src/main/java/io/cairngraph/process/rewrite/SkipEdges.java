package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Trait;
import java.util.List;

/** {@code outE().inV()} is {@code out()}, if nothing looks at the edge, and then no edge's row is read. */
final class SkipEdges implements Rewrite {
    @Override
    public Plan apply(Plan plan, Demand after) {
        List<Demand> demands = plan.demands(after);
        Plan changed = plan;
        for (int i = plan.size() - 2; i >= 0; i--) {
            if (plan.at(i) instanceof Node.Expand hop
                    && hop.edges()
                    && plan.at(i + 1) instanceof Node.Project project
                    && hop.leadsOn(project.value())
                    && !demands.get(i + 2).reads().has(Trait.PATH)) {
                changed = changed.splice(
                        i, i + 2, List.of(new Node.Expand(hop.direction(), hop.labels(), false, hop.lookup())));
            }
        }
        return changed;
    }
}
