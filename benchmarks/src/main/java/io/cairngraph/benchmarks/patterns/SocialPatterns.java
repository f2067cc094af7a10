package io.cairngraph.benchmarks.patterns;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.between;
import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.as;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.not;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.where;

import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.benchmarks.workload.GremlinQueries;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Nineteen patterns on people who know each other. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class SocialPatterns extends GremlinQueries {
    private static final String KNOWS = "knows";

    SocialPatterns() {
        cycles();
        trees();
        filters();
        groups();
    }

    private void cycles() {
        add(
                "triangles",
                "chain",
                (g, p) -> people(g)
                        .as("a")
                        .out(KNOWS)
                        .out(KNOWS)
                        .out(KNOWS)
                        .where(eq("a"))
                        .count());
        add(
                "triangles",
                "match",
                (g, p) -> people(g)
                        .match(knows("a", "b"), knows("b", "c"), knows("c", "a"))
                        .count());
        add(
                "triangles from one city",
                (g, p) -> city(g, p)
                        .as("a")
                        .out(KNOWS)
                        .out(KNOWS)
                        .out(KNOWS)
                        .where(eq("a"))
                        .count());
        add(
                "edges that are returned",
                (g, p) -> people(g).as("a").out(KNOWS).out(KNOWS).where(eq("a")).count());
        add(
                "squares from one city",
                (g, p) -> city(g, p)
                        .as("a")
                        .repeat(out(KNOWS))
                        .times(4)
                        .where(eq("a"))
                        .count());
        add(
                "diamonds from one city",
                (g, p) -> city(g, p)
                        .match(knows("a", "b"), knows("a", "c"), knows("b", "d"), knows("c", "d"), where("b", neq("c")))
                        .count());
        add(
                "cliques of four",
                (g, p) -> people(g)
                        .match(
                                knows("a", "b"),
                                knows("a", "c"),
                                knows("b", "c"),
                                knows("a", "d"),
                                knows("b", "d"),
                                knows("c", "d"))
                        .count());
    }

    private void trees() {
        add(
                "walks of three hops",
                (g, p) -> people(g).out(KNOWS).out(KNOWS).out(KNOWS).count());
        add(
                "a star of three edges",
                "chain",
                (g, p) -> people(g)
                        .as("a")
                        .out(KNOWS)
                        .select("a")
                        .out(KNOWS)
                        .select("a")
                        .out(KNOWS)
                        .count());
        add(
                "a star of three edges",
                "match",
                (g, p) -> people(g)
                        .match(knows("a", "b"), knows("a", "c"), knows("a", "d"))
                        .count());
        add(
                "friends of friends who are not friends",
                (g, p) -> city(g, p)
                        .as("a")
                        .out(KNOWS)
                        .out(KNOWS)
                        .where(neq("a"))
                        .where(not(in(KNOWS).as("a")))
                        .count());
        add(
                "friends, and their old friends if any",
                (g, p) -> city(g, p)
                        .out(KNOWS)
                        .optional(out(KNOWS).has("age", gt(75)))
                        .count());
    }

    private void filters() {
        add(
                "two hops that end at one name",
                "chain",
                (g, p) -> people(g)
                        .out(KNOWS)
                        .out(KNOWS)
                        .has("name", p.get("name"))
                        .count());
        add(
                "two hops that end at one name",
                "match",
                (g, p) -> people(g)
                        .match(knows("a", "b"), knows("b", "c"), as("c").has("name", p.get("name")))
                        .count());
        add(
                "the same filter inside where()",
                (g, p) -> people(g)
                        .where(out(KNOWS).out(KNOWS).has("name", p.get("name")))
                        .count());
        add(
                "two hops that end in a range",
                (g, p) -> people(g)
                        .out(KNOWS)
                        .out(KNOWS)
                        .has("score", between(p.get("least"), p.get("most")))
                        .count());
        add(
                "four hops between two names",
                (g, p) -> g.V().has("person", "name", p.get("name"))
                        .out(KNOWS)
                        .out(KNOWS)
                        .out(KNOWS)
                        .out(KNOWS)
                        .has("name", p.get("popular"))
                        .count());
        add(
                "two hops that end in their own city",
                (g, p) -> people(g)
                        .as("a")
                        .out(KNOWS)
                        .out(KNOWS)
                        .where(eq("a"))
                        .by("city")
                        .count());
        add(
                "two hops in time order",
                (g, p) -> people(g)
                        .outE(KNOWS)
                        .as("first")
                        .inV()
                        .outE(KNOWS)
                        .where(gt("first"))
                        .by("since")
                        .count());
        add(
                "a filter on all edges",
                (g, p) -> g.E().hasLabel(KNOWS)
                        .has("since", gt(SocialGraph.MIDDLE_TIME))
                        .count());
    }

    private void groups() {
        add(
                "cities two hops from the young",
                (g, p) -> topTen(people(g)
                        .has("age", lt(25))
                        .out(KNOWS)
                        .out(KNOWS)
                        .groupCount()
                        .by("city")));
        add(
                "who shares most fans with one name",
                (g, p) -> topTen(g.V().has("person", "name", p.get("popular"))
                        .as("a")
                        .in(KNOWS)
                        .out(KNOWS)
                        .where(neq("a"))
                        .groupCount()
                        .by("name")));
    }

    /** The largest values of a map, with their keys. */
    static Traversal<?, ?> topTen(GraphTraversal<?, ?> totals) {
        return totals.unfold()
                .order()
                .by(Column.values, desc)
                .by(Column.keys)
                .limit(10)
                .project("name", "total")
                .by(Column.keys)
                .by(Column.values);
    }

    private static GraphTraversal<Vertex, Vertex> people(GraphTraversalSource g) {
        return g.V().hasLabel("person");
    }

    private static GraphTraversal<Vertex, Vertex> city(GraphTraversalSource g, Map<String, Object> p) {
        return g.V().has("person", "city", p.get("city"));
    }

    private static Traversal<?, ?> knows(String from, String to) {
        return as(from).out(KNOWS).as(to);
    }
}
