package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Call;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Query;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.service.Columns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A service makes only the rows, and the parts of them, that the nodes after it can tell. */
final class ReadColumns implements Rewrite {
    @Override
    public Query apply(Query query) {
        return query.with(apply(query.plan(), query.demand()));
    }

    @Override
    public Plan apply(Plan plan, Demand after) {
        if (!(plan.at(0) instanceof Call call)) {
            return plan;
        }
        List<Demand> demands = plan.demands(after);
        List<Criterion> tests = new ArrayList<>(0);
        int next = 1;
        for (Criterion test; (test = valueTest(plan.at(next))) != null; next++) {
            tests.add(test);
        }
        Call.Output output = Call.Output.MAP;
        if (!demands.get(next).reads().hasAny(Trait.CURRENT, Trait.PATH)) {
            output = Call.Output.NOTHING;
        } else if (plan.at(next) instanceof Node.Project project
                && columnOf(project.value()) != Call.Output.MAP
                && !demands.get(next).reads().has(Trait.PATH)) {
            output = columnOf(project.value());
            next++;
        }
        Call.Rows rows = tests.isEmpty() ? rowsFor(plan.at(next), demands.get(next), output) : call.rows();
        return plan.splice(0, next, List.of(new Call(call.parameter(), Criterion.allOf(tests), rows, output)));
    }

    /** For {@code where(select('value').is(...))}, the test as one of the value; else null. */
    private static @Nullable Criterion valueTest(@Nullable Node node) {
        if (node instanceof Node.Filter filter
                && filter.criterion() instanceof Criterion.Exists exists
                && exists.child().at(0) instanceof Node.Project project
                && columnOf(project.value()) == Call.Output.VALUE) {
            Plan rest = exists.child().slice(1, exists.child().size());
            return rest.traits().isLocal() ? new Criterion.Exists(rest) : null;
        }
        return null;
    }

    /** The column that an expression reads of a row; {@code MAP} if it is anything else. */
    private static Call.Output columnOf(Expr expr) {
        String key = expr instanceof Expr.Entry entry
                ? entry.key()
                : expr instanceof Expr.Property property ? property.key() : null;
        return Columns.VALUE.equals(key)
                ? Call.Output.VALUE
                : Columns.VERTEX.equals(key) ? Call.Output.VERTEX : Call.Output.MAP;
    }

    private static Call.Rows rowsFor(@Nullable Node reader, Demand demand, Call.Output output) {
        if (output == Call.Output.NOTHING && demand.allowsMerging()) {
            return new Call.One();
        }
        if (reader instanceof Node.Sort sort
                && sort.limit() <= Integer.MAX_VALUE
                && isValue(sort.keys().get(0).value(), output)
                && sort.traits().isPure()
                && sort.keys().stream().allMatch(key -> alwaysGives(key.value(), output))) {
            return new Call.First(
                    sort.keys().get(0).descending(),
                    (int) sort.limit(),
                    sort.keys().size() > 1);
        }
        Reducer reducer = reader instanceof Node.Aggregate aggregate ? aggregate.reducer() : null;
        if (output == Call.Output.VALUE && (reducer == Reducer.Simple.MIN || reducer == Reducer.Simple.MAX)) {
            return new Call.First(reducer == Reducer.Simple.MAX, 1, false);
        }
        boolean countsValues = reducer instanceof Reducer.Group group
                && isValue(group.key(), output)
                && group.members().size() == 0
                && group.values() == Reducer.Simple.COUNT;
        boolean takesOneOfEach = reader instanceof Node.Distinct distinct
                && distinct.keys().size() == 1
                && isValue(distinct.keys().get(0), output);
        return countsValues || takesOneOfEach ? new Call.OfEachValue() : new Call.All();
    }

    private static boolean isValue(Expr expr, Call.Output output) {
        return output == Call.Output.VALUE
                ? expr instanceof Expr.Current
                : output == Call.Output.MAP && columnOf(expr) == Call.Output.VALUE;
    }

    /** A sort drops a row that lacks a key, and then needs others than the first by value. */
    private static boolean alwaysGives(Expr key, Call.Output output) {
        if (output == Call.Output.MAP
                && key instanceof Expr.First first
                && first.child().at(0) instanceof Node.Project column
                && columnOf(column.value()) != Call.Output.MAP) {
            return first.child().nodes().stream()
                    .skip(1)
                    .allMatch(node ->
                            node instanceof Node.Project next && next.value().isTotal());
        }
        return key.isTotal() || (output == Call.Output.MAP && columnOf(key) != Call.Output.MAP);
    }
}
