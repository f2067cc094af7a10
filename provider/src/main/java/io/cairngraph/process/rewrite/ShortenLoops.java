package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.List;

/** Lets a loop search breadth first from all of its starts at once, and pass over vertices that it has met. */
final class ShortenLoops implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        if (!(plan.at(position) instanceof Repeat loop) || !loop.inner().isPure() || plan.writesBefore(position)) {
            return List.of(plan.nodes().get(position));
        }
        Demand rounds = loop.before(after);
        Traits reads = rounds.reads();
        boolean stateless = !loop.eager() && !rounds.writes();
        boolean together = stateless
                && after.all()
                && rounds.order() == Demand.Order.NONE
                && !rounds.bulks()
                && !reads.readsHistory();
        boolean visitsOnce = stateless
                && rounds.repeats() == 1
                && loop.onVertices()
                && !reads.hasAny(Trait.PATH, Trait.SACK)
                && !(loop.lastRoundOvertakes() && after.isOrdered())
                && addsNothingWhenMetAgain(loop);
        return List.of(loop.with(new Repeat.Shortcuts(
                together, visitsOnce || loop.shortcuts().visitsOnce(), !rounds.seesMerging(), rounds.repeats())));
    }

    /** With a bound on the rounds, a vertex was given when it was first met, and had at least as many rounds left. */
    private static boolean addsNothingWhenMetAgain(Repeat loop) {
        return !loop.body().traits().has(Trait.LOOPS)
                && !loop.emit().traits().has(Trait.LOOPS)
                && (!loop.until().traits().has(Trait.LOOPS)
                        || (loop.until() instanceof Criterion.Times
                                && loop.emit().equals(Criterion.ALWAYS)));
    }
}
