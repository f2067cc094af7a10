package io.cairngraph.benchmarks.writes;

import io.cairngraph.benchmarks.social.GremlinContender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * Each commit adds an edge from a person that the readers start at, every other one to the hub, and drops an older
 * one, so the graph keeps its size. The hub's property {@value #DEGREE} equals its in-degree at every commit.
 */
final class Writer {
    static final String DEGREE = "degree";

    private static final int LIVE_EDGES = 101;

    private final GremlinContender database;
    private final SocialGraph data;
    private final Queue<Edge> added = new ArrayDeque<>();
    private final AtomicLong commits = new AtomicLong();
    private final Vertex hub;
    private long degree;

    Writer(GremlinContender database, SocialGraph data) {
        this.database = database;
        this.data = data;
        hub = database.vertex(SocialGraph.HUB);
        degree = database.graph().traversal().V(hub).inE("knows").count().next();
        hub.property(DEGREE, degree);
        database.graph().tx().commit();
    }

    void commitOne() {
        int turn = (int) commits.get();
        long before = degree;
        Vertex target = turn % 2 == 0 ? hub : database.vertex(data.to(turn));
        added.add(database.vertex(data.start(turn)).addEdge("knows", target, "since", data.since(turn)));
        degree += target.equals(hub) ? 1 : 0;
        if (added.size() > LIVE_EDGES) {
            Edge oldest = added.remove();
            degree -= oldest.inVertex().equals(hub) ? 1 : 0;
            oldest.remove();
        }
        if (degree != before) {
            hub.property(DEGREE, degree);
        }
        database.graph().tx().commit();
        commits.incrementAndGet();
    }

    long commits() {
        return commits.get();
    }
}
