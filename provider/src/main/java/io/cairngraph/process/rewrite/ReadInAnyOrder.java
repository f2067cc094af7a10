package io.cairngraph.process.rewrite;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import java.util.List;

/** Tells each scan and hop whether it will be read to its end, and whether an index may give it in another order. */
final class ReadInAnyOrder implements Rewrite.OfNodes {
    @Override
    public List<Node> replace(Plan plan, int position, Demand after) {
        Node node = plan.nodes().get(position);
        return List.of(
                node instanceof Node.Source source
                        ? source.with(new Lookup(
                                source.lookup().filter(), source.lookup().ranking(), after.all(), after.isOrdered()))
                        : node);
    }
}
