package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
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
        Node divisible = divisible(plan.at(0), plan.at(1));
        if (divisible == null) {
            return plan;
        }
        boolean hasCopies = divisible instanceof Pattern;
        for (int i = 0; i < plan.size(); i++) {
            Node node = plan.nodes().get(i);
            Traits traits = node.traits();
            if (!traits.isPure() || traits.has(Trait.OWN_THREAD)) {
                break;
            }
            if (node instanceof Node.Sort || node instanceof Node.Aggregate) {
                // A sort that brings copies together must keep all ties of each part.
                Node end = node instanceof Node.Sort sort && !hasCopies
                        ? new Node.Sort(sort.keys(), sort.limit(), false)
                        : node;
                return plan.splice(i, i + 1, List.of(end)).splice(0, 1, List.of(divisible));
            }
            hasCopies |= i > 0 && node.moves();
            if (traits.has(Trait.STREAM)) {
                break;
            }
        }
        return plan;
    }

    private static @Nullable Node divisible(@Nullable Node first, @Nullable Node next) {
        if (first instanceof Node.Scan scan && scan.ids() < 0 && !countersAnswer(scan, next)) {
            return new Node.Scan(scan.edges(), -1, false, scan.lookup(), true);
        }
        // A worker's copy of the plan has no input.
        return first instanceof Pattern pattern && pattern.variablesOf(Pattern.Origin.INPUT) == 0
                ? pattern.asDivisible()
                : null;
    }

    private static boolean countersAnswer(Node.Scan scan, @Nullable Node next) {
        return next instanceof Node.Aggregate count
                && count.reducer() == Reducer.Simple.COUNT
                && scan.lookup().filter().stream()
                        .allMatch(each -> each instanceof Criterion.Has has && has.isOfLabel());
    }
}
