package io.cairngraph.process.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.clustering.LabelPropagationClustering;
import org.jgrapht.alg.clustering.UndirectedModularityMeasurer;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm.SingleSourcePaths;
import org.jgrapht.alg.linkprediction.JaccardCoefficientLinkPrediction;
import org.jgrapht.alg.scoring.BetweennessCentrality;
import org.jgrapht.alg.scoring.ClusteringCoefficient;
import org.jgrapht.alg.scoring.Coreness;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.builder.GraphTypeBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares with JGraphT on random graphs that have loops, parallel edges, isolated vertices, hubs, several labels and
 * gaps among the ordinals. The larger ones are split among workers.
 */
class AgreementTest extends AlgorithmFixture {
    private static final List<Direction> DIRECTIONS = List.of(Direction.values());

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0} vertices, {1} edges")
    @CsvSource({"1, 2", "12, 30", "150, 130", "150, 900", "2500, 2200", "2500, 11000"})
    private @interface OnRandomGraphs {}

    private record Link(int from, int to, int weight) {}

    private final List<Link> links = new ArrayList<>();
    private int size;

    private void generate(int vertices, int edges) {
        Random random = new Random(31L * vertices + edges);
        size = vertices;
        List<Integer> ids = IntStream.range(0, size).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(ids, random);
        for (int id : ids) {
            graph.addVertex(T.id, id, T.label, "kind" + id % 3);
            if (random.nextInt(10) == 0) {
                graph.addVertex("kind0").remove();
            }
        }
        while (links.size() < edges) {
            int from = random.nextInt(Math.max(1, size - 2));
            int to = (int) (Math.max(1, size - 2) * Math.pow(random.nextDouble(), 2));
            Link last = links.isEmpty() ? new Link(0, 0, 0) : links.get(links.size() - 1);
            int weight = 1 + random.nextInt(6);
            links.add(
                    switch (random.nextInt(20)) {
                        case 0 -> new Link(from, from, weight);
                        case 1 -> new Link(last.from(), last.to(), weight);
                        case 2 -> new Link(last.to(), last.from(), weight);
                        default -> new Link(from, to, weight);
                    });
        }
        store(1 + edges % 7);
    }

    private void store(int labels) {
        links.forEach(link ->
                vertex(link.from()).addEdge("link" + link.weight() % labels, vertex(link.to()), "w", link.weight()));
        graph.tx().commit();
    }

    private Graph<Object, DefaultWeightedEdge> empty(boolean directed) {
        Graph<Object, DefaultWeightedEdge> reference = (directed
                        ? GraphTypeBuilder.directed()
                        : GraphTypeBuilder.undirected())
                .allowingMultipleEdges(true)
                .allowingSelfLoops(true)
                .weighted(true)
                .edgeClass(DefaultWeightedEdge.class)
                .buildGraph();
        IntStream.range(0, size).forEach(reference::addVertex);
        return reference;
    }

    /** Both directions are an edge each way, as in Gremlin. */
    private Graph<Object, DefaultWeightedEdge> reference(Direction direction, boolean weighted) {
        Graph<Object, DefaultWeightedEdge> reference = empty(true);
        for (Link link : links) {
            if (direction != Direction.IN) {
                reference.setEdgeWeight(reference.addEdge(link.from(), link.to()), weighted ? link.weight() : 1);
            }
            if (direction != Direction.OUT) {
                reference.setEdgeWeight(reference.addEdge(link.to(), link.from()), weighted ? link.weight() : 1);
            }
        }
        return reference;
    }

    /** Without loops and repeats. */
    private Graph<Object, DefaultWeightedEdge> simple() {
        Graph<Object, DefaultWeightedEdge> reference = empty(false);
        links.stream()
                .filter(link -> link.from() != link.to() && !reference.containsEdge(link.from(), link.to()))
                .forEach(link -> reference.addEdge(link.from(), link.to()));
        return reference;
    }

    private static Object[] with(boolean weighted, Object... others) {
        return Stream.concat(Stream.of(others), weighted ? Stream.of("weight", "w") : Stream.empty())
                .toArray();
    }

    private static void eachWay(BiConsumer<Direction, Boolean> check) {
        DIRECTIONS.forEach(direction -> Stream.of(false, true).forEach(weighted -> check.accept(direction, weighted)));
    }

    private static void assertClose(Map<Object, ? extends Number> actual, Map<Object, ? extends Number> expected) {
        assertThat(actual.keySet()).isEqualTo(expected.keySet());
        assertThat(expected.keySet().stream()
                        .filter(id -> {
                            double wanted = expected.get(id).doubleValue();
                            return !(Math.abs(actual.get(id).doubleValue() - wanted) <= 1e-9 * Math.max(wanted, 1e-3));
                        })
                        .map(id -> id + ": " + actual.get(id) + " for " + expected.get(id)))
                .isEmpty();
    }

    private static Map<Object, Object> named(List<Set<Object>> groups) {
        Map<Object, Object> names = new HashMap<>();
        for (Set<Object> group : groups) {
            int least = group.stream().mapToInt(Integer.class::cast).min().orElseThrow();
            group.forEach(member -> names.put(member, least));
        }
        return names;
    }

    @OnRandomGraphs
    void pageRankAgrees(int vertices, int edges) {
        generate(vertices, edges);
        eachWay((direction, weighted) -> assertClose(
                run("pageRank", with(weighted, "direction", direction, "damping", 0.7, "iterations", 12)),
                new PageRank<>(reference(direction, weighted), 0.7, 12, Double.MIN_VALUE).getScores()));
    }

    /** JGraphT has no personalised form, so this checks the equation that defines it. */
    @OnRandomGraphs
    void personalisedPageRankIsItsOwnNextIteration(int vertices, int edges) {
        generate(vertices, edges);
        Set<Object> sources = Set.copyOf(List.of(0, size / 2, size - 1));
        Map<Object, Double> ranks = run("pageRank", "source", sources, "iterations", 500, "tolerance", 1e-14);
        Graph<Object, DefaultWeightedEdge> reference = reference(Direction.OUT, false);
        double stranded = ranks.keySet().stream()
                .filter(id -> reference.outDegreeOf(id) == 0)
                .mapToDouble(ranks::get)
                .sum();
        Map<Object, Double> next = new HashMap<>();
        ranks.keySet()
                .forEach(id -> next.put(id, sources.contains(id) ? (0.15 + 0.85 * stranded) / sources.size() : 0));
        links.forEach(link ->
                next.merge(link.to(), 0.85 * ranks.get(link.from()) / reference.outDegreeOf(link.from()), Double::sum));
        assertClose(ranks, next);
    }

    @OnRandomGraphs
    void componentsAgree(int vertices, int edges) {
        generate(vertices, edges);
        Graph<Object, DefaultWeightedEdge> reference = reference(Direction.OUT, false);
        assertThat(run("wcc")).isEqualTo(named(new ConnectivityInspector<>(reference).connectedSets()));
        assertThat(run("scc"))
                .isEqualTo(named(new KosarajuStrongConnectivityInspector<>(reference).stronglyConnectedSets()));
    }

    @OnRandomGraphs
    void distancesAndPathsAgree(int vertices, int edges) {
        generate(vertices, edges);
        int source = links.get(1).from();
        eachWay((direction, weighted) -> {
            Graph<Object, DefaultWeightedEdge> reference = reference(direction, weighted);
            SingleSourcePaths<Object, DefaultWeightedEdge> paths =
                    new DijkstraShortestPath<>(reference).getPaths(source);
            Map<Object, Double> expected = new HashMap<>();
            reference.vertexSet().forEach(id -> expected.put(id, paths.getWeight(id)));
            expected.values().removeIf(distance -> distance.isInfinite());
            String algorithm = weighted ? "sssp" : "bfs";
            assertClose(run(algorithm, with(weighted, "source", source, "direction", direction)), expected);
            for (int target = 0; target < size; target += 1 + size / 25) {
                List<Map<String, Object>> rows = call(
                                "shortestPath",
                                with(weighted, "source", source, "target", target, "direction", direction))
                        .toList();
                assertThat(rows).hasSize(expected.containsKey(target) ? 1 : 0);
                for (Map<String, Object> row : rows) {
                    List<Object> ids = ((Path) row.get("path"))
                            .objects().stream()
                                    .map(step -> ((Vertex) step).id())
                                    .toList();
                    assertThat(ids).startsWith(source).endsWith(target);
                    assertThat(((Number) row.get("value")).doubleValue())
                            .isEqualTo(expected.get(target))
                            .isEqualTo(length(reference, ids));
                }
            }
            expected.values().removeIf(distance -> distance > 3);
            assertClose(
                    run(
                            algorithm,
                            with(
                                    weighted,
                                    "source",
                                    source,
                                    "direction",
                                    direction,
                                    weighted ? "maxDistance" : "maxDepth",
                                    3)),
                    expected);
        });
    }

    private static double length(Graph<Object, DefaultWeightedEdge> reference, List<Object> path) {
        return IntStream.range(1, path.size())
                .mapToDouble(i -> reference.getAllEdges(path.get(i - 1), path.get(i)).stream()
                        .mapToDouble(reference::getEdgeWeight)
                        .min()
                        .orElseThrow())
                .sum();
    }

    @OnRandomGraphs
    void trianglesCoefficientsAndCoresAgree(int vertices, int edges) {
        generate(vertices, edges);
        Graph<Object, DefaultWeightedEdge> reference = simple();
        Map<Object, Double> coefficients = new ClusteringCoefficient<>(reference).getScores();
        assertClose(run("lcc"), coefficients);
        Map<Object, Long> triangles = new HashMap<>();
        coefficients.forEach((id, share) ->
                triangles.put(id, Math.round(share * reference.degreeOf(id) * (reference.degreeOf(id) - 1) / 2)));
        assertThat(run("triangles")).isEqualTo(triangles);
        assertThat(run("kCore")).isEqualTo(new Coreness<>(reference).getScores());
    }

    @Test
    void directedCoresAreWhatRepeatedRemovalLeaves() {
        generate(150, 900);
        Graph<Object, DefaultWeightedEdge> left = reference(Direction.OUT, false);
        Map<Object, Integer> expected = new HashMap<>();
        for (int core = 0; !left.vertexSet().isEmpty(); ) {
            int bound = core;
            List<Object> weak = left.vertexSet().stream()
                    .filter(id -> Graphs.successorListOf(left, id).stream()
                                    .distinct()
                                    .filter(other -> !other.equals(id))
                                    .count()
                            <= bound)
                    .toList();
            weak.forEach(id -> expected.put(id, bound));
            core += left.removeAllVertices(weak) ? 0 : 1;
        }
        assertThat(run("kCore", "direction", "out")).isEqualTo(expected);
    }

    /** JGraphT's label propagation is random, so this compares with the definition, which counts every vote each round. */
    @OnRandomGraphs
    void labelPropagationAgreesWithCountingEveryVote(int vertices, int edges) {
        generate(vertices, edges);
        eachWay((direction, weighted) -> {
            Graph<Object, DefaultWeightedEdge> reference = reference(direction, weighted);
            int[] labels = IntStream.range(0, size).toArray();
            for (int round = 0; round < 12; round++) {
                int[] before = labels.clone();
                Arrays.setAll(labels, id -> {
                    Map<Integer, Double> votes = new TreeMap<>(Map.of(before[id], 0.0));
                    reference
                            .incomingEdgesOf(id)
                            .forEach(edge -> votes.merge(
                                    before[(Integer) reference.getEdgeSource(edge)],
                                    reference.getEdgeWeight(edge),
                                    Double::sum));
                    return Collections.max(votes.entrySet(), Map.Entry.comparingByValue())
                            .getKey();
                });
            }
            assertThat(run("labelPropagation", with(weighted, "direction", direction, "iterations", 12)))
                    .isEqualTo(IntStream.range(0, size).boxed().collect(Collectors.toMap(id -> id, id -> labels[id])));
        });
    }

    @ParameterizedTest
    @CsvSource({"12, 30", "100, 90", "100, 500"})
    void betweennessAgrees(int vertices, int edges) {
        generate(vertices, edges);
        eachWay((direction, weighted) -> {
            Map<Object, Double> expected =
                    new HashMap<>(new BetweennessCentrality<>(reference(direction, weighted)).getScores());
            expected.replaceAll((id, score) -> direction == Direction.BOTH ? score / 2 : score);
            assertClose(run("betweenness", with(weighted, "direction", direction)), expected);
        });
    }

    @Test
    void sampledBetweennessIsNearTheExactAndFollowsItsSeed() {
        generate(600, 3000);
        Map<Object, Double> exact = run("betweenness");
        Map<Object, Double> sampled = run("betweenness", "samples", 200, "seed", 1);
        Object top =
                Collections.max(exact.entrySet(), Map.Entry.comparingByValue()).getKey();
        assertThat(sampled.get(top))
                .isCloseTo(exact.get(top), within(exact.get(top) / 5))
                .isNotEqualTo(exact.get(top));
        assertClose(run("betweenness", "samples", 200, "seed", 1), sampled);
        assertThat(this.<Double>run("betweenness", "samples", 200, "seed", 2).get(top))
                .isNotCloseTo(sampled.get(top), within(1e-3));
    }

    @ParameterizedTest
    @CsvSource({"12, 30", "100, 90", "100, 500"})
    void jaccardAgrees(int vertices, int edges) {
        generate(vertices, edges);
        Graph<Object, DefaultWeightedEdge> reference = simple();
        JaccardCoefficientLinkPrediction<Object, DefaultWeightedEdge> similarity =
                new JaccardCoefficientLinkPrediction<>(reference);
        Map<Object, List<Object>> best = new HashMap<>();
        call("jaccard", "top", 3)
                .forEachRemaining(
                        row -> best.computeIfAbsent(((Vertex) row.get("source")).id(), id -> new ArrayList<>())
                                .add(row.get("value")));
        for (Object source : reference.vertexSet()) {
            Map<Object, Double> expected = new HashMap<>();
            reference.vertexSet().stream()
                    .filter(other -> !other.equals(source) && reference.degreeOf(other) > 0)
                    .forEach(other -> expected.put(other, similarity.predict(source, other)));
            expected.values().removeIf(value -> value == 0);
            assertClose(run("jaccard", "source", source, "top", size), expected);
            assertThat(best.getOrDefault(source, List.of()))
                    .isEqualTo(expected.values().stream()
                            .sorted(Comparator.reverseOrder())
                            .limit(3)
                            .toList());
        }
    }

    @OnRandomGraphs
    void louvainHasNoLessModularityThanLabelPropagation(int vertices, int edges) {
        generate(vertices, edges);
        for (boolean weighted : List.of(false, true)) {
            Graph<Object, DefaultWeightedEdge> reference = undirected(weighted);
            UndirectedModularityMeasurer<Object, DefaultWeightedEdge> measurer =
                    new UndirectedModularityMeasurer<>(reference);
            assertThat(measurer.modularity(louvain(weighted)))
                    .isGreaterThanOrEqualTo(
                            measurer.modularity(new LabelPropagationClustering<>(reference, 20, new Random(1))
                                    .getClustering()
                                    .getClusters()));
        }
    }

    @Test
    void louvainReachesTheModularityOfPlantedCommunities() {
        size = 6000;
        Random random = new Random(7);
        IntStream.range(0, size).forEach(this::vertex);
        for (int i = 0; i < 5 * size; i++) {
            int from = random.nextInt(size);
            links.add(new Link(
                    from,
                    random.nextInt(5) == 0 ? random.nextInt(size) : from % 60 + 60 * random.nextInt(size / 60),
                    1));
        }
        store(1);
        UndirectedModularityMeasurer<Object, DefaultWeightedEdge> measurer =
                new UndirectedModularityMeasurer<>(undirected(false));
        List<Set<Object>> planted = List.copyOf(IntStream.range(0, size)
                .boxed()
                .collect(Collectors.groupingBy(id -> id % 60, Collectors.<Object>toSet()))
                .values());
        assertThat(measurer.modularity(louvain(false))).isGreaterThan(0.99 * measurer.modularity(planted));
        assertThat(Set.copyOf(run("louvain", "resolution", 200).values())).hasSizeGreaterThan(2 * planted.size());
    }

    private Graph<Object, DefaultWeightedEdge> undirected(boolean weighted) {
        Graph<Object, DefaultWeightedEdge> reference = empty(false);
        links.forEach(link ->
                reference.setEdgeWeight(reference.addEdge(link.from(), link.to()), weighted ? link.weight() : 1));
        return reference;
    }

    private List<Set<Object>> louvain(boolean weighted) {
        Map<Object, Object> communities = run("louvain", with(weighted));
        return List.copyOf(communities.keySet().stream()
                .collect(Collectors.groupingBy(communities::get, Collectors.toSet()))
                .values());
    }
}
