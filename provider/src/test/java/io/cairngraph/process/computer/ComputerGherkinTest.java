package io.cairngraph.process.computer;

import com.google.inject.Guice;
import com.google.inject.Stage;
import io.cairngraph.suite.CairnWorld;
import io.cucumber.guice.CucumberModules;
import io.cucumber.java.Scenario;
import io.cucumber.junit.Cucumber;
import io.cucumber.junit.CucumberOptions;
import java.util.Set;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.features.AbstractGuiceFactory;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.AssumptionViolatedException;
import org.junit.runner.RunWith;

/** Every scenario that TinkerPop marks as fit for a computer, with {@code withComputer()}. */
@RunWith(Cucumber.class)
@CucumberOptions(
        tags = World.GRAPHCOMPUTER_TAG_FILTER,
        glue = "org.apache.tinkerpop.gremlin.features",
        objectFactory = ComputerGherkinTest.Factory.class,
        features = "classpath:/org/apache/tinkerpop/gremlin/test/features")
public class ComputerGherkinTest {
    public static final class Factory extends AbstractGuiceFactory {
        public Factory() {
            super(Guice.createInjector(
                    Stage.PRODUCTION,
                    CucumberModules.createScenarioModule(),
                    binder -> binder.bind(World.class).to(ComputerWorld.class)));
        }
    }

    /** Besides a feature that is off, it skips only what TinkerGraph's computer skips too. */
    public static final class ComputerWorld extends CairnWorld {
        /** TraversalVertexProgram keeps no order inside repeat() (TINKERPOP-3208). */
        private static final Set<String> ORDER_IN_REPEAT = Set.of(
                "g_V_repeatXunionXoutXknowsX_order_byXnameX_inXcreatedX_order_byXnameXXX_timesX1X",
                "g_V_repeatXboth_repeatXorder_byXnameXX_timesX1XX_timesX1X",
                "g_V_order_byXname_descX_repeatXboth_simplePath_order_byXname_descXX_timesX2X_path",
                "g_VX3X_repeatXoutE_order_byXweightX_tailX2X_inVX_timesX2X_valuesXnameX",
                "g_VX3X_repeatXoutE_order_byXweight_descX_limitX2X_inVX_timesX2X_valuesXnameX",
                "g_VX3X_repeatXout_order_byXperformances_descX_limitX5X_tailX1XX_timesX2X_valuesXnameX",
                "g_VX3X_repeatXout_order_byXperformancesX_tailX3X_limitX1XX_timesX2X_valuesXnameX",
                "g_VX250X_repeatXout_localXorder_byXperformancesX_tailX1XXX_timesX2X_valuesXnameX",
                "g_VX3X_repeatXout_order_byXperformancesX_tailX2XX_timesX2X_valuesXnameX",
                "g_V_emit_repeatXout_order_byXnameXX_timesX2X_valuesXnameX",
                "g_V_emitXhasLabelXpersonXX_repeatXout_order_byXnameXX_timesX2X_valuesXnameX",
                "g_V_untilXloops_isX2XX_repeatXout_order_byXnameXX_valuesXnameX");

        /** Nor can it read a side effect inside local() (TINKERPOP-3209). */
        private static final Set<String> SIDE_EFFECT_IN_LOCAL = Set.of(
                "g_V_localXgroupCountXaX_selectXaX_countXlocalXX",
                "g_V_localXgroupXaX_byXnameX_by_selectXaX_countXlocalXX",
                "g_V_out_order_byXnameX_localXtreeXaX_selectXaX_countXlocalXX");

        @Override
        public GraphTraversalSource getGraphTraversalSource(GraphData data) {
            if (data == null) {
                throw new AssumptionViolatedException("it builds its graph, and a computer changes nothing");
            }
            return super.getGraphTraversalSource(data).withComputer();
        }

        @Override
        public void beforeEachScenario(Scenario scenario) {
            if (scenario.getSourceTagNames().contains("@UserSuppliedVertexPropertyIds")) {
                throw new AssumptionViolatedException("supplied vertex-property ids are off");
            }
            if (ORDER_IN_REPEAT.contains(scenario.getName()) || SIDE_EFFECT_IN_LOCAL.contains(scenario.getName())) {
                throw new AssumptionViolatedException("no computer can run it");
            }
        }
    }
}
