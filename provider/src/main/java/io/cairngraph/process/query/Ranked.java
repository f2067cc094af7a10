package io.cairngraph.process.query;

import io.cairngraph.process.plan.Ranking;

/** A source that may be able to give runs of rows in the order of a key, so that the best few end the reading. */
interface Ranked {
    void rankBy(Ranking ranking);

    /** The present row is not good enough. If it belongs to an ordered run, the rest of that run is skipped. */
    void skipWorse();
}
