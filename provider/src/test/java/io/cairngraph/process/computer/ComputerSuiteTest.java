package io.cairngraph.process.computer;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.suite.CairnGraphProvider;
import java.util.Map;
import org.apache.tinkerpop.gremlin.GraphProvider;
import org.apache.tinkerpop.gremlin.GraphProviderClass;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.process.ProcessEmbeddedComputerSuite;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.runner.RunWith;

/** With {@code -Dcairn.optimize=false}, TinkerPop's own programs run in place of the kernels. */
@RunWith(ProcessEmbeddedComputerSuite.class)
@GraphProviderClass(provider = ComputerSuiteTest.Provider.class, graph = CairnGraph.class)
public class ComputerSuiteTest {
    /** Makes TinkerPop attach a computer's results to the result graph, as its suite expects. */
    private static final String ATTACH_RESULTS = "is.testing";

    @BeforeClass
    public static void setProperties() {
        System.setProperty(ATTACH_RESULTS, "true");
        // Without it, WriteTest derives a folder for its files from the path of a jar.
        System.getProperties().putIfAbsent("build.dir", Scratch.ROOT.toString());
    }

    @AfterClass
    public static void detachResults() {
        System.clearProperty(ATTACH_RESULTS);
    }

    @GraphProvider.Descriptor(computer = CairnGraphComputer.class)
    public static class Provider extends CairnGraphProvider {
        @Override
        public Map<String, Object> getBaseConfiguration(
                String graphName, Class<?> test, String method, GraphData data) {
            Map<String, Object> settings = super.getBaseConfiguration(graphName, test, method, data);
            settings.put(Settings.OPTIMIZE, System.getProperty(Settings.OPTIMIZE, "true"));
            return settings;
        }

        @Override
        public GraphTraversalSource traversal(Graph graph) {
            return graph.traversal().withComputer();
        }
    }
}
