package io.cairngraph.process.algorithm;

import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.algorithm.Analysis.Needs;
import io.cairngraph.process.algorithm.kernel.Betweenness;
import io.cairngraph.process.algorithm.kernel.BreadthFirst;
import io.cairngraph.process.algorithm.kernel.Cores;
import io.cairngraph.process.algorithm.kernel.Distances;
import io.cairngraph.process.algorithm.kernel.Jaccard;
import io.cairngraph.process.algorithm.kernel.LabelPropagation;
import io.cairngraph.process.algorithm.kernel.Louvain;
import io.cairngraph.process.algorithm.kernel.Neighbours;
import io.cairngraph.process.algorithm.kernel.PageRank;
import io.cairngraph.process.algorithm.kernel.StrongComponents;
import io.cairngraph.process.algorithm.kernel.Topology;
import io.cairngraph.process.algorithm.kernel.Triangles;
import io.cairngraph.process.algorithm.kernel.WeakComponents;
import io.cairngraph.process.service.ServiceProvider;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;

/** Each algorithm's parameters, what memory it needs, and how its kernel's arrays become values. */
public final class Algorithms implements ServiceProvider {
    /** A call that has been checked. It runs on whichever thread drives the job. */
    interface Plan {
        Outcome run(Analysis analysis);
    }

    private interface Kernel {
        Values run(Analysis analysis, VertexSet vertices, Supplier<Topology> topology);
    }

    public static final Needs COMPONENT_NEEDS = new Needs(20, 0, 0);
    public static final Needs LABEL_NEEDS = new Needs(24, 12, 0);
    public static final Needs DISTANCE_NEEDS = new Needs(24, 0, 4);

    private static final Needs TRIANGLE_NEEDS = new Needs(32, 1, 8);
    private static final String SOURCES = "the vertex to start from, its id, or a list of either";

    @Override
    public void register(ServiceRegistry registry) {
        Stream.of(
                        storing(
                                "pageRank",
                                Algorithms::pageRank,
                                true,
                                Map.of(
                                        "damping",
                                                "the chance of following an edge rather than jumping; 0.85 by default",
                                        "iterations", "how many iterations at most; 20 by default",
                                        "tolerance",
                                                "stop once an iteration changes the ranks by less than this in all",
                                        "source",
                                                "where jumps land, for personalised PageRank: a vertex, its id, or a list of either")),
                        storing("wcc", Algorithms::weakComponents, false, Map.of()),
                        storing("scc", Algorithms::strongComponents, false, Map.of()),
                        storing(
                                "bfs",
                                Algorithms::hops,
                                false,
                                Map.of("source", SOURCES, "maxDepth", "the most hops to take")),
                        storing(
                                "sssp",
                                Algorithms::distances,
                                true,
                                Map.of("source", SOURCES, "maxDistance", "the greatest distance to go")),
                        new AlgorithmService(
                                "shortestPath",
                                Algorithms::shortestPath,
                                List.of(
                                        Call.WEIGHT,
                                        Map.of(
                                                "source",
                                                "the first vertex, or its id",
                                                "target",
                                                "the last vertex, or its id"))),
                        storing(
                                "labelPropagation",
                                Algorithms::labelPropagation,
                                true,
                                Map.of("iterations", "how many rounds at most; 10 by default")),
                        storing(
                                "louvain",
                                Algorithms::louvain,
                                true,
                                Map.of(
                                        "resolution", "above 1, the default, for smaller communities",
                                        "levels", "how often at most communities are merged; 10 by default")),
                        storing("triangles", Algorithms::triangles, false, Map.of()),
                        storing("lcc", Algorithms::clustering, false, Map.of()),
                        storing("kCore", Algorithms::cores, false, Map.of()),
                        storing(
                                "jaccard",
                                Algorithms::jaccard,
                                false,
                                Map.of(
                                        "source", "the vertices to find likenesses of, or their ids; all by default",
                                        "top", "how many for each source; 10 by default",
                                        "minimum", "the least similarity")),
                        storing(
                                "betweenness",
                                Algorithms::betweenness,
                                true,
                                Map.of(
                                        "samples", "estimate from so many sources, instead of from all",
                                        "seed", "decides which sources are drawn")))
                .forEach(registry::registerService);
        PathServices.all().forEach(registry::registerService);
    }

