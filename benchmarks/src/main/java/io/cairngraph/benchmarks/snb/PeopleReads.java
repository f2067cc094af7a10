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
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.constant;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.groupCount;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.math;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.not;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.path;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.project;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.select;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Column;

/** The complex reads that look for people near the one who asks. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class PeopleReads extends GremlinQueries {
    PeopleReads() {
        add("IC1 people by name", "a", PeopleReads::namesakesByRepeat);
        add("IC1 people by name", "b", PeopleReads::namesakesByUnion);
        add("IC3 travellers", "a", PeopleReads::travellersByCounts);
        add("IC3 travellers", "b", PeopleReads::travellersByGroup);
        add("IC10 friend suggestions", "a", PeopleReads::suggestionsBySum);
        add("IC10 friend suggestions", "b", PeopleReads::suggestionsByMath);
        add("IC11 job referrals", "a", PeopleReads::referrals);
        add("IC11 job referrals", "b", PeopleReads::referralsByMatch);
    }

    private static Traversal<?, ?> namesakesByRepeat(GraphTraversalSource g, Map<String, Object> p) {
        return profiles(person(g, p)
                .repeat(both("knows").simplePath())
                .emit()
                .times(3)
                .has("firstName", p.get("firstName"))
                .project("friend", "distance")
                .by()
                .by(path().count(Scope.local).math("_ - 1"))
                .group()
                .by(select("friend"))
                .by(select("distance").min()));
    }

    private static Traversal<?, ?> namesakesByUnion(GraphTraversalSource g, Map<String, Object> p) {
        return profiles(person(g, p)
                .as("me")
                .union(
                        both("knows").as("friend").constant(1),
                        both("knows").both("knows").dedup().as("friend").constant(2),
                        both("knows")
                                .both("knows")
                                .dedup()
                                .both("knows")
                                .dedup()
                                .as("friend")
                                .constant(3))
                .as("hops")
                .select("friend")
                .has("firstName", p.get("firstName"))
                .where(neq("me"))
                .group()
                .by()
                .by(select("hops").min()));
    }

    /** The nearest twenty of a map from people to their distances. */
    private static Traversal<?, ?> profiles(GraphTraversal<?, ?> distances) {
        return distances
                .unfold()
                .order()
                .by(Column.values)
                .by(ofKey("lastName"))
                .by(ofKey("id"))
                .limit(20)
                .as("entry")
                .select(Column.keys)
                .project(
                        "person",
                        "lastName",
                        "distance",
                        "birthday",
                        "created",
                        "gender",
                        "browser",
                        "address",
                        "emails",
                        "languages",
                        "city",
                        "universities",
                        "companies")
                .by("id")
                .by("lastName")
                .by(select("entry").select(Column.values))
                .by("birthday")
                .by("creationDate")
                .by("gender")
                .by("browserUsed")
                .by("locationIP")
                .by("email")
                .by("language")
                .by(out("isLocatedIn").values("name"))
                .by(organisations("studyAt", "classYear"))
                .by(organisations("workAt", "workFrom"));
    }

    private static Traversal<?, ?> organisations(String label, String year) {
        return outE(label)
                .project("name", "year", "place")
                .by(inV().values("name"))
                .by(year)
                .by(inV().out("isLocatedIn").values("name"))
                .fold();
    }

    private static Traversal<?, ?> travellersByCounts(GraphTraversalSource g, Map<String, Object> p) {
        return circleByRepeat(g, p)
                .not(out("isLocatedIn").out("isPartOf").has("name", within(p.get("countryX"), p.get("countryY"))))
                .project("person", "firstName", "lastName", "inX", "inY")
                .by("id")
                .by("firstName")
                .by("lastName")
                .by(messagesFrom("countryX", p))
                .by(messagesFrom("countryY", p))
                .and(select("inX").is(gt(0)), select("inY").is(gt(0)))
                .order()
                .by(math("inX + inY"), desc)
                .by(select("person"))
                .limit(20);
    }

    private static Traversal<?, ?> messagesFrom(String country, Map<String, Object> p) {
        return in("hasCreator")
                .has("creationDate", between(p.get("since"), p.get("before")))
                .out("isLocatedIn")
                .has("name", p.get(country))
                .count();
    }

    private static Traversal<?, ?> travellersByGroup(GraphTraversalSource g, Map<String, Object> p) {
        String x = String.valueOf(p.get("countryX"));
        String y = String.valueOf(p.get("countryY"));
        return circleByUnion(g, p)
                .where(out("isLocatedIn").out("isPartOf").has("name", without(x, y)))
                .as("friend")
                .in("hasCreator")
                .has("creationDate", gte(p.get("since")))
                .has("creationDate", lt(p.get("before")))
                .out("isLocatedIn")
                .has("name", within(x, y))
                .group()
                .by(select("friend"))
                .by(groupCount().by("name"))
                .unfold()
                .where(select(Column.values).count(Scope.local).is(2))
                .order()
                .by(select(Column.values).select(Column.values).sum(Scope.local), desc)
                .by(ofKey("id"))
                .limit(20)
                .project("person", "firstName", "lastName", "inX", "inY")
                .by(ofKey("id"))
                .by(ofKey("firstName"))
                .by(ofKey("lastName"))
                .by(select(Column.values).select(x))
                .by(select(Column.values).select(y));
    }

    private static Traversal<?, ?> suggestionsBySum(GraphTraversalSource g, Map<String, Object> p) {
        return bestScored(
                person(g, p)
                        .as("me")
                        .sideEffect(out("hasInterest").aggregate("interests"))
                        .both("knows")
                        .aggregate("friends")
                        .both("knows")
                        .dedup()
                        .where(neq("me"))
                        .where(without("friends"))
                        .has("birthMonthDay", between(p.get("firstDay"), p.get("endDay"))),
                in("hasCreator")
                        .hasLabel("Post")
                        .<Object>choose(out("hasTag").where(within("interests")), constant(1), constant(-1))
                        .fold(0, Operator.sum));
    }

    private static Traversal<?, ?> suggestionsByMath(GraphTraversalSource g, Map<String, Object> p) {
        return bestScored(
                person(g, p)
                        .as("me")
                        .repeat(both("knows").simplePath())
                        .times(2)
                        .has("birthMonthDay", gte(p.get("firstDay")).and(lt(p.get("endDay"))))
                        .dedup()
                        .where(not(both("knows").as("me"))),
                project("common", "posts")
                        .by(in("hasCreator")
                                .hasLabel("Post")
                                .where(out("hasTag").in("hasInterest").as("me"))
                                .count())
                        .by(in("hasCreator").hasLabel("Post").count())
                        .math("common - (posts - common)"));
    }

    private static Traversal<?, ?> bestScored(GraphTraversal<?, ?> people, Traversal<?, ?> score) {
        return people.project("person", "firstName", "lastName", "score", "gender", "city")
                .by("id")
                .by("firstName")
                .by("lastName")
                .by(score)
                .by("gender")
                .by(out("isLocatedIn").values("name"))
                .order()
                .by(select("score"), desc)
                .by(select("person"))
                .limit(10);
    }

    private static Traversal<?, ?> referrals(GraphTraversalSource g, Map<String, Object> p) {
        return circleByRepeat(g, p)
                .outE("workAt")
                .has("workFrom", lt(p.get("year")))
                .where(inV().out("isLocatedIn").has("name", p.get("country")))
                .order()
                .by("workFrom")
                .by(outV().values("id"))
                .by(inV().values("name"), desc)
                .limit(10)
                .project("person", "firstName", "lastName", "company", "since")
                .by(outV().values("id"))
                .by(outV().values("firstName"))
                .by(outV().values("lastName"))
                .by(inV().values("name"))
                .by("workFrom");
    }

    private static Traversal<?, ?> referralsByMatch(GraphTraversalSource g, Map<String, Object> p) {
        return circleByUnion(g, p)
                .match(
                        as("friend")
                                .outE("workAt")
                                .has("workFrom", lt(p.get("year")))
                                .as("job"),
                        as("job").inV().as("employer"),
                        as("employer").out("isLocatedIn").has("Country", "name", p.get("country")))
                .project("person", "firstName", "lastName", "company", "since")
                .by(ofLabel("friend", "id"))
                .by(ofLabel("friend", "firstName"))
                .by(ofLabel("friend", "lastName"))
                .by(ofLabel("employer", "name"))
                .by(ofLabel("job", "workFrom"))
                .order()
                .by(select("since"))
                .by(select("person"))
                .by(select("company"), desc)
                .limit(10);
    }
}
