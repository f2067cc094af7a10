package io.cairngraph.ignite;

import io.cairngraph.Scratch;
import io.cairngraph.store.Cluster;
import io.cairngraph.store.Store;
import io.cairngraph.store.StoreContract;
import org.junit.jupiter.api.AfterAll;

class ClusterStoreTest extends StoreContract {
    private static final Cluster CLUSTER = TestCluster.connect(Scratch.ROOT);

    private final String space = TestCluster.newSpaceName();

    @Override
    protected Store open() {
        return CLUSTER.open(space);
    }

    @AfterAll
    static void disconnect() {
        CLUSTER.close();
    }
}
