package io.cairngraph.process.algorithm.paths;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The paths up to a length that visit no vertex twice, shortest first; if the source is the target, the cycles through it.
 * It goes depth-first, once for each length, so it holds one path at a time however many there are.
 */
public final class SimplePaths {
    private final Guide guide;
    private final Arcs arcs;
    private final double longest;
    private final Runnable check;
    private final boolean[] onPath;

    /** For each depth, the arc that was taken, where to look for the next, and the length before it. */
    private final int[] path;

    private final int[] positions;
    private final double[] lengths;
    private int depth;

    /** The present pass gives the paths that are longer than the first and at most as long as the second. */
    private double given;

    private double bound;
    private double nextBound = Double.POSITIVE_INFINITY;

    /** @param above all paths are longer than this */
    public SimplePaths(Guide guide, double above, double longest, Runnable check) {
        this.guide = guide;
        this.arcs = guide.arcs;
        this.longest = Guide.roundedUp(longest);
        this.check = check;
        this.onPath = new boolean[arcs.vertices()];
        this.path = new int[arcs.vertices() + 1];
        this.positions = new int[path.length];
        this.lengths = new double[path.length];
        this.given = above;
        this.bound = above;
        this.positions[0] = guide.firstLeaving[guide.source];
        onPath[guide.source] = true;
    }

    /** The arcs of the next path; null at the end. */
    public int @Nullable [] next() {
        do {
            while (depth >= 0) {
                check.run();
                int arc = nextArc();
                if (arc < 0) {
                    retreat();
                    continue;
                }
                path[depth] = arc;
                int head = arcs.heads()[arc];
                double length = lengths[depth] + arcs.weights()[arc];
                if (head != guide.target) {
                    onPath[head] = true;
                    lengths[++depth] = length;
                    positions[depth] = guide.firstLeaving[head];
                } else if (length > given) {
                    return Arrays.copyOf(path, depth + 1);
                }
            }
        } while (startPass());
        return null;
    }

    private int nextArc() {
        int vertex = depth == 0 ? guide.source : arcs.heads()[path[depth - 1]];
        int ready = depth == 0 ? 0 : arcs.readyAfter(path[depth - 1]);
        while (positions[depth] < guide.firstLeaving[vertex + 1]) {
            int arc = guide.leaving[positions[depth]++];
            int head = arcs.heads()[arc];
            if (arcs.times()[arc] >= ready && (head == guide.target || !onPath[head])) {
                double atLeast = lengths[depth] + guide.rest[arc];
                if (atLeast <= bound) {
                    return arc;
                }
                nextBound = Math.min(nextBound, atLeast);
                break;
            }
        }
        return -1;
    }

    private void retreat() {
        if (--depth >= 0) {
            onPath[arcs.heads()[path[depth]]] = false;
        }
    }

    private boolean startPass() {
        if (Double.isInfinite(nextBound) || nextBound > longest) {
            return false;
        }
        given = bound;
        bound = Guide.roundedUp(nextBound);
        nextBound = Double.POSITIVE_INFINITY;
        depth = 0;
        positions[0] = guide.firstLeaving[guide.source];
        return true;
    }
}
