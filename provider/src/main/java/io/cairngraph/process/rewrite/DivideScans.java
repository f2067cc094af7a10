package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Query;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scan that starts a query may run on all cores, if each row goes its own way up to a sort or a reduction. */
final class DivideScans implements Rewrite {
    @Override
    public Query apply(Query query) {
        return query.with(apply(query.plan(), query.demand()));
    }

    @Override
    public Plan apply(Plan plan, Demand after) {
        if (!(plan.at(0) instanceof Node.Scan scan) || scan.ids() >= 0 || countersAnswer(scan, plan.at(1))) {
            return plan;
        }
        for (Node node : plan.nodes()) {
            Traits traits = node.traits();
            if (!traits.isPure() || traits.has(Trait.OWN_THREAD)) {
                break;
            }
            if (node instanceof Node.Sort || node instanceof Node.Aggregate) {
                return plan.splice(0, 1, List.of(new Node.Scan(scan.edges(), -1, false, scan.lookup(), true)));
            }
            if (traits.has(Trait.STREAM)) {
                break;
            }
        }
        return plan;
    }

    private static boolean countersAnswer(Node.Scan scan, @Nullable Node next) {
        return next instanceof Node.Aggregate count
                && count.reducer() == Reducer.Simple.COUNT
                && scan.lookup().filter().stream()
                        .allMatch(each ->
                                each instanceof Criterion.Has has && has.key().equals(Criterion.Has.LABEL));
    }
}
