package io.cairngraph.benchmarks.width;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gte;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.without;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.has;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.values;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** Kelvin Lawrence's graph of airports and routes, which ships with TinkerGraph: small and dense. */
final class AirRoutes implements Dataset {
    private static final String AUSTIN = "airport:AUS";
    private static final String FRANKFURT = "airport:FRA";

    @Override
    public String name() {
        return "air";
    }

    @Override
    public Map<String, List<String>> indexes() {
        return Map.of("airport", List.of("code", "country", "elev"));
    }

    @Override
    public void load(GraphWriter writer) {
        Graph original = TinkerFactory.createAirRoutes();
        original.vertices().forEachRemaining(vertex -> writer.vertex(vertex.label(), id(vertex), properties(vertex)));
        original.edges()
                .forEachRemaining(
                        edge -> writer.edge(id(edge.outVertex()), edge.label(), id(edge.inVertex()), properties(edge)));
    }

    @Override
    public List<Query> queries() {
        return List.of(
                Query.of(
                        "repeat times",
                        g -> g.V(AUSTIN).repeat(out("route")).times(3).dedup().count()),
                Query.of(
                        "repeat emit",
                        g -> g.V(AUSTIN)
                                .repeat(out("route"))
                                .emit()
                                .times(2)
                                .has("country", "JP")
                                .dedup()
                                .values("code")),
                Query.of(
                        "shortest path",
                        g -> g.V(AUSTIN)
                                .repeat(out("route").simplePath())
                                .until(has("code", "WLG"))
                                .limit(1)
                                .path()
                                .count(Scope.local)),
                Query.of(
                        "edge filter, valueMap",
                        g -> g.V(FRANKFURT)
                                .outE("route")
                                .has("dist", gt(4000))
                                .inV()
                                .valueMap("code", "city")),
                Query.of(
                        "elementMap by index",
                        g -> g.V().has("airport", "country", "DE").elementMap()),
                Query.of(
                        "aggregate, where without",
                        g -> g.V(AUSTIN)
                                .out("route")
                                .aggregate("direct")
                                .out("route")
                                .where(without("direct"))
                                .dedup()
                                .count()),
                Query.of(
                        "as, select, where neq",
                        g -> g.V(AUSTIN)
                                .as("start")
                                .out("route")
                                .as("stop")
                                .out("route")
                                .where(neq("start"))
                                .has("country", "FR")
                                .as("end")
                                .select("stop", "end")
                                .by("code")),
                Query.of(
                        "groupCount",
                        g -> g.V().hasLabel("airport").groupCount().by("country")),
                Query.of(
                        "group, mean",
                        g -> g.V().hasLabel("airport")
                                .group()
                                .by("country")
                                .by(values("runways").mean())),
                Query.of(
                        "sum of an edge key",
                        g -> g.V().has("airport", "country", "US")
                                .outE("route")
                                .values("dist")
                                .sum()),
                Query.of(
                        "max from an index",
                        g -> g.V().hasLabel("airport").values("elev").max()),
                Query.ordered(
                        "top 10 by degree, project",
                        g -> g.V().hasLabel("airport")
                                .order()
                                .by(outE("route").count(), desc)
                                .by("code")
                                .limit(10)
                                .project("code", "routes")
                                .by("code")
                                .by(outE("route").count())),
                Query.of(
                        "path with edges",
                        g -> g.V(AUSTIN)
                                .outE("route")
                                .inV()
                                .outE("route")
                                .inV()
                                .has("code", "SYD")
                                .path()
                                .by("code")
                                .by("dist")),
                Query.of(
                        "local top 3 per hop",
                        g -> g.V(FRANKFURT)
                                .out("route")
                                .local(outE("route").order().by("dist", desc).limit(3))
                                .values("dist")
                                .sum()),
                Query.of(
                        "is there an edge",
                        g -> g.V(FRANKFURT)
                                .out("route")
                                .where(out("route").hasId(AUSTIN))
                                .values("code")),
                Query.of(
                        "or, not",
                        g -> g.V().has("airport", "country", "US")
                                .or(has("runways", gte(5)), __.not(out("route")))
                                .values("code")));
    }

    private static String id(Vertex vertex) {
        return vertex.label() + ":" + vertex.value("code");
    }

    private static Object[] properties(Element element) {
        return IteratorUtils.stream(element.properties())
                .flatMap(property -> Stream.of(property.key(), property.value()))
                .toArray();
    }
}
