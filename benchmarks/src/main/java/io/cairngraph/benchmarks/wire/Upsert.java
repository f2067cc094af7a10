package io.cairngraph.benchmarks.wire;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.addV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.unfold;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;

/** The ways that people write an upsert. Keys are skewed: one request in a hundred names the hottest of a million. */
enum Upsert {
    MERGE_VERTEX("mergeV, with an update on a match", 1),
    COALESCE("fold().coalesce(unfold(), addV())", 1),
    MERGE_EDGE("mergeE", 1),
    BATCH("inject(500 rows).unfold().mergeV()", 500);

    private static final int KEYS = 1_000_000;

    final String title;
    final int rows;

    Upsert(String title, int rows) {
        this.title = title;
        this.rows = rows;
    }

    /**
     * The same for a retry of the same turn.
     *
     * @param ends the ids of the vertices between which edges are merged
     */
    @SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
    GraphTraversal<?, ?> request(GraphTraversalSource g, List<Object> ends, int turn) {
        SplittableRandom random = new SplittableRandom(turn);
        return switch (this) {
            case MERGE_VERTEX -> g.mergeV(match(random)).option(Merge.onMatch, Map.<Object, Object>of("seen", turn));
            case COALESCE -> {
                String key = key(random);
                yield g.V().has("user", "handle", key)
                        .fold()
                        .coalesce(unfold(), addV("user").property("handle", key));
            }
            case MERGE_EDGE ->
                g.mergeE(Map.of(
                        T.label, "follows",
                        Direction.from, ends.get(random.nextInt(ends.size())),
                        Direction.to, ends.get(skewed(random, ends.size()))));
            case BATCH ->
                g.inject(Stream.generate(() -> match(random)).limit(rows).toList())
                        .unfold()
                        .mergeV();
        };
    }

    private Map<Object, Object> match(SplittableRandom random) {
        return Map.of(T.label, "user", "handle", key(random));
    }

    private String key(SplittableRandom random) {
        return name() + skewed(random, KEYS);
    }

    private static int skewed(SplittableRandom random, int bound) {
        return (int) (bound * Math.pow(random.nextDouble(), 3));
    }
}
