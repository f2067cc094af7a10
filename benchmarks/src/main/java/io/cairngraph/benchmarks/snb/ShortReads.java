package io.cairngraph.benchmarks.snb;

import static io.cairngraph.benchmarks.snb.Steps.content;
import static io.cairngraph.benchmarks.snb.Steps.message;
import static io.cairngraph.benchmarks.snb.Steps.ofCreator;
import static io.cairngraph.benchmarks.snb.Steps.ofLabel;
import static io.cairngraph.benchmarks.snb.Steps.person;
import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.within;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.coalesce;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.constant;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.hasLabel;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.select;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.unfold;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.where;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The seven reads of one person or message. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class ShortReads extends GremlinQueries {
    ShortReads() {
        ofPeople();
        ofMessages();
    }

    private void ofPeople() {
        add(
                "IS1 profile",
                "a",
                (g, p) -> person(g, p)
                        .project(
                                "firstName",
                                "lastName",
                                "birthday",
                                "locationIP",
                                "browserUsed",
                                "gender",
                                "creationDate",
                                "city")
                        .by("firstName")
                        .by("lastName")
                        .by("birthday")
                        .by("locationIP")
                        .by("browserUsed")
                        .by("gender")
                        .by("creationDate")
                        .by(out("isLocatedIn").values("id")));
        add(
                "IS1 profile",
                "b",
                (g, p) -> person(g, p)
                        .union(
                                __.<Vertex, Object>valueMap(
                                                "firstName",
                                                "lastName",
                                                "birthday",
                                                "locationIP",
                                                "browserUsed",
                                                "gender",
                                                "creationDate")
                                        .by(unfold())
                                        .unfold(),
                                out("isLocatedIn").project("city").by("id").unfold())
                        .group()
                        .by(Column.keys)
                        .by(select(Column.values)));
        add(
                "IS2 latest messages",
                "a",
                (g, p) -> person(g, p)
                        .in("hasCreator")
                        .order()
                        .by("creationDate", desc)
                        .by("id")
                        .limit(10)
                        .as("latest")
                        .until(hasLabel("Post"))
                        .repeat(out("replyOf"))
                        .project("message", "content", "created", "post", "person", "firstName", "lastName")
                        .by(ofLabel("latest", "id"))
                        .by(select("latest").map(content()))
                        .by(ofLabel("latest", "creationDate"))
                        .by("id")
                        .by(ofCreator("id"))
                        .by(ofCreator("firstName"))
                        .by(ofCreator("lastName"))
                        .order()
                        .by(select("created"), desc)
                        .by(select("message")));
        add(
                "IS2 latest messages",
                "b",
                (g, p) -> person(g, p)
                        .in("hasCreator")
                        .order()
                        .by("creationDate", desc)
                        .by("id")
                        .limit(10)
                        .as("latest")
                        .local(__.<Vertex>emit().repeat(out("replyOf")).hasLabel("Post"))
                        .as("root")
                        .out("hasCreator")
                        .project("message", "content", "created", "post", "person", "firstName", "lastName")
                        .by(ofLabel("latest", "id"))
                        .by(select("latest").values("content", "imageFile"))
                        .by(ofLabel("latest", "creationDate"))
                        .by(ofLabel("root", "id"))
                        .by("id")
                        .by("firstName")
                        .by("lastName"));
        add(
                "IS3 friends",
                "a",
                (g, p) -> person(g, p)
                        .bothE("knows")
                        .as("friendship")
                        .otherV()
                        .order()
                        .by(ofLabel("friendship", "creationDate"), desc)
                        .by("id")
                        .project("person", "firstName", "lastName", "since")
                        .by("id")
                        .by("firstName")
                        .by("lastName")
                        .by(ofLabel("friendship", "creationDate")));
        add(
                "IS3 friends",
                "b",
                (g, p) -> person(g, p)
                        .union(
                                outE("knows").as("friendship").inV(),
                                inE("knows").as("friendship").outV())
                        .project("person", "firstName", "lastName", "since")
                        .by("id")
                        .by("firstName")
                        .by("lastName")
                        .by(ofLabel("friendship", "creationDate"))
                        .order()
                        .by(select("since"), desc)
                        .by(select("person")));
    }

    private void ofMessages() {
        add(
                "IS4 content",
                "a",
                (g, p) -> message(g, p)
                        .project("created", "content")
                        .by("creationDate")
                        .by(content()));
        add(
                "IS4 content",
                "b",
                (g, p) -> message(g, p)
                        .as("created", "content")
                        .select("created", "content")
                        .by("creationDate")
                        .by(__.values("content", "imageFile")));
        add(
                "IS5 creator",
                "a",
                (g, p) -> message(g, p)
                        .out("hasCreator")
                        .project("id", "firstName", "lastName")
                        .by("id")
                        .by("firstName")
                        .by("lastName"));
        add(
                "IS5 creator",
                "b",
                (g, p) -> message(g, p)
                        .out("hasCreator")
                        .valueMap("id", "firstName", "lastName")
                        .by(unfold()));
        add(
                "IS6 forum",
                "a",
                (g, p) -> message(g, p)
                        .until(hasLabel("Post"))
                        .repeat(out("replyOf"))
                        .in("containerOf")
                        .as("container")
                        .out("hasModerator")
                        .project("forum", "title", "person", "firstName", "lastName")
                        .by(ofLabel("container", "id"))
                        .by(ofLabel("container", "title"))
                        .by("id")
                        .by("firstName")
                        .by("lastName"));
        add(
                "IS6 forum",
                "b",
                (g, p) -> message(g, p)
                        .emit()
                        .repeat(out("replyOf"))
                        .in("containerOf")
                        .as("forum", "title")
                        .out("hasModerator")
                        .as("person", "firstName", "lastName")
                        .select("forum", "title", "person", "firstName", "lastName")
                        .by("id")
                        .by("title")
                        .by("id")
                        .by("firstName")
                        .by("lastName"));
        add(
                "IS7 replies",
                "a",
                (g, p) -> message(g, p)
                        .as("message")
                        .out("hasCreator")
                        .as("author")
                        .select("message")
                        .in("replyOf")
                        .order()
                        .by("creationDate", desc)
                        .by(ofCreator("id"))
                        .project("reply", "content", "created", "person", "firstName", "lastName", "knowsAuthor")
                        .by("id")
                        .by("content")
                        .by("creationDate")
                        .by(ofCreator("id"))
                        .by(ofCreator("firstName"))
                        .by(ofCreator("lastName"))
                        .by(__.choose(
                                out("hasCreator").both("knows").where(eq("author")), constant(true), constant(false))));
        add(
                "IS7 replies",
                "b",
                (g, p) -> message(g, p)
                        .sideEffect(out("hasCreator").both("knows").aggregate("friends"))
                        .in("replyOf")
                        .as("comment")
                        .out("hasCreator")
                        .project("reply", "content", "created", "person", "firstName", "lastName", "knowsAuthor")
                        .by(ofLabel("comment", "id"))
                        .by(ofLabel("comment", "content"))
                        .by(ofLabel("comment", "creationDate"))
                        .by("id")
                        .by("firstName")
                        .by("lastName")
                        .by(coalesce(where(within("friends")).constant(true), constant(false)))
                        .order()
                        .by(select("created"), desc)
                        .by(select("person")));
    }
}
