package io.cairngraph.server.access;

import io.cairngraph.store.Cluster;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The users that all servers of a cluster share. */
final class ClusterUsers extends UserStore {
    private static final String DOCUMENT = "users";

    private final Cluster cluster;

    /** Takes over the connection. */
    ClusterUsers(Cluster cluster) {
        this.cluster = cluster;
    }

    @Override
    Object version() {
        return ByteBuffer.wrap(cluster.document(DOCUMENT));
    }

    @Override
    Map<String, User> read() {
        return usersOf(cluster.document(DOCUMENT));
    }

    @Override
    void update(Consumer<Map<String, User>> change) {
        cluster.updateDocument(DOCUMENT, stored -> {
            Map<String, User> users = usersOf(stored);
            change.accept(users);
            return encode(users);
        });
    }

    private static Map<String, User> usersOf(byte[] stored) {
        return stored.length == 0 ? new TreeMap<>() : decode(stored, "The cluster's list of users");
    }

    @Override
    public void close() {
        cluster.close();
    }
}
