package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.access.Conditions;
import io.cairngraph.process.access.Expand;
import io.cairngraph.process.cost.Statistics;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The sizes by which a pattern's order is chosen. Counters give those of labels. The rest comes from a few vertices of each
 * variable, reached as the pattern would reach them, so that hubs weigh as much as they will. Nothing is kept between
 * queries, so nothing goes stale.
 */
final class Estimates {
    private static final int SAMPLE = 16;
    private static final int EDGES_LOOKED_AT = 8;
    private static final int LONGEST_COUNT = 1 << 12;

    /**
     * One direction of an edge.
     *
     * @param degree edges for each vertex
     * @param passing the share of them that pass their own tests and those of their far ends
     * @param edges in the whole graph
     */
    record Fanout(double degree, double passing, double edges) {}

    private final Run run;
    private final Pattern pattern;
    private final Domains domains;
    private final Statistics statistics;
    private final int[][] samples;
    private final double[] populations;
    private final double[] sizes;

    /** What a scan would read and give, before the labels that hops reach have narrowed the others. */
    private final double[] scanned;

    private final double[] scanSizes;

    private final @Nullable Fanout[] fanouts;

    /** @param inputs by variable, some of the vertices that the input gives it */
    Estimates(Run run, Pattern pattern, Domains domains, int[][] inputs) {
        int count = pattern.variables().size();
        this.run = run;
        this.pattern = pattern;
        this.domains = domains;
        this.statistics = new Statistics(run.transaction);
        this.samples = new int[count][0];
        this.populations = new double[count];
        this.sizes = new double[count];
        this.fanouts = new Fanout[2 * pattern.edges().size()];
        for (int variable = 0; variable < count; variable++) {
            switch (pattern.variables().get(variable).origin()) {
                case INPUT -> {
                    samples[variable] = inputs[variable];
                    populations[variable] = statistics.size(run.transaction.labelOf(inputs[variable][0]));
                    sizes[variable] = populations[variable];
                }
                case SCAN, HOP -> sample(variable);
                case EDGE, UNUSED -> {}
            }
        }
        this.scanned = populations.clone();
        this.scanSizes = sizes.clone();
        for (int edge = 0; edge < pattern.edges().size(); edge++) {
            fanout(edge, true);
        }
    }

    private void sample(int variable) {
        List<Label> labels = statistics.labels(
                ElementKind.VERTEX,
                Conditions.of(pattern.variables().get(variable).filter(), run));
        populations[variable] =
                Math.max(1, labels.stream().mapToLong(statistics::size).sum());
        Domain domain = domains.of(variable);
        if (domain != null) {
            sizes[variable] = domain.vertices.length;
            samples[variable] = spread(domain.vertices, domain.vertices.length);
            return;
        }
        IntPredicate test = domains.test(run, variable);
        List<Ordinals.Range> ranges = VertexScan.rangesOf(run.catalog, labels);
        long total = Ordinals.size(ranges);
        IntArrayList passing = new IntArrayList();
        int tried = 0;
        int tries = test == null ? SAMPLE : 4 * SAMPLE;
        for (int i = 0; i < tries && i < total; i++) {
            int vertex = nth(ranges, total <= tries ? i : Math.floorMod((i * 0x9e3779b97f4a7c15L) >>> 1, total));
            if (run.transaction.vertex(vertex) != null) {
                tried++;
                if (test == null || test.test(vertex)) {
                    passing.add(vertex);
                }
            }
        }
        sizes[variable] = populations[variable] * (passing.size() + 0.2) / (tried + 0.2);
        samples[variable] = spread(passing.buffer, passing.size());
    }

    private static int nth(List<Ordinals.Range> ranges, long position) {
        long left = position;
        int range = 0;
        for (; left >= ranges.get(range).to() - ranges.get(range).from(); range++) {
            left -= ranges.get(range).to() - ranges.get(range).from();
        }
        return ranges.get(range).from() + (int) left;
    }

    private static int[] spread(int[] vertices, int size) {
        int[] sample = new int[Math.min(SAMPLE, size)];
        Arrays.setAll(sample, i -> vertices[(int) ((long) i * size / sample.length)]);
        return sample;
    }

    /** How many vertices have a label that the variable allows, and that its hop was seen to reach. */
    double population(int variable) {
        return populations[variable];
    }

    /** How many of them pass its tests. */
    double size(int variable) {
        return sizes[variable];
    }

    int[] sampleOf(int variable) {
        return samples[variable];
    }

    double scanned(int variable) {
        return scanned[variable];
    }

    double scanSize(int variable) {
        return scanSizes[variable];
    }

    Fanout fanout(int edge, boolean forward) {
        Fanout known = fanouts[2 * edge + (forward ? 0 : 1)];
        if (known == null) {
            known = measure(pattern.edges().get(edge), forward);
            fanouts[2 * edge + (forward ? 0 : 1)] = known;
        }
        return known;
    }

    private Fanout measure(Pattern.Edge edge, boolean forward) {
        int near = forward ? edge.from() : edge.to();
        int far = forward ? edge.to() : edge.from();
        Neighbours list = new Neighbours(run, edge, forward, domains.test(run, far));
        double edges = statistics.edges(Expand.hopOf(edge.hop()));
        double degrees = 0;

        IntArrayList reached = new IntArrayList();
        for (int vertex : samples[near]) {
            degrees += list.degreeUpTo(vertex, LONGEST_COUNT);
            reached.add(
                    list.open(vertex, EDGES_LOOKED_AT * SAMPLE / samples[near].length)
                            .targets(),
                    list.from,
                    list.to - list.from);
        }
        Pattern.Variable end = pattern.variables().get(far);
        if (forward
                && end.origin() == Pattern.Origin.HOP
                && far > near
                && domains.of(far) == null
                && !reached.isEmpty()) {
            samples[far] = spread(reached.buffer, reached.size());
            double population = Arrays.stream(reached.buffer, 0, reached.size())
                    .mapToObj(run.transaction::labelOf)
                    .distinct()
                    .mapToLong(statistics::size)
                    .sum();
            sizes[far] = Math.min(sizes[far], Math.max(1, population));
            populations[far] = Math.min(populations[far], Math.max(1, population));
        }
        // A sample that misses the few hubs of a label says too little, and the counters know better.
        boolean isWhole = samples[near].length >= sizes[near]
                || pattern.variables().get(near).origin() == Pattern.Origin.INPUT;
        double degree = Math.max(
                degrees / Math.max(1, samples[near].length),
                isWhole ? 0 : edges / populations[near] / (degrees > 0 ? 2 : 8));
        double expected = (edge.filter().isEmpty() ? 1 : 0.3) * sizes[far] / populations[far];
        return new Fanout(degree, (reached.size() + expected) / (list.edgesRead + 1), edges);
    }
}
