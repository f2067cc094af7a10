package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.loader.Loader;
import io.cairngraph.server.CairnServer;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Load the air-routes graph into data/demo, or into --data; index it; and serve it.")
final class DemoCommand implements Callable<Integer> {
    private static final List<String> AIRPORT_INDEXES = List.of("code", "city", "country", "runways", "longest");
    static final List<String> QUERIES = List.of(
            "g.V().has('airport','code','AUS').out('route').out('route').dedup().count()",
            "g.V().hasLabel('airport').order().by('longest',desc).limit(5).valueMap('city','longest')",
            "g.V().has('code','AUS').repeat(out('route').simplePath()).until(has('code','WLG')).limit(1).path().by('code')",
            "g.call('cairn.search.text',[index:'description',query:'kenedy new york',fuzzy:1,limit:3]).select('element').values('desc')",
            "g.call('cairn.search.geo',[index:'location',near:[-0.1276,51.5072],radius:50000]).project('code','metres').by(select('element').values('code')).by(select('distance'))");

    @Spec
    private CommandSpec spec;

    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ListenOptions listenOptions;

    @Override
    public Integer call() throws Exception {
        graphOptions.defaultTo(Path.of("data", "demo"));
        PrintWriter err = spec.commandLine().getErr();
        try (CairnGraph graph = graphOptions.open()) {
            prepare(graph, err);
        }
        try (CairnServer server = listenOptions.start(graphOptions.allSettings())) {
            PrintWriter out = spec.commandLine().getOut();
            String port = "--server localhost:" + server.port();
            out.printf("%nCairn serves air-routes, by Kelvin Lawrence. Stop it with Ctrl-C.%n%n");
            out.print(ListenOptions.addresses(server));
            out.printf("  Console    bin/cairn console %s%n%nTry:%n%n", port);
            QUERIES.forEach(query -> out.printf("  bin/cairn query %s \"%s\"%n", port, query));
            out.println();
            out.flush();
            server.await();
        }
        return 0;
    }

    private void prepare(CairnGraph graph, PrintWriter err) throws Exception {
        GraphTraversalSource g = graph.traversal();
        if (g.V().hasNext()) {
            if (!g.V().has("airport", "code", "AUS").hasNext()) {
                throw new IllegalArgumentException(
                        graphOptions.directory() + " holds another graph. Give the demo a new folder.");
            }
            return;
        }
        err.println("Loading air-routes into " + graphOptions.directory() + "...");
        // Indexes that exist already are filled by the load's own pass.
        for (String key : AIRPORT_INDEXES) {
            g.call("cairn.index.create", Map.of("label", "airport", "keys", List.of(key)))
                    .iterate();
        }
        g.call("cairn.index.create", Map.of("on", "edge", "label", "route", "keys", List.of("dist")))
                .iterate();
        graph.schema()
                .createIndex(
                        Index.onVertices("airport", "desc", "city").asText().named("description"));
        graph.schema()
                .createIndex(Index.onVertices("airport", "location").asGeo().named("location"));
        g.tx().commit();
        try (Graph routes = TinkerFactory.createAirRoutes()) {
            for (Vertex airport : routes.traversal().V().hasLabel("airport").toList()) {
                airport.property("location", "POINT(" + airport.value("lon") + " " + airport.value("lat") + ")");
            }
            err.println(Loader.into(graph).copy(routes));
        }
    }
}
