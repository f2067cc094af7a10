package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.PathSearch;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Query;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the loops that ask for shortest paths, or for the vertices within reach. As written they list every path of each
 * length, of which there are far more than vertices.
 */
final class FindPathSearches implements Rewrite {
    /** Past so many results, listing the paths is quicker than searching for each. */
    private static final int MAX_RESULTS = 10_000;

    /** A loop's body, if it is one hop with tests. */
    private record Round(PathSearch.Move move, boolean simple, boolean distinct) {}

    @Override
    public Query apply(Query query) {
        boolean[] looseEdges = {false};
        query.plan().transform(query.demand(), (plan, after) -> {
            looseEdges[0] |= leavesLooseEdge(plan, after);
            return plan;
        });
        return query.with(query.plan().transform(query.demand(), (plan, after) -> apply(plan, after, looseEdges[0])));
    }

    /** Whether a path may get an edge without both of its ends. A search avoids only a path's vertices, and could take it again. */
    private static boolean leavesLooseEdge(Plan plan, Demand after) {
        List<Demand> demands = plan.demands(after);
        Node.Expand open = null;
        for (int i = 0; i < plan.size(); i++) {
            Node node = plan.nodes().get(i);
            if (!node.moves()) {
                continue;
            }
            Expr value = node instanceof Node.Project project ? project.value() : null;
            boolean isLoose = open != null
                    ? !open.leadsOn(value)
                    : value instanceof Expr.End
                            || (node instanceof Node.Scan scan && scan.edges())
                            || (node instanceof Node.Unnest unnest && unnest.kind() == Node.Unnest.Kind.ENDS);
            if (isLoose && demands.get(i + 1).reads().has(Trait.PATH)) {
                return true;
            }
            open = node instanceof Node.Expand hop && hop.edges() ? hop : null;
        }
        return open != null && after.reads().has(Trait.PATH);
    }

    @Override
    public Plan apply(Plan plan, Demand after) {
        return apply(plan, after, true);
    }

    private static Plan apply(Plan plan, Demand after, boolean looseEdges) {
        Plan changed = plan;
        for (int i = plan.size() - 1; i >= 0; i--) {
            Round round = changed.at(i) instanceof Repeat loop && isPlain(loop) && !changed.writesBefore(i)
                    ? roundOf(loop.body())
                    : null;
            if (round != null
                    && !(looseEdges && round.simple && round.move.hop().edges())) {
                changed = rewrite(changed, i, round, after);
            }
        }
        return changed;
    }

    private static boolean isPlain(Repeat loop) {
        return loop.onVertices()
                && loop.bound().isEmpty()
                && !loop.inner().hasAny(Trait.EFFECT, Trait.WRITES, Trait.OPAQUE);
    }

    private static Plan rewrite(Plan plan, int position, Round round, Demand after) {
        Repeat loop = (Repeat) plan.nodes().get(position);
        List<Criterion> wanted = new ArrayList<>();
        while (plan.at(position + 1 + wanted.size()) instanceof Node.Filter filter && isOfObject(filter.criterion())) {
            wanted.add(filter.criterion());
        }
        int end = position + 1 + wanted.size();
        List<Criterion> stops = new ArrayList<>();
        List<Criterion> lasts = new ArrayList<>();
        for (Criterion part : loop.until() instanceof Criterion.Or any ? any.parts() : List.of(loop.until())) {
            (isOfRound(part) ? lasts : stops).add(part);
        }
        Demand demand = plan.demands(after).get(end);
        if (!stops.stream().allMatch(FindPathSearches::isOfObject)
                || !isOfObject(loop.emit())
                || demand.writes()
                || demand.bulks()) {
            return plan;
        }
        if (!round.distinct
                && readsOnlyFirstOfEach(plan, end)
                && !(loop.lastRoundOvertakes() && demand.isOrdered())
                && (lasts.isEmpty() || loop.emit().equals(Criterion.ALWAYS))) {
            Repeat.Shortcuts old = loop.shortcuts();
            return loop.eager()
                    ? plan
                    : plan.splice(
                            position,
                            position + 1,
                            List.of(loop.with(new Repeat.Shortcuts(
                                    old.startsTogether(), true, old.keepsApart(), old.maxBulk()))));
        }
        boolean emits = !loop.emit().equals(Criterion.NEVER);
        // With one test before repeat() and another after, results of two lengths come mixed.
        boolean inOrder = !emits
                || (!loop.untilFirst() && (!loop.emitFirst() || loop.until().equals(Criterion.NEVER)));
        PathSearch.Kind kind = kindOf(plan, end, round, after, !loop.startsFirst());
        // Where every path is a result, the loop as written makes no more of them than are read.
        boolean listsAll =
                kind == PathSearch.Kind.SIMPLE_PATHS && loop.emit().equals(Criterion.ALWAYS) && wanted.isEmpty();
        if (!inOrder
                || listsAll
                || kind == null
                || loop.eager() != round.distinct
                || (kind != PathSearch.Kind.SIMPLE_PATHS && !lasts.isEmpty())) {
            return plan;
        }
        return plan.splice(
                position,
                end,
                List.of(new PathSearch(
                        loop, kind, round.move, anyOf(stops), anyOf(lasts), loop.emit(), Criterion.allOf(wanted))));
    }

