package io.cairngraph.process.computer;

import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.algorithm.Filters;
import io.cairngraph.process.algorithm.VertexSet;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.tinkerpop.gremlin.process.computer.MessageCombiner;
import org.apache.tinkerpop.gremlin.process.computer.MessageScope;
import org.apache.tinkerpop.gremlin.process.computer.Messenger;
import org.apache.tinkerpop.gremlin.process.computer.util.VertexProgramHelper;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalUtil;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** One worker's way to the messages of one iteration. */
final class Post<M> {
    /** What a scope has when it is made without an edge function. */
    private static final Object UNCHANGED = MessageScope.Local.of(__::outE).getEdgeFunction();

    private final ComputedGraph graph;
    private final Mail<M> received;
    private final Mail<M> sent;
    private final @Nullable MessageCombiner<M> combiner;
    private final List<BiConsumer<ViewVertex, List<M>>> fetchers = new ArrayList<>();

    /** Comparing scopes builds their traversals, so the last one is remembered. */
    private @Nullable MessageScope lastScope;

    private Mail.@Nullable Boxes<M> lastBoxes;

    Post(ComputedGraph graph, Mail<M> received, Mail<M> sent, @Nullable MessageCombiner<M> combiner) {
        this.graph = graph;
        this.received = received;
        this.sent = sent;
        this.combiner = combiner;
        received.allLocal().forEach((scope, boxes) -> fetchers.add(fetcher(scope, boxes)));
    }

    Messenger<M> messenger(ViewVertex vertex) {
        return new Messenger<>() {
            @Override
            public Iterator<M> receiveMessages() {
                List<M> messages = new ArrayList<>(received.global().get(vertex.index()));
                fetchers.forEach(fetcher -> fetcher.accept(vertex, messages));
                return messages.iterator();
            }

            @Override
            public void sendMessage(MessageScope scope, M message) {
                if (scope instanceof MessageScope.Global global) {
                    global.vertices().forEach(receiver -> sendTo(graph.indexOf(receiver), message));
                } else {
                    boxesOf(scope).put(vertex.index(), message, combiner);
                }
            }
        };
    }

    private void sendTo(int index, M message) {
        if (index >= 0) {
            sent.global().put(index, message, combiner);
        }
    }

    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // A program's scopes carry its messages.
    private Mail.Boxes<M> boxesOf(MessageScope scope) {
        if (scope != lastScope || lastBoxes == null) {
            lastBoxes = sent.local((MessageScope.Local<M>) scope);
            lastScope = scope;
        }
        return lastBoxes;
    }

    /** Goes against the scope's edges, from a receiver to its senders. */
    private BiConsumer<ViewVertex, List<M>> fetcher(MessageScope.Local<M> scope, Mail.Boxes<M> boxes) {
        Traversal.Admin<Vertex, Edge> reversed;
        // A supplier may hand every worker the same traversal, or clone one that is not safe for threads.
        synchronized (boxes) {
            reversed = scope.getIncidentTraversal().get().asAdmin().clone();
        }
        if (!reversed.isLocked()) {
            TraversalHelper.applyTraversalRecursively(GValueReductionStrategy.instance()::apply, reversed);
        }
        VertexProgramHelper.reverse(reversed);
        Incident plain = Incident.of(reversed);
        if (plain != null
                && scope.getEdgeFunction().equals(UNCHANGED)
                && graph.extract().keepsAllEdges()
                && Internals.of(graph.view()).optimizes()) {
            return alongBlocks(plain, boxes);
        }
        Traversal.Admin<Vertex, Edge> edges = Filters.bind(graph, reversed);
        return (vertex, messages) -> TraversalUtil.applyAll((Vertex) vertex, edges)
                .forEachRemaining(edge -> {
                    Vertex sender = edge.outVertex().equals(vertex) ? edge.inVertex() : edge.outVertex();
                    boxes.get(graph.indexOf(sender))
                            .forEach(message ->
                                    messages.add(scope.getEdgeFunction().apply(message, edge)));
                });
    }

    private BiConsumer<ViewVertex, List<M>> alongBlocks(Incident incident, Mail.Boxes<M> boxes) {
        Transaction transaction = Internals.of(graph.view()).current();
        EdgeCursor cursor = new EdgeCursor(() -> transaction, false);
        Hop hop = new Hop(incident.direction(), incident.labels().toArray(String[]::new));
        VertexSet all = graph.extract().all();
        return (vertex, messages) -> {
            cursor.open(vertex.ordinal(), hop);
            for (int at = cursor.next(); at >= 0; at = cursor.next()) {
                List<M> box = boxes.get(all.indexOf(cursor.targets[at]));
                for (int i = 0; i < box.size(); i++) {
                    messages.add(box.get(i));
                }
            }
        };
    }
}
