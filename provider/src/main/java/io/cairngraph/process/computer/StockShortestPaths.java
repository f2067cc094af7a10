package io.cairngraph.process.computer;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.codec.ValueType;
import io.cairngraph.process.algorithm.Algorithms;
import io.cairngraph.process.algorithm.Analysis;
import io.cairngraph.process.algorithm.Filters;
import io.cairngraph.process.algorithm.VertexSet;
import io.cairngraph.process.algorithm.WeightException;
import io.cairngraph.process.algorithm.kernel.BreadthFirst;
import io.cairngraph.process.algorithm.kernel.Distances;
import io.cairngraph.process.algorithm.kernel.Neighbours;
import io.cairngraph.process.algorithm.kernel.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.computer.search.path.ShortestPathVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.traversal.TraversalVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.VertexProgramStep;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMatrix;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalUtil;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * TinkerPop's {@code shortestPath()}: all shortest paths from each source to each target. The program carries every
 * path to every vertex. Here a kernel finds the distances, and only the paths to targets are made, by walking back.
 */
final class StockShortestPaths {
    private static final String SETTING = "gremlin.shortestPathVertexProgram.";
    private static final Set<ValueType> WHOLE_NUMBERS =
            EnumSet.of(ValueType.BYTE, ValueType.SHORT, ValueType.INTEGER, ValueType.LONG);
    private static final double EXACT_SUMS_END = 0x1p53;
    private static final int BYTES_PER_PATH_STEP = 64;
    private static final int STEPS_TO_A_RESERVATION = 1 << 12;

    private final StockPrograms stock;
    private final ComputedGraph graph;
    private final Analysis analysis;
    private final Incident edges;
    private final @Nullable String weight;
    private final Topology topology;
    private final double limit;
    private final boolean includeEdges;
    private final Traversal.Admin<Vertex, ?> targetFilter;
    private final BitSet tested = new BitSet();
    private final BitSet targets = new BitSet();
    private long unreservedSteps;

    private StockShortestPaths(
            StockPrograms stock, ComputedGraph graph, Analysis analysis, Incident edges, @Nullable String weight) {
        this.stock = stock;
        this.graph = graph;
        this.analysis = analysis;
        this.edges = edges;
        this.weight = weight;
        this.topology = stock.topology(edges, weight, Algorithms.DISTANCE_NEEDS);
        this.limit = stock.state().getProperty(SETTING + "maxDistance") instanceof Number most
                ? most.doubleValue()
                : Double.POSITIVE_INFINITY;
        this.includeEdges = stock.state().getBoolean(SETTING + "includeEdges");
        this.targetFilter = filter("targetVertexFilter");
    }

    private Traversal.Admin<Vertex, ?> filter(String name) {
        return Filters.bind(graph, Objects.requireNonNull(stock.<Vertex, Object>traversal(SETTING + name)));
    }

    static boolean answer(StockPrograms stock, ComputedGraph graph, ProgramMemory memory, Analysis analysis) {
        Incident edges = stock.edges(SETTING + "edgeTraversal", Direction.BOTH);
        Traversal.Admin<Edge, Number> distance = Objects.requireNonNull(stock.traversal(SETTING + "distanceTraversal"));
        boolean hops = distance.equals(ShortestPathVertexProgram.DEFAULT_DISTANCE_TRAVERSAL.getPure());
        String weight = hops ? null : keyOf(distance);
        Set<ValueType> types = typesOf(weight, analysis.transaction().catalog());
        // The program adds in the weights' own type, and floats would round otherwise than doubles.
        boolean whole = WHOLE_NUMBERS.containsAll(types);
        boolean sameSums = hops || (weight != null && (whole || types.equals(Set.of(ValueType.DOUBLE))));
        Object most = stock.state().getProperty(SETTING + "maxDistance");
        boolean sameLimit = most == null
                || ((most instanceof Integer || most instanceof Long || most instanceof Double)
                        && ((Number) most).doubleValue() >= 0);
        if (edges == null || !sameSums || !sameLimit || !stock.placeHaltedTraversers()) {
            return false;
        }
        StockShortestPaths paths;
        try {
            paths = new StockShortestPaths(stock, graph, analysis, edges, weight);
        } catch (WeightException missingOrNegative) {
            // The program has a meaning of its own for both.
            return false;
        }
        if (whole && paths.totalWeight() >= EXACT_SUMS_END) {
            return false;
        }
        if (stock.state().containsKey(VertexProgramStep.ROOT_TRAVERSAL)) {
            return paths.extendHaltedTraversers();
        }
        memory.set(ShortestPathVertexProgram.SHORTEST_PATHS, paths.fromFilteredSources());
        return true;
    }

    private static @Nullable String keyOf(Traversal.Admin<?, ?> distance) {
        return distance.getSteps().size() == 1
                        && distance.getStartStep() instanceof PropertiesStep<?> values
                        && values.getReturnType() == PropertyType.VALUE
                        && values.getPropertyKeys().length == 1
                ? values.getPropertyKeys()[0]
                : null;
    }

    private static Set<ValueType> typesOf(@Nullable String key, Catalog catalog) {
        return catalog.labels(ElementKind.EDGE).stream()
                .flatMap(label -> label.columns(catalog.keyId(key)).stream())
                .map(column -> column.type())
                .collect(Collectors.toSet());
    }

    private double totalWeight() {
        Neighbours both = topology.along(Direction.BOTH);
        return both.isWeighted()
                ? IntStream.range(0, both.edges()).mapToDouble(both::weight).sum()
                : 0;
    }

    private List<Path> fromFilteredSources() {
        Traversal.Admin<Vertex, ?> sourceFilter = filter("sourceVertexFilter");
        List<Path> paths = new ArrayList<>();
        for (int member = 0; member < topology.size(); member++) {
            if (TraversalUtil.test((Vertex) stock.member(member), sourceFilter)) {
                paths.addAll(from(member));
            }
        }
        return paths;
    }

