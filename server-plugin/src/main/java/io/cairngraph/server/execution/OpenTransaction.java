package io.cairngraph.server.execution;

import io.cairngraph.CairnGraph;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.User;
import io.cairngraph.server.query.Query;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** The calling thread's transaction in one space, under one user's grant. */
final class OpenTransaction {
    private final CairnGraph graph;
    private final String space;
    private final RoleAccess access;
    private boolean mayHaveWrites;

    OpenTransaction(CairnGraph graph, String space, RoleAccess access) {
        this.graph = graph;
        this.space = space;
        this.access = access;
        graph.tx().restrict(access);
    }

    /** The graph's own source: adding a strategy to it would cost more than a small query does. */
    GraphTraversalSource sourceFor(RunningQuery running, Query query) {
        mayHaveWrites |= query.outline().mayWrite();
        access.workFor(running);
        return graph.traversal();
    }

    CairnGraph graph() {
        return graph;
    }

    String space() {
        return space;
    }

    Grant grant() {
        return access.grant();
    }

    boolean stillAllows(User user) {
        return access.grant().equals(user.grantIn(space));
    }

    boolean mayHaveWrites() {
        return mayHaveWrites;
    }

    void commit() {
        // Closing a graph takes its transactions away, and only the attempt to commit tells of that.
        if (mayHaveWrites || graph.tx().isOpen()) {
            graph.tx().commit();
        }
    }

    /** Does nothing after a commit. */
    void rollback() {
        access.workFor(null);
        if (graph.tx().isOpen()) {
            graph.tx().rollback();
        }
    }
}
