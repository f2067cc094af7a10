package io.cairngraph.process.pattern;

import io.cairngraph.process.logical.Pattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a join, and all that follows from it. The variables that are left fall into parts that share no condition.
 * Those of which nothing is read are counted, each on its own, and only the rest is listed.
 *
 * @param vertex the variable that it binds, or -1 for a step that only lists the edges between two bound ones
 * @param edge the edge that it follows, or -1 if it takes the variable's own vertices
 * @param join the equality by which it finds those, or null
 * @param bound the variables that are bound after it
 * @param counted the first steps of the parts that are counted
 * @param next the step that is listed after it, or null
 * @param runs how often it is expected to start
 * @param reads how many entries it is expected to read in all
 * @param rows how many it and the listed steps after it are expected to give
 */
record JoinOrder(
        int vertex,
        int edge,
        boolean forward,
        Pattern.@Nullable Comparison join,
        long binds,
        long bound,
        List<Part> counted,
        @Nullable JoinOrder next,
        double runs,
        double reads,
        double rows,
        double cost) {
    /**
     * @param boundary the bound variables on which its count depends
     * @param key the one of them by which counts are remembered, or -1
     * @param sweeps whether so many are needed that they are worked out an extent at a time
     */
    record Part(JoinOrder first, long boundary, int key, boolean sweeps) {}

    boolean binds(int variable) {
        return (binds >> variable & 1) != 0;
    }

    /** Whether this is the step after which all of some variables are bound. */
    boolean completes(long variables) {
        return (variables & binds) != 0 && (variables & ~bound) == 0;
    }
}
