package io.cairngraph.benchmarks.rivals;

import io.cairngraph.benchmarks.search.Corpus;
import io.cairngraph.benchmarks.search.Searcher;
import java.nio.file.Path;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.janusgraph.core.JanusGraph;
import org.janusgraph.core.PropertyKey;
import org.janusgraph.core.attribute.Geo;
import org.janusgraph.core.attribute.Geoshape;
import org.janusgraph.core.attribute.Text;
import org.janusgraph.core.schema.JanusGraphManagement;
import org.janusgraph.core.schema.Mapping;

/** JanusGraph with a mixed index on Lucene for the texts, and another for the places. */
public final class JanusGraphSearcher extends Searcher {
    private final JanusGraph graph;
    private final GraphTraversalSource g;

    private JanusGraphSearcher(Path folder) {
        this.graph = JanusGraphContender.open(folder);
        this.g = graph.traversal();
    }

    public static void main(String[] arguments) throws Exception {
        new JanusGraphSearcher(Path.of(arguments[0])).run(arguments[1], arguments[2]);
    }

    @Override
    protected Graph graph() {
        return graph;
    }

    @Override
    protected void load(int elements) {
        JanusGraphManagement schema = graph.openManagement();
        schema.makePropertyKey("number").dataType(Integer.class).make();
        PropertyKey text = schema.makePropertyKey("text").dataType(String.class).make();
        PropertyKey place =
                schema.makePropertyKey("place").dataType(Geoshape.class).make();
        schema.buildIndex("byText", Vertex.class)
                .addKey(text, Mapping.TEXT.asParameter())
                .buildMixedIndex("search");
        schema.buildIndex("byPlace", Vertex.class).addKey(place).buildMixedIndex("search");
        schema.commit();
        for (int number = 0; number < elements; number++) {
            double[] at = Corpus.place(number);
            graph.addVertex("number", number, "text", Corpus.text(number), "place", Geoshape.point(at[1], at[0]));
            if (number % 20_000 == 0) {
                graph.tx().commit();
            }
        }
        graph.tx().commit();
    }

    @Override
    protected List<?> ranked(String words) {
        return graph.indexQuery("byText", "v.text:(" + words + ")")
                .limit(10)
                .vertexStream()
                .map(result -> result.getElement().value("number"))
                .toList();
    }

    @Override
    protected List<?> having(List<String> words) {
        return g.V().has("text", Text.textContains(String.join(" ", words)))
                .values("number")
                .toList();
    }

    @Override
    protected List<?> withPrefix(String prefix) {
        return g.V().has("text", Text.textContainsPrefix(prefix))
                .values("number")
                .toList();
    }

    @Override
    protected List<?> around(double[] place, double metres) {
        return within(Geoshape.circle(place[1], place[0], metres / 1000));
    }

    @Override
    protected List<?> inBox(double west, double south, double east, double north) {
        return within(Geoshape.box(south, west, north, east));
    }

    private List<?> within(Geoshape shape) {
        return g.V().has("place", Geo.geoWithin(shape)).values("number").toList();
    }
}
