package io.cairngraph.process.computer;

import io.cairngraph.process.algorithm.Algorithms;
import io.cairngraph.process.algorithm.Analysis;
import io.cairngraph.process.algorithm.Selection;
import io.cairngraph.process.algorithm.VertexIds;
import io.cairngraph.process.algorithm.VertexSet;
import io.cairngraph.process.algorithm.kernel.LabelPropagation;
import io.cairngraph.process.algorithm.kernel.PageRank;
import io.cairngraph.process.algorithm.kernel.Topology;
import io.cairngraph.process.algorithm.kernel.WeakComponents;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.computer.VertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.clustering.connected.ConnectedComponentVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.clustering.peerpressure.PeerPressureVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.ranking.pagerank.PageRankVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.search.path.ShortestPathVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.traversal.TraversalVertexProgram;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.process.traversal.util.PureTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalUtil;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * Answers TinkerPop's own algorithms with kernels. Each case reads the program's stored state, and declines unless the
 * kernel is sure to compute what the program would. The names of the settings are private to the programs.
 */
final class StockPrograms {
    private static final String PAGE_RANK = "gremlin.pageRankVertexProgram.";
    private static final String COMPONENT = "gremlin.connectedComponentVertexProgram.";
    private static final String PEER_PRESSURE = "gremlin.peerPressureVertexProgram.";

    private final ComputedGraph graph;
    private final ProgramMemory memory;
    private final Analysis analysis;
    private final Configuration state = new BaseConfiguration();
    private final VertexSet members;

    private StockPrograms(VertexProgram<?> program, ComputedGraph graph, ProgramMemory memory, Analysis analysis) {
        this.graph = graph;
        this.memory = memory;
        this.analysis = analysis;
        this.members = graph.extract().members();
        program.storeState(state);
    }

    /** False if the program must run as written. Nothing has then been changed. */
    static boolean answer(VertexProgram<?> program, ComputedGraph graph, ProgramMemory memory, Analysis analysis) {
        Predicate<StockPrograms> answer = Map.<Class<?>, Predicate<StockPrograms>>of(
                        PageRankVertexProgram.class, StockPrograms::pageRank,
                        ConnectedComponentVertexProgram.class, StockPrograms::components,
                        PeerPressureVertexProgram.class, StockPrograms::peerPressure,
                        ShortestPathVertexProgram.class,
                                stock -> StockShortestPaths.answer(stock, graph, memory, analysis))
                .get(program.getClass());
        return answer != null
                && graph.extract().keepsAllEdges()
                && graph.extract().members().size() > 0
                && answer.test(new StockPrograms(program, graph, memory, analysis));
    }

    Configuration state() {
        return state;
    }

    <S, E> Traversal.@Nullable Admin<S, E> traversal(String setting) {
        return state.containsKey(setting)
                ? PureTraversal.<S, E>loadState(state, setting, graph).getPure()
                : null;
    }

    @Nullable
    Incident edges(String setting, Direction usual) {
        Traversal.Admin<?, ?> traversal = traversal(setting);
        return traversal == null ? new Incident(usual, Set.of()) : Incident.of(traversal);
    }

    /** Numbered like the members. */
    Topology topology(Incident edges, @Nullable String weight, Analysis.Needs needs) {
        Selection selection = Selection.of(graph.extract().keepsAllVertices() ? null : members, edges.labels(), weight);
        return analysis.topology(selection, analysis.vertices(selection), needs);
    }

    ViewVertex member(int number) {
        return graph.vertex(members.ordinal(number));
    }

    private void fill(String key, IntFunction<Object> values) {
        Column column = graph.column(key);
        for (int member = 0; member < members.size(); member++) {
            column.setValue(graph.extract().all().indexOf(members.ordinal(member)), values.apply(member));
        }
    }

    /** Null if the setting is absent. */
    private double @Nullable [] numbers(String setting) {
        Traversal.Admin<Vertex, Number> traversal = traversal(setting);
        if (traversal == null) {
            return null;
        }
        double[] numbers = new double[members.size()];
        Arrays.setAll(numbers, member -> {
            analysis.workers().check();
            return TraversalUtil.apply((Vertex) member(member), traversal).doubleValue();
        });
        return numbers;
    }