    private static AlgorithmService storing(
            String name, Function<Call, Plan> planner, boolean weighted, Map<String, String> own) {
        return new AlgorithmService(name, planner, List.of(own, Call.WRITING, weighted ? Call.WEIGHT : Map.of()));
    }

    /** The kernel asks for the topology, so that it can first refuse a source that is not selected. */
    private static Plan perVertex(Call call, Needs needs, Kernel kernel) {
        return analysis -> {
            VertexSet vertices = analysis.vertices(call.selection());
            return new Outcome.PerVertex(
                    vertices,
                    kernel.run(analysis, vertices, () -> analysis.topology(call.selection(), vertices, needs)));
        };
    }

    public static Needs pageRankNeeds(Direction direction) {
        return new Needs(44, 0, direction == Direction.BOTH ? 8 : 4);
    }

    private static Plan pageRank(Call call) {
        PageRank kernel = new PageRank(
                call.amount("damping", 0.85, 1),
                call.count("iterations", 20, 1),
                call.amount("tolerance", 0, Double.MAX_VALUE));
        Direction direction = call.direction(Direction.OUT);
        Call.Named source = call.arguments().has("source") ? call.vertices("source") : null;
        return perVertex(call, pageRankNeeds(direction), (analysis, vertices, read) -> {
            int[] sources = source == null ? new int[0] : source.in(vertices);
            Topology topology = read.get();
            double[] start = new double[vertices.size()];
            if (source == null) {
                Arrays.fill(start, 1.0 / start.length);
            }
            Arrays.stream(sources).forEach(vertex -> start[vertex] = 1.0 / sources.length);
            double[] ranks = kernel.run(
                            analysis.workers(), topology, direction, start, 1, source == null ? null : start.clone())
                    .values();
            return Values.of(ranks);
        });
    }

    private static Plan groups(Call call, Needs needs, BiFunction<Workers, Topology, int[]> kernel) {
        return perVertex(call, needs, (analysis, vertices, read) -> {
            int[] groups = kernel.apply(analysis.workers(), read.get());
            VertexIds ids = analysis.ids(vertices, VertexIds.Order.GREMLIN);
            return Values.ofIds(ids.rankGroups(groups), ids);
        });
    }

    private static Plan weakComponents(Call call) {
        return groups(call, COMPONENT_NEEDS, WeakComponents::of);
    }

    private static Plan strongComponents(Call call) {
        return call.direction(Direction.OUT) == Direction.BOTH
                ? weakComponents(call)
                : groups(call, new Needs(40, 0, 0), StrongComponents::of);
    }

    private static Plan louvain(Call call) {
        double resolution = call.amount("resolution", 1, Double.MAX_VALUE);
        int levels = call.count("levels", 10, 1);
        // A merged graph has up to two weighted entries for each edge, and exists twice while it is joined.
        return groups(
                call,
                new Needs(64, 12, 48),
                (workers, topology) -> Louvain.communities(workers, topology, resolution, levels));
    }

    private static Plan hops(Call call) {
        Call.Named source = call.vertices("source");
        Direction direction = call.direction(Direction.OUT);
        int limit = call.count("maxDepth", Integer.MAX_VALUE, 0);
        return perVertex(call, COMPONENT_NEEDS, (analysis, vertices, read) -> {
            int[] sources = source.in(vertices);
            int[] levels = BreadthFirst.levels(analysis.workers(), read.get(), direction, limit, sources);
            return Values.of(levels).except(BreadthFirst.UNREACHED);
        });
    }

