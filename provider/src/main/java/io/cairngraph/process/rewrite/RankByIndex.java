package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Ranking;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.logical.SortKey;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a scan or a hop that only its least or greatest few by a key are wanted, which an index may have at hand. */
final class RankByIndex implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        if (!(node instanceof Node.Source source) || (node instanceof Node.Expand hop && !hop.edges())) {
            return List.of(node);
        }
        int next = position + 1;
        while (plan.at(next) instanceof Node.Label) {
            next++;
        }
        Ranking ranking =
                plan.at(next) instanceof Node.Sort sort ? of(sort) : ofExtreme(plan.at(next), plan.at(next + 1));
        Lookup lookup = source.lookup();
        return List.of(source.with(new Lookup(lookup.filter(), ranking, lookup.exhaustive(), lookup.ordered())));
    }

    private static @Nullable Ranking of(Node.Sort sort) {
        SortKey first = sort.keys().get(0);
        Traits traits = sort.traits().without(Trait.STREAM);
        return sort.limit() != Demand.ANY_NUMBER
                        && first.value() instanceof Expr.Property key
                        && traits.isLocal()
                        && !traits.has(Trait.OPAQUE)
                ? new Ranking(
                        key.key(),
                        first.descending(),
                        sort.limit(),
                        sort.keys().stream().skip(1).map(SortKey::value).toList(),
                        false)
                : null;
    }

    private static @Nullable Ranking ofExtreme(@Nullable Node read, @Nullable Node reduce) {
        return read instanceof Node.Unnest values
                        && values.kind() == Node.Unnest.Kind.VALUES
                        && values.keys().size() == 1
                        && reduce instanceof Node.Aggregate extreme
                        && (extreme.reducer() == Reducer.Simple.MIN || extreme.reducer() == Reducer.Simple.MAX)
                ? new Ranking(values.keys().get(0), extreme.reducer() == Reducer.Simple.MAX, 1, List.of(), true)
                : null;
    }
}
