package io.cairngraph.benchmarks.patterns;

import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.as;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.not;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.where;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** LSQB's nine patterns, each as a chain and with {@code match()}. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
public final class LsqbQueries extends GremlinQueries {
    public LsqbQueries() {
        count(
                "Q1 a chain of eight labels",
                g -> g.V().hasLabel("Country")
                        .in("isPartOf")
                        .hasLabel("City")
                        .in("isLocatedIn")
                        .hasLabel("Person")
                        .in("hasMember")
                        .out("containerOf")
                        .in("replyOf")
                        .out("hasTag")
                        .out("hasType"),
                g -> g.V().hasLabel("Country")
                        .match(
                                as("country").in("isPartOf").hasLabel("City").as("city"),
                                as("city").in("isLocatedIn").hasLabel("Person").as("person"),
                                as("person").in("hasMember").as("forum"),
                                as("forum").out("containerOf").as("post"),
                                as("post").in("replyOf").as("comment"),
                                as("comment").out("hasTag").as("tag"),
                                as("tag").out("hasType").as("class")));
        count(
                "Q2 replies to a friend's post",
                g -> g.V().hasLabel("Person")
                        .as("replier")
                        .in("hasCreator")
                        .hasLabel("Comment")
                        .out("replyOf")
                        .hasLabel("Post")
                        .out("hasCreator")
                        .both("knows")
                        .where(eq("replier")),
                g -> g.V().hasLabel("Person")
                        .match(
                                as("replier").both("knows").as("author"),
                                as("replier")
                                        .in("hasCreator")
                                        .hasLabel("Comment")
                                        .as("comment"),
                                as("comment").out("replyOf").hasLabel("Post").as("post"),
                                as("post").out("hasCreator").as("author")));
        count(
                "Q3 triangles in one country",
                g -> g.V().hasLabel("Country")
                        .as("country")
                        .in("isPartOf")
                        .in("isLocatedIn")
                        .hasLabel("Person")
                        .as("a")
                        .both("knows")
                        .where(out("isLocatedIn").out("isPartOf").as("country"))
                        .both("knows")
                        .where(out("isLocatedIn").out("isPartOf").as("country"))
                        .both("knows")
                        .where(eq("a")),
                g -> g.V().hasLabel("Person")
                        .match(
                                as("a").out("isLocatedIn").out("isPartOf").as("country"),
                                as("a").both("knows").as("b"),
                                as("b").out("isLocatedIn").out("isPartOf").as("country"),
                                as("b").both("knows").as("c"),
                                as("c").out("isLocatedIn").out("isPartOf").as("country"),
                                as("c").both("knows").as("a")));
        count(
                "Q4 a star around a message",
                g -> taggedAndWritten(g).in("likes").select("message").in("replyOf"),
                g -> messages(g)
                        .match(
                                as("message").out("hasTag").as("tag"),
                                as("message").out("hasCreator").as("creator"),
                                as("message").in("likes").as("fan"),
                                as("message").in("replyOf").as("reply")));
        count(
                "Q5 replies with another tag",
                LsqbQueries::otherTags,
                g -> g.V().hasLabel("Tag").match(otherTagClauses()));
        count(
                "Q6 interests two hops away",
                g -> twoHops(g).out("hasInterest"),
                g -> g.V().hasLabel("Person").match(interestClauses()));
        count(
                "Q7 a star with optional edges",
                g -> taggedAndWritten(g).optional(in("likes")).select("message").optional(in("replyOf")),
                g -> messages(g)
                        .match(
                                as("message").out("hasTag").as("tag"),
                                as("message").out("hasCreator").as("creator"),
                                as("message").optional(in("likes")).as("fan"),
                                as("message").optional(in("replyOf")).as("reply")));
        count(
                "Q8 replies without the tag",
                g -> otherTags(g).where(not(as("reply").out("hasTag").as("tag"))),
                g -> g.V().hasLabel("Tag")
                        .match(otherTagClauses(not(as("reply").out("hasTag").as("tag")))));
        count(
                "Q9 interests of strangers two hops away",
                g -> twoHops(g).where(not(both("knows").as("a"))).out("hasInterest"),
                g -> g.V().hasLabel("Person")
                        .match(interestClauses(not(as("a").both("knows").as("c")))));
    }

    private void count(
            String name,
            Function<GraphTraversalSource, GraphTraversal<?, ?>> chain,
            Function<GraphTraversalSource, GraphTraversal<?, ?>> match) {
        add(name, "chain", (g, p) -> chain.apply(g).count());
        add(name, "match", (g, p) -> match.apply(g).count());
    }

    private static GraphTraversal<Vertex, Vertex> messages(GraphTraversalSource g) {
        return g.V().hasLabel("Post", "Comment");
    }

    private static GraphTraversal<Vertex, Vertex> taggedAndWritten(GraphTraversalSource g) {
        return messages(g)
                .as("message")
                .out("hasTag")
                .select("message")
                .out("hasCreator")
                .select("message");
    }

    private static GraphTraversal<Vertex, Vertex> otherTags(GraphTraversalSource g) {
        return g.V().hasLabel("Tag")
                .as("tag")
                .in("hasTag")
                .hasLabel("Post", "Comment")
                .in("replyOf")
                .as("reply")
                .out("hasTag")
                .where(neq("tag"));
    }

    private static Traversal<?, ?>[] otherTagClauses(Traversal<?, ?>... more) {
        return joined(
                more,
                as("tag").in("hasTag").hasLabel("Post", "Comment").as("message"),
                as("message").in("replyOf").as("reply"),
                as("reply").out("hasTag").as("other"),
                where("tag", neq("other")));
    }

    private static GraphTraversal<Vertex, Vertex> twoHops(GraphTraversalSource g) {
        return g.V().hasLabel("Person").as("a").both("knows").both("knows").where(neq("a"));
    }

    private static Traversal<?, ?>[] interestClauses(Traversal<?, ?>... more) {
        return joined(
                more,
                as("a").both("knows").as("b"),
                as("b").both("knows").as("c"),
                as("c").out("hasInterest").as("tag"),
                where("a", neq("c")));
    }

    private static Traversal<?, ?>[] joined(Traversal<?, ?>[] last, Traversal<?, ?>... first) {
        return Stream.concat(Stream.of(first), Stream.of(last)).toArray(Traversal<?, ?>[]::new);
    }
}
