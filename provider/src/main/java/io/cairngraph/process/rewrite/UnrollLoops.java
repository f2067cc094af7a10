package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.logical.Trait;
import java.util.ArrayList;
import java.util.List;

/** A few plain rounds become that many copies of the body, which are lazy in depth and open to the other rewrites. */
final class UnrollLoops implements Rewrite.OfNodes {
    private static final int MAX_ROUNDS = 8;
    private static final int MAX_NODES = 200;

    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        if (!(node instanceof Repeat loop
                && loop.until() instanceof Criterion.Times times
                && times.rounds() <= MAX_ROUNDS
                && loop.emit().equals(Criterion.NEVER)
                && !after.seesMerging()
                && !after.writes()
                && !plan.writesBefore(position))) {
            return List.of(node);
        }
        // Inner loops first, since each counts its rounds for as long as it is one.
        Plan body = apply(loop.body(), after);
        if (!body.traits().isPure()
                || body.traits().hasAny(Trait.STREAM, Trait.BULK, Trait.LOOPS, Trait.OPAQUE)
                || body.size() * times.rounds() > MAX_NODES) {
            return List.of(node);
        }
        List<Node> nodes = new ArrayList<>();
        for (long round = Math.max(times.rounds(), loop.untilFirst() ? 0 : 1); round > 0; round--) {
            nodes.addAll(body.nodes());
        }
        return nodes;
    }
}
