package io.cairngraph.process.algorithm;

import io.cairngraph.codec.EdgeKey;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.process.algorithm.paths.Arcs;
import io.cairngraph.process.algorithm.paths.Guide;
import io.cairngraph.process.algorithm.paths.SimplePaths;
import io.cairngraph.process.algorithm.paths.Yen;
import io.cairngraph.structure.Pull;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** The services that give many paths: all the shortest, the k shortest, and the cycles through a vertex. */
final class PathServices {
    private static final Map<String, String> ENDS =
            Map.of("source", "the first vertex, or its id", "target", "the last vertex, or its id");
    private static final Map<String, String> TIMING = Map.of(
            "time", "the key that holds each edge's time, if no edge may be earlier than the one before it",
            "strict", "with time, whether each edge must be later than the one before it");

    private static final Comparator<EdgeKey> KEY_ORDER = Comparator.comparingInt(EdgeKey::source)
            .thenComparingInt(EdgeKey::target)
            .thenComparingInt(EdgeKey::type)
            .thenComparingLong(EdgeKey::rank);

    /** Gives the arcs of one path after another, and then null. It is read after the run, as rows are asked for. */
    private interface Paths {
        int @Nullable [] next();
    }

    private PathServices() {}

    static List<AlgorithmService> all() {
        return List.of(
                new AlgorithmService("allShortestPaths", PathServices::allShortest, List.of(ENDS, Call.WEIGHT, TIMING)),
                new AlgorithmService(
                        "kShortestPaths",
                        PathServices::kShortest,
                        List.of(ENDS, Call.WEIGHT, TIMING, Map.of("k", "how many paths at most"))),
                new AlgorithmService(
                        "cycles",
                        PathServices::cycles,
                        List.of(
                                TIMING,
                                Map.of(
                                        "source", "the vertex that each cycle starts and ends at, or its id",
                                        "maxLength", "the most edges in a cycle",
                                        "minLength", "the fewest edges in a cycle; 1 by default"))));
    }

    private static Algorithms.Plan allShortest(Call call) {
        return between(call, (analysis, corridor) -> {
            Guide guide = corridor.guide();
            while (Double.isFinite(corridor.reach()) && corridor.reach() <= Guide.roundedUp(guide.shortest())) {
                corridor.readBeyond(Guide.roundedUp(guide.shortest()), 2L * corridor.size());
                guide = corridor.guide();
            }
            return new SimplePaths(guide, -1, guide.shortest(), Workers::checkCurrent)::next;
        });
    }

    private static Algorithms.Plan kShortest(Call call) {
        call.arguments().required("k", Number.class);
        int k = call.count("k", 1, 1);
        return between(call, (analysis, corridor) -> {
            while (true) {
                Guide guide = corridor.guide();
                List<int[]> found = Yen.shortest(guide, k, analysis.workers()::check, analysis::reserveGradually);
                double last = found.size() < k
                        ? Double.POSITIVE_INFINITY
                        : guide.arcs().length(found.get(k - 1));
                if (last <= corridor.reach()) {
                    return listed(found);
                }
                corridor.readBeyond(Math.nextDown(last), 2L * corridor.size());
            }
        });
    }

    private static Paths listed(List<int[]> paths) {
        Iterator<int[]> each = paths.iterator();
        return () -> each.hasNext() ? each.next() : null;
    }

    /** The search gets a corridor whose sides have met. From a vertex to itself the one path has no edge. */
    private static Algorithms.Plan between(Call call, BiFunction<Analysis, Corridor, Paths> search) {
        Call.Named source = call.vertex("source");
        Call.Named target = call.vertex("target");
        return plan(call, source, target, (analysis, corridor) -> {
            if (source.ordinals().equals(target.ordinals())) {
                return listed(List.of(new int[0]));
            }
            corridor.readUntilSidesMeet();
            return search.apply(analysis, corridor);
        });
    }

    private static Algorithms.Plan cycles(Call call) {
        Call.Named source = call.vertex("source");
        call.arguments().required("maxLength", Number.class);
        int shortest = call.count("minLength", 1, 1);
        int longest = call.count("maxLength", 1, shortest);
        boolean undirected = call.direction(Direction.OUT) == Direction.BOTH;
        return plan(call, source, source, (analysis, corridor) -> {
            corridor.readBeyond(longest, Long.MAX_VALUE);
            Guide guide = corridor.guide();
            SimplePaths cycles = new SimplePaths(guide, shortest - 1, longest, Workers::checkCurrent);
            return () -> {
                int[] cycle = cycles.next();
                while (cycle != null && undirected && !isFirstOfItsTwoWays(cycle, corridor, guide.arcs())) {
                    cycle = cycles.next();
                }
                return cycle;
            };
        });
    }

    /** Without directions a cycle is found both ways round, unless times differ along it. There and back is none. */
    private static boolean isFirstOfItsTwoWays(int[] cycle, Corridor corridor, Arcs arcs) {
        int first = cycle[0];
        int last = cycle[cycle.length - 1];
        return cycle.length == 1
                || arcs.times()[first] != arcs.times()[last]
                || KEY_ORDER.compare(corridor.key(first), corridor.key(last)) < 0;
    }

    private static Algorithms.Plan plan(
            Call call, Call.Named source, Call.Named target, BiFunction<Analysis, Corridor, Paths> search) {
        Direction direction = call.direction(Direction.OUT);
        boolean strict = call.arguments().flag("strict");
        String time = strict
                ? call.arguments().required("time", String.class)
                : call.arguments().optional("time", String.class).orElse(null);
        TimeOrder order = time == null ? null : new TimeOrder(time, strict, direction == Direction.IN);
        Selection selection = call.selection();
        return analysis -> {
            IntPredicate selected = selection.vertexTest(analysis.view());
            source.check(selected);
            target.check(selected);
            analysis.stage("searching");
            Corridor corridor = new Corridor(
                    analysis,
                    selection,
                    direction,
                    order,
                    source.ordinals().get(0),
                    target.ordinals().get(0));
            Paths paths = search.apply(analysis, corridor);
            return graph -> CloseableIterator.of(Pull.<Object>of(() -> {
                int[] arcs = paths.next();
                return arcs == null ? null : corridor.row(graph, arcs);
            }));
        };
    }
}
