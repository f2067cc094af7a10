package io.cairngraph.benchmarks.patterns;

import io.cairngraph.benchmarks.workload.GremlinQueries;

/** The thirty patterns. A match may use an edge twice, and parallel edges make a match each. */
public final class PatternQueries extends GremlinQueries {
    public PatternQueries() {
        addAll(new SocialPatterns());
        addAll(new PaymentPatterns());
    }
}
