package io.cairngraph.process.algorithm.kernel;

import io.cairngraph.concurrent.Workers;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** The vertices most like a given one: the neighbours that two share, over those that either has. */
public final class Jaccard {
    private static final int GRAIN = 16;

    private final Neighbours forward;
    private final Neighbours backward;

    /** A vertex is not its own neighbour, and parallel edges count once. */
    public Jaccard(Workers workers, Topology topology, Direction direction) {
        this.forward = topology.along(direction).distinct(workers);
        this.backward = direction == Direction.BOTH
                ? forward
                : topology.against(direction).distinct(workers);
    }

    /**
     * A row for each source, with the similarities as weights: the most similar first, and then by number. Vertices that
     * share no neighbour with the source are left out.
     */
    public Neighbours mostSimilar(Workers workers, int[] sources, int top, double minimum) {
        IntFunction<Tally> tallies = workers.each(() -> new Tally(forward.size));
        return Rows.collect(workers, sources.length, true, (worker, from, to, rows) -> {
                    for (int i = from; i < to; i++) {
                        if (i % GRAIN == 0) {
                            workers.check();
                        }
                        writeRow(sources[i], tallies.apply(worker), top, minimum, rows);
                    }
                })
                .join(workers);
    }

    private void writeRow(int source, Tally shared, int top, double minimum, Rows.Writer rows) {
        shared.clear();
        for (int at = forward.from(source), end = forward.to(source); at < end; at++) {
            int neighbour = forward.targets[at];
            for (int next = backward.from(neighbour), last = backward.to(neighbour); next < last; next++) {
                shared.add(backward.targets[next], 1);
            }
        }
        TreeSet<Match> best = new TreeSet<>(Match.BEST_FIRST);
        double threshold = minimum;
        for (int i = 0; i < shared.size(); i++) {
            int other = shared.key(i);
            double similarity = shared.of(other) / (forward.degree(source) + forward.degree(other) - shared.of(other));
            if (similarity >= threshold && other != source) {
                best.add(new Match(other, similarity));
                if (best.size() > top) {
                    best.pollLast();
                    threshold = best.last().similarity();
                }
            }
        }
        best.forEach(match -> rows.add(match.vertex(), match.similarity()));
        rows.endRow();
    }

    private record Match(int vertex, double similarity) {
        static final Comparator<Match> BEST_FIRST =
                Comparator.comparingDouble(Match::similarity).reversed().thenComparingInt(Match::vertex);
    }
}
