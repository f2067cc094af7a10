package io.cairngraph.benchmarks.snb;

import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.coalesce;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.select;

import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The pieces that many of the traversals share, as an application would keep them. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class Steps {
    private Steps() {}

    static GraphTraversal<Vertex, Vertex> person(GraphTraversalSource g, Map<String, Object> p) {
        return g.V().has("Person", "id", p.get("person"));
    }

    static GraphTraversal<Vertex, Vertex> message(GraphTraversalSource g, Map<String, Object> p) {
        return g.V().hasLabel("Post", "Comment").has("id", p.get("message"));
    }

    /** Friends and their friends, once each and without the person. */
    static GraphTraversal<Vertex, Vertex> circleByRepeat(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .as("me")
                .repeat(both("knows"))
                .emit()
                .times(2)
                .dedup()
                .where(neq("me"));
    }

    /** The same people as {@link #circleByRepeat}. */
    static GraphTraversal<Vertex, Vertex> circleByUnion(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .as("me")
                .union(both("knows"), both("knows").both("knows"))
                .where(neq("me"))
                .dedup();
    }

    /** A message's text, or its photo. */
    static GraphTraversal<?, ?> content() {
        return coalesce(__.values("content"), __.values("imageFile"));
    }

    /** A property of the element that a step labelled. */
    static GraphTraversal<?, ?> ofLabel(String label, String key) {
        return select(label).values(key);
    }

    /** A property of the vertex that is a map entry's key. */
    static GraphTraversal<?, ?> ofKey(String key) {
        return select(Column.keys).values(key);
    }

    static GraphTraversal<?, ?> ofCreator(String key) {
        return out("hasCreator").values(key);
    }
}
