package io.cairngraph.benchmarks.snb;

import static io.cairngraph.benchmarks.snb.Steps.circleByRepeat;
import static io.cairngraph.benchmarks.snb.Steps.circleByUnion;
import static io.cairngraph.benchmarks.snb.Steps.ofKey;
import static io.cairngraph.benchmarks.snb.Steps.ofLabel;
import static io.cairngraph.benchmarks.snb.Steps.person;
import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.between;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gte;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.within;
import static org.apache.tinkerpop.gremlin.process.traversal.P.without;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.as;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.has;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.select;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.where;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Column;

/** The complex reads that rank tags, forums and experts. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class TopicReads extends GremlinQueries {
    TopicReads() {
        add("IC4 new topics", "a", TopicReads::topicsByGroup);
        add("IC4 new topics", "b", TopicReads::topicsByAggregate);
        add("IC5 new groups", "a", TopicReads::groupsBySum);
        add("IC5 new groups", "b", TopicReads::groupsByMembers);
        add("IC6 related tags", "a", TopicReads::relatedTags);
        add("IC6 related tags", "b", TopicReads::relatedTagsByMatch);
        add("IC12 experts", "a", TopicReads::expertsByGroup);
        add("IC12 experts", "b", TopicReads::expertsByAggregate);
    }

    private static Traversal<?, ?> topicsByGroup(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .both("knows")
                .in("hasCreator")
                .hasLabel("Post")
                .has("creationDate", lt(p.get("before")))
                .as("post")
                .out("hasTag")
                .group()
                .by("name")
                .by(ofLabel("post", "creationDate").fold())
                .unfold()
                .where(select(Column.values).min(Scope.local).is(gte(p.get("since"))))
                .project("tag", "posts")
                .by(Column.keys)
                .by(select(Column.values).count(Scope.local))
                .order()
                .by(select("posts"), desc)
                .by(select("tag"))
                .limit(10);
    }

    private static Traversal<?, ?> topicsByAggregate(GraphTraversalSource g, Map<String, Object> p) {
        return topTenOfMap(person(g, p)
                .both("knows")
                .in("hasCreator")
                .hasLabel("Post")
                .sideEffect(
                        has("creationDate", lt(p.get("since"))).out("hasTag").aggregate("old"))
                .barrier()
                .has("creationDate", between(p.get("since"), p.get("before")))
                .out("hasTag")
                .where(without("old"))
                .groupCount()
                .by("name"));
    }

    private static Traversal<?, ?> groupsBySum(GraphTraversalSource g, Map<String, Object> p) {
        return circleByRepeat(g, p)
                .as("friend")
                .inE("hasMember")
                .has("joinDate", gt(p.get("since")))
                .outV()
                .project("forum", "posts")
                .by()
                .by(out("containerOf").where(out("hasCreator").as("friend")).count())
                .group()
                .by(select("forum"))
                .by(select("posts").sum())
                .unfold()
                .order()
                .by(Column.values, desc)
                .by(ofKey("id"))
                .limit(20)
                .project("forum", "title", "posts")
                .by(ofKey("id"))
                .by(ofKey("title"))
                .by(Column.values);
    }

    private static Traversal<?, ?> groupsByMembers(GraphTraversalSource g, Map<String, Object> p) {
        return circleByUnion(g, p)
                .inE("hasMember")
                .has("joinDate", gt(p.get("since")))
                .group()
                .by(outV())
                .by(inV().fold())
                .unfold()
                .as("entry")
                .select(Column.values)
                .as("members")
                .select("entry")
                .select(Column.keys)
                .project("forum", "title", "posts")
                .by("id")
                .by("title")
                .by(out("containerOf")
                        .out("hasCreator")
                        .where(within("members"))
                        .count())
                .order()
                .by(select("posts"), desc)
                .by(select("forum"))
                .limit(20);
    }

    private static Traversal<?, ?> relatedTags(GraphTraversalSource g, Map<String, Object> p) {
        return circleByRepeat(g, p)
                .in("hasCreator")
                .hasLabel("Post")
                .where(out("hasTag").has("name", p.get("tag")))
                .out("hasTag")
                .has("name", neq(p.get("tag")))
                .groupCount()
                .by("name")
                .unfold()
                .order()
                .by(Column.values, desc)
                .by(Column.keys)
                .limit(10)
                .project("tag", "posts")
                .by(Column.keys)
                .by(Column.values);
    }

    private static Traversal<?, ?> relatedTagsByMatch(GraphTraversalSource g, Map<String, Object> p) {
        return topTenOfMap(circleByUnion(g, p)
                .match(
                        as("friend").in("hasCreator").hasLabel("Post").as("post"),
                        as("post").out("hasTag").has("name", p.get("tag")).as("known"),
                        as("post").out("hasTag").as("other"),
                        where("other", neq("known")))
                .select("other")
                .values("name")
                .groupCount());
    }

    private static Traversal<?, ?> topTenOfMap(GraphTraversal<?, ?> counts) {
        return counts.order(Scope.local)
                .by(Column.values, desc)
                .by(Column.keys)
                .limit(Scope.local, 10)
                .unfold()
                .project("tag", "posts")
                .by(select(Column.keys))
                .by(select(Column.values));
    }

    private static Traversal<?, ?> expertsByGroup(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .both("knows")
                .as("friend")
                .in("hasCreator")
                .hasLabel("Comment")
                .as("comment")
                .out("replyOf")
                .hasLabel("Post")
                .out("hasTag")
                .where(out("hasType").emit().repeat(out("isSubclassOf")).has("name", p.get("tagClass")))
                .as("tag")
                .group()
                .by(select("friend"))
                .by(select("comment", "tag").fold())
                .unfold()
                .project("person", "firstName", "lastName", "tags", "replies")
                .by(ofKey("id"))
                .by(ofKey("firstName"))
                .by(ofKey("lastName"))
                .by(select(Column.values)
                        .unfold()
                        .select("tag")
                        .values("name")
                        .dedup()
                        .fold())
                .by(select(Column.values).unfold().select("comment").dedup().count())
                .order()
                .by(select("replies"), desc)
                .by(select("person"))
                .limit(20);
    }

    private static Traversal<?, ?> expertsByAggregate(GraphTraversalSource g, Map<String, Object> p) {
        return g.V().has("TagClass", "name", p.get("tagClass"))
                .emit()
                .repeat(in("isSubclassOf"))
                .in("hasType")
                .aggregate("wanted")
                .count()
                .V()
                .has("Person", "id", p.get("person"))
                .both("knows")
                .project("person", "firstName", "lastName", "tags", "replies")
                .by("id")
                .by("firstName")
                .by("lastName")
                .by(in("hasCreator")
                        .out("replyOf")
                        .hasLabel("Post")
                        .out("hasTag")
                        .where(within("wanted"))
                        .dedup()
                        .values("name")
                        .fold())
                .by(in("hasCreator")
                        .where(out("replyOf").hasLabel("Post").out("hasTag").where(within("wanted")))
                        .count())
                .where(select("replies").is(gt(0)))
                .order()
                .by(select("replies"), desc)
                .by(select("person"))
                .limit(20);
    }
}
