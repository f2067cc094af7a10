package io.cairngraph.benchmarks.snb;

import io.cairngraph.benchmarks.workload.GremlinQueries;

/** All of the workload's traversals. Each read has two spellings, {@code a} and {@code b}. */
public final class SnbQueries extends GremlinQueries {
    public SnbQueries() {
        addAll(new FeedReads());
        addAll(new TopicReads());
        addAll(new PeopleReads());
        addAll(new PathReads());
        addAll(new ShortReads());
        addAll(new Updates());
    }
}