    private static Criterion anyOf(List<Criterion> parts) {
        return parts.size() == 1 ? parts.get(0) : new Criterion.Or(parts);
    }

    /** The first path to a vertex is a shortest one, and so meets no vertex that was reached before. */
    private static boolean readsOnlyFirstOfEach(Plan plan, int from) {
        return plan.at(from) instanceof Node.Label
                ? readsOnlyFirstOfEach(plan, from + 1)
                : plan.at(from) instanceof Node.Distinct distinct && distinct.isOfObject();
    }

    /**
     * Null unless only a few results are read.
     *
     * @param inTurn whether the loop ends one start before it takes the next, as a search does
     */
    private static PathSearch.@Nullable Kind kindOf(Plan plan, int from, Round round, Demand after, boolean inTurn) {
        boolean dropsNone = true;
        int position = from;
        for (; position < plan.size() && !plan.nodes().get(position).traits().has(Trait.STREAM); position++) {
            Node node = plan.nodes().get(position);
            dropsNone &= node instanceof Node.Label
                    || (node instanceof Node.Project project && project.value().isTotal());
        }
        long results = position == plan.size() && after.stopsAtFirst() && (inTurn || !after.isOrdered())
                ? 1
                : Demand.ANY_NUMBER;
        if (plan.at(position) instanceof Node.Limit limit
                && !limit.perRound()
                && (limit.anyRows() || (inTurn && limit.high() == 1))) {
            results = limit.high();
        }
        if (round.distinct || !round.simple) {
            return results != 1 || !dropsNone || round.simple
                    ? null
                    : round.distinct ? PathSearch.Kind.FIRST_WALK_OF_ALL : PathSearch.Kind.FIRST_WALK;
        }
        return results <= MAX_RESULTS ? PathSearch.Kind.SIMPLE_PATHS : null;
    }

    private static boolean isOfObject(Criterion criterion) {
        return criterion.traits().isLocal() && !criterion.traits().has(Trait.OPAQUE);
    }

    private static boolean isOfRound(Criterion criterion) {
        Traits traits = criterion.traits();
        return traits.has(Trait.LOOPS)
                && !traits.has(Trait.CURRENT)
                && traits.without(Trait.LOOPS).isLocal();
    }

    private static @Nullable Round roundOf(Plan body) {
        List<Criterion> from = new ArrayList<>();
        List<Criterion> edge = new ArrayList<>();
        List<Criterion> to = new ArrayList<>();
        List<Criterion> round = new ArrayList<>();
        List<Criterion> tests = from;
        Node.Expand hop = null;
        boolean simple = false;
        boolean distinct = false;
        for (Node node : body.nodes()) {
            if (node instanceof Node.Expand first && hop == null) {
                hop = first;
                tests = first.edges() ? edge : to;
            } else if (node instanceof Node.Project end && tests == edge && hop != null && hop.leadsOn(end.value())) {
                tests = to;
            } else if (node instanceof Node.Distinct each && each.isOfObject() && tests == to) {
                distinct = true;
            } else if (!(node instanceof Node.Filter filter)) {
                return null;
            } else if (filter.criterion() instanceof Criterion.SimplePath path && tests == to && path.isOfWholePath()) {
                simple = true;
            } else if (isOfObject(filter.criterion()) || isOfRound(filter.criterion())) {
                (isOfRound(filter.criterion()) ? round : tests).add(filter.criterion());
            } else {
                return null;
            }
        }
        return hop == null || tests != to
                ? null
                : new Round(
                        new PathSearch.Move(
                                hop,
                                Criterion.allOf(from),
                                Criterion.allOf(edge),
                                Criterion.allOf(to),
                                Criterion.allOf(round)),
                        simple,
                        distinct);
    }
}
