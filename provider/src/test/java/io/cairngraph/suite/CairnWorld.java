package io.cairngraph.suite;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cucumber.java.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.junit.AssumptionViolatedException;

/** The graphs of the Gherkin scenarios. The sample graphs stay open, and no scenario is committed to them. */
public class CairnWorld implements World {
    private static final String RESOURCES = "/org/apache/tinkerpop/gremlin/structure/io/";

    private static final Map<String, String> SKIPPED = Map.of(
            "@AllowNullPropertyValues", "null values are off",
            "@UserSuppliedVertexPropertyIds", "supplied vertex-property ids are off",
            "@TinkerServiceRegistry", "it calls TinkerGraph's own services",
            "@InsertionOrderingRequired", "it needs insertion order",
            "@GraphComputerOnly", "it needs a GraphComputer");

    private static final Map<String, String> DATA_FILES = Map.of(
            "data/tinkerpop-modern.kryo", "gryo/tinkerpop-modern-v3.kryo",
            "data/tinkerpop-modern.json", "graphson/tinkerpop-modern-v3.json",
            "data/tinkerpop-modern.xml", "graphml/tinkerpop-modern.xml");

    private static final Path EMPTY = Scratch.ROOT.resolve("empty");
    private static final Map<GraphData, CairnGraph> SAMPLES = new EnumMap<>(GraphData.class);

    private static CairnGraph empty;

    @Override
    public GraphTraversalSource getGraphTraversalSource(GraphData data) {
        if (data != null) {
            return SAMPLES.computeIfAbsent(data, CairnWorld::load).traversal();
        }
        empty = TestGraphs.open(EMPTY);
        return empty.traversal();
    }

    private static CairnGraph load(GraphData data) {
        CairnGraph graph = TestGraphs.open(Scratch.ROOT.resolve(data.name()));
        graph.traversal()
                .io(unpack("gryo/" + Path.of(data.location()).getFileName()))
                .read()
                .iterate();
        graph.tx().commit();
        TestGraphs.assertSound(graph);
        return graph;
    }

    @Override
    public void beforeEachScenario(Scenario scenario) {
        for (String tag : scenario.getSourceTagNames()) {
            if (SKIPPED.containsKey(tag)) {
                throw new AssumptionViolatedException(SKIPPED.get(tag));
            }
        }
    }

    @Override
    public void afterEachScenario() {
        SAMPLES.values().forEach(graph -> graph.tx().rollback());
        try (CairnGraph written = empty) {
            if (written != null) {
                written.tx().commit();
                TestGraphs.assertSound(written);
            }
        } finally {
            empty = null;
            TestGraphs.delete(EMPTY);
        }
    }

    @Override
    public String changePathToDataFile(String path) {
        return unpack(DATA_FILES.get(path));
    }

    @Override
    public String convertIdToScript(Object id, Class<? extends Element> type) {
        return id instanceof String ? "\"" + id + "\"" : id instanceof Long ? id + "L" : id.toString();
    }

    private static String unpack(String resource) {
        Path file = Scratch.ROOT.resolve(Path.of(resource).getFileName());
        if (!Files.exists(file)) {
            try (InputStream in = World.class.getResourceAsStream(RESOURCES + resource)) {
                Files.copy(in, file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return file.toString();
    }
}
