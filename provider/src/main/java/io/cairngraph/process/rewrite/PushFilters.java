package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hands the filters that follow a scan or a hop to it, so that it can use an index or a counter. */
final class PushFilters implements Rewrite {
    @Override
    public Plan apply(Plan plan, Demand after) {
        List<Node> nodes = new ArrayList<>(plan.nodes());
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i) instanceof Node.Source source) {
                nodes.set(i, source.with(source.lookup().and(takeFilters(nodes, i + 1))));
            }
        }
        return new Plan(List.copyOf(nodes));
    }

    private static List<Criterion> takeFilters(List<Node> nodes, int from) {
        List<Criterion> taken = new ArrayList<>();
        Set<String> passedLabels = new HashSet<>();
        boolean passedFilter = false;
        for (int i = from; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            Traits traits = node.traits();
            if (node instanceof Node.Label label) {
                passedLabels.addAll(label.names());
            } else if (!(node instanceof Node.Filter filter)
                    || !traits.isPure()
                    || filter.criterion().equals(Criterion.NEVER)) {
                break;
            } else if (traits.hasAny(Trait.PATH, Trait.SIDE_EFFECTS)
                    || !Collections.disjoint(traits.labels(), passedLabels)
                    || (passedFilter && traits.has(Trait.MAY_FAIL))) {
                passedFilter = true;
            } else {
                flatten(filter.criterion(), taken);
                nodes.remove(i--);
            }
        }
        return taken;
    }

    private static void flatten(Criterion criterion, List<Criterion> into) {
        if (criterion instanceof Criterion.And all) {
            all.parts().forEach(part -> flatten(part, into));
        } else {
            into.add(asHas(criterion));
        }
    }

    /** Of an element, {@code where(values(key).is(p))} asks the same as {@code has(key, p)}. */
    private static Criterion asHas(Criterion criterion) {
        if (criterion instanceof Criterion.Exists exists
                && exists.child().size() == 2
                && exists.child().at(0) instanceof Node.Unnest read
                && read.kind() == Node.Unnest.Kind.VALUES
                && read.keys().size() == 1
                && exists.child().at(1) instanceof Node.Filter filter
                && filter.criterion() instanceof Criterion.Is is
                && is.value() instanceof Expr.Current
                && is.predicate() != null) {
            Criterion.Has has = new Criterion.Has(read.keys().get(0), is.predicate());
            return has.isOfProperty() ? has : criterion;
        }
        return criterion;
    }
}
