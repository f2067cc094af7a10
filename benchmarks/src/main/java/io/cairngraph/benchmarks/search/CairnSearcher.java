package io.cairngraph.benchmarks.search;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Operation;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Through the services, as a driver's queries would go. */
final class CairnSearcher extends Searcher {
    private final CairnGraph graph;
    private final GraphTraversalSource g;

    private CairnSearcher(Path folder) {
        this.graph = (CairnGraph) Graphs.openCairn(folder);
        this.g = graph.traversal();
    }

    public static void main(String[] arguments) throws Exception {
        new CairnSearcher(Path.of(arguments[0])).run(arguments[1], arguments[2]);
    }

    /** Adds vertices with a number each, and what else they are given. */
    static void fill(Graph graph, int count, ObjIntConsumer<Vertex> properties) {
        for (int number = 0; number < count; number++) {
            properties.accept(graph.addVertex(T.label, "item", "number", number), number);
            if (number % 10_000 == 0) {
                graph.tx().commit();
            }
        }
        graph.tx().commit();
    }

    @Override
    protected Graph graph() {
        return graph;
    }

    @Override
    protected void load(int elements) {
        fill(graph, elements, (vertex, number) -> {
            vertex.property("text", Corpus.text(number));
            vertex.property("place", Corpus.point(number));
        });
        graph.schema().createIndex(Index.onVertices("item", "text").asText().named("text"));
        graph.schema().createIndex(Index.onVertices("item", "place").asGeo().named("geo"));
    }

    private List<?> call(String kind, Map<String, Object> parameters) {
        Map<String, Object> all = new HashMap<>(parameters);
        all.put("index", kind);
        return g.call("cairn.search." + kind, all)
                .select("element")
                .values("number")
                .toList();
    }

    @Override
    protected List<?> ranked(String words) {
        return call("text", Map.of("query", words));
    }

    @Override
    protected List<?> having(List<String> words) {
        return call("text", Map.of("query", String.join(" ", words), "match", "all", "limit", Integer.MAX_VALUE));
    }

    @Override
    protected List<?> withPrefix(String prefix) {
        return call("text", Map.of("query", prefix, "prefix", true, "limit", Integer.MAX_VALUE));
    }

    @Override
    protected List<?> around(double[] place, double metres) {
        return call("geo", Map.of("near", List.of(place[0], place[1]), "radius", metres));
    }

    @Override
    protected List<?> inBox(double west, double south, double east, double north) {
        return call("geo", Map.of("box", List.of(west, south, east, north)));
    }

    @Override
    protected Map<String, Operation> ownRows() {
        return new TreeMap<>(Map.of(
                "geo: nearest 10",
                turn -> call("geo", Map.of("near", List.of(place(turn)[0], place(turn)[1]))),
                "text: containing()",
                turn -> g.V().has("item", "text", TextP.containing(word(turn, 10_000, 50_000)))
                        .values("number")
                        .toList()));
    }
}
