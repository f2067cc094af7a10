package io.cairngraph.benchmarks.snb;

import static io.cairngraph.benchmarks.workload.Row.FRESH;
import static org.apache.tinkerpop.gremlin.process.traversal.P.within;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.V;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** The eight updates, each one traversal and one commit, and the reads that check what they wrote. */
final class Updates extends GremlinQueries {
    private static final String TEXT = "About this and that, and what came of it.";

    Updates() {
        addVertex(
                "U1 add a person",
                "Person",
                (g, p) -> tagged(
                        g.addV("Person")
                                .property("id", p.get(FRESH))
                                .property("firstName", "First")
                                .property("lastName", "Last")
                                .property("gender", "female")
                                .property("birthday", 0L)
                                .property("birthMonthDay", 101)
                                .property("creationDate", p.get(FRESH))
                                .property("locationIP", "10.0.0.1")
                                .property("browserUsed", "Firefox")
                                .property("language", "en")
                                .property("email", "new@example.org")
                                .sideEffect(edge("isLocatedIn", "City", p.get("city")))
                                .sideEffect(edge("studyAt", "University", p.get("university"))
                                        .property("classYear", 2010))
                                .sideEffect(edge("workAt", "Company", p.get("company"))
                                        .property("workFrom", 2012)),
                        "hasInterest",
                        p));
        addEdge("U2 like a post", "Person", "person", "likes", "Post", "post", "creationDate");
        addEdge("U3 like a comment", "Person", "person", "likes", "Comment", "comment", "creationDate");
        addVertex(
                "U4 add a forum",
                "Forum",
                (g, p) -> tagged(
                        g.addV("Forum")
                                .property("id", p.get(FRESH))
                                .property("title", "Group")
                                .property("creationDate", p.get(FRESH))
                                .sideEffect(edge("hasModerator", "Person", p.get("person"))),
                        "hasTag",
                        p));
        addEdge("U5 join a forum", "Forum", "forum", "hasMember", "Person", "person", "joinDate");
        addVertex(
                "U6 add a post",
                "Post",
                (g, p) -> tagged(
                        newMessage(g, "Post", p)
                                .property("language", "en")
                                .sideEffect(__.addE("containerOf").from(V().has("Forum", "id", p.get("forum")))),
                        "hasTag",
                        p));
        addVertex(
                "U7 add a comment",
                "Comment",
                (g, p) -> tagged(
                        newMessage(g, "Comment", p).sideEffect(edge("replyOf", "Post", p.get("post"))), "hasTag", p));
        addEdge("U8 add a friendship", "Person", "person", "knows", "Person", "other", "creationDate");
    }

    private void addVertex(String name, String label, Query update) {
        add(name, update);
        add(
                name + ", check",
                (g, p) -> g.V().has(label, "id", p.get(FRESH)).both().values("id"));
    }

    private void addEdge(
            String name, String fromLabel, String from, String label, String toLabel, String to, String time) {
        add(
                name,
                (g, p) -> g.V().has(fromLabel, "id", p.get(from))
                        .as("source")
                        .V()
                        .has(toLabel, "id", p.get(to))
                        .addE(label)
                        .from("source")
                        .property(time, p.get(FRESH))
                        .discard());
        add(
                name + ", check",
                (g, p) -> g.V().has(fromLabel, "id", p.get(from))
                        .outE(label)
                        .has(time, p.get(FRESH))
                        .inV()
                        .values("id"));
    }

    private static GraphTraversal<Vertex, Vertex> newMessage(
            GraphTraversalSource g, String label, Map<String, Object> p) {
        return g.addV(label)
                .property("id", p.get(FRESH))
                .property("creationDate", p.get(FRESH))
                .property("locationIP", "10.0.0.1")
                .property("browserUsed", "Firefox")
                .property("content", TEXT)
                .property("length", TEXT.length())
                .sideEffect(edge("hasCreator", "Person", p.get("person")))
                .sideEffect(edge("isLocatedIn", "Country", p.get("country")));
    }

    private static GraphTraversal<?, Edge> edge(String label, String toLabel, @Nullable Object id) {
        return __.addE(label).to(V().has(toLabel, "id", id));
    }

    private static Traversal<?, ?> tagged(GraphTraversal<Vertex, Vertex> added, String label, Map<String, Object> p) {
        return added.as("added")
                .V()
                .has("Tag", "id", within((List<?>) p.get("tags")))
                .addE(label)
                .from("added")
                .discard();
    }
}