    private boolean pageRank() {
        Incident edges = edges(PAGE_RANK + "edgeTraversal", Direction.OUT);
        String key = state.getString(PAGE_RANK + "property");
        double alpha = state.getDouble(PAGE_RANK + "alpha");
        double epsilon = state.getDouble(PAGE_RANK + "epsilon");
        int iterations = state.getInt(PAGE_RANK + "maxIterations");
        if (edges == null || iterations < 1 || !(epsilon <= 1 && alpha >= 0 && alpha <= 1)) {
            return false;
        }
        double[] given = numbers(PAGE_RANK + "initialRankTraversal");
        double[] ranks = given != null
                ? given
                : DoubleStream.generate(() -> 1.0 / members.size())
                        .limit(members.size())
                        .toArray();
        if (!Arrays.stream(ranks).allMatch(rank -> rank >= 0)) {
            return false;
        }
        // The program's iteration 0 counts edges, and its iteration 1 hands out the first ranks.
        int further = startsConverged(key, ranks, epsilon) ? 0 : iterations - 1;
        PageRank.Ranks result = new PageRank(alpha, further, epsilon)
                .run(
                        analysis.workers(),
                        topology(edges, null, Algorithms.pageRankNeeds(edges.direction())),
                        edges.direction(),
                        ranks,
                        given == null ? 1 : Arrays.stream(given).sum(),
                        null);
        fill(key, member -> result.values()[member]);
        memory.setIteration(1 + result.iterations());
        return true;
    }

    /** The program compares the first ranks with whatever the vertices already hold under its key. */
    private boolean startsConverged(String key, double[] ranks, double epsilon) {
        double change = 0;
        for (int member = 0; member < ranks.length && change < epsilon; member++) {
            change += Math.abs(
                    ranks[member] - member(member).<Double>property(key).orElse(0.0));
        }
        return change < epsilon;
    }

    private boolean components() {
        // TinkerPop files this setting under PageRank's name.
        Incident edges = edges(PAGE_RANK + "edgeTraversal", Direction.BOTH);
        if (edges == null || edges.direction() != Direction.BOTH || !placeHaltedTraversers()) {
            return false;
        }
        int[] components = WeakComponents.of(analysis.workers(), topology(edges, null, Algorithms.COMPONENT_NEEDS));
        IntFunction<Object> names = analysis.ids(members, VertexIds.Order.TEXT).nameGroups(components);
        String[] texts = new String[members.size()];
        fill(state.getString(COMPONENT + "property", ConnectedComponentVertexProgram.COMPONENT), member -> {
            if (texts[components[member]] == null) {
                texts[components[member]] = names.apply(member).toString();
            }
            return texts[components[member]];
        });
        return true;
    }

    /**
     * Moves the traversers that the job before left with the master to their vertices, as the programs do first. Doing
     * it twice does no harm. False if one of them is on something else than a vertex.
     */
    boolean placeHaltedTraversers() {
        Map<Integer, TraverserSet<Object>> byVertex = new HashMap<>();
        for (Traverser.Admin<Object> traverser : TraversalVertexProgram.loadHaltedTraversers(state)) {
            if (!(traverser.get() instanceof Vertex vertex)) {
                return false;
            }
            byVertex.computeIfAbsent(graph.indexOf(vertex), index -> new TraverserSet<>())
                    .add(traverser);
        }
        byVertex.remove(-1);
        byVertex.forEach(graph.column(TraversalVertexProgram.HALTED_TRAVERSERS)::setValue);
        return true;
    }

    private boolean peerPressure() {
        Incident edges = edges(PEER_PRESSURE + "edgeTraversal", Direction.OUT);
        if (edges == null || state.getBoolean(PEER_PRESSURE + "distributeVote")) {
            return false;
        }
        double[] strengths = numbers(PAGE_RANK + "initialVoteStrengthTraversal");
        // Sums of fractions depend on their order, and with them who wins a tie.
        if (strengths != null
                && !Arrays.stream(strengths).allMatch(strength -> strength >= 0 && strength == (int) strength)) {
            return false;
        }
        Topology topology = topology(edges, null, Algorithms.LABEL_NEEDS);
        VertexIds ids = analysis.ids(members, VertexIds.Order.TEXT);
        LabelPropagation.Labels labels = LabelPropagation.byPeerPressure(
                analysis.workers(),
                topology,
                edges.direction(),
                ids.ranks(members.size()),
                strengths,
                state.getInt(PEER_PRESSURE + "maxIterations"));
        fill(state.getString(PEER_PRESSURE + "property"), member -> ids.idAtRank(labels.values()[member]));
        memory.setIteration(labels.rounds());
        return true;
    }
}
