package io.cairngraph.server;

import com.google.inject.Guice;
import com.google.inject.Stage;
import io.cairngraph.CairnGraph;
import io.cucumber.guice.CucumberModules;
import io.cucumber.java.Scenario;
import io.cucumber.junit.Cucumber;
import io.cucumber.junit.CucumberOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.features.AbstractGuiceFactory;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.junit.AfterClass;
import org.junit.AssumptionViolatedException;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;

/** TinkerPop's Gherkin features through the Java driver and a running server, with a space for each sample graph. */
@RunWith(Cucumber.class)
@CucumberOptions(
        glue = "org.apache.tinkerpop.gremlin.features",
        objectFactory = RemoteGherkinTest.Factory.class,
        features = "classpath:/org/apache/tinkerpop/gremlin/test/features")
public class RemoteGherkinTest {
    @ClassRule
    public static final TemporaryFolder FOLDER = new TemporaryFolder();

    private static final Map<String, String> SKIPPED = Map.of(
            "@AllowNullPropertyValues", "null values are off",
            "@UserSuppliedVertexPropertyIds", "supplied vertex-property ids are off",
            "@TinkerServiceRegistry", "it calls TinkerGraph's own services",
            "@InsertionOrderingRequired", "it needs insertion order",
            "@GraphComputerOnly", "it needs a GraphComputer",
            "@StepRead", "io() is refused over the network",
            "@StepWrite", "io() is refused over the network");

    private static TestServer server;
    private static Client client;

    @BeforeClass
    public static void start() throws IOException {
        server = new TestServer(FOLDER.newFolder().toPath());
        client = server.client();
        for (GraphData data :
                List.of(GraphData.MODERN, GraphData.CLASSIC, GraphData.CREW, GraphData.SINK, GraphData.GRATEFUL)) {
            String name = Path.of(data.location()).getFileName().toString();
            Path file = FOLDER.getRoot().toPath().resolve(name);
            try (InputStream in =
                    World.class.getResourceAsStream("/org/apache/tinkerpop/gremlin/structure/io/gryo/" + name)) {
                Files.copy(in, file);
            }
            TestServer.run(client, "g.call('cairn.space.create', [name: space])", Map.of("space", data.name()));
            CairnGraph graph = server.server.graph(data.name());
            graph.traversal().io(file.toString()).read().iterate();
            graph.tx().commit();
        }
    }

    @AfterClass
    public static void stop() {
        server.close();
    }

    public static final class RemoteWorld implements World {
        @Override
        public GraphTraversalSource getGraphTraversalSource(GraphData data) {
            if (data == null) {
                TestServer.run(client, "g.V().drop()");
            }
            return AnonymousTraversalSource.traversal()
                    .with(DriverRemoteConnection.using(client, data == null ? "g" : data.name()));
        }

        @Override
        public void beforeEachScenario(Scenario scenario) {
            scenario.getSourceTagNames().stream()
                    .filter(SKIPPED::containsKey)
                    .findFirst()
                    .ifPresent(tag -> {
                        throw new AssumptionViolatedException(SKIPPED.get(tag));
                    });
        }

        @Override
        public String convertIdToScript(Object id, Class<? extends Element> type) {
            return id instanceof String ? "\"" + id + "\"" : id instanceof Long ? id + "L" : id.toString();
        }
    }

    public static final class Factory extends AbstractGuiceFactory {
        public Factory() {
            super(Guice.createInjector(
                    Stage.PRODUCTION,
                    CucumberModules.createScenarioModule(),
                    binder -> binder.bind(World.class).to(RemoteWorld.class)));
        }
    }
}
