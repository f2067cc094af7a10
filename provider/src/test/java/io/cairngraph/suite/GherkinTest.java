package io.cairngraph.suite;

import com.google.inject.Guice;
import com.google.inject.Stage;
import io.cucumber.guice.CucumberModules;
import io.cucumber.junit.Cucumber;
import io.cucumber.junit.CucumberOptions;
import org.apache.tinkerpop.gremlin.features.AbstractGuiceFactory;
import org.apache.tinkerpop.gremlin.features.World;
import org.junit.runner.RunWith;

/** Has no tag filter: {@link CairnWorld} skips scenarios, so that each is counted and has its reason in the report. */
@RunWith(Cucumber.class)
@CucumberOptions(
        glue = "org.apache.tinkerpop.gremlin.features",
        objectFactory = GherkinTest.Factory.class,
        features = "classpath:/org/apache/tinkerpop/gremlin/test/features")
public class GherkinTest {
    public static final class Factory extends AbstractGuiceFactory {
        public Factory() {
            super(Guice.createInjector(
                    Stage.PRODUCTION,
                    CucumberModules.createScenarioModule(),
                    binder -> binder.bind(World.class).to(CairnWorld.class)));
        }
    }
}
