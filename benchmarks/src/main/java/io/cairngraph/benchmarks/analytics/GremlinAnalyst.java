package io.cairngraph.benchmarks.analytics;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Answers;
import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.social.Contender;
import io.cairngraph.benchmarks.social.GremlinContender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ConnectedComponent;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.PageRank;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.PeerPressure;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ShortestPath;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Cairn's services, and the computer steps on any graph. */
public final class GremlinAnalyst implements Analyst {
    private static final String KEY = "computed";
    private static final int RANKS = 10;

    private final Graph graph;
    private final GraphTraversalSource g;
    private final SocialGraph data;
    private final IntFunction<Object> ids;
    private List<Number> lastOfStep = List.of();

    public GremlinAnalyst(Contender contender, SocialGraph data) {
        this.graph = ((GremlinContender) contender).graph();
        this.g = graph.traversal();
        this.data = data;
        if (graph instanceof CairnGraph) {
            // The loader takes each person's number as the id.
            this.ids = Integer::toString;
        } else {
            this.ids = person -> g.V().has("name", data.name(person)).id().next();
        }
    }

    @Override
    public void run(Task task, int turn) {
        if (task.rival() == Engine.TINKERGRAPH) {
            lastOfStep = step(task);
        } else {
            call(task, turn).toList();
        }
        Graphs.commit(graph);
    }

    /** Runs a service, and returns the values that the ending leaves. */
    List<?> run(Task task, int turn, Ending ending) {
        GraphTraversal<?, ?> rows = call(task, turn);
        List<?> results = switch (ending) {
            case FIRST_ROW -> rows.next(1);
            case REDUCED -> rows.select("value").max().toList();
            case RANKED -> rows.order().by("value", desc).limit(RANKS).toList();
        };
        Graphs.commit(graph);
        return results.stream()
                .map(result -> result instanceof Map<?, ?> row ? row.get("value") : result)
                .toList();
    }

    /** Fails unless the reduced and the ranked values are the largest of all rows. */
    void checkEndings(Task task) {
        List<Object> largest = call(task, 0)
                .select("value")
                .toStream()
                .sorted(desc)
                .limit(RANKS)
                .toList();
        if (!fingerprint(run(task, 0, Ending.RANKED)).equals(fingerprint(largest))
                || !fingerprint(run(task, 0, Ending.REDUCED)).equals(fingerprint(largest.subList(0, 1)))) {
            throw new IllegalStateException("The reduced or ranked rows of " + task + " differ from " + largest);
        }
    }

    private static String fingerprint(List<?> values) {
        return Answers.fingerprint(List.of(values), true);
    }

    @Override
    public DoubleStream values(Task task) {
        if (task.rival() == Engine.TINKERGRAPH) {
            return lastOfStep.stream().mapToDouble(Number::doubleValue);
        }
        return call(task, 0).select("value").toStream().mapToDouble(value -> Double.parseDouble(value.toString()));
    }

    private GraphTraversal<?, ?> call(Task task, int turn) {
        Object source = ids.apply(data.start(turn));
        return switch (task) {
            case PAGE_RANK -> g.call("cairn.algo.pageRank");
            case WCC -> g.call("cairn.algo.wcc");
            case BFS -> g.call("cairn.algo.bfs", Map.of("source", source));
            case PAIR ->
                g.call("cairn.algo.shortestPath", Map.of("source", source, "target", ids.apply(data.start(turn + 1))));
            case LABEL_PROPAGATION -> g.call("cairn.algo.labelPropagation");
            case LCC -> g.call("cairn.algo.lcc");
            case SSSP -> g.call("cairn.algo.sssp", Map.of("source", source, "weight", "since"));
            case SCC -> g.call("cairn.algo.scc");
            case K_CORE -> g.call("cairn.algo.kCore");
            case LOUVAIN -> g.call("cairn.algo.louvain");
            case BETWEENNESS -> g.call("cairn.algo.betweenness", Map.of("samples", 16));
            case AFTER_COMMIT -> {
                Graphs.transact(
                        graph,
                        g.V(source)
                                .addE("knows")
                                .to(__.V(ids.apply(SocialGraph.HUB)))
                                .property("since", 0));
                yield call(Task.PAGE_RANK, turn);
            }
            // Turn by turn under another key, so that no value is there already.
            case WRITE -> g.call("cairn.algo.bfs", Map.of("source", source, "write", KEY + turn));
            default -> throw new IllegalArgumentException(task + " is no service");
        };
    }

    private List<Number> step(Task task) {
        GraphTraversalSource computer = g.withComputer();
        return List.<Number>copyOf(
                switch (task) {
                    case PAGE_RANK_STEP ->
                        computer.V()
                                .pageRank()
                                .with(PageRank.propertyName, KEY)
                                .values(KEY)
                                .<Double>max()
                                .toList();
                    case COMPONENT_STEP ->
                        groups(computer.V().connectedComponent().with(ConnectedComponent.propertyName, KEY));
                    case PEER_PRESSURE_STEP ->
                        groups(computer.V().peerPressure().with(PeerPressure.propertyName, KEY));
                    case PATH_STEP ->
                        computer.V(ids.apply(data.start(0)))
                                .shortestPath()
                                .with(ShortestPath.edges, Direction.OUT)
                                .with(ShortestPath.target, __.hasId(ids.apply(data.start(1))))
                                .count(Scope.local)
                                .toList();
                    default -> throw new IllegalArgumentException(task + " is no step");
                });
    }

    private static List<Long> groups(GraphTraversal<?, Vertex> computed) {
        return computed.groupCount().by(KEY).count(Scope.local).toList();
    }
}
