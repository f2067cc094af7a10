package io.cairngraph.benchmarks.snb;

import static io.cairngraph.benchmarks.snb.Steps.circleByRepeat;
import static io.cairngraph.benchmarks.snb.Steps.circleByUnion;
import static io.cairngraph.benchmarks.snb.Steps.content;
import static io.cairngraph.benchmarks.snb.Steps.ofCreator;
import static io.cairngraph.benchmarks.snb.Steps.ofLabel;
import static io.cairngraph.benchmarks.snb.Steps.person;
import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lte;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.coalesce;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.constant;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.math;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.project;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.select;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.unfold;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The complex reads that list the latest messages, replies and likes. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class FeedReads extends GremlinQueries {
    FeedReads() {
        String friends = "IC2 friends' latest messages";
        add(friends, "a", (g, p) -> latestByLabels(person(g, p).both("knows"), lte(p.get("before"))));
        add(friends, "b", (g, p) -> latestByEdges(person(g, p).both("knows"), lte(p.get("before"))));
        add("IC7 latest likers", "a", FeedReads::likersByDedup);
        add("IC7 latest likers", "b", FeedReads::likersByGroup);
        add("IC8 latest replies", "a", FeedReads::replies);
        add("IC8 latest replies", "b", FeedReads::repliesAsMaps);
        String circle = "IC9 circle's latest messages";
        add(circle, "a", (g, p) -> latestByLabels(circleByRepeat(g, p), lt(p.get("before"))));
        add(circle, "b", (g, p) -> latestByEdges(circleByUnion(g, p), lt(p.get("before"))));
    }

    private static Traversal<?, ?> latestByLabels(GraphTraversal<Vertex, Vertex> people, P<?> time) {
        return people.as("friend")
                .in("hasCreator")
                .has("creationDate", time)
                .order()
                .by("creationDate", desc)
                .by("id")
                .limit(20)
                .project("person", "firstName", "lastName", "message", "content", "created")
                .by(ofLabel("friend", "id"))
                .by(ofLabel("friend", "firstName"))
                .by(ofLabel("friend", "lastName"))
                .by("id")
                .by(content())
                .by("creationDate");
    }

    private static Traversal<?, ?> latestByEdges(GraphTraversal<Vertex, Vertex> people, P<?> time) {
        return people.in("hasCreator")
                .where(__.values("creationDate").is(time))
                .order()
                .by(__.values("creationDate"), desc)
                .by(__.values("id"))
                .range(0, 20)
                .project("person", "firstName", "lastName", "message", "content", "created")
                .by(ofCreator("id"))
                .by(ofCreator("firstName"))
                .by(ofCreator("lastName"))
                .by("id")
                .by(__.values("content", "imageFile"))
                .by("creationDate");
    }

    private static Traversal<?, ?> likersByDedup(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .as("me")
                .in("hasCreator")
                .as("message")
                .inE("likes")
                .as("like")
                .order()
                .by("creationDate", desc)
                .by(outV().values("id"))
                .by(ofLabel("message", "id"))
                .outV()
                .dedup()
                .limit(20)
                .project("person", "firstName", "lastName", "liked", "message", "content", "minutes", "isNew")
                .by("id")
                .by("firstName")
                .by("lastName")
                .by(ofLabel("like", "creationDate"))
                .by(ofLabel("message", "id"))
                .by(select("message").map(content()))
                .by(math("floor((like - message) / 60000)").by("creationDate"))
                .by(__.choose(both("knows").where(eq("me")), constant(false), constant(true)));
    }

    private static Traversal<?, ?> likersByGroup(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .in("hasCreator")
                .inE("likes")
                .group()
                .by(outV())
                .select(Column.values)
                .unfold()
                .map(unfold().order()
                        .by("creationDate", desc)
                        .by(inV().values("id"))
                        .limit(1))
                .order()
                .by("creationDate", desc)
                .by(outV().values("id"))
                .limit(20)
                .project("person", "firstName", "lastName", "liked", "message", "content", "minutes", "isNew")
                .by(outV().values("id"))
                .by(outV().values("firstName"))
                .by(outV().values("lastName"))
                .by("creationDate")
                .by(inV().values("id"))
                .by(inV().values("content", "imageFile"))
                .by(project("liked", "posted")
                        .by("creationDate")
                        .by(inV().values("creationDate"))
                        .math("floor((liked - posted) / 60000)"))
                .by(coalesce(outV().both("knows").has("id", p.get("person")).constant(false), constant(true)));
    }

    private static Traversal<?, ?> replies(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .in("hasCreator")
                .in("replyOf")
                .order()
                .by("creationDate", desc)
                .by("id")
                .limit(20)
                .project("person", "firstName", "lastName", "created", "reply", "content")
                .by(ofCreator("id"))
                .by(ofCreator("firstName"))
                .by(ofCreator("lastName"))
                .by("creationDate")
                .by("id")
                .by("content");
    }

    private static Traversal<?, ?> repliesAsMaps(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .in("hasCreator")
                .in("replyOf")
                .hasLabel("Comment")
                .as("comment")
                .out("hasCreator")
                .project("person", "firstName", "lastName", "created", "reply", "content")
                .by("id")
                .by("firstName")
                .by("lastName")
                .by(ofLabel("comment", "creationDate"))
                .by(ofLabel("comment", "id"))
                .by(ofLabel("comment", "content"))
                .order()
                .by(select("created"), desc)
                .by(select("reply"))
                .limit(20);
    }
}
