package io.cairngraph.process.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.TestAccess;
import io.cairngraph.Ttl;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jgrapht.GraphPath;
import org.jgrapht.alg.cycle.JohnsonSimpleCycles;
import org.jgrapht.alg.shortestpath.AllDirectedPaths;
import org.jgrapht.alg.shortestpath.YenKShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathServicesTest extends AlgorithmFixture {
    /** An edge as it is walked. */
    private record Arc(String id, int from, int to, int cost, int at) {}

    private record Options(Direction direction, boolean weighted, boolean timed, boolean strict, boolean filtered) {
        Map<String, Object> with(Object... more) {
            Map<String, Object> all = new HashMap<>(parameters(more));
            all.put("direction", direction.name());
            if (weighted) {
                all.put("weight", "cost");
            }
            if (timed) {
                all.putAll(Map.of("time", "at", "strict", strict));
            }
            if (filtered) {
                all.put("edgeFilter", Map.of("cost", P.neq(2)));
            }
            return all;
        }

        boolean allows(List<Arc> path) {
            int sign = direction == Direction.IN ? -1 : 1;
            return !timed
                    || IntStream.range(1, path.size())
                            .allMatch(i ->
                                    sign * (path.get(i).at() - path.get(i - 1).at()) >= (strict ? 1 : 0));
        }

        double length(List<Arc> path) {
            return weighted ? path.stream().mapToInt(Arc::cost).sum() : path.size();
        }
    }

    /** JGraphT lists every simple path of a multigraph with loops and weights of 0, and the definitions pick from them. */
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void agreeWithAllSimplePaths(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int size = 5 + 2 * seed;
        List<Arc> edges = new ArrayList<>();
        IntStream.range(0, size).forEach(this::vertex);
        for (int i = 0; i < size + 12; i++) {
            Arc arc =
                    new Arc("e" + i, random.nextInt(size), random.nextInt(size), random.nextInt(4), random.nextInt(4));
            edge(arc.from(), arc.to(), T.id, arc.id(), "cost", arc.cost(), "at", arc.at());
            edges.add(arc);
            if (i == size) {
                // The rest stay the transaction's own.
                graph.tx().commit();
            }
        }
        int found = 0;
        for (int round = 0; round < 120; round++) {
            Options options = new Options(
                    List.of(Direction.values()).get(random.nextInt(3)),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    random.nextInt(4) == 0);
            int source = random.nextInt(size);
            found += comparePaths(
                    walked(edges, options, size, -1), options, source, random.nextInt(size), 1 + random.nextInt(12));
            Options unweighted =
                    new Options(options.direction(), false, options.timed(), options.strict(), options.filtered());
            found += compareCycles(walked(edges, options, size, source), unweighted, source, 1 + random.nextInt(6));
        }
        assertThat(found).isGreaterThan(200);
    }

    /** @param split a vertex whose arriving arcs go to vertex -1 instead, which makes its cycles paths */
    private static org.jgrapht.Graph<Integer, Arc> walked(List<Arc> edges, Options options, int size, int split) {
        org.jgrapht.Graph<Integer, Arc> model = new DirectedWeightedPseudograph<>(Arc.class);
        IntStream.range(-1, size).forEach(model::addVertex);
        for (Arc edge : edges) {
            Arc back = new Arc(edge.id(), edge.to(), edge.from(), edge.cost(), edge.at());
            for (Arc arc : options.direction() == Direction.BOTH
                    ? List.of(edge, back)
                    : List.of(options.direction() == Direction.OUT ? edge : back)) {
                if (!options.filtered() || arc.cost() != 2) {
                    model.addEdge(arc.from(), arc.to() == split ? -1 : arc.to(), arc);
                }
            }
        }
        return model;
    }

    private static List<List<Arc>> simplePaths(
            org.jgrapht.Graph<Integer, Arc> model, Options options, int source, int target, int longest) {
        return new AllDirectedPaths<>(model)
                .getAllPaths(source, target, true, longest).stream()
                        .map(GraphPath::getEdgeList)
                        // It lets a path start with a loop.
                        .filter(path -> path.stream().noneMatch(arc -> arc.from() == arc.to() && target >= 0))
                        .filter(options::allows)
                        .sorted(Comparator.comparingDouble(options::length))
                        .toList();
    }

    private int comparePaths(org.jgrapht.Graph<Integer, Arc> model, Options options, int source, int target, int k) {
        List<List<Arc>> all = simplePaths(model, options, source, target, 100);
        Map<List<String>, Double> lengths = new HashMap<>();
        all.forEach(path -> lengths.put(ids(path), options.length(path)));
        String where = options + " from " + source + " to " + target;

        assertThat(edgeIds(rows("allShortestPaths", options.with("source", source, "target", target))))
                .as(where)
                .containsExactlyInAnyOrderElementsOf(all.stream()
                        .filter(path -> options.length(path) == options.length(all.get(0)))
                        .map(PathServicesTest::ids)
                        .toList());
        List<Map<String, Object>> best =
                rows("kShortestPaths", options.with("source", source, "target", target, "k", k));
        List<Double> expected = all.stream().limit(k).map(options::length).toList();
        assertThat(edgeIds(best)).as(where).doesNotHaveDuplicates();
        assertThat(edgeIds(best).stream().map(lengths::get).toList()).as(where).isEqualTo(expected);
        assertThat(values(best)).as(where).isEqualTo(expected);
        return best.size();
    }

    private int compareCycles(org.jgrapht.Graph<Integer, Arc> model, Options options, int source, int longest) {
        int shortest = 1 + longest / 4;
        // Two cycles are one if they have the same edges.
        Set<Set<String>> expected = new HashSet<>();
        Set<List<String>> ways = new HashSet<>();
        for (List<Arc> cycle : simplePaths(model, options, source, -1, longest)) {
            if (cycle.size() >= shortest && Set.copyOf(ids(cycle)).size() == cycle.size()) {
                expected.add(Set.copyOf(ids(cycle)));
                ways.add(ids(cycle));
            }
        }
        List<Map<String, Object>> cycles =
                rows("cycles", options.with("source", source, "minLength", shortest, "maxLength", longest));

        assertThat(edgeIds(cycles).stream().map(Set::copyOf).toList())
                .as("%s through %d up to %d", options, source, longest)
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(ways.containsAll(edgeIds(cycles))).isTrue();
        assertThat(values(cycles)).isSorted();
        return cycles.size();
    }

    @Test
    void agreeWithYenAndJohnsonOnALargerGraph() {
        SplittableRandom random = new SplittableRandom(7);
        int size = 300;
        org.jgrapht.Graph<Integer, DefaultWeightedEdge> model =
                new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
        org.jgrapht.Graph<Integer, DefaultEdge> core = new DefaultDirectedGraph<>(DefaultEdge.class);
        IntStream.range(0, size).forEach(id -> {
            model.addVertex(id);
            vertex(id).property("core", id < 14);
        });
        for (int i = 0; i < 4 * size; i++) {
            int bound = i < 40 ? 14 : size;
            int from = random.nextInt(bound);
            int to = random.nextInt(bound);
            DefaultWeightedEdge added = from == to ? null : model.addEdge(from, to);
            if (added != null) {
                model.setEdgeWeight(added, (1 + random.nextInt(400)) / 8.0);
                edge(from, to, "cost", model.getEdgeWeight(added));
                if (from < 14 && to < 14) {
                    org.jgrapht.Graphs.addEdgeWithVertices(core, from, to);
                }
            }
        }
        graph.tx().commit();

        for (int source = 0; source < 14; source++) {
            int target = size - 1 - source;
            assertThat(values(rows(
                            "kShortestPaths",
                            parameters("source", source, "target", target, "k", 25, "weight", "cost"))))
                    .isEqualTo(new YenKShortestPath<>(model)
                            .getPaths(source, target, 25).stream()
                                    .map(GraphPath::getWeight)
                                    .toList());
        }
        List<List<Integer>> cycles = new JohnsonSimpleCycles<>(core).findSimpleCycles();
        assertThat(cycles).hasSizeGreaterThan(20);
        for (int source : core.vertexSet()) {
            assertThat(g.V().has("core", true)
                            .call("cairn.algo.cycles", parameters("source", source, "maxLength", 14))
                            .count()
                            .next())
                    .isEqualTo(cycles.stream()
                            .filter(cycle -> cycle.contains(source))
                            .count());
        }
    }

    @Test
    void aRowHasTheVerticesAndTheEdges() {
        Edge first = edge("a", "b", "cost", 0.1);
        Edge second = edge("b", "c", "cost", 0.2);
        Edge direct = edge("a", "c", "cost", 0.3);

        List<Map<String, Object>> rows =
                rows("allShortestPaths", parameters("source", "a", "target", "c", "weight", "cost"));

        assertThat(rows).extracting(row -> row.get("edges")).containsExactly(List.of(direct), List.of(first, second));
        assertThat(((Path) rows.get(1).get("path")).objects()).containsExactly(vertex("a"), vertex("b"), vertex("c"));
        assertThat(call("kShortestPaths", "source", "a", "target", "c", "k", 5)
                        .select("edges")
                        .unfold()
                        .values("cost")
                        .toList())
                .containsExactly(0.3, 0.1, 0.2);
    }

    @Test
    void timesMayBeDatesInAnyZone() {
        edge("a", "b", "at", OffsetDateTime.parse("2024-03-01T12:00+02:00"));
        edge("b", "c", "at", Date.from(Instant.parse("2024-03-01T10:00:00Z")));
        edge("c", "a", "at", OffsetDateTime.parse("2024-03-01T11:00Z"));

        assertThat(call("cycles", "source", "a", "maxLength", 3, "time", "at").toList())
                .hasSize(1);
        assertThat(call("cycles", "source", "b", "maxLength", 3, "time", "at").toList())
                .isEmpty();
        assertThat(call("cycles", "source", "a", "maxLength", 3, "time", "at", "strict", true)
                        .toList())
                .isEmpty();
    }

    @Test
    void ofVeryManyPathsTheFirstComeAtOnce() {
        for (int id = 0; id < 200; id++) {
            edge(id, (id + 1) % 200);
            edge(id, (id + 1) % 200);
        }

        assertThat(call("allShortestPaths", "source", 0, "target", 150).limit(3).toList())
                .hasSize(3);
        assertThat(call("cycles", "source", 0, "maxLength", 1_000_000).limit(3).toList())
                .hasSize(3);
        assertThat(call("kShortestPaths", "source", 0, "target", 150, "k", 50).toList())
                .hasSize(50);

        Iterator<?> endless = call("cycles", "source", 0, "maxLength", 200);
        endless.next();
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> IteratorUtils.count(endless)).isInstanceOf(TraversalInterruptedException.class);
    }

    @Test
    void aLongRingOverflowsNoStack() {
        ring(30_000, 1);

        assertThat(values(rows("cycles", parameters("source", 0, "maxLength", 30_000))))
                .containsExactly(30_000.0);
        assertThat(values(rows("allShortestPaths", parameters("source", 1, "target", 0))))
                .containsExactly(29_999.0);
        assertThat(values(rows("kShortestPaths", parameters("source", 1, "target", 0, "k", 2))))
                .containsExactly(29_999.0);
    }

    @Test
    void theySeeNothingHiddenExpiredOrDropped() {
        for (String label : List.of("vertex", "secret", "visit")) {
            Vertex middle = graph.addVertex(T.label, label);
            vertex("a").addEdge("link", middle, "at", 1);
            middle.addEdge("link", vertex("b"), "at", 2);
        }
        Vertex other = vertex("other");
        vertex("a").addEdge("brief", other, "at", 1);
        Edge onward = edge("other", "b", "at", 2);
        edge("b", "a", "at", 3);
        graph.tx().commit();
        assertEachFinds(4);

        onward.remove();
        assertEachFinds(3);
        graph.tx().rollback();

        graph.tx().restrict(new TestAccess(Set.of("secret"), Set.of()));
        assertEachFinds(3);
        graph.tx().rollback();
        graph.tx().restrict(new TestAccess(Set.of(), Set.of("at")));
        assertThatThrownBy(() -> assertEachFinds(0)).hasMessageContaining("is missing");

        reopen();
        graph.schema().vertexLabel("visit").setTtl(Ttl.afterLastWrite(Duration.ofHours(1)));
        graph.schema().edgeLabel("brief").setTtl(Ttl.afterLastWrite(Duration.ofHours(1)));
        Internals.of(graph).engine().sweeper().stop();
        Internals.of(graph).engine().clock().follow(() -> Instant.now().plus(Duration.ofHours(2)));
        graph.tx().rollback();
        assertEachFinds(2);

        g = g.withStrategies(
                SubgraphStrategy.build().vertices(__.hasLabel("vertex")).create());
        assertEachFinds(1);
    }

    private void assertEachFinds(int count) {
        assertThat(rows("allShortestPaths", parameters("source", "a", "target", "b", "time", "at")))
                .hasSize(count);
        assertThat(rows("kShortestPaths", parameters("source", "a", "target", "b", "k", 9)))
                .hasSize(count);
        assertThat(rows("cycles", parameters("source", "a", "maxLength", 3))).hasSize(count);
    }

    @Test
    void badParametersAndTimesAreNamed() {
        Edge first = edge("a", "b", "at", 1, "when", true);
        Edge second = edge("b", "a", "at", "noon");
        Map<String, Runnable> mistakes = Map.of(
                "needs the parameter k",
                () -> call("kShortestPaths", "source", "a", "target", "b").next(),
                "k of cairn.algo.kShortestPaths must be a whole number from 1",
                () -> call("kShortestPaths", "source", "a", "target", "b", "k", 0)
                        .next(),
                "needs the parameter maxLength",
                () -> call("cycles", "source", "a").next(),
                "needs the parameter time",
                () -> call("cycles", "source", "a", "maxLength", 2, "strict", true)
                        .next(),
                "The target c is not among",
                () -> call("allShortestPaths", "source", "a", "target", "c").next(),
                second + " must be a finite number, a date or a string",
                () -> call("cycles", "source", "a", "maxLength", 2, "time", "at")
                        .next(),
                first + " must be a finite number",
                () -> call("cycles", "source", "a", "maxLength", 2, "time", "when")
                        .next());

        mistakes.forEach((message, mistake) -> assertThatThrownBy(mistake::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message));
    }

    private List<Map<String, Object>> rows(String service, Map<String, Object> parameters) {
        return g.<Map<String, Object>>call("cairn.algo." + service, parameters).toList();
    }

    private static List<String> ids(List<Arc> path) {
        return path.stream().map(Arc::id).toList();
    }

    private static List<List<String>> edgeIds(List<Map<String, Object>> rows) {
        return rows.stream()
                .map(row -> ((List<?>) row.get("edges"))
                        .stream().map(edge -> (String) ((Edge) edge).id()).toList())
                .toList();
    }

    private static List<Double> values(List<Map<String, Object>> rows) {
        return rows.stream()
                .map(row -> ((Number) row.get("value")).doubleValue())
                .toList();
    }
}
