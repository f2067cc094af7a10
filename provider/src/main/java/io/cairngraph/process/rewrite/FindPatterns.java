package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.logical.Query;
import io.cairngraph.process.logical.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one pattern of each run of hops and tests that has a better order than the written one to offer, or can be counted. */
final class FindPatterns implements Rewrite {
    /** From a start that is known, fewer edges than this are quicker to follow than to plan. */
    private static final int FEWEST_FROM_ANCHOR = 3;

    @Override
    public Query apply(Query query) {
        Set<Plan> written = Collections.newSetFromMap(new IdentityHashMap<>());
        return query.with(query.plan().transform(query.demand(), (plan, after) -> {
            Plan changed = written.contains(plan) ? plan : apply(plan, after);
            changed.nodes().stream()
                    .filter(Pattern.class::isInstance)
                    .forEach(node -> written.add(((Pattern) node).written()));
            return changed;
        }));
    }

    @Override
    public Plan apply(Plan plan, Demand after) {
        List<Demand> demands = plan.demands(after);
        List<Node> nodes = new ArrayList<>();
        for (int from = 0; from < plan.size(); ) {
            Pattern pattern =
                    startsOne(plan.nodes().get(from)) && !plan.writesBefore(from) ? longest(plan, from, demands) : null;
            nodes.add(pattern != null ? pattern : plan.nodes().get(from));
            from += pattern != null ? pattern.written().size() : 1;
        }
        return new Plan(List.copyOf(nodes));
    }

    private static boolean startsOne(Node node) {
        return node instanceof Node.Expand || (node instanceof Node.Scan scan && !scan.edges() && scan.ids() < 0);
    }

    private static @Nullable Pattern longest(Plan plan, int from, List<Demand> demands) {
        for (int to = from + PatternReader.readable(plan.slice(from, plan.size())); to > from + 1; to--) {
            Demand demand = demands.get(to);
            Pattern pattern =
                    demand.writes() || demand.bulks() || demand.reads().hasAny(Trait.PATH, Trait.SACK)
                            ? null
                            : PatternReader.read(plan.slice(from, to), demand);
            if (pattern != null) {
                return isWorthPlanning(pattern) ? pattern : null;
            }
        }
        return null;
    }

    private static boolean isWorthPlanning(Pattern pattern) {
        List<Pattern.Variable> variables = pattern.variables();
        Pattern.Variable first = variables.get(0);
        int edges = pattern.edges().size()
                + variables.stream()
                        .flatMap(each -> each.reaches().stream())
                        .mapToInt(reach -> reach.hops().size())
                        .sum();
        boolean anchored = first.origin() == Pattern.Origin.INPUT
                || first.filter().stream()
                        .anyMatch(each -> Pattern.isSelective(each)
                                && ((Criterion.Has) each).predicate().form() == Predicate.Form.EQUALITY);
        if (variables.stream().skip(1).anyMatch(each -> each.origin() == Pattern.Origin.SCAN)) {
            return !pattern.constraints().isEmpty() || !pattern.edges().isEmpty();
        }
        if (edges > 0
                && first.origin() == Pattern.Origin.SCAN
                && variables.stream().anyMatch(each -> !each.weights().isEmpty())) {
            return true;
        }
        if (edges < (anchored ? FEWEST_FROM_ANCHOR : 1)) {
            return false;
        }
        boolean isChain = true;
        int last = 0;
        for (Pattern.Edge edge : pattern.edges()) {
            isChain &= edge.role() == Pattern.Role.JOIN && edge.from() == last && edge.to() > last;
            last = edge.to();
        }
        boolean endsSelective = variables.stream()
                        .skip(1)
                        .flatMap(each -> each.filter().stream())
                        .anyMatch(Pattern::isSelective)
                || variables.stream().anyMatch(each -> !each.reaches().isEmpty());
        boolean isCounted = pattern.current() < last
                && !pattern.outputs().containsValue(last)
                && !Pattern.listsAll(pattern.demand());
        boolean joins = !isChain || pattern.constraints().stream().anyMatch(each -> !(each instanceof Pattern.Differ));
        return joins
                || endsSelective
                || (isCounted
                        && edges > 1
                        && (!anchored || !pattern.constraints().isEmpty()));
    }
}