    private static Plan distances(Call call) {
        Call.Named source = call.vertices("source");
        call.arguments().required("weight", String.class);
        Direction direction = call.direction(Direction.OUT);
        double limit = call.amount("maxDistance", Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        return perVertex(call, DISTANCE_NEEDS, (analysis, vertices, read) -> {
            int[] sources = source.in(vertices);
            double[] distances = Distances.from(analysis.workers(), read.get().along(direction), limit, sources);
            return Values.of(distances).except(Double.POSITIVE_INFINITY);
        });
    }

    private static Plan shortestPath(Call call) {
        Call.Named source = call.vertex("source");
        Call.Named target = call.vertex("target");
        Direction direction = call.direction(Direction.OUT);
        Selection selection = call.selection();
        return analysis -> {
            IntPredicate selected = selection.vertexTest(analysis.view());
            source.check(selected);
            target.check(selected);
            analysis.stage("searching");
            return new Outcome.Route(
                    PairSearch.find(
                            analysis,
                            selection,
                            direction,
                            source.ordinals().get(0),
                            target.ordinals().get(0)),
                    selection.weight() != null);
        };
    }

    private static Plan labelPropagation(Call call) {
        Direction direction = call.direction(Direction.BOTH);
        int rounds = call.count("iterations", 10, 1);
        return perVertex(call, LABEL_NEEDS, (analysis, vertices, read) -> {
            Topology topology = read.get();
            VertexIds ids = analysis.ids(vertices, VertexIds.Order.GREMLIN);
            int[] labels = LabelPropagation.byEdges(
                            analysis.workers(), topology, direction, ids.ranks(vertices.size()), rounds)
                    .values();
            return Values.ofIds(vertex -> labels[vertex], ids);
        });
    }

    private static Plan triangles(Call call) {
        return perVertex(call, TRIANGLE_NEEDS, (analysis, vertices, read) -> {
            long[] counts = Triangles.count(analysis.workers(), read.get());
            return Values.of(counts);
        });
    }

    private static Plan clustering(Call call) {
        boolean directed = call.direction(Direction.BOTH) != Direction.BOTH;
        return perVertex(call, TRIANGLE_NEEDS, (analysis, vertices, read) -> {
            double[] coefficients = Triangles.coefficients(analysis.workers(), read.get(), directed);
            return Values.of(coefficients);
        });
    }

    private static Plan cores(Call call) {
        Direction direction = call.direction(Direction.BOTH);
        return perVertex(call, new Needs(24, 1, 16), (analysis, vertices, read) -> {
            int[] cores = Cores.of(analysis.workers(), read.get(), direction);
            return Values.of(cores);
        });
    }

    private static Plan jaccard(Call call) {
        Direction direction = call.direction(Direction.BOTH);
        int top = call.count("top", 10, 1);
        double minimum = call.amount("minimum", 0, 1);
        Call.Named source = call.arguments().has("write")
                ? call.vertex("source")
                : call.arguments().has("source") ? call.vertices("source") : null;
        return analysis -> {
            VertexSet vertices = analysis.vertices(call.selection());
            int[] sources = source == null ? IntStream.range(0, vertices.size()).toArray() : source.in(vertices);
            // A match is a vertex and a similarity, and exists twice while the rows are joined.
            long matchBytes = 24L * Math.min(top, vertices.size()) * sources.length / Math.max(1, vertices.size());
            Topology topology = analysis.topology(call.selection(), vertices, new Needs(20 + matchBytes, 13, 16));
            Jaccard kernel = new Jaccard(analysis.workers(), topology, direction);
            return new Outcome.Similar(
                    vertices, sources, kernel.mostSimilar(analysis.workers(), sources, top, minimum));
        };
    }

    private static Plan betweenness(Call call) {
        Direction direction = call.direction(Direction.OUT);
        int samples = call.count("samples", Integer.MAX_VALUE, 1);
        long seed = call.arguments().has("seed") ? call.arguments().whole("seed") : 0;
        return perVertex(call, new Needs(12, 60, 0), (analysis, vertices, read) -> {
            Topology topology = read.get();
            refuseWeightsOfZero(analysis, call.selection(), vertices, topology.along(Direction.OUT));
            double[] scores = Betweenness.of(analysis.workers(), topology, direction, samples, seed);
            return Values.of(scores);
        });
    }

    /** A cycle of weight 0 would make the shortest paths countless. */
    private static void refuseWeightsOfZero(
            Analysis analysis, Selection selection, VertexSet vertices, Neighbours out) {
        for (int vertex = 0; out.isWeighted() && vertex < out.size(); vertex++) {
            for (int at = out.from(vertex); at < out.to(vertex); at++) {
                if (out.weight(at) == 0) {
                    Transaction transaction = analysis.transaction();
                    throw new IllegalArgumentException("The weight " + selection.weight() + " of an edge from "
                            + transaction.idOf(vertices.ordinal(vertex)) + " to "
                            + transaction.idOf(vertices.ordinal(out.target(at)))
                            + " is 0, and betweenness needs weights above 0.");
                }
            }
        }
    }
}
