package io.cairngraph.process.access;

import io.cairngraph.catalog.Ids;
import io.cairngraph.process.cost.Condition;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.row.Run;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/** Reads from criteria what the choice of an index can use. The criteria themselves are still tested. */
public final class Conditions {
    private Conditions() {}

    /** What all elements satisfy that pass some criteria. */
    public static List<Condition> of(List<Criterion> criteria, Run run) {
        List<Condition> conditions = new ArrayList<>(criteria.size() + 1);
        for (Criterion criterion : criteria) {
            add(criterion, run, conditions);
        }
        return conditions;
    }

    static List<Condition> of(Lookup lookup, Run run) {
        List<Condition> conditions = of(lookup.filter(), run);
        if (lookup.ranking() != null) {
            conditions.add(new Condition.Has(lookup.ranking().key(), null));
        }
        return conditions;
    }

    private static void add(Criterion criterion, Run run, List<Condition> conditions) {
        if (criterion instanceof Criterion.Has has) {
            P<?> predicate = run.predicate(has.predicate());
            if (has.isOfProperty()) {
                conditions.add(new Condition.Has(has.key(), predicate));
            } else if (has.isOfLabel()) {
                conditions.add(new Condition.HasLabel(predicate, Comparisons.of(predicate)));
            }
        } else if (criterion instanceof Criterion.And all) {
            all.parts().forEach(part -> add(part, run, conditions));
        } else if (criterion instanceof Criterion.Or any && !any.parts().isEmpty()) {
            conditions.add(new Condition.AnyOf(
                    any.parts().stream().map(part -> of(List.of(part), run)).toList()));
        } else if (criterion instanceof Criterion.Exists exists) {
            addFirstNodes(exists.child().nodes(), run, conditions);
        }
    }

    private static void addFirstNodes(List<Node> all, Run run, List<Condition> conditions) {
        // Such a node can give a row although those before it gave none.
        if (all.stream().anyMatch(node -> node instanceof Node.Aggregate || node instanceof Node.Opaque)) {
            return;
        }
        List<Node> nodes =
                all.stream().filter(node -> !(node instanceof Node.Retain)).toList();
        int next = 0;
        for (; next < nodes.size() && nodes.get(next) instanceof Node.Filter filter; next++) {
            add(filter.criterion(), run, conditions);
        }
        if (next < nodes.size()
                && nodes.get(next) instanceof Node.Unnest read
                && read.keys().size() == 1) {
            boolean tested = read.kind() == Node.Unnest.Kind.VALUES && next + 1 < nodes.size();
            conditions.add(new Condition.Has(
                    read.keys().get(0),
                    tested
                                    && nodes.get(next + 1) instanceof Node.Filter filter
                                    && filter.criterion() instanceof Criterion.Is is
                                    && is.value() instanceof Expr.Current
                                    && is.predicate() != null
                            ? run.predicate(is.predicate())
                            : null));
        }
    }

    /** The ids of which an element that passes must have one, if they are named in classes that are looked up exactly. */
    public static @Nullable Collection<?> idsIn(List<Criterion> criteria, Run run) {
        for (Criterion criterion : criteria) {
            if (criterion instanceof Criterion.Has has
                    && has.key().equals(Criterion.Has.ID)
                    && has.predicate().form() == Predicate.Form.EQUALITY) {
                P<?> predicate = run.predicate(has.predicate());
                Collection<?> ids = (Object) predicate.getBiPredicate() == Compare.eq
                        ? Collections.singleton(predicate.getValue())
                        : (Collection<?>) predicate.getValue();
                if (ids.stream().allMatch(id -> id == null || Ids.canBeSupplied(id))) {
                    return ids;
                }
            }
        }
        return null;
    }
}