    /** Replaces each traverser that waits at a vertex by one for each path from there. */
    private boolean extendHaltedTraversers() {
        Step<Vertex, Path> step = new TraversalMatrix<>(
                        Objects.requireNonNull(stock.traversal(VertexProgramStep.ROOT_TRAVERSAL)))
                .getStepById(stock.state().getString(VertexProgramStep.STEP_ID));
        Column halted = graph.column(TraversalVertexProgram.HALTED_TRAVERSERS);
        Map<Integer, TraverserSet<Path>> extended = new HashMap<>();
        VertexSet members = graph.extract().members();
        for (int member = 0; member < members.size(); member++) {
            int index = graph.extract().all().indexOf(members.ordinal(member));
            if (halted.hasValue(index)) {
                List<Path> paths = from(member);
                TraverserSet<Path> onPaths = new TraverserSet<>();
                TraverserSet<Vertex> waiting = stock.member(member).value(TraversalVertexProgram.HALTED_TRAVERSERS);
                for (Traverser.Admin<Vertex> traverser : waiting) {
                    Object at = traverser.get();
                    if (!(at instanceof Vertex)) {
                        return false;
                    }
                    paths.forEach(path -> onPaths.add(traverser.split(path, step)));
                }
                extended.put(index, onPaths);
            }
        }
        extended.forEach(halted::setValue);
        return true;
    }

    private List<Path> from(int source) {
        double[] distances = distances(source);
        List<Path> paths = new ArrayList<>();
        for (int member = 0; member < distances.length; member++) {
            if (Double.isFinite(distances[member]) && isTarget(member)) {
                walkBack(source, member, distances, paths);
            }
        }
        return paths;
    }

    private double[] distances(int source) {
        if (weight != null) {
            return Distances.from(analysis.workers(), topology.along(edges.direction()), limit, source);
        }
        return Arrays.stream(BreadthFirst.levels(analysis.workers(), topology, edges.direction(), (int) limit, source))
                .mapToDouble(level -> level == BreadthFirst.UNREACHED ? Double.POSITIVE_INFINITY : level)
                .toArray();
    }

    private boolean isTarget(int member) {
        if (!tested.get(member)) {
            analysis.workers().check();
            tested.set(member);
            targets.set(member, TraversalUtil.test((Vertex) stock.member(member), targetFilter));
        }
        return targets.get(member);
    }

    /** Depth first, without recursion. Edges of weight 0 could lead in circles, so no vertex is entered twice. */
    private void walkBack(int source, int target, double[] distances, List<Path> paths) {
        Deque<Integer> way = new ArrayDeque<>(List.of(target));
        Set<Integer> onWay = new HashSet<>(way);
        Deque<Iterator<Integer>> choices = new ArrayDeque<>(List.of(before(target, source, distances)));
        while (!way.isEmpty()) {
            analysis.workers().check();
            if (choices.element().hasNext()) {
                int earlier = choices.element().next();
                if (onWay.add(earlier)) {
                    way.push(earlier);
                    choices.push(before(earlier, source, distances));
                }
            } else {
                if (way.element() == source) {
                    addPaths(way, distances, paths);
                }
                onWay.remove(way.pop());
                choices.pop();
            }
        }
    }

    /** The vertices that a shortest path to this one can come from. */
    private Iterator<Integer> before(int vertex, int source, double[] distances) {
        Neighbours backward = topology.against(edges.direction());
        Set<Integer> earlier = new LinkedHashSet<>();
        for (int at = backward.from(vertex); vertex != source && at < backward.to(vertex); at++) {
            if (distances[backward.target(at)] + backward.weight(at) == distances[vertex]) {
                earlier.add(backward.target(at));
            }
        }
        return earlier.iterator();
    }

    /** One path, or with edges one for each choice among parallel ones. */
    private void addPaths(Deque<Integer> way, double[] distances, List<Path> paths) {
        List<Path> partial = List.of(ImmutablePath.make());
        int previous = -1;
        for (int member : way) {
            if (includeEdges && previous >= 0) {
                partial = extend(partial, edgesBetween(previous, member, distances));
            }
            partial = extend(partial, List.of(stock.member(member)));
            previous = member;
        }
        paths.addAll(partial);
    }

    private List<Path> extend(List<Path> paths, List<? extends Element> choices) {
        // There can be exponentially many, so the budget is asked as they grow.
        unreservedSteps += (long) paths.size() * choices.size();
        if (unreservedSteps >= STEPS_TO_A_RESERVATION) {
            analysis.reserve(unreservedSteps * BYTES_PER_PATH_STEP);
            unreservedSteps = 0;
        }
        List<Path> longer = new ArrayList<>();
        for (Element choice : choices) {
            Object reference = ReferenceFactory.detach(choice);
            paths.forEach(path -> longer.add(path.extend(reference, Set.of())));
        }
        return longer;
    }

    /** Read at the end that has fewer. */
    private List<Edge> edgesBetween(int earlier, int later, double[] distances) {
        Direction direction = edges.direction();
        boolean forward = topology.along(direction).degree(earlier)
                <= topology.against(direction).degree(later);
        Vertex other = stock.member(forward ? later : earlier);
        return IteratorUtils.stream(stock.member(forward ? earlier : later)
                        .edges(
                                forward ? direction : direction.opposite(),
                                edges.labels().toArray(String[]::new)))
                .filter(edge ->
                        edge.inVertex().equals(other) || edge.outVertex().equals(other))
                .filter(edge -> weight == null
                        || distances[earlier] + edge.<Number>value(weight).doubleValue() == distances[later])
                .toList();
    }
}
