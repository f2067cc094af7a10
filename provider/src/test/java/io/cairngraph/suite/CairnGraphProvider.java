package io.cairngraph.suite;

import static org.junit.Assume.assumeFalse;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.structure.CairnEdge;
import io.cairngraph.structure.CairnFeatures;
import io.cairngraph.structure.CairnVertex;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.AbstractGraphProvider;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/** Gives TinkerPop's JUnit suites a new graph for each test. */
public class CairnGraphProvider extends AbstractGraphProvider {
    /** These ask for supplied vertex-property ids under the feature class of vertices, so the suite's own check misses. */
    private static final Set<String> NEED_PROPERTY_IDS =
            Set.of("shouldAttachWithCreateMethod", "testAttachableCreateMethod");

    /**
     * Always ignores itself, since its assumption compares its own message with a boolean. It first calls the GraphML web
     * site, which a build should not.
     */
    private static final String NEEDS_NETWORK = "shouldProperlyEncodeWithGraphML";

    @Override
    public Optional<TestListener> getTestListener() {
        return Optional.of(new TestListener() {
            @Override
            public void onTestStart(Class<?> test, String method) {
                assumeFalse("supplied vertex-property ids are off", NEED_PROPERTY_IDS.contains(method));
                assumeFalse("it would ignore itself", NEEDS_NETWORK.equals(method));
            }
        });
    }

    @Override
    public Map<String, Object> getBaseConfiguration(String graphName, Class<?> test, String method, GraphData data) {
        Path folder = Scratch.ROOT.resolve(
                test.getSimpleName() + "-" + Integer.toHexString(method.hashCode()) + "-" + graphName);
        Configuration configuration = TestGraphs.configuration(folder);
        Map<String, Object> settings = new HashMap<>();
        configuration.getKeys().forEachRemaining(name -> settings.put(name, configuration.getProperty(name)));
        return settings;
    }

    @Override
    public void clear(Graph graph, Configuration configuration) throws Exception {
        if (graph instanceof CairnGraph open && !Internals.of(open).engine().isClosed()) {
            try (open) {
                TestGraphs.assertSound(open);
            }
        }
        if (configuration != null) {
            TestGraphs.delete(Path.of(configuration.getString(Settings.DIRECTORY)));
        }
    }

    @Override
    public Optional<Graph.Features> getStaticFeatures() {
        return Optional.of(new CairnFeatures(Cardinality.single));
    }

    @Override
    @SuppressWarnings("rawtypes") // As TinkerPop declares it.
    public Set<Class> getImplementations() {
        return Set.of(CairnGraph.class, CairnVertex.class, CairnEdge.class);
    }
}
