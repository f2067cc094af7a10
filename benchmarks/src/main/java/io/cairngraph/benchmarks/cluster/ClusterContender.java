package io.cairngraph.benchmarks.cluster;

import io.cairngraph.benchmarks.social.GremlinContender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.nio.file.Path;

/** A graph on a cluster. A subclass has a public constructor that takes a folder, the data and the nodes' addresses. */
public abstract class ClusterContender extends GremlinContender {
    /** Whether the next {@link #open} may answer from a cache that misses other servers' latest commits. */
    protected boolean mayBeStale;

    protected ClusterContender(Path folder, SocialGraph data) throws IOException {
        super(folder, data);
    }

    /** Makes the next query find none of its data in this process. */
    protected abstract void forgetData() throws Exception;

    /** How often it has waited for the cluster since it was opened; 0 if it cannot tell. */
    protected long roundTrips() {
        return 0;
    }
}
