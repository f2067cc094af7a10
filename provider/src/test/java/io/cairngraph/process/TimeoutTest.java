package io.cairngraph.process;

import static io.cairngraph.process.strategy.InterruptibleRegexTest.ENDLESS;
import static io.cairngraph.process.strategy.InterruptibleRegexTest.NAME;
import static io.cairngraph.process.strategy.InterruptibleRegexTest.assertStops;

import io.cairngraph.WithGraph;
import io.cairngraph.process.strategy.Scripts;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** A timeout is an interrupt of the query's thread, and must reach every thread that works for it. */
class TimeoutTest extends WithGraph {
    @Test
    void aRegularExpressionStopsOnEveryWorker() throws InterruptedException {
        Vertex hub = graph.addVertex(T.id, "hub");
        for (int i = 0; i < 20_000; i++) {
            hub.addEdge("link", graph.addVertex("name", NAME), "name", NAME);
        }
        graph.tx().commit();

        for (String script : List.of(
                "g.V().has('name', %s).count()",
                "g.V().has('name', P.not(%s)).order().by('name').limit(1)",
                "g.V().values('name').is(%s).groupCount()",
                "g.V().where(values('name').toLower().is(%s)).count()",
                "g.V().filter(values('name').fold().any(%s)).count()",
                "g.V().choose(values('name')).option(%s, label()).count()",
                "g.E().has('name', %s).count()",
                "g.V('hub').out().in().dedup().out().has('name', %s).count()",
                "g.V().match(__.as('a').in().as('b'), __.as('a').has('name', %s)).count()",
                "g.V('hub').repeat(out().simplePath()).until(has('name', %s)).limit(1).path()",
                "g.V().has('name', %s).property('seen', true)")) {
            assertStops(graph, () -> Scripts.run(g, script.formatted(ENDLESS)));
        }
    }
}
